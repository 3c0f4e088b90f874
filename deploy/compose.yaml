# Put BOT_TOKEN in .env at the top of the repository, then:
#   docker compose -f deploy/compose.yaml up --build --detach
# For the Mini App, set PUBLIC_URL=https://your.domain too, and put `--profile https` before `up`.
name: shithead

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      REDIS_URL: redis://redis:6379/0
      DATA_DIR: /data
      PORT: "8080"
    ports:
      # /healthz, and the app and the webhook for a reverse proxy on this host.
      - 127.0.0.1:8080:8080
    volumes:
      # The daily backups go to /data/backups, and `shithead backup` can write here too.
      - backups:/data
    networks: [default, storage]
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 15s
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

  caddy:
    profiles: [https]
    image: caddy:2-alpine
    command: sh /etc/caddy/start.sh
    env_file: ../.env
    # Of that file it needs only PUBLIC_URL.
    environment: {BOT_TOKEN: "", REDIS_URL: "", WEBHOOK_SECRET: "", WEBHOOK_URL: ""}
    ports: ["80:80", "443:443"]
    volumes:
      - ./caddy:/etc/caddy:ro
      - certificates:/data
    restart: unless-stopped
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

  redis:
    image: redis:8-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - games:/data
    # It has no password, so only the bot may reach it.
    networks: [storage]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      retries: 12
    restart: unless-stopped
    logging:
      driver: local

networks:
  storage:
    internal: true

volumes:
  backups:
  certificates:
  games:
