#!/usr/bin/env bash
# PrairieLearn runs this for each submission. It is in serverFilesCourse/howwrong, under the job's folder.
set -euo pipefail
cd "$(dirname "$0")/../.."

exec bash serverFilesCourse/howwrong/howwrong.sh autograde prairielearn tests --root .
