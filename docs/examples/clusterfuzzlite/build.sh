#!/bin/bash
# Runs in the image of the Dockerfile beside it, in the root of a passfuzz checkout.
set -eu
exec harness/engines/oss-fuzz-build.sh
