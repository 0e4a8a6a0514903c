name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 20
          cache: npm
      # `npm run setup` installs actionlint with it.
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: bash .ci/run
