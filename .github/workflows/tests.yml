name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --verbose ".[test]"
      - name: The engine was compiled
        run: pizzacli --version | grep -F '(compiled)'
      - run: pytest --numprocesses auto

  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install ".[test,dev]"
        env:
          MYPYC_OPT_LEVEL: "0" # these checks need no fast engine
      - run: ruff check .
      - run: ruff format --check .
      - run: mypy
      - run: mypy --platform win32
