# Builds and runs originals. The base must be Debian 12, whose gnucobol3 is the pinned version.
ARG BASE_IMAGE=debian:bookworm-slim
FROM ${BASE_IMAGE}

RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends gnucobol3 gcc libc6-dev \
 && rm -rf /var/lib/apt/lists/*

# Outcomes differ between compiler versions, so another one must never pass for this image.
RUN cobc --version | head -n 1 | grep -F '(GnuCOBOL) 3.1.2' \
 || { echo 'This base image does not provide GnuCOBOL 3.1.2. Use one made from Debian 12.' >&2; exit 1; }
