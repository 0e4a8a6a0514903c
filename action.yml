name: stably
description: Run Playwright tests, diagnose their failures, repair what the evidence allows, or open the draft pull request.

inputs:
  command:
    description: '`test`, `triage`, `fix` or `pr`. Only `pr` pushes.'
    default: fix
  args:
    description: More arguments for the command. Quotes group words, and nothing is expanded.
    default: ''
  env:
    description: The entry of `environments` in stably.yaml to test in.
    default: ''
  working-directory:
    description: The workspace, from the root of the repository.
    default: .
  token:
    description: The token with which `pr` pushes and opens the pull request. No other command is given it.
    default: ${{ github.token }}

outputs:
  triage:
    description: '`passed`, or the gravest category found. Empty where nothing was diagnosed.'
    value: ${{ steps.stably.outputs.triage }}
  verified:
    description: '`true` if there are repairs, and with them every test passes a clean re-run.'
    value: ${{ steps.stably.outputs.verified }}
  passed:
    description: '`true` if the tests pass as they are, with nothing to repair.'
    value: ${{ steps.stably.outputs.passed }}
  healed:
    description: '`true` if a repair was written to the working tree.'
    value: ${{ steps.stably.outputs.healed }}

runs:
  using: composite
  steps:
    - id: stably
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        STABLY_INPUT_COMMAND: ${{ inputs.command }}
        STABLY_INPUT_ARGS: ${{ inputs.args }}
        STABLY_INPUT_ENV: ${{ inputs.env }}
        STABLY_INPUT_TOKEN: ${{ inputs.command == 'pr' && inputs.token || '' }}
      run: |
        if [ ! -f "$GITHUB_ACTION_PATH/dist/action.js" ]; then
          echo "This copy of stably is not built. Install its packed tarball, then use ./node_modules/stably." >&2
          exit 1
        fi
        exec node "$GITHUB_ACTION_PATH/dist/action.js"
