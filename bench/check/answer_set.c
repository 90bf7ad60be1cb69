#include "check/answer_set.h"

#include <stdlib.h>

enum {
    SNAPSHOT_BUFFER_WORDS = 2048
};

static bool grow_answer_set(bb_answers *answers) {
    const answer_set *set = answers->context;
    answers->records =
        must_reserve(answers->records, &answers->capacity, answers->count + 1024, set->record_size);
    return true;
}

bb_status read_unsorted_answers(answer_set *set, const problem *problem,
                                const bb_simulation *simulation, const bb_area *area) {
    set->record_size = bb_record_size(problem->id);
    bb_answers answers = {.records = set->records,
                          .capacity = set->capacity,
                          .make_room = grow_answer_set,
                          .context = set};
    const bb_status status = bb_read(simulation, area, &answers);
    set->records = answers.records;
    set->count = answers.count;
    set->capacity = answers.capacity;
    return status;
}

bb_status read_answers(answer_set *set, const problem *problem, const bb_simulation *simulation,
                       const bb_area *area) {
    const bb_status status = read_unsorted_answers(set, problem, simulation, area);
    for (size_t i = 1; i < set->count; i++) {
        if (problem->compare(answer_at(set, i - 1), answer_at(set, i)) > 0) {
            qsort(set->records, set->count, set->record_size, problem->compare);
            break;
        }
    }
    return status;
}

bb_status read_answers_at(answer_set *set, const scenario *scenario, bb_simulation *simulation,
                          uint32_t tick) {
    const bb_status status = step_scenario_to(scenario, simulation, tick);
    return status == BB_OK ? read_answers(set, scenario->problem, simulation, NULL) : status;
}

void answer_set_free(answer_set *set) {
    free(set->records);
    *set = (struct answer_set){0};
}

static void add_cause(text *fault, const scenario *scenario, uint32_t tick, const void *expected,
                      const void *got) {
    text cause = {0};
    if (scenario->problem->explain != NULL) {
        scenario->problem->explain(scenario, tick, expected, got, &cause);
    }
    text_format(fault, "%s%s", cause.length > 0 ? "; " : "", text_string(&cause));
    text_free(&cause);
}

void add_wrong_answer(const scenario *scenario, uint32_t tick, const void *expected,
                      const void *got, findings *findings) {
    text words = {0};
    if (needs_description(findings)) {
        text_format(&words, "tick %u, ", tick);
        write_object(&words, scenario, expected != NULL ? expected : got);
        text_add(&words, ": expected ");
        write_answer(&words, scenario, expected);
        text_add(&words, ", got ");
        write_answer(&words, scenario, got);
        add_cause(&words, scenario, tick, expected, got);
    }
    add_differing_answers(
        findings, scenario,
        (fault){
            .tick = tick, .expected = expected, .got = got, .description = text_string(&words)});
    text_free(&words);
}

bool next_in_both(answer_walk *walk, const problem *problem, const answer_set *expected,
                  const answer_set *got) {
    const void *right =
        walk->expected_done < expected->count ? answer_at(expected, walk->expected_done) : NULL;
    const void *given = walk->got_done < got->count ? answer_at(got, walk->got_done) : NULL;
    const int order = right != NULL && given != NULL ? problem->compare(right, given) : 0;
    walk->expected = order <= 0 ? right : NULL;
    walk->got = order >= 0 ? given : NULL;
    walk->expected_done += walk->expected != NULL;
    walk->got_done += walk->got != NULL;
    return right != NULL || given != NULL;
}

static void add_repeated_answer(const scenario *scenario, uint32_t tick, const void *got,
                                findings *findings) {
    text object = {0};
    write_object(&object, scenario, got);
    add_fault(findings, tick, "tick %u, %s: it is given twice", tick, text_string(&object));
    text_free(&object);
}

void compare_answers(const scenario *scenario, uint32_t tick, const answer_set *expected,
                     const answer_set *got, findings *findings) {
    for (answer_walk walk = {0}; next_in_both(&walk, scenario->problem, expected, got);) {
        if (walk.expected == NULL && walk.got_done > 1 &&
            scenario->problem->compare(answer_at(got, walk.got_done - 2), walk.got) == 0) {
            add_repeated_answer(scenario, tick, walk.got, findings);
        } else if (walk.expected == NULL || walk.got == NULL ||
                   memcmp(walk.expected, walk.got, got->record_size) != 0) {
            add_wrong_answer(scenario, tick, walk.expected, walk.got, findings);
        }
    }
}

/* Checksums are compared across releases, so this must never change. Records are whole words. */
static uint64_t hash_bytes(const void *bytes, size_t size) {
    uint64_t hash = BB_GOLDEN_RATIO_64;
    size_t done = 0;
    for (uint64_t word = 0; done + sizeof word <= size; done += sizeof word) {
        memcpy(&word, (const char *)bytes + done, sizeof word);
        hash = bb_mix(hash + word);
    }
    for (uint32_t word = 0; done + sizeof word <= size; done += sizeof word) {
        memcpy(&word, (const char *)bytes + done, sizeof word);
        hash = bb_mix(hash + word);
    }
    return hash;
}

typedef struct digester {
    snapshot *snapshot;
    const problem *problem;
} digester;

static bool digest_records(bb_answers *answers) {
    const digester *self = answers->context;
    const size_t size = bb_record_size(self->problem->id);
    for (size_t i = 0; i < answers->count; i++) {
        const char *record = (const char *)answers->records + i * size;
        self->snapshot->digest += hash_bytes(record, size);
        self->snapshot->hits += self->problem->is_hit != NULL && self->problem->is_hit(record);
    }
    self->snapshot->count += answers->count;
    answers->count = 0;
    return true;
}

bb_status take_snapshot(snapshot *snapshot, const problem *problem,
                        const bb_simulation *simulation) {
    *snapshot = (struct snapshot){.totals = bb_read_counters(simulation).totals};
    uint64_t buffer[SNAPSHOT_BUFFER_WORDS];
    bb_answers answers = {.records = buffer,
                          .capacity = sizeof buffer / bb_record_size(problem->id),
                          .make_room = digest_records,
                          .context = &(digester){snapshot, problem}};
    const bb_status status = bb_read(simulation, NULL, &answers);
    digest_records(&answers);
    return status;
}

uint64_t checksum_of(const snapshot *snapshot) {
    return bb_mix(bb_mix(snapshot->digest + snapshot->count) +
                  hash_bytes(&snapshot->totals, sizeof snapshot->totals));
}
