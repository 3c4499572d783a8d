# A push to the default branch is tested, and publishes the binaries that action.yml downloads, under a
# tag made from a hash of the source. A tag vX.Y.Z also publishes the archives that `cargo binstall` finds.
name: release
on:
  push:
  pull_request:
permissions: {}
defaults:
  run:
    shell: bash
env:
  GH_REPO: ${{ github.repository }}
concurrency:
  # A tag and the branch that it is on would otherwise upload to one release at once.
  group: release-${{ github.sha }}
jobs:
  test:
    if: github.event_name == 'pull_request' || github.ref_name == github.event.repository.default_branch || startsWith(github.ref, 'refs/tags/v')
    runs-on: ubuntu-latest
    permissions:
      contents: read # to check out a private repository
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - run: cargo test --locked

  draft:
    needs: test
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    permissions:
      contents: write # to create the releases
    outputs:
      build: ${{ steps.draft.outputs.build }}
      version: ${{ steps.draft.outputs.version }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - id: draft
        name: Start the releases that are not published yet
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          start() {
            case "$(gh release view "$2" --json isDraft --jq .isDraft || true)" in
              false) return ;;
              true) ;;
              *) gh release create "$2" --draft "${@:3}" ;;
            esac
            echo "$1=$2" >>"$GITHUB_OUTPUT"
          }
          if [[ "$GITHUB_REF_TYPE" == tag ]]; then
            grep --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
            start version "$GITHUB_REF_NAME" --verify-tag --generate-notes
          fi
          start build "$(bash src/action/install.sh tag)" --prerelease --target "$GITHUB_SHA" --notes "The binaries that the action downloads at $GITHUB_SHA."

  build:
    needs: draft
    if: needs.draft.outputs.build != '' || needs.draft.outputs.version != ''
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, suffix: "" }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, suffix: "" }
          - { runner: macos-latest, target: x86_64-apple-darwin, suffix: "" }
          - { runner: macos-latest, target: aarch64-apple-darwin, suffix: "" }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: write # to upload the files
      id-token: write # to sign the attestation
      attestations: write # to store it
    env:
      TARGET: ${{ matrix.target }}
      BINARY: prlint${{ matrix.suffix }}
      ASSET: prlint-${{ matrix.target }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - name: Build
        env:
          CC_aarch64_unknown_linux_musl: musl-gcc
        run: |
          rustup target add "$TARGET"
          cargo build --locked --release --target "$TARGET"
          gzip -9 <"target/$TARGET/release/$BINARY" >"$ASSET.gz"
          (( $(wc -c <"$ASSET.gz") <= 5000000 ))
          tar -czf "$ASSET.tgz" -C "target/$TARGET/release" "$BINARY"
          if command -v sha256sum >/dev/null; then sha256sum "$ASSET.gz"; else shasum -a 256 "$ASSET.gz"; fi >"$ASSET.gz.sha256"
      - if: ${{ !github.event.repository.private && !github.event.repository.fork }}
        uses: actions/attest-build-provenance@977bb373ede98d70efdf65b84cb5f73e068dcc2a # v3.0.0
        with:
          subject-path: ${{ env.ASSET }}.*gz
      - name: Upload
        env:
          GH_TOKEN: ${{ github.token }}
          BUILD: ${{ needs.draft.outputs.build }}
          VERSION: ${{ needs.draft.outputs.version }}
        run: |
          [[ -z "$BUILD" ]] || gh release upload "$BUILD" "$ASSET.gz" "$ASSET.gz.sha256" --clobber
          [[ -z "$VERSION" ]] || gh release upload "$VERSION" "$ASSET.tgz" --clobber

  publish:
    needs: [draft, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write # to publish the releases
    steps:
      - env:
          GH_TOKEN: ${{ github.token }}
          BUILD: ${{ needs.draft.outputs.build }}
          VERSION: ${{ needs.draft.outputs.version }}
        run: |
          [[ -z "$BUILD" ]] || gh release edit "$BUILD" --draft=false
          [[ -z "$VERSION" ]] || gh release edit "$VERSION" --draft=false
