global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: connect
    # Compose gives this name to every worker that runs.
    dns_sd_configs:
      - {names: [workers], type: A, port: 9404, refresh_interval: 10s}
