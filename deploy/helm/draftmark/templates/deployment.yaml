{{- range $name, $process := include "draftmark.processes" . | fromYaml }}
{{- $whole := and $.Values.allInOne.enabled (eq $name "gateway") }}
{{- $models := and (or $whole (not (has $name (list "gateway" "classroom")))) $.Values.models.volume }}
{{- $scale := and (or $whole (eq $name "script-scorer")) $.Values.models.customScaleConfigMap }}
{{- $sqlite := and (eq $name "classroom") (not $.Values.classroom.databaseSecret) }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "draftmark.metadata" (list $ $name) | nindent 2 }}
spec:
  {{- if not $process.autoscaling.enabled }}
  replicas: {{ $process.replicas }}
  {{- end }}
  {{- if $sqlite }}
  # The old pod must let go of the database before the new one starts.
  strategy: {type: Recreate}
  {{- else }}
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  {{- end }}
  selector:
    matchLabels:
      {{- include "draftmark.pods" (list $ $name) | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "draftmark.pods" (list $ $name) | nindent 8 }}
      {{- with $.Values.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      {{- include "draftmark.pod" $ | nindent 6 }}
      # Long enough for a batch to finish. A process with nothing to finish stops sooner.
      terminationGracePeriodSeconds: 120
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "draftmark.pods" (list $ $name) | nindent 14 }}
      containers:
        - name: {{ $name }}
          {{- include "draftmark.container" $ | nindent 10 }}
          args: [serve, {{ if not $whole }}{{ $name }}, {{ end }}--host, 0.0.0.0, --port, "8000"]
          ports:
            - {name: http, containerPort: 8000}
          env:
            {{- if eq $name "gateway" }}
            {{- include "draftmark.gatewayEnvironment" $ | trim | nindent 12 }}
            {{- else if eq $name "classroom" }}
            {{- include "draftmark.classroomEnvironment" $ | trim | nindent 12 }}
            {{- end }}
            {{- if $models }}
            - {name: DRAFTMARK_MODELS_DIR, value: /models}
            {{- end }}
            {{- if $scale }}
            - {name: DRAFTMARK_CUSTOM_SCALE, value: /scale/scale.json}
            {{- end }}
            {{- $defaults := dict "DRAFTMARK_DRAIN_SECONDS" "5" }}
            {{- if and $.Values.ingress.enabled (has $name (list "gateway" "classroom")) }}
            {{- $_ := set $defaults "FORWARDED_ALLOW_IPS" (join "," $.Values.ingress.trustedProxies) }}
            {{- end }}
            {{- range $variable, $value := merge (dict) $process.env $defaults }}
            - {name: {{ $variable }}, value: {{ $value | quote }}}
            {{- end }}
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          resources: {{ toJson $process.resources }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- if $models }}
            - {name: models, mountPath: /models, readOnly: true}
            {{- end }}
            {{- if $scale }}
            - {name: scale, mountPath: /scale, readOnly: true}
            {{- end }}
            {{- if $sqlite }}
            - {name: data, mountPath: /data}
            {{- end }}
      volumes:
        {{- if eq $name "classroom" }}
        # On disk, since a restore works on a copy of the whole backup.
        - {name: tmp, emptyDir: {}}
        {{- else }}
        # In memory, so that an upload never reaches a node's disk.
        - {name: tmp, emptyDir: {medium: Memory, sizeLimit: 128Mi}}
        {{- end }}
        {{- if $models }}
        - {{ merge (dict "name" "models") $models | toJson }}
        {{- end }}
        {{- if $scale }}
        - {name: scale, configMap: {name: {{ $scale | quote }}}}
        {{- end }}
        {{- if $sqlite }}
        - {name: data, persistentVolumeClaim: {claimName: {{ include "draftmark.name" $ }}-classroom}}
        {{- end }}
{{- end }}
