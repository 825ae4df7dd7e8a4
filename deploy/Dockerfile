# From the top of the sources: docker build -f deploy/Dockerfile -t tankard .
ARG BASE=debian:12-slim

FROM $BASE AS build
WORKDIR /source
COPY deploy/packages.sh deploy/bot-runtimes.sh deploy/
RUN deploy/packages.sh deb && deploy/packages.sh runtimes
# The Bot APIs for hosted Tank Royale bots: python, java or both.
ARG BOT_RUNTIMES=python
# hadolint ignore=SC2086
RUN deploy/bot-runtimes.sh /bot-runtimes $BOT_RUNTIMES
COPY . .
RUN make deb

FROM $BASE
COPY --from=build /source/build/deb/tankard_*.deb /tmp/
# The account comes first, to give it a number that volumes and Kubernetes can rely on. The
# package's admin token goes, or all containers of the image would share it.
# Debian keeps only the newest version of a package, so none is pinned.
# hadolint ignore=DL3008
RUN useradd --uid 7650 --user-group --home-dir /var/lib/tankard tankard \
    && install -d -m 700 -o tankard -g tankard /var/lib/tankard \
    && mkdir -p /etc/postgresql-common/createcluster.d /usr/share/man/man1 \
    && echo 'create_main_cluster = false' >/etc/postgresql-common/createcluster.d/tankard.conf \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        systemd-standalone-sysusers /tmp/tankard_*.deb postgresql python3 curl tini \
    && rm -rf /etc/tankard /tmp/tankard_*.deb /var/lib/apt/lists/*
COPY --from=build /bot-runtimes /usr/local/lib/tankard

USER 7650:7650
ENV TANKARD_DATA=/var/lib/tankard TANKARD_LISTEN=0.0.0.0:7650 TANKARD_WS_LISTEN=0.0.0.0:7651
VOLUME /var/lib/tankard
EXPOSE 7650 7651
# tini reaps orphans, and passes signals on to Tankard alone.
ENTRYPOINT ["tini", "--", "tankard"]
CMD ["serve"]
