{{/* Takes a variable, a Secret, its key, and whether it may be missing. */}}
{{- define "draftmark.fromSecret" -}}
- name: {{ index . 0 }}
  valueFrom:
    secretKeyRef: {name: {{ index . 1 | quote }}, key: {{ index . 2 }}, optional: {{ index . 3 }}}
{{- end -}}

{{- define "draftmark.gatewayEnvironment" -}}
{{- $name := include "draftmark.name" . -}}
{{- $keys := include "draftmark.keys" . -}}
{{- if .Values.auth.open }}
- {name: DRAFTMARK_OPEN, value: "true"}
{{- else }}
{{- if and .Values.classroom.enabled (not .Values.auth.existingSecret) }}
{{/* Neither is optional: Kubernetes leaves an unset $(NAME) as it stands, which would be a key. */}}
{{ include "draftmark.fromSecret" (list "CALLER_KEYS" $keys "api-keys" false) }}
{{ include "draftmark.fromSecret" (list "CLASSROOM_KEY" (printf "%s-classroom-key" $name) "api-keys" false) }}
- {name: DRAFTMARK_API_KEYS, value: "$(CALLER_KEYS),$(CLASSROOM_KEY)"}
{{- else }}
{{ include "draftmark.fromSecret" (list "DRAFTMARK_API_KEYS" $keys "api-keys" false) }}
{{- end }}
{{ include "draftmark.fromSecret" (list "DRAFTMARK_JWT_SECRET" $keys "jwt-secret" true) }}
{{ include "draftmark.fromSecret" (list "DRAFTMARK_JWT_PUBLIC_KEY" $keys "jwt-public-key" true) }}
{{- end }}
{{- with .Values.auth.corsOrigins }}
- {name: DRAFTMARK_CORS_ORIGINS, value: {{ join "," . | quote }}}
{{- end }}
{{- if not .Values.allInOne.enabled }}
{{- range $service, $_ := omit .Values.services "gateway" }}
- {name: DRAFTMARK_{{ $service | upper | replace "-" "_" }}_URL, value: "http://{{ $name }}-{{ $service }}:8000"}
{{- end }}
{{- end }}
{{- end -}}

{{- define "draftmark.classroomEnvironment" -}}
{{- $name := include "draftmark.name" . }}
- {name: DRAFTMARK_GATEWAY_URL, value: "http://{{ $name }}-gateway:8000"}
{{- if not .Values.auth.open }}
{{ include "draftmark.fromSecret" (list "DRAFTMARK_GATEWAY_KEY" (.Values.auth.existingSecret | default (printf "%s-classroom-key" $name)) "api-keys" false) }}
{{- end }}
- {name: DRAFTMARK_PUBLIC_URL, value: {{ .Values.classroom.host | empty | ternary "http://127.0.0.1:8005" (printf "https://%s" .Values.classroom.host) | quote }}}
{{- with .Values.classroom.databaseSecret }}
{{ include "draftmark.fromSecret" (list "DRAFTMARK_DATABASE_URL" . "url" false) }}
- {name: DRAFTMARK_MIGRATE, value: "false"}
{{- else }}
- {name: DRAFTMARK_DATABASE_URL, value: "sqlite:////data/classroom.db"}
{{- end }}
{{- end -}}
