# This workflow has never been run. The project has been tested on Linux alone, with .ci/run.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  UV_LOCKED: "1"
  PYTHONUTF8: "1"
  REFEREE_LANG: en

jobs:
  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: uv sync --group lint
      - run: uv run ruff check
      - run: uv run ruff format --check
      - run: uv run mypy
      - run: uv run lint-imports

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, macos-15-intel, windows-latest]
        python: ["3.11", "3.13"]
        include:
          - { os: ubuntu-latest, python: "3.12" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libportaudio2 espeak-ng
      - if: runner.os == 'macOS'
        run: brew install espeak-ng
      - run: uv run --dev playwright install --with-deps chromium
      - run: uv run --dev pytest --slow

  # A job of its own: with a French Vosk model on disk, the other tests would no longer default to Whisper.
  french-vosk:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - name: Fetch the French Vosk model, and have it pass its trial
        run: uv run referee models fetch vosk
      - name: Score it on the French fixtures
        run: uv run --dev pytest --slow -n0 -s tests/hearing/engines/test_vosk_french.py | tee -a "$GITHUB_STEP_SUMMARY"
