# The Windows and macOS jobs have never been run.
name: Bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash -leo pipefail {0}

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: packaging/environment.yml

      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          xargs sudo apt-get install -y appstream desktop-file-utils <packaging/linux/qt-packages.txt
          packaging/linux/build.sh

      - if: runner.os == 'Windows'
        run: |
          packaging/freeze.sh build
          python packaging/check_install.py build/lare/lare.exe
          python -m zipfile --create build/lare-windows.zip build/lare

      - if: runner.os == 'macOS'
        run: |
          packaging/freeze.sh build
          python packaging/check_install.py build/LARE.app/Contents/MacOS/lare
          tar -C build -czf build/lare-macos.tar.gz LARE.app -C lare NOTICES.txt

      - uses: actions/upload-artifact@v4
        with:
          name: lare-${{ runner.os }}
          path: |
            build/*.deb
            build/*.zip
            build/*.tar.gz
          if-no-files-found: error
