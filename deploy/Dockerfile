# UNTRIED: this image has never been built. See docs/deployment.md.
# From the root of the checkout: docker build --file deploy/Dockerfile --tag adsteward .

FROM python:3.11-slim-bookworm AS build
# A mirror, if pip needs one.
ARG PIP_INDEX_URL
COPY . /source
RUN python -m venv /opt/adsteward \
    && /opt/adsteward/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends chromium-headless-shell fonts-wqy-microhei tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home adsteward \
    && install --directory --owner adsteward /var/lib/adsteward /var/cache/adsteward
COPY --from=build /opt/adsteward /opt/adsteward

# Chromium's own sandbox needs user namespaces, which a container is denied. It opens only our pages, with no network.
RUN printf '#!/bin/sh\nexec chromium-headless-shell --no-sandbox "$@"\n' >/usr/local/bin/contained-chromium \
    && chmod 755 /usr/local/bin/contained-chromium

ENV PATH=/opt/adsteward/bin:$PATH \
    ADSTEWARD_HOME=/var/lib/adsteward \
    ADSTEWARD_CACHE=/var/cache/adsteward \
    ADSTEWARD_CHROMIUM=/usr/local/bin/contained-chromium
USER 10001
WORKDIR /home/adsteward
EXPOSE 8000
# tini reaps the processes that Chromium leaves.
ENTRYPOINT ["tini", "--", "adsteward"]
CMD ["web", "--host", "0.0.0.0"]
