/* Choosing vector code at run time, so that one build runs on any x86-64 or ARM64 machine.
 *
 * A tuned algorithm keeps its AVX2 functions inside `#if BB_AVX2_BUILT`, each marked BB_AVX2, and
 * has a private create function that takes a bb_cpu_path. Its bb_algorithm passes
 * bb_best_cpu_path(). A test copies that struct and puts in a `create` that passes
 * BB_PORTABLE_PATH, so no global is needed. */
#ifndef BB_BASE_CPU_H
#define BB_BASE_CPU_H

#include "internal/inline.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define BB_AVX2_BUILT 1
#define BB_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define BB_AVX2_BUILT 0
#endif

typedef enum bb_cpu_path {
    BB_PORTABLE_PATH,
    BB_AVX2_PATH,
} bb_cpu_path;

static inline bb_cpu_path bb_best_cpu_path(void) {
#if BB_AVX2_BUILT
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
        return BB_AVX2_PATH;
    }
#endif
    return BB_PORTABLE_PATH;
}

#endif
