name: crdlog
description: Fails a pull request that breaks a Kubernetes CRD, or reviews the version bumps in a GitOps repository.
branding:
  icon: git-pull-request
  color: blue
inputs:
  mode:
    description: "`gate` for a repository that defines CRDs, `review` for one that pins operators."
    default: gate
  path:
    description: The checkout, from the workspace.
    default: .
  base:
    description: What to compare with. By default the latest release for the gate, and the pull request's base for a review.
  fail-on:
    description: For the gate, the mildest severity that fails the job. By default `breaking`.
  kubernetes:
    description: Judge as this version of Kubernetes does, such as "1.31".
  config:
    description: The configuration. By default `.crdlog.yaml`.
  token:
    description: Writes the pull request's comment. Leave it empty for no comment.
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 22
    - name: Build crdlog
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/ci/install.sh"
    - name: Run crdlog
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/ci/run.sh"
      env:
        CRDLOG_MODE: ${{ inputs.mode }}
        CRDLOG_PATH: ${{ inputs.path }}
        CRDLOG_BASE: ${{ inputs.base }}
        CRDLOG_FAIL_ON: ${{ inputs.fail-on }}
        CRDLOG_KUBERNETES: ${{ inputs.kubernetes }}
        CRDLOG_CONFIG: ${{ inputs.config }}
        CRDLOG_TOKEN: ${{ inputs.token }}
