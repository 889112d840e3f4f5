# One shop behind nginx, on MySQL and Redis. Copy .env.example to .env, fill it in, then:
#
#   docker compose up --build --detach
#   docker compose exec app seckill admin owner you@example.com
#
# docs/compose.md covers TLS, backups and monitoring.
name: seckill

x-shop: &shop
  build: .
  restart: unless-stopped
  # The shop sees the whole file, so that it can refuse a misspelt name.
  env_file: [{ path: .env, required: false }]
  environment:
    # These four belong to the containers' layout, in which a proxy in front of nginx ends TLS.
    SECKILL_DOMAIN: ""
    SECKILL_LISTEN: 0.0.0.0:8080
    SECKILL_DATA_DIR: /data
    SECKILL_SITE_DIR: /srv/site
    SECKILL_DATABASE_URL: ${SECKILL_DATABASE_URL:-mysql://seckill:${MYSQL_PASSWORD:?set it in .env}@mysql:3306/seckill}
    SECKILL_REDIS_URL: ${SECKILL_REDIS_URL:-redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0}
    SECKILL_PUBLIC_URL: ${SECKILL_PUBLIC_URL:-http://localhost:${LOOPBACK_PORT:-8080}}
    SECKILL_SECRET_KEY: ${SECKILL_SECRET_KEY:?make one with openssl rand -hex 32, and set it in .env}
    # nginx, your proxies, and this host by way of the loopback network. A "none" ends the list.
    SECKILL_TRUSTED_PROXIES: ${PROXY_SUBNET:-172.29.80.0/24},${SECKILL_TRUSTED_PROXIES:+${SECKILL_TRUSTED_PROXIES},}${LOOPBACK_SUBNET:-172.29.81.0/24}
    # Passed on only if set, so that the shop's own defaults hold.
    SECKILL_CURRENCY:
    SECKILL_SHOP_NAME:
    SECKILL_STAFF_TWO_STEP:
    SECKILL_IDENTITY_ISSUER:
    SECKILL_IDENTITY_SECRET:
    SECKILL_IDENTITY_JWKS_URL:
    SECKILL_IDENTITY_SIGN_IN_URL:
    SECKILL_SIGN_UP:
    SECKILL_CAPTCHA_POOL:
    SECKILL_RATE_LIMITS:
    SECKILL_ALLOWED_ORIGINS:
    SECKILL_METRICS_LISTEN:
    SECKILL_LOG_LEVEL:
    SECKILL_STOP_DELAY:
    SECKILL_HTTPS_LISTEN:
    SECKILL_HTTP_PORT:
    SECKILL_ACME_URL:
    SECKILL_ACME_EMAIL:
    SECKILL_ACME_CA_FILE:
    SECKILL_MAX_STREAMS:
    SECKILL_DRAND_URLS:
    SECKILL_EVENT_RETENTION:
    SECKILL_SMTP_URL:
    SECKILL_MAIL_FROM:
    SECKILL_WEBHOOKS_ALLOW_PRIVATE:
    SECKILL_BANK_INSTRUCTIONS:
    SECKILL_BANK_HOLD:
    SECKILL_CHECKOUT_URL:
    SECKILL_STRIPE_SECRET_KEY:
    SECKILL_STRIPE_WEBHOOK_SECRET:
    SECKILL_STRIPE_METHODS:
    SECKILL_STRIPE_RATE:
    SECKILL_STRIPE_API_URL:
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Time for the lanes to drain after SIGTERM.
  stop_grace_period: 30s
  depends_on:
    mysql: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  nginx:
    image: nginx:1.28-alpine
    restart: unless-stopped
    user: nginx
    ports:
      - ${PUBLISH_ON:-127.0.0.1:${LOOPBACK_PORT:-8080}}:8080
    # A published port's callers may all seem to come from the network's gateway. So the variable
    # that opens the port also moves nginx off the network whose gateway is trusted.
    networks: ["${PUBLISH_ON:+not-}loopback", proxy]
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
      - site:/srv/site:ro
    tmpfs:
      - /var/cache/nginx:mode=1777,size=128m
    ulimits:
      nofile: 65536
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      app: { condition: service_healthy }
      worker: { condition: service_started }

  app:
    <<: *shop
    command: [serve, --no-jobs]
    networks: [proxy, storage, outbound]
    volumes:
      - app:/data
    ulimits:
      nofile: 65536
    healthcheck: &healthcheck
      test: [CMD, seckill, healthcheck]
      interval: 10s
      timeout: 5s
      start_period: 60s

  # Expires holds, checks payments, sends mail and webhooks, writes the static pages and fills the pools.
  worker:
    <<: *shop
    command: [worker, --health-listen, "127.0.0.1:8080"]
    networks: [storage, outbound]
    volumes:
      - app:/data
      - site:/srv/site
    healthcheck: *healthcheck

  mysql:
    image: mysql:8.4
    restart: unless-stopped
    # MySQL's own defaults are a pool of 128 MB, and 30 days of binary logs in place of these 3.
    command: ["--innodb-buffer-pool-size=${MYSQL_BUFFER_POOL:-1G}", --binlog-expire-logs-seconds=259200]
    environment:
      MYSQL_DATABASE: seckill
      MYSQL_USER: seckill
      MYSQL_PASSWORD: ${MYSQL_PASSWORD:?set it in .env}
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
    networks: [storage]
    volumes:
      - mysql:/var/lib/mysql
    stop_grace_period: 60s
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on its socket.
      test: [CMD-SHELL, 'MYSQL_PWD="$$MYSQL_PASSWORD" mysql --host=127.0.0.1 --user=seckill --execute="SELECT 1" seckill']
      interval: 5s
      timeout: 5s
      start_period: 120s

  redis:
    image: redis:7.4-alpine
    restart: unless-stopped
    # Redis holds only what may vanish, so it saves nothing and has no volume.
    command:
      - redis-server
      - --requirepass
      - ${REDIS_PASSWORD:?set it in .env}
      - --save
      - ""
      - --maxmemory
      - 512mb
      - --maxmemory-policy
      - allkeys-lru
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    networks: [storage]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      timeout: 5s

  # Runs with COMPOSE_PROFILES=monitoring.
  prometheus:
    image: prom/prometheus:v3.5.0
    profiles: [monitoring]
    restart: unless-stopped
    ports:
      - 127.0.0.1:9090:9090
    networks: [outbound]
    volumes:
      - ./deploy/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

networks:
  loopback:
    ipam:
      config:
        - subnet: ${LOOPBACK_SUBNET:-172.29.81.0/24}
  not-loopback:
  # For mail, payments and webhooks. nginx is not on it, so it reaches the app only from the trusted subnet.
  outbound:
  proxy:
    internal: true
    ipam:
      config:
        - subnet: ${PROXY_SUBNET:-172.29.80.0/24}
  storage:
    internal: true

volumes:
  app:
  site:
  mysql:
    # A restore goes into a new volume, and leaves the old one as it is.
    name: ${MYSQL_VOLUME:-${COMPOSE_PROJECT_NAME}_mysql}
  prometheus:
