/* Marks the code that `valgrind --tool=callgrind --instr-atstart=no` counts. Outside valgrind the
 * marks cost a few instructions and do nothing. */
#ifndef BENCH_UTIL_CALLGRIND_H
#define BENCH_UTIL_CALLGRIND_H

#if __has_include(<valgrind/callgrind.h>)
#include <valgrind/callgrind.h>
#define CAN_COUNT_INSTRUCTIONS 1
#else
#define CAN_COUNT_INSTRUCTIONS 0
#define CALLGRIND_TOGGLE_COLLECT (void)0
#define CALLGRIND_START_INSTRUMENTATION (void)0
#define CALLGRIND_STOP_INSTRUMENTATION (void)0
#endif

/* Turns the count of this thread's instructions on or off. */
static inline void toggle_instruction_count(void) {
    CALLGRIND_TOGGLE_COLLECT;
}

/* From here to the end, other threads are always counted. This thread starts uncounted. */
static inline void begin_instruction_count(void) {
    CALLGRIND_START_INSTRUMENTATION;
    CALLGRIND_TOGGLE_COLLECT;
}

static inline void end_instruction_count(void) {
    CALLGRIND_STOP_INSTRUMENTATION;
}

#endif
