# Copy this file to .github/workflows/. It expects passfuzz as a submodule at PASSFUZZ_SOURCE.
name: passfuzz

on:
  pull_request:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  PASSFUZZ_SOURCE: third_party/passfuzz
  # What to test, such as `--plugin bin/my-passes.so --pool my-pass,dce`. Split at spaces.
  PASSFUZZ_OPTIONS: ""

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - name: Build
        run: |
          "$PASSFUZZ_SOURCE/tests/need-packages" libsqlite3-dev libjansson-dev libdw-dev libxxhash-dev libzydis-dev
          make -C "$PASSFUZZ_SOURCE"
          mkdir -p bin
          # The program finds its workers and modules beside itself.
          cp "$PASSFUZZ_SOURCE"/build/passfuzz* bin/
          # Build your plugin into bin/ here.
          tar -cf bin.tar bin # an artifact alone would lose the permission to execute
      - uses: actions/upload-artifact@v4
        with:
          name: passfuzz-bin
          path: bin.tar
          retention-days: 1

  # At night only. Each shard takes its own part of one seed's cases.
  shard:
    if: github.event_name != 'pull_request'
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 75
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: passfuzz-bin
      - uses: actions/cache/restore@v4
        with:
          path: .passfuzz
          key: passfuzz-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: passfuzz-
      - name: Fuzz
        env:
          SHARDS: ${{ strategy.job-total }}
          TIME: 1h
        run: |
          tar -xf bin.tar
          mkdir -p result
          read -ra options <<< "$PASSFUZZ_OPTIONS"
          # Bugs cluster, so the first shard mutates the cases of earlier findings.
          if [ "$SHARD" = 1 ] && [ -d .passfuzz/corpus ]; then
            options+=(--corpus .passfuzz/corpus)
          fi
          # Status 1 means findings, and those are for the gate to judge.
          bin/passfuzz fuzz --time "$TIME" --seed "$GITHUB_RUN_ID" --shard "$SHARD/$SHARDS" \
            --db "result/shard-$SHARD.db" "${options[@]}" || [ $? = 1 ]
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: passfuzz-shard-${{ matrix.shard }}
          path: result
          retention-days: 1
          overwrite: true

  gate:
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    needs: [build, shard]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: passfuzz-bin
      - uses: actions/cache/restore@v4
        with:
          path: .passfuzz
          key: passfuzz-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: passfuzz-
      - uses: actions/download-artifact@v4
        if: github.event_name != 'pull_request'
        with:
          pattern: passfuzz-shard-*
          merge-multiple: true
          path: result
      - name: Gate
        env:
          TIME: 2m
        run: |
          tar -xf bin.tar
          mkdir -p .passfuzz
          read -ra options <<< "$PASSFUZZ_OPTIONS"
          if [ "$GITHUB_EVENT_NAME" != pull_request ]; then
            bin/passfuzz merge result/shard-*.db --db .passfuzz/passfuzz.db
            bin/passfuzz findings --db .passfuzz/passfuzz.db --json |
              jq -r '.[] | select(.triage == "reduced") | "\(.id) \(.fingerprint)"' |
              while read -r id fingerprint; do
                mkdir -p .passfuzz/corpus
                bin/passfuzz show "$id" --db .passfuzz/passfuzz.db --case \
                  --output ".passfuzz/corpus/$fingerprint.pir"
              done
            # What the night found fails the night's run, and no pull request.
            options+=(--strict)
          fi
          bin/passfuzz gate --time "$TIME" --db .passfuzz/passfuzz.db --junit passfuzz.xml \
            --markdown "$GITHUB_STEP_SUMMARY" "${options[@]}"
      - name: Report
        if: ${{ !cancelled() }}
        run: bin/passfuzz report --db .passfuzz/passfuzz.db --output passfuzz.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: passfuzz-report
          path: |
            passfuzz.html
            passfuzz.xml
            .passfuzz/passfuzz.db
          include-hidden-files: true
          overwrite: true
      # Only the night saves, so that each pull request starts from the default branch's findings.
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && github.event_name != 'pull_request' }}
        with:
          path: .passfuzz
          key: passfuzz-${{ github.run_id }}-${{ github.run_attempt }}
