# The crdlog job for GitLab CI. Its variables are described in docs/ci.md.
crdlog:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - crdlog=$(mktemp -d)
    - git clone --quiet --depth 1 ${CRDLOG_REF:+--branch "$CRDLOG_REF"} -- "${CRDLOG_REPOSITORY:?set it to the git address of crdlog}" "$crdlog"
    - bash "$crdlog/scripts/ci/install.sh"
    - git fetch --quiet --tags
    - bash "$crdlog/scripts/ci/run.sh"
  artifacts:
    when: always
    expose_as: crdlog
    paths:
      - crdlog.md
    reports:
      codequality: crdlog.json
