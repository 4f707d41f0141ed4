ARG BASE=python:3.11-slim

FROM ${BASE} AS build
WORKDIR /source
COPY . .
RUN python3 -m venv /opt/monthend \
    && /opt/monthend/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM ${BASE}
COPY --from=build /opt/monthend /opt/monthend
RUN useradd --uid 10001 --create-home monthend \
    && install --directory --owner monthend --mode 700 /data
ENV PATH=/opt/monthend/bin:$PATH MONTHEND_DATA=/data
USER 10001
WORKDIR /home/monthend
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=60s CMD ["monthend", "health"]
ENTRYPOINT ["monthend"]
CMD ["run"]
