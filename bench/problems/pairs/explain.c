/* Says why a pair is wrong, from where its two boxes are. */
#include "problems/pairs/pairs.h"

#include "internal/pairs_state.h"

static const char *relation_of(const scenario *scenario, const bb_mover *a, const bb_mover *b) {
    static const char *const at_end[] = {
        "the boxes are apart", "the boxes only touch, which is no overlap", "the boxes overlap"};
    static const char *const on_the_way[] = {"the boxes stay apart",
                                             "the boxes only touch on the way, which is no overlap",
                                             "the boxes meet on the way"};
    if (!bb_layers_meet(a, b)) {
        return "their layers and masks keep the boxes from colliding";
    }
    return (bb_is_swept(&scenario->world) ? on_the_way : at_end)[closeness_of(scenario, a, b, 0)];
}

static void write_path(text *out, bb_path path) {
    text_format(out, "x=%s y=%s w=%s h=%s", format_pixels(path.start.x).text,
                format_pixels(path.start.y).text, format_pixels(path.start.w).text,
                format_pixels(path.start.h).text);
    if (path.dx != 0 || path.dy != 0) {
        text_format(out, " dx=%s dy=%s", format_pixels(path.dx).text, format_pixels(path.dy).text);
    }
}

void explain_wrong_pair(const scenario *scenario, uint32_t tick, const void *expected,
                        const void *got, text *cause) {
    const bb_pairs_answer *pair = expected != NULL ? expected : got;
    if (pair->a >= pair->b) {
        text_add(cause, pair->a == pair->b ? "a body is no pair with itself"
                                           : "a pair is given once, with the lower number as `a`");
        return;
    }
    live_world live = {0};
    const struct scenario *now = scenario_at(&live, scenario, tick);
    const live_body a = body_at(now, pair->a, tick);
    const live_body b = body_at(now, pair->b, tick);
    if (a.exists && b.exists) {
        text_format(cause, "%s: ", relation_of(scenario, &a.mover, &b.mover));
        write_path(cause, tested_path(scenario, &a.mover));
        text_add(cause, " and ");
        write_path(cause, tested_path(scenario, &b.mover));
    } else {
        text_add(cause, "one of these bodies does not exist at this tick; numbers start at 0");
    }
    live_world_free(&live);
}
