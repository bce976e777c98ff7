#!/bin/sh
# Builds the fuzz entries as OSS-Fuzz and ClusterFuzzLite ask: with CC, CFLAGS, CXX, CXXFLAGS and
# LIB_FUZZING_ENGINE, into OUT.
set -eu
: "${CC:?}" "${CFLAGS:?}" "${LIB_FUZZING_ENGINE:?}" "${OUT:?}"
mkdir -p "$OUT/lib"
OUT=$(cd "$OUT" && pwd)
cd "$(dirname "$0")/../.."
build=${WORK:-build}/oss-fuzz

make BUILD="$build" CC="$CC" CFLAGS="$CFLAGS" CXX="${CXX:-$CC}" CXXFLAGS="${CXXFLAGS:-$CFLAGS}" \
  LIB_FUZZING_ENGINE="$LIB_FUZZING_ENGINE" "$build/oss-fuzz-case" "$build/oss-fuzz-parser"

for entry in case parser; do
  cp "$build/oss-fuzz-$entry" "$OUT/passfuzz_$entry"
  python3 -m zipfile -c "$OUT/passfuzz_${entry}_seed_corpus.zip" corpus/programs corpus/seeds
done
printf '[libfuzzer]\nmax_len = 32768\nentropic = 0\n' >"$OUT/passfuzz_case.options"

# The machines that run the entries have only the C and C++ run-time libraries.
ldd "$build/oss-fuzz-case" |
  awk '$3 ~ /^\// && $1 !~ /^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+)\.so/ { print $3 }' |
  while read -r library; do cp -L "$library" "$OUT/lib/"; done
