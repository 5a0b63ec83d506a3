{{- range $name, $_ := include "draftmark.processes" . | fromYaml }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "draftmark.metadata" (list $ $name) | nindent 2 }}
spec:
  selector:
    {{- include "draftmark.pods" (list $ $name) | nindent 4 }}
  ports:
    - {name: http, port: 8000, targetPort: http}
{{- end }}
