# Drafts a release from a tag. This workflow has not been run, and nothing has been tried on macOS or WSL.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    # The oldest system that a release runs on is the one that it is built on.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: tools/dist
      - run: tools/test-dist
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: target/dist/*

  macos:
    runs-on: macos-14
    steps:
      - uses: actions/checkout@v4
      - run: brew install z3
      - run: tools/dist
      - name: Grade the sample course without Homebrew's Z3
        run: |
          brew uninstall --ignore-dependencies z3
          pipx install target/dist/*.whl
          howwrong sample
          howwrong grade course/week-1 course/download --gradebook course/worksheet.csv --out report
          grep -q 'Sample One,.*,20.00,20.00,' report/gradebook.csv
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: |
            target/dist/*-macos-*.tar.gz
            target/dist/*.whl

  wsl:
    needs: linux
    runs-on: windows-2025
    steps:
      - uses: actions/checkout@v4
      - name: Check that a checkout on Windows has no CRLF in what is embedded or run
        shell: bash
        run: "! git ls-files --eol -- examples exercises grading library templates tools | grep w/crlf"
      - uses: actions/download-artifact@v4
        with:
          name: linux
      - run: wsl --install --distribution Ubuntu-24.04 --no-launch
      - name: Grade the sample course from the Linux archive
        run: >-
          wsl --distribution Ubuntu-24.04 --user root --exec sh -ec
          'tar -xzf howwrong-*-linux-*.tar.gz -C /usr/local --strip-components 1;
          howwrong grade examples/course/week-1 examples/course/download --out report'

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, macos, wsl]
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" dist/*
        env:
          GH_TOKEN: ${{ github.token }}
