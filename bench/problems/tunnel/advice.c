/* How many substeps are safe. The counts come from the bodies' sizes and speeds alone, so they hold
 * wherever the bodies start and whichever way they go. */
#include "problems/tunnel/tunnel.h"

#include "check/judge.h"
#include "util/number.h"

#include <math.h>

enum {
    MOST_SUBSTEPS = 1000000,
    ROUNDING_UNITS = 3, /* sample points and a body's centre are rounded to whole units */
};

/* Returns the fewest substeps that are each shorter than the body and `extra` units together. */
static double substeps_within(const bb_world *world, int64_t extra) {
    double most = 1;
    for (size_t i = 0; i < world->body_count; i++) {
        const bb_body *body = &world->bodies[i];
        const int64_t span = bb_min(body->w, body->h) + extra - ROUNDING_UNITS;
        const double length = hypot(body->dx, body->dy);
        if (length > 0) {
            most = fmax(most, span > 0 ? floor(length / (double)span) + 1 : INFINITY);
        }
    }
    return most;
}

void advise_substeps(judge *judge, text *advice) {
    const bb_world *world = &judge->scenario->world;
    const char *params = judge->scenario->params;
    text_add(advice, params[0] != '\0' ? "Advice for " : "Advice");
    text_add_printable(advice, params);
    const double any_angle = substeps_within(world, 0);
    if (any_angle > MOST_SUBSTEPS) {
        text_add(advice, ": no count of substeps is safe for bodies so small and fast. Use "
                         "swept-bounds or swept-walk.");
        return;
    }
    text_format(advice,
                ": at these sizes and speeds, substep-%.0f never passes clean through a wall, and "
                "substep-%.0f never misses one head-on. A slanted move can clip a corner at any "
                "count; swept-bounds and swept-walk see those too.",
                any_angle, substeps_within(world, bb_tile_units(world)));
}
