# Postgres and Redis for Dogear, reachable from this machine only. See docs/configuration.md.
services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: dogear
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-dogear}
    ports:
      - 127.0.0.1:5432:5432
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username dogear
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds only what can be rebuilt, so it needs no disk and may drop anything.
    command: redis-server --save "" --maxmemory 256mb --maxmemory-policy allkeys-lru
    ports:
      - 127.0.0.1:6379:6379
    healthcheck:
      test: redis-cli ping
      interval: 2s
      retries: 30

volumes:
  postgres:
