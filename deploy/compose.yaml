# PostgreSQL, a server, and any number of workers. See docs/installing.md.
name: tankard

x-tankard: &tankard
  image: tankard
  pull_policy: never
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  # Docker's defaults forbid user namespaces, so robots get the Landlock sandbox. To host Tank
  # Royale bots too, add seccomp=unconfined, apparmor=unconfined and systempaths=unconfined.
  security_opt: [no-new-privileges]
  stop_grace_period: 2m

x-owner: &owner
  TANKARD_DATABASE: postgresql://tankard@database/tankard
  PGPASSWORD: ${DATABASE_PASSWORD:?set it in deploy/.env}

services:
  database:
    image: postgres:15
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: tankard
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?set it in deploy/.env}
      POSTGRES_INITDB_ARGS: --data-checksums
      WORKER_PASSWORD: ${WORKER_PASSWORD:?set it in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
      - ./worker-role.sql:/docker-entrypoint-initdb.d/worker-role.sql:ro
    healthcheck:
      # Over TCP, which stays closed until the database has been set up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tankard]
      interval: 5s
      start_period: 1m

  server:
    <<: *tankard
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [serve]
    environment:
      <<: *owner
      TANKARD_ADMIN_TOKEN: ${TANKARD_ADMIN_TOKEN:?set it in deploy/.env}
      TANKARD_PUBLIC_URL: ${TANKARD_PUBLIC_URL:-}
      # A proxy on this machine arrives from the gateway of Docker's network.
      TANKARD_TRUSTED_PROXY: 172.16.0.0/12,192.168.0.0/16
      # Only the server can play a remote bot's matches.
      TANKARD_WORKERS: "1"
    ports:
      - 127.0.0.1:7650:7650
      - 127.0.0.1:7651:7651
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:7650/readyz"]
      interval: 10s
      start_period: 1m
    depends_on:
      database: {condition: service_healthy}

  grant:
    <<: *tankard
    restart: "no"
    command: [grant, --database, "postgresql://tankard@database/tankard", tankard_worker]
    environment: *owner
    depends_on:
      server: {condition: service_healthy}

  worker:
    <<: *tankard
    command: [worker]
    environment:
      TANKARD_DATABASE: postgresql://tankard_worker@database/tankard
      PGPASSWORD: ${WORKER_PASSWORD:?set it in deploy/.env}
      TANKARD_WORKERS: "2"
    depends_on:
      grant: {condition: service_completed_successfully}

volumes:
  database:
