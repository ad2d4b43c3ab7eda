name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  CARGO_TERM_COLOR: always
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  test-and-package:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 150
    strategy:
      fail-fast: false
      matrix:
        # Linux is pinned because the archive needs a C library about as new as its builder's.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    steps:
      - name: Keep line endings as committed
        if: runner.os == 'Windows'
        run: git config --global core.autocrlf false

      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt --no-self-update

      - name: Add the other Mac processor
        if: runner.os == 'macOS'
        run: rustup target add aarch64-apple-darwin x86_64-apple-darwin

      - uses: Swatinem/rust-cache@v2

      # After rust-cache, so that it is saved before rust-cache prunes the target folder.
      - name: Cache the licence tool
        uses: actions/cache@v5
        with:
          path: target/package-tools
          key: package-tools-${{ matrix.os }}-${{ runner.arch }}-${{ hashFiles('scripts/package') }}

      - name: Check and test
        if: runner.os == 'Linux'
        run: bash .ci/run

      - name: Test
        if: runner.os != 'Linux'
        run: cargo test --locked

      - name: Package
        id: package
        run: |
          archive=$(scripts/package archives)
          echo "file=${archive##*/}" >>"$GITHUB_OUTPUT"

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ steps.package.outputs.file }}
          path: archives/${{ steps.package.outputs.file }}
          if-no-files-found: error
          compression-level: 0
