{{- range $name, $_ := include "draftmark.processes" . | fromYaml }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "draftmark.metadata" (list $ $name) | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "draftmark.pods" (list $ $name) | nindent 6 }}
{{- end }}
