#!/usr/bin/env bash
# Builds the command line from the checkout that this script is in, so that a CI job needs no package.
set -euo pipefail
cd "$(dirname "$0")/../.."

npm ci --include=dev --ignore-scripts --loglevel=error
npm run --silent build cli
