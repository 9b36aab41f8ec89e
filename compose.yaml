# Put BOT_TOKEN and POSTGRES_PASSWORD in .env, then: docker compose up -d
services:
  bot:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      DATABASE_URL: postgres://gopnichky@db/gopnichky
      PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
      HOST: ""
      PORT: "8080"
    ports:
      - 127.0.0.1:8080:8080
    stop_grace_period: 15s
    depends_on:
      db:
        condition: service_healthy

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: gopnichky
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    volumes:
      - data:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, gopnichky]
      interval: 5s
      retries: 12

volumes:
  data:
