name: Bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-22.04]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: >
          sudo apt-get update && sudo apt-get install -y libegl1 libxcb-cursor0 libxcb-icccm4
          libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0 fonts-dejavu-core
      - run: python packaging/bundle.py
      - uses: actions/upload-artifact@v4
        with:
          name: fleetdesk-${{ matrix.os }}
          path: dist/fleetdesk-*
          if-no-files-found: error
