# docker compose up -d && docker compose logs app     (the log shows the admin password once)
# Settings go in .env, beside this file. See docs/deployment.md.
services:
  app:
    build: .
    restart: unless-stopped
    ports:
      - ${PUBLISH:-127.0.0.1:8000}:8000
    env_file:
      - path: .env
        required: false
    environment:
      QA_BOT_REDIS_URL: redis://redis:6379/0
    volumes:
      - data:/data
    depends_on:
      redis:
        condition: service_started
      postgres:
        condition: service_healthy
        required: false
    stop_grace_period: 35s # the server gives requests in hand 30 seconds
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # rotates the request log

  # Holds only what can be made again: word records and rate-limit counts.
  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]

  # docker compose --profile postgres up -d, with POSTGRES_PASSWORD and QA_BOT_DATABASE_URL in .env
  postgres:
    image: postgres:17-alpine
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: qabot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-} # PostgreSQL refuses to start with none
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, qabot]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
