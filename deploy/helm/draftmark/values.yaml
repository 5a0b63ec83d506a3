# Build the image from the Dockerfile, and push it to your own registry.
image:
  repository: draftmark
  # Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

auth:
  # A Secret with `api-keys` (commas between them) and, if you use tokens, `jwt-secret` or
  # `jwt-public-key`. With none, the chart makes one with a random key and keeps it on upgrade.
  # Argo CD needs this. The classroom then uses the first of its `api-keys`.
  existingSecret: ""
  # Let anybody who can reach the gateway use it.
  open: false
  corsOrigins: []

# Each has the same fields. `replicas` applies only with autoscaling off, and `env` takes any
# setting, such as DRAFTMARK_DEADLINE_SECONDS. docs/operations.md gives the measurements.
services:
  gateway:
    # The limit leaves room for the four workers that read files.
    resources:
      requests: {cpu: 250m, memory: 256Mi}
      limits: {cpu: "2", memory: 2Gi}
    autoscaling: {enabled: true, minReplicas: 2, maxReplicas: 10, targetCPUUtilization: 70}
    replicas: 2
    env: {}
  script-scorer:
    resources:
      requests: {cpu: 500m, memory: 576Mi}
      limits: {cpu: "2", memory: 1152Mi}
    autoscaling: {enabled: true, minReplicas: 2, maxReplicas: 30, targetCPUUtilization: 70}
    replicas: 2
    env: {}
  sentence-scorer:
    resources:
      requests: {cpu: "1", memory: 576Mi}
      limits: {cpu: "2", memory: 1152Mi}
    autoscaling: {enabled: true, minReplicas: 2, maxReplicas: 30, targetCPUUtilization: 70}
    replicas: 2
    env: {}
  error-detector:
    resources:
      requests: {cpu: "1", memory: 576Mi}
      limits: {cpu: "2", memory: 1152Mi}
    autoscaling: {enabled: true, minReplicas: 2, maxReplicas: 30, targetCPUUtilization: 70}
    replicas: 2
    env: {}
  coherence:
    resources:
      requests: {cpu: 250m, memory: 384Mi}
      limits: {cpu: "2", memory: 768Mi}
    autoscaling: {enabled: true, minReplicas: 2, maxReplicas: 30, targetCPUUtilization: 70}
    replicas: 2
    env: {}

# For a small site: one process in place of the five, behind the gateway's Service.
allInOne:
  enabled: false
  resources:
    requests: {cpu: "1", memory: 896Mi}
    limits: {cpu: "2", memory: 3Gi}
  autoscaling: {enabled: false, minReplicas: 1, maxReplicas: 4, targetCPUUtilization: 70}
  replicas: 1
  env: {}

models:
  # Any volume source that holds a whole set of your own models,
  # such as {persistentVolumeClaim: {claimName: my-models}}.
  volume: {}
  # A ConfigMap whose `scale.json` came from `draftmark calibrate`.
  customScaleConfigMap: ""

classroom:
  enabled: false
  # A Secret whose `url` is a PostgreSQL address. With none: one replica, and SQLite on a volume.
  databaseSecret: ""
  storage: {size: 5Gi, className: ""}
  # Its host name on the Ingress. It needs HTTPS.
  host: ""
  resources:
    requests: {cpu: 250m, memory: 256Mi}
    limits: {cpu: "2", memory: 768Mi}
  # These two apply only on PostgreSQL.
  autoscaling: {enabled: false, minReplicas: 2, maxReplicas: 4, targetCPUUtilization: 70}
  replicas: 2
  # For learning platforms: DRAFTMARK_LTI_TIMEOUT_SECONDS and DRAFTMARK_LTI_RETRY_SECONDS.
  env: {}

ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecret: ""
  # Whose X-Forwarded-For is believed. Narrow it to the controller's addresses if you know them.
  trustedProxies: [10.0.0.0/8, 100.64.0.0/10, 172.16.0.0/12, 192.168.0.0/16, "fc00::/7"]
  # For ingress-nginx. With another controller, allow 10 MB bodies and streamed replies there.
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 10m
    nginx.ingress.kubernetes.io/proxy-read-timeout: "120"

networkPolicy:
  # The four services check no key, so only the gateway and the scraper may reach them.
  enabled: true
  scraper:
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: monitoring}

monitoring:
  # These two need the Prometheus Operator.
  serviceMonitor: false
  alerts: false
  # A ConfigMap that Grafana's sidecar loads.
  dashboard: false
  # What your Prometheus selects by.
  labels: {}

podAnnotations: {}
nodeSelector: {}
tolerations: []
