name: Newest servers

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      # The last is the default. A new server may need a newer Java than the build's.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: |
            25
            17
          cache: maven
      - run: .ci/newest | tee "$RUNNER_TEMP/versions"
        shell: bash
      - run: xargs -a "$RUNNER_TEMP/versions" .ci/run -De2e.backend=local -Dservers.java.home="$JAVA_HOME_25_X64"
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs
          path: |
            target/run/**/output.log
            target/*-reports
