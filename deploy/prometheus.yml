# Prometheus for docker-compose.yml. It finds every copy of the app and the worker by name.
global:
  scrape_interval: 5s
  evaluation_interval: 5s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: seckill
    dns_sd_configs:
      - { names: [app, worker], type: A, port: 9100, refresh_interval: 5s }
