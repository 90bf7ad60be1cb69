#!/usr/bin/env bash
# The check of the source's layers, on a small tree with planted violations.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

# plant FILE LINE
plant() {
    mkdir -p "tree/$(dirname "$1")"
    echo "$2" >>"tree/$1"
}

make_sound_tree() {
    rm -rf tree
    plant core/include/beltbench/world.h '#include <stdint.h>'
    plant core/internal/hash.h '#include <beltbench/world.h>'
    plant core/belts/belts.h '#include "belts/event/queue.h"'
    plant core/belts/event/queue.h '#include "internal/hash.h"'
    plant bench/util/text.h '#include "internal/hash.h"'
    plant bench/check/judge.h '#include "util/text.h"'
    plant bench/problems/pairs/pairs.h '#include "check/judge.h" /* BB_PAIRS */'
    plant bench/problems/shapes/shapes.h '#include "check/judge.h"'
    plant bench/cli/commands/crowd.c '#include "problems/pairs/pairs.h" /* BB_PAIRS */'
}

# finds TEXT FILE LINE: a sound tree with the line added to the file fails, with TEXT as the cause.
finds() {
    make_sound_tree
    plant "$2" "$3"
    exits 1 "$ROOT/.ci/layers" tree
    has err "$1"
}

test_a_sound_tree_passes() {
    make_sound_tree
    exits 0 "$ROOT/.ci/layers" tree
}

test_each_violation_is_named() {
    finds "text.c includes bench/check/judge.h: a higher" bench/util/text.c '#include "check/judge.h"'
    finds "hides its layer" bench/util/text.c '#include "../check/judge.h"'
    finds "in no layer" bench/extra/extra.c '#include "util/text.h"'
    finds "another problem" bench/problems/shapes/load.c '#include "problems/pairs/pairs.h"'
    finds "private to core" bench/check/judge.c '#include <belts/belts.h>'
    finds "in a circle" core/belts/event/queue.c '#include "belts/belts.h"'
    finds "judge.c names the problem pairs" bench/check/judge.c 'if (id == BB_PAIRS) {}'
    finds "names the problem shapes" bench/cli/commands/crowd.c 'use(&shapes_problem);'
}

run_tests
