#include "check/save_check.h"

#include "check/external_algorithm.h"

#include <beltbench/factory.h>

enum {
    /* Saving an object costs about as much as comparing this many answers, since it is sorted and
     * copied twice. */
    ANSWERS_FOR_EACH_SAVED_OBJECT = 8
};

uint32_t choose_save_tick(const scenario *scenario, judge_rules rules) {
    const uint64_t size = scenario->object_count + scenario->world.tile_count;
    const bool fits = size <= rules.most_answers / ANSWERS_FOR_EACH_SAVED_OBJECT;
    return rules.check_saves && fits ? total_ticks(scenario) - total_ticks(scenario) / 2 : 0;
}

bool is_asked_to_save(const judge *judge, const candidate *candidate) {
    const bb_algorithm *algorithm = candidate->algorithm;
    return judge->recording->save_tick > 0 && (algorithm->features & BB_FEATURE_SAVES) != 0 &&
           algorithm->promise == BB_EXACT && !is_trace(algorithm) &&
           !has_tolerance(candidate->tolerance);
}

typedef struct save_check {
    const judge *judge;
    const candidate *candidate;
    findings *findings;
    uint32_t tick;
} save_check;

/* Runs the simulation on, and adds its faults with `circumstance` after the first. */
static bb_status compare_future(const save_check *check, const candidate *runner,
                                bb_simulation *simulation, const char *circumstance) {
    const judge *judge = check->judge;
    findings found = {0};
    const bb_status status = compare_rest_with_recording(judge->recording, judge->scenario, runner,
                                                         &judge->fastest_match, simulation, &found);
    const size_t used = strlen(found.first);
    snprintf(found.first + used, NOTE_BYTES - used, " (%s)", circumstance);
    merge_faults(check->findings, &found);
    return status;
}

static bb_status load_and_compare(const save_check *check, const text *file, const candidate *saver,
                                  const candidate *loader) {
    char circumstance[NOTE_BYTES];
    snprintf(circumstance, sizeof circumstance, "when %s loads what %s saved at tick %u",
             loader->name, saver->name, check->tick);
    const bb_options options = candidate_options(loader);
    bb_simulation *loaded = NULL;
    bb_world_report report;
    bb_status status =
        bb_load(loader->algorithm, text_string(file), file->length, &options, &loaded, &report);
    if (status == BB_OK) {
        status = compare_future(check, loader, loaded, circumstance);
    } else if (status != BB_OUT_OF_MEMORY) {
        add_fault(check->findings, check->tick, "tick %u: %s (%s)", check->tick, report.message,
                  circumstance);
        status = BB_OK;
    }
    bb_destroy(loaded);
    return status;
}

/* A file with the reference's digest is the reference's file, so that need not be kept. */
static bb_status check_file(const save_check *check, const text *file) {
    const judge *judge = check->judge;
    if (digest_of_save(file) == judge->recording->save_digest) {
        return load_and_compare(check, file, &judge->reference, check->candidate);
    }
    const bb_status status = load_and_compare(check, file, check->candidate, &judge->fastest_match);
    if (check->findings->faults == 0) {
        add_fault(check->findings, check->tick, "tick %u: it saves other bytes than %s does",
                  check->tick, judge->reference.name);
    }
    return status;
}

bb_status check_saving(const judge *judge, const candidate *candidate, findings *findings) {
    const save_check check = {judge, candidate, findings, judge->recording->save_tick};
    bb_simulation *simulation = NULL;
    text file = {0};
    bb_status status = start_simulation(judge->scenario, candidate, NULL, &simulation);
    status = status == BB_OK ? step_scenario_to(judge->scenario, simulation, check.tick) : status;
    status = status == BB_OK ? save_game(simulation, &file) : status;
    if (status == BB_UNSUPPORTED) {
        add_fault(findings, check.tick,
                  "it claims the feature `saves`, but lacks a call that saving needs");
        status = BB_OK;
    } else if (status == BB_OK) {
        status = check_file(&check, &file);
    }
    if (status == BB_OK && findings->faults == 0) {
        status = compare_future(&check, candidate, simulation, "only after it has saved");
    }
    text_free(&file);
    bb_destroy(simulation);
    return status;
}
