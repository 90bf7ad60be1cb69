/* Says why a pair is wrong, from where its two boxes are. */
#include "problems/pairs/pairs.h"

#include "internal/geometry.h"
#include "scenario/schedule.h"

/* Bodies can be steered, added and removed, so only a simulation knows them at a tick. */
static bb_status find_bodies(const scenario *scenario, uint32_t tick, const bb_pairs_answer *pair,
                             bb_body_state bodies[2]) {
    const candidate fastest = most_tuned_candidate(BB_PAIRS, 1);
    bb_simulation *simulation = NULL;
    bb_status status = start_simulation(scenario, &fastest, NULL, &simulation);
    status = status == BB_OK ? step_scenario_to(scenario, simulation, tick) : status;
    status = status == BB_OK ? bb_get_body(simulation, pair->a, &bodies[0]) : status;
    status = status == BB_OK ? bb_get_body(simulation, pair->b, &bodies[1]) : status;
    bb_destroy(simulation);
    return status;
}

static const char *relation_of(const bb_body_state *a, const bb_body_state *b) {
    const int64_t depth = bb_min(bb_min(a->x + a->w - b->x, b->x + b->w - a->x),
                                 bb_min(a->y + a->h - b->y, b->y + b->h - a->y));
    if ((a->layer & b->mask) == 0 || (b->layer & a->mask) == 0) {
        return "their layers and masks keep the boxes from colliding";
    }
    if (depth == 0) {
        return "the boxes only touch, which is no overlap";
    }
    return depth > 0 ? "the boxes overlap" : "the boxes are apart";
}

static void write_box(text *out, const bb_body_state *body) {
    text_format(out, "x=%s y=%s w=%s h=%s", format_pixels(body->x).text,
                format_pixels(body->y).text, format_pixels(body->w).text,
                format_pixels(body->h).text);
}

void explain_wrong_pair(const scenario *scenario, uint32_t tick, const void *expected,
                        const void *got, text *cause) {
    const bb_pairs_answer *pair = expected != NULL ? expected : got;
    if (pair->a >= pair->b) {
        text_add(cause, pair->a == pair->b ? "a body is no pair with itself"
                                           : "a pair is given once, with the lower number as `a`");
        return;
    }
    bb_body_state bodies[2] = {0};
    const bb_status status = find_bodies(scenario, tick, pair, bodies);
    if (status == BB_BAD_INPUT) {
        text_add(cause, "one of these bodies does not exist at this tick; numbers start at 0");
    } else if (status == BB_OK) {
        text_format(cause, "%s: ", relation_of(&bodies[0], &bodies[1]));
        write_box(cause, &bodies[0]);
        text_add(cause, " and ");
        write_box(cause, &bodies[1]);
    }
}
