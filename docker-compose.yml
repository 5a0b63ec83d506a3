# DRAFTMARK_API_KEYS=your-key docker compose up
name: draftmark

x-process: &process
  # With no `image`, each service tags the one cached build itself. A shared tag would be a race.
  build: .
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 2m
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/readyz')"]
    interval: 10s
    timeout: 5s
    start_period: 60s

services:
  gateway:
    <<: *process
    command: [serve, gateway, --host, 0.0.0.0, --port, "8000"]
    ports: ["${DRAFTMARK_BIND:-127.0.0.1}:8000:8000"]
    environment:
      # With no key, the gateway says so and stops.
      DRAFTMARK_API_KEYS: ${DRAFTMARK_API_KEYS:-},${DRAFTMARK_GATEWAY_KEY:-}
      DRAFTMARK_JWT_SECRET: ${DRAFTMARK_JWT_SECRET:-}
      DRAFTMARK_JWT_PUBLIC_KEY: ${DRAFTMARK_JWT_PUBLIC_KEY:-}
      DRAFTMARK_CORS_ORIGINS: ${DRAFTMARK_CORS_ORIGINS:-}
      DRAFTMARK_OPEN: ${DRAFTMARK_OPEN:-false}
      # The reverse proxy's address, as the container sees it.
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
      DRAFTMARK_SCRIPT_SCORER_URL: http://script-scorer:8000
      DRAFTMARK_SENTENCE_SCORER_URL: http://sentence-scorer:8000
      DRAFTMARK_ERROR_DETECTOR_URL: http://error-detector:8000
      DRAFTMARK_COHERENCE_URL: http://coherence:8000
    depends_on: [script-scorer, sentence-scorer, error-detector, coherence]

  script-scorer:
    <<: *process
    command: [serve, script-scorer, --host, 0.0.0.0, --port, "8000"]

  sentence-scorer:
    <<: *process
    command: [serve, sentence-scorer, --host, 0.0.0.0, --port, "8000"]

  error-detector:
    <<: *process
    command: [serve, error-detector, --host, 0.0.0.0, --port, "8000"]

  coherence:
    <<: *process
    command: [serve, coherence, --host, 0.0.0.0, --port, "8000"]

  classroom:
    <<: *process
    profiles: [classroom]
    command: [serve, classroom, --host, 0.0.0.0, --port, "8000"]
    ports: ["${DRAFTMARK_BIND:-127.0.0.1}:8005:8000"]
    environment:
      DRAFTMARK_GATEWAY_URL: http://gateway:8000
      DRAFTMARK_GATEWAY_KEY: ${DRAFTMARK_GATEWAY_KEY:-}
      DRAFTMARK_DATABASE_URL: ${DRAFTMARK_DATABASE_URL:-}
      DRAFTMARK_PUBLIC_URL: ${DRAFTMARK_PUBLIC_URL:-http://127.0.0.1:8005}
      DRAFTMARK_LTI_TIMEOUT_SECONDS: ${DRAFTMARK_LTI_TIMEOUT_SECONDS:-}
      DRAFTMARK_LTI_RETRY_SECONDS: ${DRAFTMARK_LTI_RETRY_SECONDS:-}
      DRAFTMARK_SECURE_COOKIES: ${DRAFTMARK_SECURE_COOKIES:-true}
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
    volumes: ["classroom:/data"]
    depends_on: [gateway]

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./deploy/prometheus/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/helm/draftmark/files/alerts.yml:/etc/prometheus/alerts.yml:ro

volumes:
  classroom:
