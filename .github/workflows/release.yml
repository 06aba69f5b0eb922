# Tests and builds on each system's own machine. A tag such as v1.2.3 also drafts a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        runner:
          - ubuntu-24.04 # x86-64
          - ubuntu-24.04-arm
          - windows-2025 # x86-64
          - macos-15 # Apple silicon
          - macos-15-intel
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: cargo test --locked --workspace
      - run: python scripts/release dist --target host
      - name: Play through python-chess, from the wheel
        run: |
          python -m pip install chess dist/*.whl
          rocada --version
          python -c 'import chess.engine
          with chess.engine.SimpleEngine.popen_uci("rocada") as engine:
              print(engine.play(chess.Board(), chess.engine.Limit(time=1)).move)'
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
