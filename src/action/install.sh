#!/usr/bin/env bash
# Gets the binary for action.yml. `download` fetches the release of this version and verifies it.
# If there is none, it names a cache key, and `build` compiles this source.
set -euo pipefail

fail() {
  echo "::error title=prlint::$1"
  exit 2
}

# It reads standard input, since a backslash in a file's name changes what these tools print.
sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

case "$RUNNER_ARCH" in
  X64) arch=x86_64 ;;
  ARM64) arch=aarch64 ;;
  *) fail "prlint runs on X64 and ARM64 runners, and this one is $RUNNER_ARCH." ;;
esac
case "$RUNNER_OS" in
  Linux) system=unknown-linux-musl suffix='' ;;
  macOS) system=apple-darwin suffix='' ;;
  Windows) system=pc-windows-msvc suffix=.exe ;;
  *) fail "prlint runs on Linux, macOS and Windows runners, and this one is $RUNNER_OS." ;;
esac

# From the action's own folder, no toolchain file or cargo config of a checked-out pull request applies.
cd "$GITHUB_ACTION_PATH"
version=$(sed -n 's/^version = "\([^"]*\)".*/\1/p' Cargo.toml | head -n 1)
asset="prlint-$arch-$system$suffix"
folder="$RUNNER_TEMP/prlint-$version"
binary="$folder/prlint$suffix"
mkdir -p "$folder"

# Saves a file of the release, and prints the HTTP status.
fetch() {
  curl --silent --location --retry 2 --connect-timeout 10 --max-time 120 --write-out '%{http_code}' \
    --output "$folder/$1" "$GITHUB_SERVER_URL/$PRLINT_REPOSITORY/releases/download/v$version/$1" || true
}

download() {
  echo "binary=$binary" >>"$GITHUB_OUTPUT"
  if [[ -z "${PRLINT_REPOSITORY:-}" || "$(fetch "$asset")" != 200 ]]; then
    echo "No release of prlint $version could be downloaded for this runner, so it is built from source."
    local source
    source=$(find Cargo.toml Cargo.lock src rules -type f -print0 | LC_ALL=C sort -z | xargs -0 cksum | sha256)
    echo "cache-key=prlint-$RUNNER_OS-$RUNNER_ARCH-${ImageOS:-any}-$source" >>"$GITHUB_OUTPUT"
    return
  fi
  [[ "$(fetch "$asset.sha256")" == 200 ]] || fail "The checksum of $asset could not be downloaded, so it was not run."
  [[ "$(sha256 <"$folder/$asset")" == "$(head -c 64 "$folder/$asset.sha256")" ]] ||
    fail "The SHA-256 checksum of $asset does not match, so it was not run."
  chmod +x "$folder/$asset"
  mv -f "$folder/$asset" "$binary"
}

build() {
  [[ ! -x "$binary" ]] || return 0
  command -v cargo >/dev/null || fail "There is no release of prlint $version for this runner, and no cargo to build it with."
  local target="${CARGO_TARGET_DIR:-$folder/target}"
  cargo build --locked --release --bin prlint --target-dir "$target"
  cp "$target/release/prlint$suffix" "$binary"
  echo "built=true" >>"$GITHUB_OUTPUT"
}

case "${1:-}" in
  download) download ;;
  build) build ;;
  *) fail "install.sh takes download or build." ;;
esac
