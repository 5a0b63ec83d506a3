{{- range $name, $process := include "draftmark.processes" . | fromYaml }}
{{- if $process.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "draftmark.metadata" (list $ $name) | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "draftmark.name" $ }}-{{ $name }}}
  minReplicas: {{ $process.autoscaling.minReplicas }}
  maxReplicas: {{ $process.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $process.autoscaling.targetCPUUtilization }}}
  behavior:
    # Longer than the break between two lessons.
    scaleDown: {stabilizationWindowSeconds: 900}
{{- end }}
{{- end }}
