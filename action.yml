name: prlint
description: Lint the pull request's description against the repository's own template
branding:
  icon: check-square
  color: green

inputs:
  token:
    description: The token for GitHub's API. Where it is empty, the workflow's own is used
    default: ${{ github.token }}
  download-token:
    description: A token that can read the contents of prlint's own repository, if that is private
    default: ${{ github.token }}
  download-from:
    description: The address of the repository whose releases hold the binary, as in https://github.com/<owner>/prlint. By default it is the action's own repository, on this server
  config:
    description: A config file in the workspace, in place of the one on the default branch
  template:
    description: A template in the workspace, in place of the one on the default branch
  preset:
    description: recommended, enforced, strict or kubernetes, in place of the config's preset
  fail-on:
    description: The least severity that fails the step (error, warning or never)
    default: error
  check-run:
    description: Also create a check run, which needs the permission to write checks
    default: "false"
  comment:
    description: With true, also keep one comment while the description has errors, and with warning, while it has warnings too. That needs the permission to write pull requests
    default: "false"
  failure-label:
    description: A label to keep on the pull request while its description has errors, which needs the permission to write pull requests
  release-note-labels:
    description: Keep Prow's four release-note labels in step with the note, which needs the permission to write pull requests
    default: "false"
  setup-only:
    description: Put prlint on the PATH for later steps, and lint nothing. It works on any event
    default: "false"

outputs:
  errors:
    description: How many errors there are
    value: ${{ steps.prlint.outputs.errors }}
  warnings:
    description: How many warnings there are
    value: ${{ steps.prlint.outputs.warnings }}
  release-note:
    description: The release note as it is read, or nothing
    value: ${{ steps.prlint.outputs.release-note }}
  release-note-kind:
    description: note, action-required or none, or nothing when no note can be read
    value: ${{ steps.prlint.outputs.release-note-kind }}
  closes:
    description: The issues that merging will close, as a JSON array
    value: ${{ steps.prlint.outputs.closes }}
  report:
    description: The path of the JSON report
    value: ${{ steps.prlint.outputs.report }}

runs:
  using: composite
  steps:
    - name: Download prlint
      id: download
      shell: bash
      env:
        PRLINT_REPOSITORY: ${{ github.action_repository }}
        PRLINT_DOWNLOAD_FROM: ${{ inputs.download-from }}
        PRLINT_TOKEN: ${{ inputs.download-token }}
        GITHUB_TOKEN: ${{ github.token }}
        INPUT_SETUP_ONLY: ${{ inputs.setup-only }}
        INPUT_CHECK_RUN: ${{ inputs.check-run }}
      run: bash "$GITHUB_ACTION_PATH/src/action/install.sh" download

    - name: Build prlint
      if: steps.download.outputs.missing == 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/src/action/install.sh" build

    - name: Lint the description
      id: prlint
      shell: bash
      env:
        PRLINT: ${{ steps.download.outputs.binary }}
        INPUT_TOKEN: ${{ inputs.token }}
        # A secret is empty for forks and Dependabot, and an input's default does not replace it.
        GITHUB_TOKEN: ${{ github.token }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_TEMPLATE: ${{ inputs.template }}
        INPUT_PRESET: ${{ inputs.preset }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_CHECK_RUN: ${{ inputs.check-run }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_FAILURE_LABEL: ${{ inputs.failure-label }}
        INPUT_RELEASE_NOTE_LABELS: ${{ inputs.release-note-labels }}
        INPUT_SETUP_ONLY: ${{ inputs.setup-only }}
      run: bash "$GITHUB_ACTION_PATH/src/action/run.sh"
