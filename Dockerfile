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

# Without DATABASE_URL, SQLite keeps its file here.
RUN useradd --uid 10001 gopnichky && install -d -o gopnichky /data
USER 10001
WORKDIR /data
VOLUME /data

EXPOSE 8080
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import http.client, os, sys; bot = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('PORT') or 8080), timeout=5); bot.request('GET', '/healthz'); sys.exit(bot.getresponse().status != 200)"]
ENTRYPOINT ["gopnichky"]
CMD ["run"]
