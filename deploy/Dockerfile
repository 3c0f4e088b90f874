# From the top of the repository: docker build -f deploy/Dockerfile -t shithead .
# The image has no Redis, so it needs REDIS_URL as well as BOT_TOKEN. compose.yaml supplies one.
FROM python:3.13-slim AS build
WORKDIR /source
COPY requirements.txt ./
RUN python -m venv /opt/shithead && /opt/shithead/bin/pip install --no-cache-dir -r requirements.txt
COPY . ./
RUN /opt/shithead/bin/pip install --no-cache-dir --no-deps . && /opt/shithead/bin/pip check

FROM python:3.13-slim
# For pictures with emoji, or names in other scripts.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libfribidi0 fonts-dejavu-core fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin shithead \
    && install -d -o shithead -g shithead -m 700 /data
COPY --from=build /opt/shithead /opt/shithead
ENV PATH=/opt/shithead/bin:$PATH DATA_DIR=/data PORT=8080
USER 10001:10001
WORKDIR /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["shithead"]
CMD ["run"]
