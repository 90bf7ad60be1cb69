#include "draw/painter.h"
#include "problems/pairs/pairs.h"

enum {
    MOST_BODIES = 2000,
    MOST_OVERLAPS = 10000,
};

static const style outline_style = {NULL,      SHAPE_FRAME, 0,  false,
                                    NO_COLOUR, 0x1560BD,    "", .layer = 34};

static const style way_style = {"way that it came", SHAPE_LINE, '.', true,
                                0x9AA3B1,           NO_COLOUR,  "2", .layer = 17};

static bb_path path_of(const paint_context *now, size_t body) {
    const bb_mover mover = body_now(now, body).mover;
    return now->tick > 0 ? tested_path(now->scenario, &mover) : (bb_path){.start = mover.box};
}

/* Returns where a body is after this share of its path. */
static rect place_on_path(const paint_context *now, size_t body, double share) {
    const bb_path path = path_of(now, body);
    return body_rect(now, body, path.start.x + llround(share * path.dx),
                     path.start.y + llround(share * path.dy));
}

static rect reach_of(const paint_context *now, size_t body) {
    return joined(place_on_path(now, body, 0), place_on_path(now, body, 1));
}

/* Returns the middle of the time for which two bodies overlap, or the end if they never do. */
static double share_at_meeting(bb_path a, bb_path b) {
    bb_overlap_interval x;
    bb_overlap_interval y;
    if (!bb_path_intervals(a, b, &x, &y)) {
        return 1;
    }
    const int64_t whole = bb_time_scale(a.dx - b.dx) * bb_time_scale(a.dy - b.dy);
    const int64_t enter = bb_max(bb_max(x.enter, y.enter), 0);
    const int64_t leave = bb_min(bb_min(x.leave, y.leave), whole);
    return (double)(enter + leave) / 2 / (double)whole;
}

static bool names_bodies(const paint_context *now, const bb_pairs_answer *pair) {
    return pair->a < pair->b && body_now(now, pair->a).exists && body_now(now, pair->b).exists;
}

/* Returns the area that the two bodies share or, for a false pair, the point between them. */
static rect overlap_of(const paint_context *now, const bb_pairs_answer *pair) {
    const double share = share_at_meeting(path_of(now, pair->a), path_of(now, pair->b));
    const rect a = place_on_path(now, pair->a, share);
    const rect b = place_on_path(now, pair->b, share);
    const rect shared = common_part(a, b);
    return is_empty(shared) ? square_around(between(centre_of(a), centre_of(b), 0.5), 1) : shared;
}

/* The typical size is the geometric mean of the sizes, which a few giants do not sway. */
static world_bounds measure_world(const paint_context *now) {
    rect extent = moving_extent(now);
    double count = 0;
    double logarithms = 0;
    for (size_t i = next_body(now, 0); i < now->scenario->number_count; i = next_body(now, i + 1)) {
        count++;
        extent = joined(extent, reach_of(now, i));
        const rect body = body_rect(now, i, 0, 0);
        logarithms += log(fmax(body.w, body.h));
    }
    const bb_pairs_answer *first = now->answers->count > 0 ? now->answers->records : NULL;
    return (world_bounds){extent,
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
    const rect start = place_on_path(now, body, 0);
    if (start.x != area.x || start.y != area.y) {
        draw_line(scene, &way_style, centre_of(start), centre_of(area));
        draw_area(scene, &start_style, start);
    }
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
    paint_bodies(scene, now, &(body_painter){MOST_BODIES, reach_of, paint_body});
    paint_overlaps(scene, now, now->answers, now->expected, true);
    if (now->expected != NULL) {
        paint_overlaps(scene, now, now->expected, now->answers, false);
    }
}

const painter pairs_painter = {.measure = measure_world, .locate = locate, .paint = paint};
