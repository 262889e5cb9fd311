#!/usr/bin/env bash
# The build.sh of an OSS-Fuzz project. The environment gives the compiler, its flags, the engine and the folders.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export CXXFLAGS="$CXXFLAGS -fno-sanitize=vptr" # the core has no RTTI
if [[ $FUZZING_ENGINE == libfuzzer && $SANITIZER == address ]]; then
  CXXFLAGS+=" -fsanitize-coverage=trace-loads" # for cost.h
fi
meson setup "$WORK/build" -Dbuildtype=plain -Db_lundef=false -Dcommand=false -Dtests=disabled -Dsandbox=disabled \
  -Dfuzz=true -Dfuzz_engine="$LIB_FUZZING_ENGINE"
for seeds in fuzz/seeds/*; do
  fuzzer=$(basename "$seeds")_fuzzer
  ninja -C "$WORK/build" "fuzz/$fuzzer"
  cp "$WORK/build/fuzz/$fuzzer" "$OUT/"
  cp "fuzz/$([[ $fuzzer == d3d9_fuzzer ]] && echo d3d9 || echo glsl).dict" "$OUT/$fuzzer.dict"
  python3 -B fuzz/seeds_from_tests.py "$(basename "$seeds")" "$WORK/$fuzzer-tests"
  python3 -m zipfile -c "$OUT/${fuzzer}_seed_corpus.zip" "$seeds"/* "$WORK/$fuzzer-tests"
done
