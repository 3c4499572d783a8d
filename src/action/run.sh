#!/usr/bin/env bash
# Runs the binary, or only puts it on the PATH. A merge group gets none, and is answered here as the binary would answer it.
set -euo pipefail

if [[ "${INPUT_SETUP_ONLY:-}" =~ [Tt][Rr][Uu][Ee] ]]; then
  dirname "$PRLINT" >>"$GITHUB_PATH"
  exit
fi
[[ -z "${PRLINT:-}" ]] || exec "$PRLINT" action

remark='A merge group has no description. Each pull request in it was checked before it joined the queue.'
report="$RUNNER_TEMP/prlint-merge-group.json"
printf '::notice title=prlint::%s\nprlint: no problems\n' "$remark"
printf '## prlint: nothing to check\n\n%s\n\n' "$remark" >>"$GITHUB_STEP_SUMMARY"
echo '{"version":1,"results":[]}' >"$report"
printf '%s\n' errors=0 warnings=0 release-note= release-note-kind= 'closes=[]' "report=$report" >>"$GITHUB_OUTPUT"
