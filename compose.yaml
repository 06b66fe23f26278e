# The site on one machine, behind HTTPS. Settings go in .env: see docs/deploying.md.
name: fmsf

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # Unlike the default, it deletes old logs.

x-site: &site
  <<: *service
  build: .
  init: true
  volumes:
    - data:/data # The secret key and the backups. Uploads are in the database.
  environment:
    FMSF_PUBLIC_URL: https://${DOMAIN:?Give the domain name in .env}
    DATABASE_URL: postgres://fmsf@postgres:5432/fmsf
    # Outside the URL, where some characters would have to be escaped.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Give a password in .env}
    REDIS_URL: redis://redis:6379/0
    # Only the proxy has a public port, and it drops a visitor's own X-Forwarded-For.
    FORWARDED_ALLOW_IPS: "*"
    FMSF_DATA_DIR: /data
    FMSF_LOG_FORMAT: json
    FMSF_TIME_ZONE: ${FMSF_TIME_ZONE:-}
    FMSF_SMTP_URL: ${FMSF_SMTP_URL:-}
    FMSF_MAIL_FROM: ${FMSF_MAIL_FROM:-}
    FMSF_ERRORS_TO: ${FMSF_ERRORS_TO:-}
    FMSF_METRICS_TOKEN: ${FMSF_METRICS_TOKEN:-}
    FMSF_SECRET_KEY: ${FMSF_SECRET_KEY:-}
    FMSF_BACKUPS_KEPT: ${FMSF_BACKUPS_KEPT:-}
    FMSF_BOT_PACE: ${FMSF_BOT_PACE:-}
    FMSF_IDLE_LIMIT: ${FMSF_IDLE_LIMIT:-}

x-web: &web
  <<: *site
  command: [fmsf, serve, --host, 0.0.0.0, --port, "8000", --no-celery]
  stop_grace_period: 30s # It may take 20 to hand its sockets over.
  ulimits:
    nofile: 65536 # Each socket is a file.
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s
    timeout: 5s
    start_period: 5m # It may have to migrate.

x-celery: &celery
  <<: *site
  depends_on:
    web1: {condition: service_healthy} # By then the database is migrated.

services:
  # For another web process, copy one of these, and add it to the proxy's WEB_PROCESSES.
  web1:
    <<: *web
    hostname: web1
  web2:
    <<: *web
    hostname: web2

  worker:
    <<: *celery
    command: [celery, --app, fmsf_site, --quiet, worker, --concurrency, "2"]
    healthcheck:
      test: [CMD, fmsf, health, worker]
      interval: 1m
      start_period: 1m

  beat:
    <<: *celery
    command: [celery, --app, fmsf_site, --quiet, beat]
    healthcheck:
      test: [CMD, fmsf, health, beat]
      interval: 1m
      start_period: 1m

  proxy:
    <<: *service
    image: caddy:2
    command: [caddy, run, --config, /etc/caddy/Caddyfile, --adapter, caddyfile]
    environment:
      DOMAIN: ${DOMAIN}
      WEB_PROCESSES: web1:8000 web2:8000
    ports: ["80:80", "443:443"]
    ulimits:
      nofile: 262144
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]

  postgres:
    <<: *service
    image: postgres:17
    command:
      - postgres
      - --max_connections=200
      # Otherwise a statement that fails is logged, with the codes in it.
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    shm_size: 256mb
    environment:
      POSTGRES_USER: fmsf
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fmsf]
      interval: 5s
      start_period: 1m

  redis:
    <<: *service
    image: redis:7
    command: [redis-server, --save, ""] # Nothing in it has to be kept.
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  certificates:
  data:
  database:
