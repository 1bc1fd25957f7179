# Bonsai, PostgreSQL, and Caddy, which gets and renews the certificate. See docs/hosting.md.
name: bonsai

services:
  app:
    build: ..
    command: ["serve", "--workers", "${WORKERS:-2}"]
    restart: unless-stopped
    environment:
      BONSAI_DATABASE_URL: postgresql://bonsai@database/bonsai
      # Apart from the address, so that no character needs escaping.
      PGPASSWORD: ${DATABASE_PASSWORD:?Put DATABASE_PASSWORD in deploy/.env}
      BONSAI_INSTRUCTOR_PASSWORD: ${BONSAI_INSTRUCTOR_PASSWORD:-}
      # Safe while the app publishes no port: Caddy replaces the forwarded headers that it is sent.
      BONSAI_TRUSTED_PROXIES: "*"
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: bonsai
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?Put DATABASE_PASSWORD in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it sets up a new database, the image listens on its socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "bonsai"]
      interval: 3s
      retries: 20

  proxy:
    image: caddy:2
    command: ["caddy", "reverse-proxy", "--from", "${DOMAIN:?Put DOMAIN in deploy/.env}", "--to", "app:8000"]
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data
    depends_on:
      - app

volumes:
  data:
  database:
  certificates:
