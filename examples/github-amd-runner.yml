# A GitHub Actions workflow for a self-hosted runner that has an AMD GPU, ROCm and the libraries
# of docs/building.md.
name: HIP conformance
on:
  pull_request:
  schedule:
    - cron: "0 2 * * *"

jobs:
  conformance:
    runs-on: [self-hosted, amd-gpu]
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      # --no-emulator: a runner that has lost its GPU must fail, not pass on the emulated one.
      - name: Run the suite
        env:
          LEVEL: ${{ github.event_name == 'schedule' && 'full' || 'quick' }}
        run: tools/run --toolchain system --no-emulator --level "$LEVEL" --out results
      - name: Check that nothing is missing
        run: build/system/bin/hip-cts verify results
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: hip-cts-results
          path: results
