#!/usr/bin/env bash
# Gets the binary for action.yml. `download` fetches the one that was built from this very source, and
# verifies it. If there is none, it says so, and `build` compiles the source. `tag` names the
# release that holds this source's binaries.
set -euo pipefail

fail() {
  echo "::error title=prlint::$1"
  exit 2
}

# It reads standard input, since a backslash in a file's name changes what these tools print.
sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# From the action's own folder, no toolchain file or cargo config of a checked-out pull request applies.
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
[[ -z "${GITHUB_ACTION_PATH:-}" ]] || cd "$GITHUB_ACTION_PATH"
# Every line with its file's name. Carriage returns are left out, since a Windows checkout adds them.
source=$(find Cargo.toml Cargo.lock src rules -type f ! -name '.*' -print0 | LC_ALL=C sort -z | LC_ALL=C xargs -0 grep -aH '' | LC_ALL=C tr -d '\r' | sha256)
tag="build-${source:0:32}"
if [[ "${1:-}" == tag ]]; then
  echo "$tag"
  exit
fi

case "$RUNNER_ARCH" in
  X64) arch=x86_64 ;;
  ARM64) arch=aarch64 ;;
  *) arch=other ;;
esac
case "$RUNNER_OS" in
  macOS) system=apple-darwin suffix='' ;;
  Windows) system=pc-windows-msvc suffix=.exe ;;
  *) system=unknown-linux-musl suffix='' ;;
esac
asset="prlint-$arch-$system.gz"
server="${GITHUB_SERVER_URL:-}"
repository="${PRLINT_REPOSITORY:-${GITHUB_REPOSITORY:-}}"
token="${PRLINT_TOKEN:-${GITHUB_TOKEN:-}}"
# Inside another composite action, `action_repository` names that one. The runner's folder is always right.
[[ ! "${PWD}" =~ /_actions/([^/]+/[^/]+)/ ]] || repository="${BASH_REMATCH[1]}"
if [[ "${PRLINT_DOWNLOAD_FROM:-}" =~ ^\ *(https?://[A-Za-z0-9.:-]+)/([A-Za-z0-9_.-]+/[A-Za-z0-9_.-]+)/?\ *$ ]]; then
  # A token is for its own server alone.
  [[ "${BASH_REMATCH[1]}" == "$server" ]] || token=''
  server="${BASH_REMATCH[1]}" repository="${BASH_REMATCH[2]%.git}"
elif [[ "${PRLINT_DOWNLOAD_FROM:-}" == *[^\ ]* ]]; then
  fail "download-from takes a repository's address, as in https://github.com/<owner>/prlint."
fi
folder="$RUNNER_TEMP/prlint-$tag"
binary="$folder/prlint$suffix"
mkdir -p "$folder"

# Saves an address under a name, and prints the HTTP status. Further arguments go to curl.
get() {
  rm -f "$folder/$2"
  curl --silent --location --connect-timeout 5 --max-time 40 --write-out '%{http_code}' --output "$folder/$2" "${@:3}" "$1" || true
}

# The same from the API. The token is in no command line, and curl drops it on a redirect to another host.
get_with_token() {
  printf 'Authorization: Bearer %s\n' "$token" | get "$GITHUB_API_URL/repos/$repository/releases/$1" "$2" --header @- --header "Accept: $3"
}

# Saves a file of the release. A private repository's can be had only through the API.
fetch() {
  local status id
  status=$(get "$server/$repository/releases/download/$tag/$1" "$1")
  if ! is_whole "$1" && [[ -n "$token" && "$(get_with_token "tags/$tag" release.json application/vnd.github+json)" == 200 ]]; then
    id=$(tr -d ' \r\n' <"$folder/release.json" | tr '{' '\n' | grep -F "\"name\":\"$1\"" | grep -oE '"id":[0-9]+' | head -n 1 || true)
    [[ -z "$id" ]] || status=$(get_with_token "assets/${id#*:}" "$1" application/octet-stream)
  fi
  echo "$status"
}

# A sign-in page or a cut download is neither a whole archive nor a checksum.
is_whole() {
  [[ -s "$folder/$1" ]] || return 1
  case "$1" in
    *.gz) gzip -t <"$folder/$1" 2>/dev/null ;;
    *) head -c 64 "$folder/$1" | grep -qE '^[0-9a-f]{64}$' ;;
  esac
}

fetch_whole() {
  local pause status
  for pause in 1 2 0; do
    status=$(fetch "$1")
    ! is_whole "$1" || return 0
    [[ "$status" != 404 ]] || break
    sleep "$pause"
  done
  return 1
}

download() {
  local off='^ *([Ff][Aa][Ll][Ss][Ee])? *$'
  [[ "${INPUT_SETUP_ONLY:-}" =~ $off|^\ *[Tt][Rr][Uu][Ee]\ *$ ]] || fail "setup-only takes true or false."
  # A merge group has no description, so only a check run or a later step takes the binary.
  if [[ "${GITHUB_EVENT_NAME:-}" == merge_group && "${INPUT_CHECK_RUN:-}" =~ $off && "${INPUT_SETUP_ONLY:-}" =~ $off ]]; then
    return
  fi
  echo "binary=$binary" >>"$GITHUB_OUTPUT"
  local cause=''
  if ! command -v curl >/dev/null; then
    cause="This runner has no curl, so the binary could not be downloaded. Install curl before this step."
  elif ! fetch_whole "$asset" || ! fetch_whole "$asset.sha256"; then
    cause="No binary of this source ($tag) could be downloaded from $server/$repository. If prlint is hosted elsewhere, set download-from. If it is private, set download-token. If you use @main, use @v0, which moves only once there is a binary."
  fi
  if [[ -n "$cause" ]]; then
    echo "$cause" >"$folder/cause"
    echo "$cause It is built from source instead."
    echo "missing=true" >>"$GITHUB_OUTPUT"
    return
  fi
  [[ "$(sha256 <"$folder/$asset")" == "$(head -c 64 "$folder/$asset.sha256")" ]] ||
    fail "The SHA-256 checksum of $asset does not match, so it was not run."
  gzip -dc <"$folder/$asset" >"$binary"
  chmod +x "$binary"
}

build() {
  [[ ! -x "$binary" ]] || return 0
  command -v cargo >/dev/null ||
    fail "$(cat "$folder/cause") There is no cargo here to build it with either."
  local target="${CARGO_TARGET_DIR:-$folder/target}"
  cargo build --locked --profile quick --bin prlint --target-dir "$target"
  cp "$target/quick/prlint$suffix" "$binary"
}

case "${1:-}" in
  download) download ;;
  build) build ;;
  *) fail "install.sh takes download, build or tag." ;;
esac
