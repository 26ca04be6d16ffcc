#!/usr/bin/env bash
# Runs the packaged howwrong, with the packaged libraries if there are any.
set -euo pipefail
here="$(cd "$(dirname "$0")" && pwd)"

command=("$here/bin/howwrong")
loaders=("$here"/lib/ld-*.so*)
if [ -e "${loaders[0]}" ]; then
  command=("${loaders[0]}" --library-path "$here/lib" "${command[@]}")
fi
[ -x "${command[0]}" ] || chmod +x "${command[0]}"
exec "${command[@]}" "$@"
