# Evenside with PostgreSQL, behind Caddy, which gets the HTTPS certificate.
# docs/guide/hosting.md says how to start it.
services:
  site:
    build: .
    restart: unless-stopped
    init: true
    stop_grace_period: 35s # running requests get 30 seconds to finish
    environment:
      DATABASE_URL: postgres://evenside:${POSTGRES_PASSWORD:?Set it in .env}@database/evenside
      EVENSIDE_PUBLIC_URL: https://${DOMAIN:?Set it in .env}
      # The site publishes no port, so only these services can reach it.
      EVENSIDE_PROXY: "*"
    volumes: [data:/data]
    depends_on:
      database: { condition: service_healthy }

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: evenside
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, evenside]
      interval: 5s
      retries: 20

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?Set it in .env}
      SITE: site:8000
    ports: ["80:80", "443:443"]
    networks: [default, outside]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    depends_on: [site]

  bot:
    build: .
    # 01 with a token, and 0 without. Behind a profile, an upgrade would pass the bot by.
    scale: 0${DISCORD_TOKEN:+1}
    restart: unless-stopped
    init: true
    command: discord --site https://${DOMAIN} ${DISCORD_OPTIONS:-}
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
      EVENSIDE_TOKEN: ${EVENSIDE_TOKEN:-}
    volumes: [bot:/data]
    healthcheck: { disable: true }

networks:
  # Without IPv6 here, Docker relays IPv6 visitors from its own address, and they share its limits.
  outside:
    enable_ipv6: ${IPV6:-true}
    ipam:
      config: [{ subnet: "fd6b:1c0e:93a7::/64" }]

volumes:
  bot:
  certificates:
  data:
  database:
