#include "check/frames.h"

#include "scenario/schedule.h"
#include "util/callgrind.h"
#include "util/stopwatch.h"

#include <math.h>
#include <stdlib.h>

enum {
    SHORTEST_LAP_NS = 2000,
    MOST_FRAMES_A_LAP = 64,
    MOST_BYTES_A_LAP = 16384, /* of answers, so that they stay in the cache as one frame's would */
    FIRST_CAPACITY = 1024,
    CACHE_LINE_BYTES = 64,
    OVERWRITTEN = 0xA5,
};

/* The frames of one lap put their answers one after another in the array. */
typedef struct frame_run {
    frame_loop *loop;
    bb_simulation *simulation;
    stopwatch watch;
    double lap_ns, untimed_ns;
    size_t used; /* records of this lap's earlier frames */
    const tick_changes *changes[MOST_FRAMES_A_LAP];
    size_t counts[MOST_FRAMES_A_LAP];
    frame_totals totals;
} frame_run;

static inline void start_clock(frame_run *run) {
    if (run->loop->mode != FRAMES_BARE) {
        run->untimed_ns += (double)end_lap(&run->watch);
    }
    toggle_instruction_count();
}

static inline void stop_clock(frame_run *run) {
    toggle_instruction_count();
    if (run->loop->mode != FRAMES_BARE) {
        run->lap_ns += (double)end_lap(&run->watch) - run->loop->empty_lap_ns;
    }
}

/* Writing the new part maps its pages, so that no frame pays for that. */
static void grow_array(frame_loop *loop, size_t wanted) {
    const size_t old = loop->capacity;
    loop->records = must_reserve(loop->records, &loop->capacity, wanted, loop->record_size);
    memset(loop->records + old * loop->record_size, OVERWRITTEN,
           (loop->capacity - old) * loop->record_size);
}

static inline void point_at_free_records(const frame_run *run, bb_answers *answers) {
    answers->records = run->loop->records + run->used * run->loop->record_size;
    answers->capacity = run->loop->capacity - run->used;
}

static bool grow_off_the_clock(bb_answers *answers) {
    frame_run *run = answers->context;
    stop_clock(run);
    grow_array(run->loop, 2 * run->loop->capacity);
    point_at_free_records(run, answers);
    start_clock(run);
    return true;
}

/* This is the only read of a frame. Its records have the size that open_frame_loop gives them. */
static inline bb_status read_frame(frame_run *run, size_t *count) {
    const frame_loop *loop = run->loop;
    bb_answers answers = {.make_room = grow_off_the_clock, .context = run};
    point_at_free_records(run, &answers);
    const bb_status status =
        bb_read(run->simulation, loop->reads_screen ? &loop->screen : NULL, &answers);
    *count = answers.count;
    run->used += answers.count;
    return status;
}

static bb_status run_lap(frame_run *run, uint32_t frames) {
    bb_status status = BB_OK;
    const bool in_parts = run->loop->mode == FRAMES_TIMED_IN_PARTS && frames == 1;
    const call_plan *calls = &run->loop->scenario->calls;
    run->used = 0;
    run->lap_ns = 0;
    start_clock(run);
    for (uint32_t i = 0; i < frames && status == BB_OK; i++) {
        if (run->changes[i] != NULL) {
            status = hand_over_changes(run->simulation, run->changes[i]);
        } else if (calls->count > 0) {
            status = make_calls(calls, run->simulation, NULL);
        }
        status = status == BB_OK ? bb_step(run->simulation, 1) : status;
        if (in_parts) {
            stop_clock(run);
            run->totals.steps_ns += run->lap_ns;
            start_clock(run);
        }
        status = status == BB_OK ? read_frame(run, &run->counts[i]) : status;
    }
    stop_clock(run);
    return status;
}

static void bring_into_cache(const void *bytes, size_t size) {
    const volatile char *next = bytes;
    for (size_t i = 0; i < size; i += CACHE_LINE_BYTES) {
        (void)next[i];
    }
}

static void fetch_changes(frame_run *run, uint32_t frames) {
    const uint64_t tick = bb_tick(run->simulation);
    const call_plan *calls = &run->loop->scenario->calls;
    for (uint32_t i = 0; i < frames; i++) {
        const tick_changes *next = changes_after(run->loop->scenario, tick + i);
        run->changes[i] = next != NULL && next->tick == tick + i + 1 ? next : NULL;
        if (run->changes[i] != NULL && run->loop->mode != FRAMES_BARE) {
            bring_into_cache(next->tiles, next->tile_count * sizeof *next->tiles);
            bring_into_cache(next->bodies, next->body_count * sizeof *next->bodies);
            bring_into_cache(next->moves, next->move_count * sizeof *next->moves);
        }
        if (calls->count > 0 && run->loop->mode != FRAMES_BARE) {
            bring_into_cache(places_after(calls, tick + i), calls->count * sizeof *calls->places);
        }
    }
}

static inline uint64_t add_word(uint64_t hash, uint64_t word) {
    hash = (hash + word) * BB_GOLDEN_RATIO_64;
    return hash ^ hash >> 32U;
}

/* This is cheaper than a snapshot's hash, since it sees every record of every frame. It is never
 * stored, so it may change. Records are whole 32-bit words. */
static uint64_t digest_records(const char *records, size_t count, size_t size) {
    uint64_t sum = count;
    for (const char *record = records; record < records + count * size; record += size) {
        uint64_t hash = size;
        size_t done = 0;
        for (uint64_t word = 0; done + sizeof word <= size; done += sizeof word) {
            memcpy(&word, record + done, sizeof word);
            hash = add_word(hash, word);
        }
        uint32_t last = 0;
        if (done < size) {
            memcpy(&last, record + done, sizeof last);
        }
        sum += add_word(hash, last);
    }
    return sum;
}

/* Returns how many of the array's first `count` records are left. */
static size_t keep_those_on_screen(const frame_loop *loop, size_t count) {
    const size_t size = loop->record_size;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (loop->scenario->problem->is_on_screen(loop->records + i * size, &loop->screen)) {
            memmove(loop->records + kept++ * size, loop->records + i * size, size);
        }
    }
    return kept;
}

static void consume_answers(frame_run *run, uint32_t frames) {
    const frame_loop *loop = run->loop;
    if (loop->mode == FRAMES_READ_WHOLE) {
        run->counts[0] = keep_those_on_screen(loop, run->counts[0]);
    }
    const char *next = loop->records;
    for (uint32_t i = 0; i < frames; i++) {
        run->totals.digest = bb_mix(run->totals.digest + 1 +
                                    digest_records(next, run->counts[i], loop->record_size));
        next += run->counts[i] * loop->record_size;
    }
    memset(loop->records, OVERWRITTEN, run->used * loop->record_size);
}

bb_status run_frames(frame_loop *loop, bb_simulation *simulation, bool by_cpu,
                     frame_totals *totals) {
    frame_run run = {.loop = loop, .simulation = simulation, .watch = start_stopwatch(by_cpu)};
    bb_status status = BB_OK;
    begin_instruction_count();
    for (uint32_t left = loop->scenario->ticks; left > 0 && status == BB_OK;) {
        const uint32_t frames = left < loop->frames_a_lap ? left : loop->frames_a_lap;
        fetch_changes(&run, frames);
        status = run_lap(&run, frames);
        if (status == BB_OK && loop->mode != FRAMES_BARE) {
            consume_answers(&run, frames);
        }
        run.totals.all_ns += run.lap_ns;
        run.totals.worst_ns = fmax(run.totals.worst_ns, run.lap_ns);
        run.totals.records += run.used;
        left -= frames;
    }
    end_instruction_count();
    run.untimed_ns += (double)end_lap(&run.watch);
    const bool single = loop->frames_a_lap == 1;
    *totals = run.totals;
    /* Taking off the clock's own time must not leave a frame with none. */
    totals->all_ns = fmax(with_other_threads(&run.watch, totals->all_ns, run.untimed_ns), 1);
    totals->worst_ns =
        single ? fmax(totals->worst_ns, totals->all_ns / fmax(loop->scenario->ticks, 1)) : NAN;
    totals->steps_ns = single && loop->mode == FRAMES_TIMED_IN_PARTS ? totals->steps_ns : NAN;
    return status;
}

void lengthen_laps(frame_loop *loop, const frame_totals *run) {
    const double ticks = loop->scenario->ticks;
    const double wanted = ceil(SHORTEST_LAP_NS * ticks / run->all_ns);
    const double cached =
        floor(MOST_BYTES_A_LAP * ticks / fmax(1, (double)run->records * (double)loop->record_size));
    loop->frames_a_lap = (uint32_t)fmax(1, fmin(fmin(wanted, cached), MOST_FRAMES_A_LAP));
}

frame_loop open_frame_loop(const scenario *scenario, frame_mode mode) {
    const problem *problem = scenario->problem;
    frame_loop loop = {.scenario = scenario,
                       .mode = mode,
                       .frames_a_lap = 1,
                       .reads_screen = problem->screen != NULL && mode != FRAMES_READ_WHOLE,
                       .record_size = bb_record_size(problem->id),
                       .empty_lap_ns = empty_lap_ns()};
    if (problem->screen != NULL) {
        loop.screen = problem->screen(scenario);
    }
    grow_array(&loop, FIRST_CAPACITY);
    return loop;
}

void close_frame_loop(frame_loop *loop) {
    free(loop->records);
}
