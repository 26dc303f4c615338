name: ctxtare
description: Check what coding agents load from this repository, what it costs, and what silently fails to load
branding:
  icon: package
  color: blue

inputs:
  path:
    description: The folder in which the agent starts, or a file to check
    default: .
  compare:
    description: "`base` for the base of the pull request, `none` to count every finding, or a baseline file or git revision"
    default: base
  fail-on:
    description: "The least severity that fails the step: error, warn, info or never. By default the config's, else warn"
    default: ""
  max-growth:
    description: Fail when the resident tokens grow by more than this, such as 500 or 5%. Applies only to a comparison
    default: ""
  budget:
    description: Fail above this many resident tokens
    default: ""
  harness:
    description: The agents to audit, with commas between. By default those that the repository shows signs of
    default: ""
  args:
    description: Further arguments, one to a line, such as --registry or --cwd=all
    default: ""
  comment:
    description: "`true` keeps one comment with the report on the pull request. It needs pull-requests: write"
    default: "false"
  token:
    description: The token that writes the comment
    default: ${{ github.token }}

outputs:
  exit-code:
    description: 0 clean, 1 findings or growth, 2 a wrong call or unreadable input, 3 over the budget
    value: ${{ steps.audit.outputs.exit-code }}
  report:
    description: The path of the report in Markdown, fit for a comment
    value: ${{ steps.audit.outputs.report }}

runs:
  using: composite
  steps:
    # The version that runs is the one that `uses` names, whether or not the registry has it.
    - name: Build ctxtare
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        npm run build:code

    - name: Audit
      id: audit
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_COMPARE: ${{ inputs.compare }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_MAX_GROWTH: ${{ inputs.max-growth }}
        INPUT_BUDGET: ${{ inputs.budget }}
        INPUT_HARNESS: ${{ inputs.harness }}
        INPUT_ARGS: ${{ inputs.args }}
        BASE_SHA: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/audit.sh"

    - name: Comment
      id: comment
      if: ${{ !cancelled() && inputs.comment == 'true' && github.event.pull_request.number && steps.audit.outputs.report }}
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        REPORT: ${{ steps.audit.outputs.report }}
        # Several uses of the action on one pull request keep a comment each.
        COMMENT_KEY: ${{ github.workflow }} ${{ github.job }} ${{ inputs.path }} ${{ inputs.harness }} ${{ inputs.args }}
      run: node --import tsx .github/action/comment.ts
