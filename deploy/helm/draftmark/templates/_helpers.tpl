{{/* Short enough for the longest suffix to fit in 63 characters. */}}
{{- define "draftmark.name" -}}
{{- ternary .Release.Name (printf "%s-draftmark" .Release.Name) (contains "draftmark" .Release.Name) | trunc 44 | trimSuffix "-" -}}
{{- end -}}

{{- define "draftmark.selector" -}}
app.kubernetes.io/name: draftmark
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "draftmark.labels" -}}
{{ include "draftmark.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}

{{/* Takes the root and a suffix. */}}
{{- define "draftmark.metadata" -}}
name: {{ include "draftmark.name" (first .) }}-{{ last . }}
labels:
  {{- include "draftmark.labels" (first .) | nindent 2 }}
  app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{/* Takes the root and a component. */}}
{{- define "draftmark.pods" -}}
{{ include "draftmark.selector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{/* Every process that runs, by name. Each template ranges over these. */}}
{{- define "draftmark.processes" -}}
{{- $all := deepCopy (ternary (dict "gateway" .Values.allInOne) .Values.services .Values.allInOne.enabled) -}}
{{- if .Values.classroom.enabled -}}
{{- $alone := dict "replicas" 1 "autoscaling" (dict "enabled" false) "env" .Values.classroom.env "resources" .Values.classroom.resources -}}
{{- $_ := set $all "classroom" (ternary $alone .Values.classroom (empty .Values.classroom.databaseSecret)) -}}
{{- end -}}
{{- toYaml $all -}}
{{- end -}}

{{- define "draftmark.keys" -}}
{{- .Values.auth.existingSecret | default (printf "%s-keys" (include "draftmark.name" .)) -}}
{{- end -}}

{{- define "draftmark.pod" -}}
automountServiceAccountToken: false
# A Service named draftmark would otherwise put DRAFTMARK_* variables in the environment.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ . | quote }}
  {{- end }}
{{- end }}
{{- with .Values.nodeSelector }}
nodeSelector: {{ toJson . }}
{{- end }}
{{- with .Values.tolerations }}
tolerations: {{ toJson . }}
{{- end }}
{{- end -}}

{{- define "draftmark.container" -}}
image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
imagePullPolicy: {{ .Values.image.pullPolicy }}
securityContext:
  readOnlyRootFilesystem: true
  allowPrivilegeEscalation: false
  capabilities: {drop: [ALL]}
{{- end -}}
