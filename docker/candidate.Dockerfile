# Runs candidates. It has no cobc and no libcob, so that a candidate cannot run the original.
ARG BASE_IMAGE=node:20-bookworm-slim
FROM ${BASE_IMAGE}

# Slim images lack the manual folder, and the JDK's package fails without it.
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
      python3 default-jdk-headless libfaketime $(command -v node >/dev/null || echo nodejs) \
 && rm -rf /var/lib/apt/lists/*

RUN ! command -v cobc && ! ldconfig -p | grep -F libcob. \
 || { echo 'This base image holds GnuCOBOL, which candidates must not have.' >&2; exit 1; }
