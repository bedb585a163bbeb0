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

  alerts:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends prometheus
      - run: promtool test rules src/test/prometheus/alerts-test.yml

  compose:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: docker compose up --build --detach
      - name: Wait for the sample rows
        run: |
          for _ in $(seq 60); do
            curl -sG localhost:9000/exec --data-urlencode 'query=SELECT count() FROM sensor_reading' |
              grep -F '[[8640]]' && exit 0
            sleep 2
          done
          exit 1
      - if: failure()
        run: docker compose logs
