# One shop behind nginx, on MySQL and Redis. Copy .env.example to .env, fill it in, then:
#
#   docker compose up --build --detach
#   docker compose exec app seckill admin owner you@example.com
name: seckill

x-shop: &shop
  build: .
  restart: unless-stopped
  environment:
    SECKILL_DATABASE_URL: mysql://seckill:${MYSQL_PASSWORD:?set it in .env}@mysql:3306/seckill
    SECKILL_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0
    SECKILL_PUBLIC_URL: ${SECKILL_PUBLIC_URL:-http://localhost:8080}
    SECKILL_SECRET_KEY: ${SECKILL_SECRET_KEY:?set it in .env}
    SECKILL_SITE_DIR: /srv/site
    SECKILL_TRUSTED_PROXIES: ${PROXY_SUBNET:-172.29.80.0/24}${SECKILL_TRUSTED_PROXIES:+,}${SECKILL_TRUSTED_PROXIES:-}
    # Passed on only if set, so that the shop's own defaults hold.
    SECKILL_CURRENCY:
    SECKILL_SHOP_NAME:
    SECKILL_STAFF_TWO_STEP:
    SECKILL_CAPTCHA_POOL:
    SECKILL_RATE_LIMITS:
    SECKILL_LOG_LEVEL:
    SECKILL_MAX_STREAMS:
    SECKILL_EVENT_RETENTION:
    SECKILL_SMTP_URL:
    SECKILL_MAIL_FROM:
    SECKILL_WEBHOOKS_ALLOW_PRIVATE:
    SECKILL_BANK_INSTRUCTIONS:
    SECKILL_BANK_HOLD:
    SECKILL_STRIPE_SECRET_KEY:
    SECKILL_STRIPE_WEBHOOK_SECRET:
    SECKILL_STRIPE_METHODS:
    SECKILL_STRIPE_RATE:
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
      - ${PUBLISH_ON:-127.0.0.1:8080}:8080
    networks: [public, proxy]
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
      - site:/srv/site:ro
    tmpfs:
      - /var/cache/nginx:mode=1777
    ulimits:
      nofile: 65536
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      # nginx looks up the app's addresses only as it starts.
      app: { condition: service_healthy, restart: true }
      worker: { condition: service_started }

  app:
    <<: *shop
    command: [serve, --no-jobs]
    networks: [proxy, storage, outbound]
    volumes:
      - app:/data
    ulimits:
      nofile: 65536
    healthcheck:
      test: [CMD, seckill, healthcheck]
      interval: 10s
      timeout: 5s
      start_period: 60s

  # Expires holds, checks payments, sends mail and webhooks, writes the static pages and fills the pools.
  worker:
    <<: *shop
    command: [worker]
    networks: [storage, outbound]
    volumes:
      - app:/data
      - site:/srv/site
    # The image's check asks for a page, and a worker serves none.
    healthcheck:
      disable: true

  mysql:
    image: mysql:8.4
    restart: unless-stopped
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

networks:
  public:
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
