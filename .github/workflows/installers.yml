name: Installers

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program runs on no older a C library than it was built with, so this is the oldest system it serves.
          - { name: linux, runner: ubuntu-24.04, container: "debian:12" }
          - { name: macos, runner: macos-15, container: "" }
          - { name: windows, runner: windows-2025, container: "" }
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - if: matrix.name == 'linux'
        run: apt-get update && apt-get install --yes --no-install-recommends git ca-certificates
      - if: matrix.name == 'windows'
        run: choco install innosetup --yes --no-progress
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.11"
      - run: bash packaging/build
      - uses: actions/upload-artifact@v5
        with:
          name: retinue-${{ matrix.name }}
          path: dist/retinue*
          if-no-files-found: error
