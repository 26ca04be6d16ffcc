#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

# A package that was made on Linux, or from a release, carries its own libraries.
if [ ! -d lib ]; then
  apt-get update
  apt-get install -y libz3-4
fi
bash ./howwrong.sh --version
