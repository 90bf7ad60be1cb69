#include "check/recording.h"

#include "check/external_algorithm.h"
#include "internal/geometry.h"
#include "scenario/live_world.h"

#include <beltbench/factory.h>

#include <inttypes.h>
#include <time.h>

enum {
    MOST_WATCHED_TICKS = 100000
};

recording *recording_create(const scenario *scenario, uint64_t most_answers) {
    const uint32_t last = scenario->ticks_alike ? 1 : total_ticks(scenario);
    /* Belts that start empty fill up, so tiles count as well as objects. */
    const uint64_t size = scenario->object_count + scenario->world.tile_count + 1;
    const int64_t affordable = bb_min((int64_t)(most_answers / size), MOST_WATCHED_TICKS);
    const uint32_t watched = (uint32_t)bb_min(last, bb_max(affordable, 1));
    recording *made = must_allocate(1, sizeof *made + (watched + 1) * sizeof(snapshot));
    made->watched = watched;
    made->last = last;
    return made;
}

size_t recording_bytes(const recording *recording) {
    return sizeof *recording + (recording->watched + 1) * sizeof(snapshot);
}

static uint32_t tick_of(const recording *recording, uint32_t index) {
    return index < recording->watched ? index + 1 : recording->last;
}

/* Returns how many different ticks are recorded. */
static uint32_t stop_count(const recording *recording) {
    return recording->watched + (recording->last > recording->watched);
}

static bool append_to_file(void *file, const void *bytes, size_t size) {
    text_append(file, bytes, size);
    return true;
}

bb_status save_game(bb_simulation *simulation, text *file) {
    return bb_save(simulation, append_to_file, file);
}

uint64_t digest_of_save(const text *file) {
    uint64_t digest = file->length;
    for (size_t done = 0; done < file->length; done += sizeof digest) {
        uint64_t word = 0;
        memcpy(&word, text_string(file) + done,
               (size_t)bb_min(sizeof word, (int64_t)(file->length - done)));
        digest = bb_mix(digest + word);
    }
    return digest;
}

/* Steps to `tick`, and saves on the way if that is due. */
static bb_status advance_reference(recording *recording, const scenario *scenario,
                                   bb_simulation *simulation, uint32_t tick) {
    bb_status status = BB_OK;
    if (bb_tick(simulation) < recording->save_tick && recording->save_tick <= tick) {
        text file = {0};
        status = step_scenario_to(scenario, simulation, recording->save_tick);
        if (status == BB_OK && save_game(simulation, &file) != BB_OK) {
            recording->save_tick = 0;
        }
        recording->save_digest = digest_of_save(&file);
        text_free(&file);
    }
    return status == BB_OK ? step_scenario_to(scenario, simulation, tick) : status;
}

void record_reference(recording *recording, const scenario *scenario, const candidate *reference) {
    const clock_t start = clock();
    bb_simulation *simulation = NULL;
    recording->status = start_simulation(scenario, reference, NULL, &simulation);
    for (uint32_t i = 0; i <= recording->watched && recording->status == BB_OK; i++) {
        recording->status =
            advance_reference(recording, scenario, simulation, tick_of(recording, i));
        if (recording->status == BB_OK) {
            recording->status =
                take_snapshot(&recording->snapshots[i], scenario->problem, simulation);
        }
    }
    bb_destroy(simulation);
    recording->cpu_seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
}

static bool totals_agree(const snapshot *expected, const snapshot *got,
                         const candidate *candidate) {
    return candidate->algorithm->counters == NULL ||
           memcmp(&expected->totals, &got->totals, sizeof got->totals) == 0;
}

bool snapshots_agree(const snapshot *expected, const snapshot *got, const candidate *candidate) {
    return expected->digest == got->digest && expected->count == got->count &&
           totals_agree(expected, got, candidate);
}

uint64_t recorded_hits(const recording *recording) {
    uint64_t hits = 0;
    for (uint32_t i = 0; i < stop_count(recording); i++) {
        hits += recording->snapshots[i].hits;
    }
    return hits;
}

typedef struct comparison {
    const scenario *scenario;
    const candidate *candidate, *fastest_match;
    bb_simulation *judged, *alongside;
    answer_set expected, got;
    live_world live;
    findings *findings;
} comparison;

static void add_wrong_total(findings *findings, uint32_t tick, const bb_totals *expected,
                            const bb_totals *got) {
    const char *const names[] = {"found", "made", "consumed", "returned", "in_buildings"};
    const uint64_t right[] = {expected->found, expected->made, expected->consumed,
                              expected->returned, expected->in_buildings};
    const uint64_t given[] = {got->found, got->made, got->consumed, got->returned,
                              got->in_buildings};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (right[i] != given[i]) {
            add_fault(findings, tick, "tick %u, total `%s`: expected %" PRIu64 ", got %" PRIu64,
                      tick, names[i], right[i], given[i]);
            return;
        }
    }
}

static bb_status find_wrong_answers(comparison *self, uint32_t tick) {
    const problem *problem = self->scenario->problem;
    bb_status status = BB_OK;
    if (self->alongside == NULL) {
        status = start_simulation(self->scenario, self->fastest_match, NULL, &self->alongside);
    }
    status = status == BB_OK
                 ? read_answers_at(&self->expected, self->scenario, self->alongside, tick)
                 : status;
    status = status == BB_OK ? read_answers(&self->got, problem, self->judged, NULL) : status;
    if (status == BB_OK) {
        compare_answers(scenario_at(&self->live, self->scenario, tick), tick, &self->expected,
                        &self->got, self->findings);
    }
    return status;
}

static bb_status compare_tick(comparison *self, uint32_t tick, const snapshot *expected) {
    snapshot got = {0};
    bb_status status = step_scenario_to(self->scenario, self->judged, tick);
    status = status == BB_OK ? take_snapshot(&got, self->scenario->problem, self->judged) : status;
    self->findings->checked += expected->count;
    self->findings->given += got.count;
    if (status != BB_OK || snapshots_agree(expected, &got, self->candidate)) {
        return status;
    }
    if (expected->digest != got.digest || expected->count != got.count) {
        status = find_wrong_answers(self, tick);
    }
    /* A total that went wrong stays wrong, so it is a fault only when nothing else explains it. */
    if (self->findings->faults == 0 && !totals_agree(expected, &got, self->candidate)) {
        add_wrong_total(self->findings, tick, &expected->totals, &got.totals);
    }
    if (self->findings->faults == 0) {
        add_fault(self->findings, tick, "tick %u: reading twice gave different answers", tick);
    }
    return status;
}

/* No snapshot is kept of these ticks, so the answers come from the simulation alongside. */
static bb_status compare_unrecorded_ticks(comparison *self, const recording *recording) {
    bb_status status = BB_OK;
    for (uint32_t tick = recording->watched + 1; tick < recording->last && status == BB_OK;
         tick++) {
        status = step_scenario_to(self->scenario, self->judged, tick);
        status = status == BB_OK ? find_wrong_answers(self, tick) : status;
        self->findings->checked += self->expected.count;
        self->findings->given += self->got.count;
    }
    return status;
}

static void close_comparison(comparison *self) {
    bb_destroy(self->alongside);
    answer_set_free(&self->expected);
    answer_set_free(&self->got);
    live_world_free(&self->live);
}

bb_status compare_rest_with_recording(const recording *recording, const scenario *scenario,
                                      const candidate *candidate,
                                      const struct candidate *fastest_match,
                                      bb_simulation *simulation, findings *findings) {
    comparison self = {.scenario = scenario,
                       .candidate = candidate,
                       .fastest_match = fastest_match,
                       .judged = simulation,
                       .findings = findings};
    bb_status status = BB_OK;
    for (uint32_t i = 0; i < stop_count(recording) && status == BB_OK; i++) {
        if (tick_of(recording, i) >= bb_tick(simulation)) {
            status = compare_tick(&self, tick_of(recording, i), &recording->snapshots[i]);
        }
    }
    close_comparison(&self);
    return status;
}

bb_status compare_with_recording(const recording *recording, const scenario *scenario,
                                 const candidate *candidate, const struct candidate *fastest_match,
                                 bool watching, findings *findings) {
    comparison self = {.scenario = scenario,
                       .candidate = candidate,
                       .fastest_match = fastest_match,
                       .findings = findings};
    bb_status status = start_simulation(scenario, candidate, NULL, &self.judged);
    for (uint32_t i = 0; watching && i < stop_count(recording) && status == BB_OK; i++) {
        if (i == recording->watched && is_trace(candidate->algorithm)) {
            status = compare_unrecorded_ticks(&self, recording);
        }
        status = status == BB_OK
                     ? compare_tick(&self, tick_of(recording, i), &recording->snapshots[i])
                     : status;
    }
    if (!watching && status == BB_OK) {
        status = step_scenario_to(scenario, self.judged, scenario->warmup);
        status = status == BB_OK
                     ? compare_tick(&self, total_ticks(scenario), final_snapshot(recording))
                     : status;
    }
    bb_destroy(self.judged);
    close_comparison(&self);
    return status;
}
