global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [alerts*.yml]
scrape_configs:
  - job_name: draftmark
    static_configs:
      - targets: ["gateway:8000", "script-scorer:8000", "sentence-scorer:8000", "error-detector:8000", "coherence:8000"]
