# Fails when a vendor has released an SDK that is newer than a binding's. See docs/upgrading.md.
name: New SDKs

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    # The script takes its Debian mirror from the machine's apt sources.
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/regenerate --check
