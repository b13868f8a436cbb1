#!/usr/bin/env bash
# The GitHub Action and the GitLab job. Their inputs arrive as variables, so that none is ever read as shell code.
set -euo pipefail

repo=${CRDLOG_PATH:-.}
mode=${CRDLOG_MODE:-gate}

# A CI checkout has one commit and no tags. The gate needs the releases, and a review the point where the branch left.
if [ "$(git -C "$repo" rev-parse --is-shallow-repository)" = true ]; then
  git -C "$repo" fetch --quiet --unshallow --tags origin '+refs/heads/*:refs/remotes/origin/*' "$(git -C "$repo" rev-parse HEAD)" ||
    echo 'warning: The history could not be fetched. Check out with the whole history.' >&2
fi

exec node "$(dirname "$0")/../../dist/cli.js" ci --repo="$repo" \
  ${CRDLOG_BASE:+"--base=$CRDLOG_BASE"} \
  ${CRDLOG_FAIL_ON:+"--fail-on=$CRDLOG_FAIL_ON"} \
  ${CRDLOG_KUBERNETES:+"--kubernetes=$CRDLOG_KUBERNETES"} \
  ${CRDLOG_CONFIG:+"--config=$CRDLOG_CONFIG"} \
  -- "$mode"
