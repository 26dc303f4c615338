#!/usr/bin/env bash
# The audit step of action.yml, which passes its inputs in the environment.
set -euo pipefail

path=${INPUT_PATH:-.}
folder=$path
[ -d "$folder" ] || folder=$(dirname -- "$path")
scratch=$(mktemp -d "$RUNNER_TEMP/ctxtare.XXXXXX")

# Prints the commit that the pull request's changes start from, and fetches it if the checkout lacks it.
base_commit() {
  local base=$BASE_SHA fetch=(fetch --quiet --no-tags)
  if [ "$GITHUB_EVENT_NAME" = pull_request ] && [ "$(git -C "$folder" rev-parse HEAD)" = "$GITHUB_SHA" ]; then
    # The event's base can lag behind the one that GitHub merged into. A shallow clone hides parents from rev-parse.
    base=$(git -C "$folder" cat-file commit HEAD | awk '/^$/ { body = 1 } !body && /^parent / && !seen++ { print $2 }')
  fi
  if ! git -C "$folder" cat-file -e "$base^{commit}" 2>/dev/null; then
    [ "$(git -C "$folder" rev-parse --is-shallow-repository)" = false ] || fetch+=(--depth=1)
    git -C "$folder" "${fetch[@]}" origin "$base" || return 1
  fi
  # On a checkout of the branch itself, what the base gained since is not the pull request's doing.
  git -C "$folder" merge-base HEAD "$base" || echo "$base"
}

compare=${INPUT_COMPARE:-none}
if [ "$compare" = base ] && [ -z "${BASE_SHA:-}" ]; then
  compare=none
elif [ "$compare" = base ] && ! compare=$(base_commit); then
  echo "::error title=ctxtare::Cannot fetch the base of the pull request. Check out with fetch-depth: 0."
  echo "exit-code=2" >>"$GITHUB_OUTPUT"
  exit 2
fi

args=(--no-global)
if [ "$compare" != none ]; then
  args+=("--compare=$compare")
  [ -z "${INPUT_MAX_GROWTH:-}" ] || args+=("--max-growth=$INPUT_MAX_GROWTH")
fi
[ -z "${INPUT_FAIL_ON:-}" ] || args+=("--fail-on=$INPUT_FAIL_ON")
[ -z "${INPUT_BUDGET:-}" ] || args+=("--budget=$INPUT_BUDGET")
[ -z "${INPUT_HARNESS:-}" ] || args+=("--harness=$INPUT_HARNESS")
while read -r arg; do
  [ -z "$arg" ] || args+=("$arg")
done <<<"${INPUT_ARGS:-}"

audit() {
  node "$GITHUB_ACTION_PATH/dist/cli.cjs" "${args[@]}" "$@" -- "$path" 2>>"$scratch/notes"
}

status=0
audit --format github || status=$?
# This run ends as the first did, unless it fails by itself.
audit --format markdown --output "$scratch/report.md" || status=$?

if [ -s "$scratch/notes" ]; then
  # Notes name the repository's files, and the runner must not take a name for a command.
  token=$(node -p 'crypto.randomUUID()')
  echo "::stop-commands::$token"
  awk '!seen[$0]++' "$scratch/notes"
  echo "::$token::"
fi
[ "$status" != 2 ] || echo "::error title=ctxtare::The call was wrong, or some input could not be read. The log says which."
if [ -f "$scratch/report.md" ]; then
  cat "$scratch/report.md" >>"$GITHUB_STEP_SUMMARY"
  echo "report=$scratch/report.md" >>"$GITHUB_OUTPUT"
fi
echo "exit-code=$status" >>"$GITHUB_OUTPUT"
exit "$status"
