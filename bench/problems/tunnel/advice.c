/* Finds the fewest substeps that see every hit in time. It tries each count in turn, because a
 * count can be enough when a higher one is not. */
#include "problems/tunnel/tunnel.h"

#include "check/judge.h"
#include "internal/tile_scan.h"
#include "internal/tunnel_sweep.h"
#include "problems/tunnel/faults.h"
#include "util/clock.h"
#include "util/number.h"

#include <stdlib.h>

enum {
    MOST_SUBSTEPS = 1024,
    BODIES_BETWEEN_CLOCKS = 256,
};

typedef struct finding {
    int32_t too_few;    /* every count up to this one is too few */
    bool enough;        /* the count after `too_few` is enough */
    size_t body;        /* a body that `too_few` gets wrong */
    tunnel_fault fault; /* how it gets that body wrong */
} finding;

typedef struct search {
    const bb_world *world;
    const bb_algorithm *substep;
    bb_tile *nearby; /* has room for every wall */
    answer_set exact;
    int64_t deadline_ns;
} search;

/* Runs substep-N on one body. It is given only the walls that its move can touch, so that set-up
 * costs little in a large world. */
static bb_tunnel_answer run_substeps(const search *search, size_t body, int32_t steps) {
    bb_world alone = *search->world;
    alone.bodies += body;
    alone.body_count = 1;
    alone.tiles = search->nearby;
    alone.tile_count = 0;
    bb_tile_scan scan = bb_scan_tiles(
        search->world, bb_covered_cells(bb_move_bounds(alone.bodies), bb_tile_units(&alone)));
    for (const bb_tile *wall = bb_next_tile(&scan); wall != NULL; wall = bb_next_tile(&scan)) {
        search->nearby[alone.tile_count++] = *wall;
    }
    bb_options options = bb_default_options();
    options.parameter = (uint32_t)steps;
    bb_simulation *simulation = NULL;
    bb_tunnel_answer got = {0};
    if (bb_create_unchecked(search->substep, &alone, &options, &simulation) != BB_OK ||
        bb_step(simulation, 1) != BB_OK ||
        bb_read(simulation, NULL, &(bb_answers){.records = &got, .capacity = 1}) != BB_OK) {
        exit_out_of_memory();
    }
    bb_destroy(simulation);
    got.body = (uint32_t)body;
    return got;
}

static tunnel_fault fault_of(const search *search, size_t body, int32_t steps) {
    const bb_tunnel_answer *exact = answer_at(&search->exact, body);
    if (exact->face == BB_FACE_NONE) {
        return TUNNEL_NO_FAULT;
    }
    const bb_tunnel_answer got = run_substeps(search, body, steps);
    return classify_tunnel_fault(search->world, exact, &got);
}

/* Returns true if the next count is too few as well. It starts from the body that the last count
 * got wrong, which is likely to fail again. */
static bool rule_out_next(const search *search, finding *found) {
    const size_t count = search->exact.count;
    for (size_t tried = 0; tried < count; tried++) {
        if (tried % BODIES_BETWEEN_CLOCKS == 0 && now_ns() > search->deadline_ns) {
            return false;
        }
        const size_t body = (found->body + tried) % count;
        const tunnel_fault fault = fault_of(search, body, found->too_few + 1);
        if (is_missed(fault) || fault == TUNNEL_LATE_HIT) {
            *found = (finding){.too_few = found->too_few + 1, .body = body, .fault = fault};
            return true;
        }
    }
    found->enough = true;
    return false;
}

static void search_job(const void *context, void *result) {
    const judge *judge = context;
    const scenario *scenario = judge->scenario;
    search search = {.deadline_ns = now_ns() + (int64_t)(judge->rules.run_seconds * NS_PER_SECOND)};
    search.world = &scenario->world;
    search.substep = bb_find_algorithm(BB_TUNNEL, "substep-N", &(uint32_t){0});
    search.nearby = must_allocate(scenario->world.tile_count, sizeof *search.nearby);
    bb_simulation *exact = NULL;
    if (start_simulation(scenario, &judge->fastest_match, NULL, &exact) != BB_OK ||
        read_answers_at(&search.exact, scenario, exact, 1) != BB_OK) {
        exit_out_of_memory();
    }
    finding *found = result;
    while (found->too_few < MOST_SUBSTEPS && rule_out_next(&search, found)) {
    }
    answer_set_free(&search.exact);
    bb_destroy(exact);
    free(search.nearby);
}

static bool has_slanted_move(const bb_world *world) {
    for (size_t i = 0; i < world->body_count; i++) {
        if (world->bodies[i].dx != 0 && world->bodies[i].dy != 0) {
            return true;
        }
    }
    return false;
}

static void write_finding(const finding *found, const bb_world *world, text *advice) {
    if (found->enough) {
        text_format(
            advice,
            "the fewest substeps with no missed or late hit on these moves is %d (substep-%d).",
            found->too_few + 1, found->too_few + 1);
        if (has_slanted_move(world)) {
            text_add(advice, " Other slanted moves can clip a corner at any count.");
        }
    } else if (found->too_few == 0) {
        text_add(advice, "there was no time to try any count of substeps (--timeout).");
    } else {
        text_format(advice,
                    "no count of substeps tried was enough (1 to %s%s): with substep-%d, body %zu "
                    "still %s. Use swept-bounds or swept-walk.",
                    format_grouped(found->too_few).text,
                    found->too_few < MOST_SUBSTEPS ? ", as far as --timeout allowed" : "",
                    found->too_few, found->body, tunnel_fault_text(found->fault));
    }
}

void advise_substeps(judge *judge, text *advice) {
    const char *params = judge->scenario->params;
    text_add(advice, params[0] != '\0' ? "Advice for " : "Advice");
    text_add_printable(advice, params);
    text_add(advice, ": ");
    if (recorded_hits(judge->recording) == 0) {
        text_add(advice, "no body hits a wall, so these moves say nothing about substeps.");
        return;
    }
    finding found = {0};
    const child_result child =
        run_in_child(search_job, judge, &found, sizeof found, judge->rules.row_seconds);
    if (child.end == CHILD_FAILED) {
        text_format(advice, "none, because the search for it %s.", child.reason);
    } else {
        write_finding(&found, &judge->scenario->world, advice);
    }
}
