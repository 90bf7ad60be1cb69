#include "problems/tunnel/tunnel.h"

#include "check/body_facts.h"
#include "check/move_laws.h"
#include "problems/tunnel/faults.h"
#include "random/random_tiles.h"
#include "scenario/bodies.h"
#include "scenario/layout.h"

#include <math.h>
#include <stdlib.h>

enum {
    BODY,
    HIT,
    T,
    FACE,
    X,
    Y
};

/* A body meets a wall after a whole number of units along one axis of its move. */
static void denominators_of_time(const scenario *scenario, const cell *row, int64_t found[2]) {
    if ((uint64_t)row[BODY].value < scenario->world.body_count) {
        found[0] = llabs(scenario->world.bodies[row[BODY].value].dx);
        found[1] = llabs(scenario->world.bodies[row[BODY].value].dy);
    }
    if (!row[FACE].empty && row[FACE].value < BB_FACE_XY - BB_FACE_X) {
        found[row[FACE].value == 0] = 0; /* a single face tells the axis */
    }
}

static const answer_column columns[] = {
    [BODY] = {.name = "body", .type = CELL_INTEGER, .identifies = true},
    [HIT] = {.name = "hit", .type = CELL_FLAG},
    [T] = {.name = "t", .type = CELL_FRACTION, .denominators = denominators_of_time},
    [FACE] = {.name = "face", .type = CELL_WORD, .words = "x y xy corner"},
    [X] = {.name = "x", .type = CELL_PIXELS},
    [Y] = {.name = "y", .type = CELL_PIXELS},
    {0},
};

static const generator generators[] = {
    {"scatter", "width height walls", "Single walls strewn over a rectangle", generate_scatter},
    {"wall", "length thickness", "One upright wall at the origin", generate_wall},
    {0},
};

static const bb_algorithm *const peers[] = {
#ifdef HAVE_CHIPMUNK
    &chipmunk_tunnel_hash,
#endif
    NULL,
};

static void load(scenario *scenario, error *error) {
    if (scenario->world.tile_count == 0 && tile_edits(scenario) == NULL) {
        fail_at(error, scenario->root->place,
                "there are no walls, so nothing would be checked; add a `map` or `generate`");
    }
    if (load_bodies(scenario, &(body_rules){.moving = true}, error)) {
        check_body_facts_form(scenario, error);
    }
}

static bool is_hit(const void *record) {
    return ((const bb_tunnel_answer *)record)->face != BB_FACE_NONE;
}

static void to_cells(const void *record, cell *cells) {
    const bb_tunnel_answer *answer = record;
    const bool hit = is_hit(record);
    cells[BODY] = cell_of(answer->body);
    cells[HIT] = cell_of(hit);
    cells[T] = hit ? (cell){false, answer->t_numerator, answer->t_denominator} : empty_cell();
    cells[FACE] = hit ? cell_of(answer->face - BB_FACE_X) : empty_cell();
    cells[X] = cell_of(answer->x);
    cells[Y] = cell_of(answer->y);
}

static void from_cells(const cell *cells, void *record) {
    bb_tunnel_answer *answer = record;
    answer->body = (uint32_t)cells[BODY].value;
    answer->x = cells[X].value;
    answer->y = cells[Y].value;
    if (cells[HIT].value != 0) {
        answer->face = BB_FACE_X + (uint32_t)cells[FACE].value;
        answer->t_numerator = (uint32_t)cells[T].value;
        answer->t_denominator = (uint32_t)cells[T].denominator;
    }
}

static int by_body(const void *a, const void *b) {
    return compare_numbers(((const bb_tunnel_answer *)a)->body,
                           ((const bb_tunnel_answer *)b)->body);
}

static void classify(const scenario *scenario, const void *expected, const void *got,
                     uint64_t kinds[FAULT_KIND_COUNT]) {
    if (expected == NULL || got == NULL) {
        return;
    }
    const tunnel_fault fault = classify_tunnel_fault(&scenario->world, expected, got);
    kinds[FAULT_MISSED] += is_missed(fault);
    kinds[FAULT_PASSED_THROUGH] += fault == TUNNEL_MISSED_THROUGH;
    kinds[FAULT_CLIPPED_CORNER] += fault == TUNNEL_MISSED_CORNER;
    kinds[FAULT_LATE_HIT] += fault == TUNNEL_LATE_HIT;
    kinds[FAULT_FALSE_HIT] += fault == TUNNEL_FALSE_HIT;
}

static void explain(const scenario *scenario, uint32_t tick, const void *expected, const void *got,
                    text *cause) {
    (void)scenario;
    (void)tick;
    const bb_tunnel_answer *right = expected;
    const bb_tunnel_answer *given = got;
    if (right != NULL && given != NULL && right->face == given->face && right->x == given->x &&
        right->y == given->y && right->t_denominator > 0 && given->t_denominator > 0) {
        const double given_t = (double)given->t_numerator / given->t_denominator;
        const double right_t = (double)right->t_numerator / right->t_denominator;
        text_format(cause, "only `t` differs, %.9g from %.9g", given_t, right_t);
        /* Rounding to one decimal place or more cannot account for a larger difference. */
        if (fabs(given_t - right_t) < 0.1) {
            text_format(cause,
                        "; as a decimal, it needs enough digits to tell 1/256 pixel of the move");
        }
    }
}

static terrain terrain_of(const scenario *scenario) {
    return terrain_of_tiles(&scenario->world);
}

static void random_world(bb_random *random, uint32_t features, text *yaml) {
    text_add(yaml, "problem: tunnel\n");
    write_random_tiles_and_bodies(random, &(tile_world){.last_tick = 4, .features = features},
                                  yaml);
}

extern const struct painter tunnel_painter;

const problem tunnel_problem = {
    .id = BB_TUNNEL,
    .keys = LAYOUT_KEYS " bodies edits",
    .inner_keys = BODY_INNER_KEYS,
    .default_ticks = 1,
    .scenery = ~(1U << BB_TILE_WALL),
    .generators = generators,
    .load = load,
    .edited_tile = BB_TILE_WALL,
    .peers = peers,
    .peer_names = "chipmunk-hash",
    .ticks_alike = true,
    .columns = columns,
    .to_cells = to_cells,
    .from_cells = from_cells,
    .compare = by_body,
    .fault_kinds = {[FAULT_MISSED] = "missed",
                    [FAULT_LATE_HIT] = "late hits",
                    [FAULT_FALSE_HIT] = "false hits",
                    [FAULT_PASSED_THROUGH] = "through",
                    [FAULT_CLIPPED_CORNER] = "clipped"},
    .laws = {MOVE_LAW_NAMES},
    .terrain_of = terrain_of,
    .is_hit = is_hit,
    .classify = classify,
    .explain = explain,
    .check_expect = check_body_facts,
    .advise = advise_substeps,
    .compare_loosely = compare_moves_loosely,
    .random_world = random_world,
    .painter = &tunnel_painter,
};
