{{- /* Argo CD and `helm template` cannot look a key up, so with existingSecret nothing is random. */}}
{{- if not (or .Values.auth.open .Values.auth.existingSecret) }}
{{- range $suffix, $wanted := dict "keys" true "classroom-key" .Values.classroom.enabled }}
{{- if $wanted }}
{{- $found := lookup "v1" "Secret" $.Release.Namespace (printf "%s-%s" (include "draftmark.name" $) $suffix) }}
---
apiVersion: v1
kind: Secret
metadata:
  {{- include "draftmark.metadata" (list $ $suffix) | nindent 2 }}
data:
  api-keys: {{ dig "data" "api-keys" (randAlphaNum 40 | b64enc) $found | quote }}
{{- end }}
{{- end }}
{{- end }}
