/* tunnel under --tolerance, and under --laws, where check/move_laws.c judges each end. */
#include "problems/tunnel/tunnel.h"

#include "check/move_laws.h"
#include "check/tolerance.h"

#include <beltbench/tunnel.h>

#include <math.h>

static const char *apply_move_laws(const tick_comparison *comparison, const bb_tunnel_answer *got) {
    const bb_world *world = &comparison->scenario->world;
    const bb_body *body = &world->bodies[got->body];
    if (!is_sane_position(got->x, got->y)) {
        return JUST_WRONG;
    }
    const move made = {
        bb_body_box(body), {body->dx, body->dy}, {got->x - body->x, got->y - body->y}};
    move_judge judge = {comparison->scenario, terrain_of_tiles(world), comparison->tolerance,
                        .findings = comparison->findings};
    if (!judge_move(&judge, &made, (move_origin){.tick = comparison->tick, .answer = got})) {
        comparison->findings->checked--;
    }
    move_judge_free(&judge);
    return NULL;
}

/* Two times of impact are near if the body's positions at those times are near. */
static bool is_near_in_time(const tick_comparison *comparison, const bb_tunnel_answer *right,
                            const bb_tunnel_answer *got) {
    if (right->t_denominator == 0 || got->t_denominator == 0) {
        return right->t_denominator == got->t_denominator;
    }
    const bb_body *body = &comparison->scenario->world.bodies[got->body];
    const double apart = (double)right->t_numerator / right->t_denominator -
                         (double)got->t_numerator / got->t_denominator;
    return fabs(apart) * (double)bb_max(bb_abs(body->dx), bb_abs(body->dy)) <=
           (double)comparison->tolerance.units;
}

static const char *object(const tick_comparison *comparison, const void *expected,
                          const void *given) {
    const bb_tunnel_answer *right = expected;
    const bb_tunnel_answer *got = given;
    if (right == NULL || got == NULL) {
        return JUST_WRONG;
    }
    if (comparison->tolerance.laws) {
        return apply_move_laws(comparison, got);
    }
    const bool same_end =
        is_near(comparison, right->x, got->x) && is_near(comparison, right->y, got->y);
    return same_end && right->face == got->face && is_near_in_time(comparison, right, got)
               ? NULL
               : JUST_WRONG;
}

void compare_moves_loosely(const tick_comparison *comparison) {
    compare_each_object(comparison, object);
}
