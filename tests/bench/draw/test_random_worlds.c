/* Pictures of each problem's random worlds, which lean on its hard cases. */
#include "check/judge.h"
#include "cli/problems.h"
#include "draw/frames.h"
#include "draw/painter.h"
#include "internal/belt_layout.h"
#include "problems/transport/paint/belt_view.h"
#include "util/table.h"

#include "bench/scenario/loaded.h"
#include "support/testing.h"

#include <stdlib.h>

enum {
    WORLDS = 25
};

static void load_random_world(loaded *loaded, const problem *problem, uint32_t features,
                              uint64_t seed) {
    bb_random random = bb_seed_random(seed, 0);
    text yaml = {0};
    problem->random_world(&random, features, &yaml);
    load_good_yaml(loaded, text_string(&yaml));
    text_free(&yaml);
}

static candidate flawed_candidate(const problem *problem, uint64_t turn) {
    const bb_algorithm *flawed[16];
    size_t count = 0;
    const bb_algorithm *next = NULL;
    for (size_t i = 0; (next = bb_algorithm_at(problem->id, i)) != NULL && count < LENGTH(flawed);
         i++) {
        flawed[count] = next;
        count += next->promise == BB_FLAWED;
    }
    return make_candidate(count > 0 ? flawed[turn % count] : bb_algorithm_at(problem->id, 0), 0, 1);
}

static void assert_fits_the_page(const frame_set *set) {
    char *output = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&output, &length);
    render_text(set, false, stream);
    fflush(stream);
    for (const char *line = output; *line != '\0'; line += strcspn(line, "\n") + 1) {
        assert_in_range(strcspn(line, "\n"), 0, PAGE_WIDTH);
    }
    render_svg(set, stream);
    fclose(stream);
    assert_null(strstr(output, "nan"));
    free(output);
}

static bool has_role(const scene *scene, const style *role) {
    for (size_t i = 0; i < scene->count; i++) {
        if (scene->marks[i].role == role) {
            return true;
        }
    }
    return false;
}

/* Returns whether there was a fault. */
static bool check_against_judge(const scenario *scenario, candidate flawed) {
    judge_rules rules = rules_for_validating(600, NULL);
    rules.in_process = true;
    rules.check_laws = false;
    judge judge;
    judge_open(&judge, scenario, rules);
    const check_result result = judge_candidate(&judge, &flawed);
    const picture_request request = {.scenario = scenario,
                                     .candidates = {judge.reference, flawed},
                                     .candidate_count = 2,
                                     .frames = 1,
                                     .every = 1,
                                     .seconds = 600,
                                     .fault_number = result.findings.faults > 0};
    frame_set set;
    error error = {0};
    assert_true(build_frames(&set, &request, &error));
    assert_int_equal(set.has_fault, result.findings.faults > 0);
    if (set.has_fault && strstr(result.note, "total") == NULL) {
        assert_non_null(strstr(set.captions[0], result.note));
        assert_true(has_role(&set.frames[0].panels[1], &fault_style));
    }
    assert_fits_the_page(&set);
    frame_set_free(&set);
    judge_close(&judge);
    return result.findings.faults > 0;
}

static void the_judges_first_fault_is_in_view(void **state) {
    (void)state;
    for (size_t i = 0; i < BB_PROBLEM_COUNT; i++) {
        size_t faults = 0;
        for (uint64_t seed = 1; seed <= WORLDS; seed++) {
            loaded loaded;
            const candidate flawed = flawed_candidate(all_problems()->by_id[i], seed);
            load_random_world(&loaded, all_problems()->by_id[i], flawed.algorithm->features, seed);
            faults += check_against_judge(&loaded.scenario, flawed);
            unload(&loaded);
        }
        assert_true(faults > 0);
    }
}

static bb_pose pose_along(const bb_layout *layout, const bb_piece *piece, int32_t along) {
    bb_tile_shape shape;
    assert_true(bb_layout_tile(layout, piece->x, piece->y, &shape));
    return bb_lane_pose(&shape, piece->lane, piece->first_offset + along);
}

static size_t check_joints(const bb_layout *layout, uint32_t chain) {
    size_t joints = 0;
    bb_piece piece = bb_layout_first_piece(layout, chain);
    for (bb_piece before = piece; bb_layout_next_piece(layout, &piece); before = piece, joints++) {
        const bb_pose end = pose_along(layout, &before, before.length);
        const bb_pose start = pose_along(layout, &piece, 0);
        assert_true(distance(place_of(end), place_of(start)) < 1e-6);
        assert_true(distance((point){end.heading_x, end.heading_y},
                             (point){start.heading_x, start.heading_y}) < 1e-6);
    }
    return joints;
}

static void chains_are_drawn_without_a_break_or_a_kink(void **state) {
    (void)state;
    size_t joints = 0;
    for (uint64_t seed = 1; seed <= WORLDS; seed++) {
        loaded loaded;
        load_random_world(&loaded, find_problem(all_problems(), "transport"), BB_ALL_FEATURES,
                          seed);
        belt_view view = {0};
        assert_true(belt_view_update(&view, &loaded.scenario.world, total_ticks(&loaded.scenario),
                                     (bb_area){0}, &loaded.error));
        for (uint32_t chain = 0; chain < bb_layout_chain_limit(view.layout); chain++) {
            joints += bb_layout_chain(view.layout, chain, &(bb_chain_info){0})
                          ? check_joints(view.layout, chain)
                          : 0;
        }
        belt_view_free(&view);
        unload(&loaded);
    }
    assert_true(joints > WORLDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_judges_first_fault_is_in_view),
        cmocka_unit_test(chains_are_drawn_without_a_break_or_a_kink),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
