{{- $name := include "draftmark.name" . }}
{{- $labels := merge (include "draftmark.labels" . | fromYaml) .Values.monitoring.labels }}
{{- if .Values.monitoring.serviceMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {name: {{ $name }}, labels: {{ toJson $labels }}}
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      {{- include "draftmark.selector" . | nindent 6 }}
  endpoints:
    # Otherwise the operator's `service` label would displace ours.
    - {port: http, interval: 15s, honorLabels: true}
{{- end }}
{{- if .Values.monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {name: {{ $name }}, labels: {{ toJson $labels }}}
spec:
  {{- .Files.Get "files/alerts.yml" | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ $name }}-dashboard, labels: {{ merge (dict "grafana_dashboard" "1") $labels | toJson }}}
data:
  draftmark.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
