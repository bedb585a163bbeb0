name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        backend: [local, docker]
        kafka: [3.9.0, 4.4.0]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17, cache: maven}
      - run: .ci/run -De2e.backend=${{ matrix.backend }} -Dkafka.version=${{ matrix.kafka }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs-${{ matrix.backend }}-${{ matrix.kafka }}
          path: |
            target/run/**/output.log
            target/*-reports

  compose:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      matrix:
        workers: [1, 2]
    steps:
      - uses: actions/checkout@v4
      - run: src/test/compose/check.sh ${{ matrix.workers }}
