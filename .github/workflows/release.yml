# A tag vX.Y.Z, which must be the version in Cargo.toml, publishes the files that action.yml downloads.
name: release
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
permissions: {}
defaults:
  run:
    shell: bash
env:
  GH_REPO: ${{ github.repository }}
jobs:
  draft:
    runs-on: ubuntu-latest
    permissions:
      contents: write # to create the release
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - name: Check the tag against Cargo.toml
        run: grep --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  build:
    needs: draft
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
      SUFFIX: ${{ matrix.suffix }}
      ASSET: prlint-${{ matrix.target }}${{ matrix.suffix }}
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
          cp "target/$TARGET/release/prlint$SUFFIX" "$ASSET"
          if command -v sha256sum; then sha256sum "$ASSET" >"$ASSET.sha256"; else shasum -a 256 "$ASSET" >"$ASSET.sha256"; fi
      - uses: actions/attest-build-provenance@977bb373ede98d70efdf65b84cb5f73e068dcc2a # v3.0.0
        with:
          subject-path: ${{ env.ASSET }}
      - run: gh release upload "$GITHUB_REF_NAME" "$ASSET" "$ASSET.sha256" --clobber
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write # to publish the release
    steps:
      - run: gh release edit "$GITHUB_REF_NAME" --draft=false
        env:
          GH_TOKEN: ${{ github.token }}
