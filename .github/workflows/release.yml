# A push to the default branch is tested, and publishes the binaries that action.yml downloads, under a tag made from a
# hash of the source. Once Linux x64 is there, the branch v0 moves to that commit. Each target is published by itself, and a
# rerun adds those that are missing. A tag vX.Y.Z also publishes the archives that `cargo binstall` finds.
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
jobs:
  test:
    if: github.event_name == 'pull_request' || github.ref_name == github.event.repository.default_branch || startsWith(github.ref, 'refs/tags/v')
    runs-on: ubuntu-latest
    permissions:
      contents: read # to check out a private repository
    outputs:
      build: ${{ steps.source.outputs.build }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - run: cargo test --locked
      - id: source
        run: echo "build=$(bash src/action/install.sh tag)" >>"$GITHUB_OUTPUT"

  draft:
    needs: test
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    concurrency:
      # Two pushes of one source would otherwise each create the release.
      group: draft-${{ needs.test.outputs.build }}
    permissions:
      contents: write # to create the releases
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - id: draft
        name: Start the releases that are not there yet
        env:
          GH_TOKEN: ${{ github.token }}
          BUILD: ${{ needs.test.outputs.build }}
        run: |
          is_draft() { gh release view "$1" --json isDraft --jq .isDraft || true; }
          if [[ "$GITHUB_REF_TYPE" == tag ]]; then
            grep --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
            [[ -n "$(is_draft "$GITHUB_REF_NAME")" ]] || gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          fi
          about=(--target "$GITHUB_SHA" --notes "The binaries that the action downloads at $GITHUB_SHA.")
          case "$(is_draft "$BUILD")" in
            false) ;;
            true) gh release edit "$BUILD" "${about[@]}" ;;
            *) gh release create "$BUILD" --draft --prerelease "${about[@]}" ;;
          esac

  build:
    needs: [test, draft]
    concurrency:
      # An archive and its checksum must come from one build.
      group: build-${{ needs.test.outputs.build }}-${{ matrix.target }}
    strategy:
      fail-fast: false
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
      contents: write # to upload the files, publish the release and move v0
      id-token: write # to sign the attestation
      attestations: write # to store it
    env:
      TARGET: ${{ matrix.target }}
      BINARY: prlint${{ matrix.suffix }}
      ASSET: prlint-${{ matrix.target }}
      BUILD: ${{ needs.test.outputs.build }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - id: missing
        name: See whether the release has this target
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          has() { gh release view "$1" --json assets --jq '.assets[] | select(.state == "uploaded") | .name' | grep --line-regexp --fixed-strings "$2"; }
          { has "$BUILD" "$ASSET.gz" && has "$BUILD" "$ASSET.gz.sha256"; } || printf '%s=true\n' any build >>"$GITHUB_OUTPUT"
          [[ "$GITHUB_REF_TYPE" != tag ]] || has "$GITHUB_REF_NAME" "$ASSET.tgz" || printf '%s=true\n' any version >>"$GITHUB_OUTPUT"
      - if: steps.missing.outputs.any == 'true' && runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - id: build
        name: Build
        if: steps.missing.outputs.any == 'true'
        env:
          CC_aarch64_unknown_linux_musl: musl-gcc
          PRLINT_PUBLISHER: ${{ github.repository }} # `prlint init` writes it into a workflow's `uses`
        run: |
          rustup target add "$TARGET"
          cargo build --locked --release --target "$TARGET"
          gzip -n -9 <"target/$TARGET/release/$BINARY" >"$ASSET.gz"
          tar -cf - -C "target/$TARGET/release" "$BINARY" | gzip -n -9 >"$ASSET.tgz"
          if command -v sha256sum >/dev/null; then sha256sum "$ASSET.gz"; else shasum -a 256 "$ASSET.gz"; fi >"$ASSET.gz.sha256"
      - if: ${{ steps.missing.outputs.any == 'true' && !github.event.repository.private && !github.event.repository.fork }}
        uses: actions/attest-build-provenance@977bb373ede98d70efdf65b84cb5f73e068dcc2a # v3.0.0
        with:
          subject-path: ${{ env.ASSET }}.*gz
      - id: publish
        name: Upload and publish
        env:
          GH_TOKEN: ${{ github.token }}
          LACKS_BUILD: ${{ steps.missing.outputs.build }}
          LACKS_VERSION: ${{ steps.missing.outputs.version }}
        run: |
          # GitHub refuses to edit a published release once the workflows have changed. Another job may publish it first.
          is_published() { [[ "$(gh release view "$1" --json isDraft --jq .isDraft)" == false ]]; }
          publish() { is_published "$1" || gh release edit "$1" --draft=false || is_published "$1"; }
          [[ -z "$LACKS_BUILD" ]] || gh release upload "$BUILD" "$ASSET.gz" "$ASSET.gz.sha256" --clobber
          publish "$BUILD"
          [[ -z "$LACKS_VERSION" ]] || gh release upload "$GITHUB_REF_NAME" "$ASSET.tgz" --clobber
          [[ "$GITHUB_REF_TYPE" != tag ]] || publish "$GITHUB_REF_NAME"
      - id: v0
        name: Move v0 to this commit
        if: matrix.target == 'x86_64-unknown-linux-musl' && github.ref_type == 'branch'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          # A run that finishes after a later one must not move the branch back.
          case "$(gh api "repos/$GH_REPO/compare/v0...$GITHUB_SHA" --jq .status || true)" in
            identical | behind) ;;
            ahead) gh api --method PATCH "repos/$GH_REPO/git/refs/heads/v0" --raw-field sha="$GITHUB_SHA" ;;
            diverged) echo "v0 has commits that the default branch lacks. Delete it, and run this job again." && exit 1 ;;
            *) gh api "repos/$GH_REPO/git/refs" --raw-field ref=refs/heads/v0 --raw-field sha="$GITHUB_SHA" ;;
          esac
