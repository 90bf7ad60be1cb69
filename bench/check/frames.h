/* Runs a scenario's ticks as a game does. Each frame hands over its changes, steps one tick, and
 * reads the answers into an array that the caller owns.
 *
 * Between laps of the clock, the next changes are brought into the cache, where a game that had
 * just made them would have them. The answers are added to a digest and then overwritten, so that a
 * read must write every record, and write it right. */
#ifndef BENCH_CHECK_FRAMES_H
#define BENCH_CHECK_FRAMES_H

#include "scenario/problem.h"

typedef enum frame_mode {
    FRAMES_TIMED,
    FRAMES_TIMED_IN_PARTS, /* the clock is also read between the step and the read */
    FRAMES_BARE,           /* with no clock and no digest, for timing from outside */
    FRAMES_READ_WHOLE,     /* reads all answers, as the judge does, and keeps those on the screen */
} frame_mode;

/* This lasts over several runs, so that the array grows only in the first. */
typedef struct frame_loop {
    const scenario *scenario;
    frame_mode mode;
    uint32_t frames_a_lap;
    bool reads_screen;
    bb_area screen;
    char *records;
    size_t record_size, capacity;
    double empty_lap_ns;
} frame_loop;

/* Times are in nanoseconds, and are not-a-number where the mode or the lap does not give them. */
typedef struct frame_totals {
    double all_ns;
    double steps_ns; /* of the changes and steps, without the reads */
    double worst_ns; /* of one frame */
    uint64_t digest; /* of every frame's answers, whatever their order within the frame */
    uint64_t records;
} frame_totals;

/* The loop starts with one frame in a lap. */
frame_loop open_frame_loop(const scenario *scenario, frame_mode mode);
void close_frame_loop(frame_loop *loop);

/* If the frames of that run were so short that reading the clock disturbs them, later runs put
 * several in one lap. */
void lengthen_laps(frame_loop *loop, const frame_totals *run);

/* Runs the scenario's `ticks` from where the simulation is. For `by_cpu`, see util/stopwatch.h. */
bb_status run_frames(frame_loop *loop, bb_simulation *simulation, bool by_cpu,
                     frame_totals *totals);

#endif
