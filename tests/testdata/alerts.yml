# For "promtool test rules". The shop has an ordinary 20 minutes, and then every trouble at once.
rule_files: [../../deploy/alerts.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="seckill",instance="a"}', values: 1x20 0x20}
      - {series: 'seckill_redis_down{job="seckill",instance="a"}', values: 0x20 1x20}
      - {series: 'seckill_certificate_seconds_left{job="seckill",instance="a",name="shop.test"}', values: 2592000x20 518400x20}
      - {series: 'seckill_http_request_seconds_count{job="seckill",instance="a",route="POST /api/v1/sales/{id}/orders",status="201"}', values: 0+600x40}
      - {series: 'seckill_http_request_seconds_count{job="seckill",instance="a",route="POST /api/v1/sales/{id}/orders",status="503"}', values: 0x20 600+600x20}
      - {series: 'seckill_http_request_seconds_count{job="seckill",instance="a",route="POST /api/v1/sales/{id}/orders",status="500"}', values: _x21 1+1x20}
      - {series: 'seckill_http_request_seconds_bucket{job="seckill",instance="a",route="POST /api/v1/sales/{id}/orders",le="0.1"}', values: 0+600x20 12000x20}
      - {series: 'seckill_http_request_seconds_bucket{job="seckill",instance="a",route="POST /api/v1/sales/{id}/orders",le="2.5"}', values: 0+600x40}
      - {series: 'seckill_http_request_seconds_bucket{job="seckill",instance="a",route="POST /api/v1/sales/{id}/orders",le="+Inf"}', values: 0+600x40}
      - {series: 'seckill_lane_commit_seconds_bucket{job="seckill",instance="a",le="0.1"}', values: 0+600x20 12000x20}
      - {series: 'seckill_lane_commit_seconds_bucket{job="seckill",instance="a",le="2.5"}', values: 0+600x40}
      - {series: 'seckill_lane_commit_seconds_bucket{job="seckill",instance="a",le="+Inf"}', values: 0+600x40}
      - {series: 'seckill_stream_lag_seconds_bucket{job="seckill",instance="a",le="1"}', values: 0+600x20 12000x20}
      - {series: 'seckill_stream_lag_seconds_bucket{job="seckill",instance="a",le="10"}', values: 0+600x40}
      - {series: 'seckill_stream_lag_seconds_bucket{job="seckill",instance="a",le="+Inf"}', values: 0+600x40}
      - {series: 'seckill_pool_takes_total{job="seckill",instance="a",pool="captchas",outcome="miss"}', values: 0+10x20 1000+1000x20}
      - {series: 'process_open_fds{job="seckill",instance="a"}', values: 100x20 900x20}
      - {series: 'process_max_fds{job="seckill",instance="a"}', values: 1000x40}
      - {series: 'seckill_job_failures_total{job="seckill",instance="a",name="send mail"}', values: 0x7 1x12 2+1x20}
      - {series: 'seckill_job_oldest_seconds{job="seckill",instance="a",name="check payments"}', values: 30x20 90x20}
      - {series: 'seckill_job_oldest_seconds{job="seckill",instance="a",name="send mail"}', values: 200x20 400x20}
      - {series: 'seckill_job_oldest_seconds{job="seckill",instance="a",name="queue routine mail"}', values: 1800x20 4000x20}
      - {series: 'seckill_backlog_unreadable{job="seckill",instance="a"}', values: 0x20 1x20}
      - {series: 'seckill_job_parked{job="seckill",instance="a",name="check payments"}', values: 0x20 1x20}
      - {series: 'seckill_job_parked{job="seckill",instance="a",name="send mail"}', values: 0+1x5 5x14 50x20}
      - {series: 'seckill_webhooks_disabled{job="seckill",instance="a"}', values: 0x20 1x20}
      - {series: 'seckill_mails_without_server{job="seckill",instance="a"}', values: 0x20 3x20}
      - {series: 'seckill_on_hold{job="seckill",instance="a"}', values: 0x20 1x20}
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[20m])
        eval_time: 20m
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 35m
        exp_samples:
          - {labels: '{alertname="SeckillDown"}', value: 1}
          - {labels: '{alertname="SeckillRedisDown"}', value: 1}
          - {labels: '{alertname="SeckillPurchasesFail"}', value: 1}
          - {labels: '{alertname="SeckillPurchasesSlow"}', value: 1}
          - {labels: '{alertname="SeckillCommitsSlow"}', value: 1}
          - {labels: '{alertname="SeckillRouteUnavailable"}', value: 1}
          - {labels: '{alertname="SeckillInternalErrors"}', value: 1}
          - {labels: '{alertname="SeckillCaptchaPoolDry"}', value: 1}
          - {labels: '{alertname="SeckillStreamsLag"}', value: 1}
          - {labels: '{alertname="SeckillOutOfFiles"}', value: 1}
          - {labels: '{alertname="SeckillJobFails"}', value: 1}
          - {labels: '{alertname="SeckillUnitsWait"}', value: 1}
          - {labels: '{alertname="SeckillJobLate"}', value: 1}
          - {labels: '{alertname="SeckillMessagesLate"}', value: 1}
          - {labels: '{alertname="SeckillBacklogUnreadable"}', value: 1}
          - {labels: '{alertname="SeckillChecksParked"}', value: 1}
          - {labels: '{alertname="SeckillMessagesParked"}', value: 1}
          - {labels: '{alertname="SeckillWebhookDisabled"}', value: 1}
          - {labels: '{alertname="SeckillNoMailServer"}', value: 1}
          - {labels: '{alertname="SeckillOnHold"}', value: 1}
          - {labels: '{alertname="SeckillCertificateEnding"}', value: 1}

  # A full Redis answers now and then. A short failover raises nothing.
  - interval: 10s
    input_series:
      - {series: 'seckill_redis_down{job="seckill",instance="full"}', values: 0 1 1 1 1 1 0 1 1 1 1 1 0 1 1 1 1 1 0}
      - {series: 'seckill_redis_down{job="seckill",instance="failover"}', values: 0x10 1 1 0x5}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertname="SeckillRedisDown"})
        eval_time: 2m
        exp_samples:
          - {labels: '{instance="full"}', value: 1}
      - expr: count by (instance) (ALERTS{alertname="SeckillRedisDown",alertstate="firing"})
        eval_time: 3m
        exp_samples:
          - {labels: '{instance="full"}', value: 1}
