# Postgres and Redis, and with `--profile app` Dogear too. All are reachable from this machine only.
# See docs/operators/installing.md.
services:
  app: &app
    profiles: [app]
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    env_file:
      - path: .env
        required: false
    environment: &app-environment
      DATABASE_URL: postgres://dogear@postgres/dogear
      # Apart from the URL, in which it would have to be escaped.
      PGPASSWORD: ${POSTGRES_PASSWORD:-dogear}
      REDIS_URL: redis://redis
      DOGEAR_URL: ${DOGEAR_URL:-http://127.0.0.1:3000}
      # A proxy on this machine reaches the container from a private address of Docker's, and not from
      # loopback. Trusting every private address is safe only while the port below is on 127.0.0.1.
      DOGEAR_TRUSTED_PROXIES: ${DOGEAR_TRUSTED_PROXIES:-uniquelocal}
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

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
    healthcheck: &postgres-health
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

  # With `--profile citus`: a coordinator and two workers, and Dogear on them. See docs/operators/citus.md.
  citus-app:
    <<: *app
    profiles: [citus]
    environment:
      <<: *app-environment
      DATABASE_URL: postgres://dogear@coordinator/dogear
    depends_on:
      distribute:
        condition: service_completed_successfully
      redis:
        condition: service_healthy

  # It runs before each start, and changes nothing once the lists are spread evenly.
  distribute:
    profiles: [citus]
    build: .
    command: distribute worker1 worker2
    environment:
      <<: *app-environment
      DATABASE_URL: postgres://dogear@coordinator/dogear
      REDIS_URL: "off"
    depends_on:
      coordinator:
        condition: service_healthy
      worker1:
        condition: service_healthy
      worker2:
        condition: service_healthy

  coordinator: &citus
    profiles: [citus]
    image: citusdata/citus:13.2.0
    restart: unless-stopped
    command:
      - postgres
      - --wal_level=logical
      - --max_locks_per_transaction=256
      - --citus.recover_2pc_interval=1s
      - --citus.node_conninfo=sslmode=prefer keepalives_idle=10 keepalives_interval=5 keepalives_count=3
    environment:
      POSTGRES_USER: dogear
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-dogear}
      # With this, the servers log in to each other.
      PGPASSWORD: ${POSTGRES_PASSWORD:-dogear}
    volumes:
      - coordinator:/var/lib/postgresql/data
    healthcheck: *postgres-health

  worker1:
    <<: *citus
    volumes:
      - worker1:/var/lib/postgresql/data

  worker2:
    <<: *citus
    volumes:
      - worker2:/var/lib/postgresql/data

volumes:
  data:
  postgres:
  coordinator:
  worker1:
  worker2:
