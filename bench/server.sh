#!/usr/bin/env bash
# Puts boardgame.io and a clix binary under the same load, and prints the ratios. Linux only.
# Usage: bench/server.sh CLIX [--matches N] [--json]
set -euo pipefail

here=$(dirname "$0")/server
(cd "$here" && npm ci --ignore-scripts --no-audit --no-fund --loglevel error && npx tsc) >&2
exec node "$here/dist/main.js" "$@"
