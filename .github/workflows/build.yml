name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A build needs a C library no older than the one that it was made with.
          - {os: ubuntu-latest, container: "python:3.11-bookworm"}
          - {os: windows-latest, container: ""}
          - {os: macos-latest, container: ""}
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        if: runner.os != 'Linux'
        with:
          python-version: "3.11"
      - name: Run every check
        if: runner.os == 'Linux'
        run: |
          python dev.py programs
          python dev.py test
          python dev.py lowest
      - name: Test the library and the commands
        if: runner.os != 'Linux'
        run: python dev.py test --ignore=tests/ui
      - name: Build, run the build, and install its package
        if: runner.os == 'Linux'
        run: |
          python dev.py build --try
          apt-get install -y --no-install-recommends ./dist/level-workbench-*.deb
          workbench new dungeon -o trial.dungeon
      # These runners have no OpenGL 3.3 to rely on, which the trial needs.
      - name: Build, and start the build
        if: runner.os != 'Linux'
        shell: bash
        run: |
          python dev.py build
          dist/level-workbench/workbench new dungeon -o trial.dungeon
          dist/level-workbench/workbench screenshot trial.dungeon -o trial.png
      - uses: actions/upload-artifact@v4
        with:
          name: level-workbench-${{ runner.os }}
          path: dist/level-workbench-*
