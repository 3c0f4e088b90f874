#!/bin/sh
# Serves the host of PUBLIC_URL over HTTPS. Caddy gets the certificate and renews it.
set -eu
DOMAIN=$(echo "${PUBLIC_URL:?Put PUBLIC_URL=https://your.domain in .env}" | cut -d/ -f3)
export DOMAIN
exec caddy run --config "$(dirname "$0")/Caddyfile"
