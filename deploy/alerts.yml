# Prometheus alert rules. Scrape every server and worker under the job name "seckill".
groups:
  - name: seckill
    rules:
      - alert: SeckillDown
        expr: up{job="seckill"} == 0 or absent(up{job="seckill"})
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "Prometheus cannot reach the shop {{ $labels.instance }}"

      - alert: SeckillRedisDown
        # The average also catches a Redis that comes and goes, as a full one does.
        expr: avg_over_time(seckill_redis_down{job="seckill"}[1m]) > 0.5
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} cannot use Redis"
          description: It goes on selling, but counts rate limits by itself. Its log says whether Redis is down, full or refusing its user.

      - alert: SeckillPurchasesFail
        expr: sum(rate(seckill_http_request_seconds_count{job="seckill",route="POST /api/v1/sales/{id}/orders",status=~"5.."}[1m])) / sum(rate(seckill_http_request_seconds_count{job="seckill",route="POST /api/v1/sales/{id}/orders"}[1m])) > 0.01
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: "{{ $value | humanizePercentage }} of purchases fail"
          description: The database is down or the lanes are full. Check /readyz, and slow the waiting room.

      - alert: SeckillPurchasesSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(seckill_http_request_seconds_bucket{job="seckill",route="POST /api/v1/sales/{id}/orders"}[1m]))) > 1
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: One buyer in a hundred waits over a second
          description: At 2 seconds the shop refuses. Slow the waiting room.

      - alert: SeckillCommitsSlow
        expr: histogram_quantile(0.9, sum by (le) (rate(seckill_lane_commit_seconds_bucket{job="seckill"}[1m]))) > 0.5
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: One purchase transaction in ten takes over half a second
          description: Look at the database's disk and locks. More servers will not help.

      - alert: SeckillRouteUnavailable
        expr: sum by (route) (rate(seckill_http_request_seconds_count{job="seckill",status="503"}[1m])) > 1
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.route }} keeps answering 503"
          description: The route is at one of its bounds, or cannot reach the database or Stripe. The log says which.

      - alert: SeckillInternalErrors
        # A series appears with its first error, which increase() cannot see.
        expr: increase(seckill_http_request_seconds_count{job="seckill",status="500"}[5m]) > 0 or (seckill_http_request_seconds_count{job="seckill",status="500"} unless seckill_http_request_seconds_count{job="seckill",status="500"} offset 5m)
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.route }} answered 500 on {{ $labels.instance }}"
          description: Look for "request failed" in the log.

      - alert: SeckillCaptchaPoolDry
        expr: sum(rate(seckill_pool_takes_total{job="seckill",pool="captchas",outcome="miss"}[1m])) > 10
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: Servers are drawing captchas on the spot
          description: Redis is down, no process runs the background jobs, or this crowd needs a larger SECKILL_CAPTCHA_POOL.

      - alert: SeckillStreamsLag
        expr: histogram_quantile(0.99, sum by (instance, le) (rate(seckill_stream_lag_seconds_bucket{job="seckill"}[1m]))) > 3
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "Live events are over 3 seconds late on {{ $labels.instance }}"

      - alert: SeckillOutOfFiles
        expr: process_open_fds{job="seckill"} / process_max_fds{job="seckill"} > 0.8
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is near its limit on open files"
          description: Raise the limit, or lower SECKILL_MAX_STREAMS.

      - alert: SeckillJobFails
        expr: sum by (name) (increase(seckill_job_failures_total{job="seckill"}[5m])) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "The job '{{ $labels.name }}' keeps failing"
          description: Look for "job failed" in the log.

      - alert: SeckillUnitsWait
        expr: max by (name) (seckill_job_oldest_seconds{job="seckill",name=~"expire holds|check payments|offer claimed units"}) > 60
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "The job '{{ $labels.name }}' is {{ $value | humanizeDuration }} behind"
          description: Units or payments are waiting. See that a worker runs, and that it reaches the database and the payment provider.

      - alert: SeckillJobLate
        expr: max by (name) (seckill_job_oldest_seconds{job="seckill",name=~"send mail|queue offer mail|queue receipt mail|make draws|close sales"}) > 300
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "The job '{{ $labels.name }}' is {{ $value | humanizeDuration }} behind"
          description: See that a worker runs, and look for "job failed" in its log.

      - alert: SeckillMessagesLate
        # After a large sale, these are behind for a while by design.
        expr: max by (name) (seckill_job_oldest_seconds{job="seckill",name=~"queue routine mail|queue webhook calls|call webhooks"}) > 3600
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "The job '{{ $labels.name }}' is {{ $value | humanizeDuration }} behind"
          description: The mail server or a webhook is down or too slow.

      - alert: SeckillBacklogUnreadable
        expr: avg_over_time(seckill_backlog_unreadable{job="seckill"}[1m]) > 0.5
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot read the jobs' backlog"
          description: The database is down or slow, so no alert on a late job can fire. Check /readyz.

      - alert: SeckillChecksParked
        expr: max(seckill_job_parked{job="seckill",name="check payments"}) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} payments are no longer checked with their provider"
          description: The console and seckill audit name them.

      - alert: SeckillMessagesParked
        # Shoppers mistype their addresses, so a few are normal.
        expr: max by (name) (delta(seckill_job_parked{job="seckill",name=~"send mail|call webhooks"}[1h])) > 20
        labels: { severity: warning }
        annotations:
          summary: "The job '{{ $labels.name }}' is giving up many messages"
          description: The console has the reasons.

      - alert: SeckillWebhookDisabled
        expr: max(seckill_webhooks_disabled{job="seckill"}) > 0
        labels: { severity: warning }
        annotations:
          summary: The shop has turned off a webhook that is gone or kept failing
          description: Mend it and turn it on again in the console, or delete it.

      - alert: SeckillOnHold
        expr: max(seckill_on_hold{job="seckill"}) > 0
        labels: { severity: critical }
        annotations:
          summary: The shop has gone back in time, and sells nothing
          description: Check that the database is the right one, and run seckill reopen.

      - alert: SeckillNoMailServer
        expr: max(seckill_mails_without_server{job="seckill"}) > 0
        labels: { severity: warning }
        annotations:
          summary: Mail waits because no mail server is set
          description: Set SECKILL_SMTP_URL for every server and worker, and restart them.

      - alert: SeckillCertificateEnding
        # Renewal begins with a third of a certificate's life left, so this suits those of 45 days or more.
        expr: min by (name) (seckill_certificate_seconds_left{job="seckill"}) < 7 * 24 * 3600
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.name }} has no certificate, or one that ends within a week"
          description: The log has the authority's reason. Check the DNS record, and that ports 80 and 443 are open.
