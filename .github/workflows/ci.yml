name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - name: Lint, types and tests
        run: .ci/run
      - name: Compare the fixtures with their labels
        if: ${{ !cancelled() }}
        run: |
          python -m pip install .
          grader check fixtures/examples fixtures/replies --out fixtures.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: fixtures-python-${{ matrix.python }}
          path: fixtures.xml
