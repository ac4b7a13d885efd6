FROM python:3.13-slim

ENV QA_BOT_DATA_DIR=/data \
    CNSIM_CACHE_DIR=/data/cnsim \
    PYTHONUNBUFFERED=1

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt "/src[postgres]" \
    && useradd --uid 10001 --create-home qa-bot \
    && install --directory --owner qa-bot --mode 700 /data

USER qa-bot
WORKDIR /data
# The dictionaries are others' copyright, so they are fetched into the volume at first start, not built in.
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=2m \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["qa-bot", "serve", "--host", "0.0.0.0"]
