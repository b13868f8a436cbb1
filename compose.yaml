# One server and two workers on PostgreSQL. docs/hosting.md says how to start it.
x-crdlog: &crdlog
  build: .
  # Reaps the git processes of a job that was killed.
  init: true
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy

x-settings: &settings
  CRDLOG_DATABASE_URL: postgres://crdlog:${POSTGRES_PASSWORD:?set it to letters and digits}@database/crdlog

services:
  server:
    <<: *crdlog
    environment:
      <<: *settings
      CRDLOG_JOBS: "0"
      CRDLOG_URL: ${CRDLOG_URL:-}
      CRDLOG_TOKEN: ${CRDLOG_TOKEN:-}
      CRDLOG_PROXIES: ${CRDLOG_PROXIES:-}
      CRDLOG_WEBHOOK_SECRET: ${CRDLOG_WEBHOOK_SECRET:-}
    ports:
      - 127.0.0.1:3000:3000
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 30s

  worker:
    <<: *crdlog
    command: [worker]
    environment: *settings
    deploy:
      replicas: 2

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: crdlog
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, crdlog]
      interval: 2s
      retries: 30

volumes:
  database:
