name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17}
      - name: Check that the tag is the version of pom.xml
        run: |
          mvn -B -q help:evaluate -Dexpression=project.version -Doutput="$RUNNER_TEMP/version"
          test "$GITHUB_REF_NAME" = "v$(cat "$RUNNER_TEMP/version")"
      - name: Build the release, and test those very files
        run: .ci/run -Prelease -DskipTests=false
      - name: Publish it, with its part of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / { inside = $2 == version; next } inside' CHANGELOG.md > target/notes.md
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file target/notes.md target/release/*
