{{- if .Values.networkPolicy.enabled }}
{{- range $name, $_ := omit (include "draftmark.processes" . | fromYaml) "gateway" "classroom" }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "draftmark.metadata" (list $ $name) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "draftmark.pods" (list $ $name) | nindent 6 }}
  # A service calls nobody, so it has no rule for egress.
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: 8000}]
      from:
        - podSelector:
            matchLabels:
              {{- include "draftmark.pods" (list $ "gateway") | nindent 14 }}
        {{- with $.Values.networkPolicy.scraper }}
        - {{ toJson . }}
        {{- end }}
{{- end }}
{{- end }}
