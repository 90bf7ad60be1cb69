#!/usr/bin/env bash
# Fuzzes one reader: tests/fuzz/run.sh READER [SECONDS]. Needs clang with libFuzzer (Debian: clang
# and libclang-rt-dev). The corpus, and any input that fails, stay in build-fuzz/.
set -euo pipefail
# shellcheck source=bench/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../bench/setup.sh"
cd "$ROOT"

reader=${1-}
target=fuzz_level
case $reader in
scenario) target=fuzz_scenario seeds=(scenarios/*/*.yaml tests/fuzz/seeds/*.yaml) ;;
pico8) seeds=(scenarios/*/*.p8 tests/levels/*.p8.png) ;;
blueprint) seeds=(tests/levels/*.blueprint tests/fuzz/seeds/book.json) ;;
tmx) seeds=(tests/levels/{,cases/}*.tmx tests/fuzz/seeds/*.tmx) ;;
tmj) seeds=(tests/levels/*.tmj tests/fuzz/seeds/*.tmj) ;;
ldtk) seeds=(tests/levels/*.ldtk tests/fuzz/seeds/*.ldtk) ;;
timings) target=fuzz_timings seeds=(tests/fuzz/seeds/timings*.csv) ;;
trace) target=fuzz_trace seeds=(tests/fuzz/seeds/trace*.csv) ;;
log) target=fuzz_log seeds=(tests/fuzz/seeds/log*.csv) ;;
save) target=fuzz_save seeds=(tests/released/*.save) ;;
*)
    echo "usage: $0 scenario|pico8|blueprint|tmx|tmj|ldtk|timings|trace|log|save [SECONDS]" >&2
    exit 2
    ;;
esac

corpus=build-fuzz/corpus/$reader
mkdir -p "$corpus"
cmake -S tests/fuzz -B build-fuzz -DCMAKE_C_COMPILER=clang >build-fuzz/build.log
cmake --build build-fuzz --target "$target" --parallel "$(cores)" >&2
for seed in "${seeds[@]}"; do
    cp "$seed" "$corpus/${seed//\//-}"
done
exec "build-fuzz/$target" "$corpus" -max_total_time="${2-120}" -max_len=8192 -timeout=25 \
    -close_fd_mask=2 -print_final_stats=1 -artifact_prefix="build-fuzz/$reader-"
