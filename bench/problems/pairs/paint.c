#include "draw/painter.h"

enum {
    MOST_BODIES = 2000,
    MOST_OVERLAPS = 10000,
};

static const style outline_style = {NULL,      SHAPE_FRAME, 0,  false,
                                    NO_COLOUR, 0x1560BD,    "", .layer = 34};

static bool names_bodies(const paint_context *now, const bb_pairs_answer *pair) {
    return pair->a < pair->b && body_now(now, pair->a).exists && body_now(now, pair->b).exists;
}

/* Returns the area that the two bodies share or, for a false pair, the point between them. */
static rect overlap_of(const paint_context *now, const bb_pairs_answer *pair) {
    const rect a = moving_body_rect(now, pair->a);
    const rect b = moving_body_rect(now, pair->b);
    const rect shared = common_part(a, b);
    return is_empty(shared) ? square_around(between(centre_of(a), centre_of(b), 0.5), 1) : shared;
}

/* The typical size is the geometric mean of the sizes, which a few giants do not sway. */
static world_bounds measure_world(const paint_context *now) {
    double count = 0;
    double logarithms = 0;
    for (size_t i = next_body(now, 0); i < now->scenario->number_count; i = next_body(now, i + 1)) {
        count++;
        const rect body = body_rect(now, i, 0, 0);
        logarithms += log(fmax(body.w, body.h));
    }
    const bb_pairs_answer *first = now->answers->count > 0 ? now->answers->records : NULL;
    return (world_bounds){moving_extent(now),
                          first != NULL && names_bodies(now, first)
                              ? overlap_of(now, first)
                              : moving_body_rect(now, next_body(now, 0)),
                          fmax(1, round(exp(logarithms / fmax(count, 1))))};
}

static fault_site locate(const paint_context *now, const void *expected, const void *got) {
    const bb_pairs_answer *pair = expected != NULL ? expected : got;
    if (!names_bodies(now, pair)) {
        return (fault_site){0};
    }
    return (fault_site){overlap_of(now, pair), overlap_of(now, pair), {pair->a, pair->b}, 2};
}

static void paint_body(scene *scene, const paint_context *now, size_t body) {
    const rect area = moving_body_rect(now, body);
    const double side = fmin(area.w, area.h);
    draw_area(scene, &body_style, area);
    draw_area(scene, &outline_style, area);
    /* The number goes at one end, since two bodies that cross have the same middle. */
    number_body(scene, now, body, (rect){area.x, area.y, side, side});
}

/* Paints those of `pairs` that differ in `others` and, with `all`, the rest too. */
static void paint_overlaps(scene *scene, const paint_context *now, const answer_set *pairs,
                           const answer_set *others, bool all) {
    const size_t limit = scene->count + MOST_OVERLAPS;
    for (size_t i = 0; i < pairs->count && scene->count < limit; i++) {
        const bb_pairs_answer *pair = answer_at(pairs, i);
        const bool disputed = is_disputed(now, pair, others);
        if (names_bodies(now, pair) && (all || disputed)) {
            draw_area(scene, disputed ? &missed_contact_style : &contact_style,
                      overlap_of(now, pair));
        }
    }
}

static void paint(scene *scene, const paint_context *now) {
    paint_bodies(scene, now, &(body_painter){MOST_BODIES, moving_body_rect, paint_body});
    paint_overlaps(scene, now, now->answers, now->expected, true);
    if (now->expected != NULL) {
        paint_overlaps(scene, now, now->expected, now->answers, false);
    }
}

const painter pairs_painter = {.measure = measure_world, .locate = locate, .paint = paint};
