name: Newest frameworks

on:
  schedule:
    - cron: '23 5 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  conformance:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 26
          package-manager-cache: false
      - name: Run the conformance kit against the newest release of each framework
        run: npm run test:release -- tests/release/lowest-peers.test.ts
        env:
          GATE_PEER_VERSIONS: latest
