# UNTRIED: `docker compose config` accepts this file, but it has never been run. See docs/deployment.md.
name: adsteward

x-node: &node
  image: adsteward
  pull_policy: never
  # Any setting of docs/configuration.md may go there.
  env_file: .env
  environment:
    DATABASE_URL: postgres://adsteward:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres:5432/adsteward
    REDIS_URL: redis://valkey:6379/0
    ADSTEWARD_SECRET_KEY: ${ADSTEWARD_SECRET_KEY:?set it in deploy/.env}
    ADSTEWARD_PUBLIC_URL: ${ADSTEWARD_PUBLIC_URL:?set it in deploy/.env}
    # The web servers publish no port, so only the proxy reaches them.
    FORWARDED_ALLOW_IPS: "*"
  # This only saves each container its own download of the embedding model.
  volumes: [cache:/var/cache/adsteward]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  depends_on:
    migrate: { condition: service_completed_successfully }
  restart: unless-stopped
  stop_grace_period: 30s

x-web: &web
  <<: *node
  command: [web, --host, 0.0.0.0]
  healthcheck:
    test: [CMD, python, -c, "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/readyz'); assert c.getresponse().status == 200"]
    interval: 15s
    start_period: 60s

services:
  postgres:
    image: pgvector/pgvector:pg18
    # Each web server and worker may hold 24 connections.
    command: [postgres, -c, max_connections=200, -c, jit=off]
    environment:
      POSTGRES_USER: adsteward
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale-provider=builtin --builtin-locale=C.UTF-8
    # From version 18 on, the volume is this folder, and not data below it.
    volumes: [postgres:/var/lib/postgresql]
    shm_size: 1gb
    healthcheck:
      # Over TCP: the server that makes a new database answers only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=adsteward]
      interval: 2s
      retries: 150
    restart: unless-stopped

  valkey:
    image: valkey/valkey:9
    # It only carries messages.
    command: [valkey-server, --save, ""]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 2s
      retries: 30
    restart: unless-stopped

  migrate:
    <<: *node
    build:
      context: ..
      dockerfile: deploy/Dockerfile
      args: [PIP_INDEX_URL]
    command: [migrate, --no-demo]
    # Its home keeps the backups.
    volumes: [cache:/var/cache/adsteward, home:/var/lib/adsteward]
    depends_on:
      postgres: { condition: service_healthy }
      valkey: { condition: service_healthy }
    restart: "no"

  web-1: *web
  web-2: *web

  worker:
    <<: *node
    command: [worker]
    deploy: { replicas: 2 }

  beat:
    <<: *node
    command: [beat]

  proxy:
    image: caddy:2
    environment:
      ADSTEWARD_PUBLIC_URL: ${ADSTEWARD_PUBLIC_URL}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [web-1, web-2]
    restart: unless-stopped

volumes:
  postgres:
  cache:
  home:
  certificates:
