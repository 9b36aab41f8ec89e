FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1
WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md ./
COPY core core
COPY gopnichky_bot gopnichky_bot
COPY alembic alembic
RUN pip install --no-cache-dir --no-deps .

# Without DATABASE_URL, SQLite keeps its file in /data. With this set, that has to be a volume.
ENV GOPNICHKY_IMAGE=1
RUN useradd --uid 10001 gopnichky && install -d -o gopnichky /data
USER 10001
WORKDIR /data

HEALTHCHECK --start-period=60s CMD ["python", "-c", "import http.client, os, sys; bot = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('PORT') or 8080), timeout=5); bot.request('GET', '/healthz'); sys.exit(bot.getresponse().status != 200)"]
# No VOLUME, EXPOSE or ENTRYPOINT: Railway and Dokku build this file too, and trip on them.
CMD ["gopnichky", "run"]
