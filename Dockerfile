ARG BASE=python:3.11-slim

FROM ${BASE} AS build
WORKDIR /source
COPY . .
RUN python3 -m venv /opt/bonsai \
    && /opt/bonsai/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM ${BASE}
RUN useradd --uid 10001 --user-group bonsai \
    && install --directory --owner bonsai --group bonsai --mode 700 /data
COPY --from=build /opt/bonsai /opt/bonsai
ENV PATH="/opt/bonsai/bin:$PATH" \
    PYTHONUNBUFFERED=1 \
    BONSAI_DATA=/data \
    BONSAI_HOST=0.0.0.0
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "from http.client import HTTPConnection as C; c = C('127.0.0.1', 8000); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["bonsai"]
CMD ["serve"]
