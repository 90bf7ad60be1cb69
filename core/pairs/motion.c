#include "pairs/motion.h"

#include "base/rules.h"

/* There and back again is 2 * room long; a path is the straight line wound onto that round trip. */
static int64_t along_round_trip(int64_t distance, int64_t room) {
    return room == 0 ? 0 : distance - bb_floor_div(distance, 2 * room) * 2 * room;
}

static int64_t fold(int64_t position, int64_t room) {
    const int64_t along = along_round_trip(position, room);
    return along <= room ? along : 2 * room - along;
}

bb_position bb_body_position(const bb_body *body, bb_edges edges, uint64_t tick) {
    const bb_position straight = {body->x + (int64_t)tick * body->dx,
                                  body->y + (int64_t)tick * body->dy};
    if (!bb_has_edges(edges)) {
        return straight;
    }
    return (bb_position){fold(straight.x, edges.w - body->w), fold(straight.y, edges.h - body->h)};
}

int32_t bb_shortest_equal_move(int32_t move, int64_t room) {
    return (int32_t)(along_round_trip(move + room, room) - room);
}

void bb_count_motion(const bb_world *world, bb_edges edges, uint64_t tick, bb_counters *counters) {
    counters->objects = world->body_count;
    counters->moved = 0;
    for (size_t i = 0; tick > 0 && i < world->body_count; i++) {
        const bb_position before = bb_body_position(&world->bodies[i], edges, tick - 1);
        const bb_position after = bb_body_position(&world->bodies[i], edges, tick);
        counters->moved += before.x != after.x || before.y != after.y;
    }
}

bb_status bb_check_edges(const bb_world *world, bb_edges edges, bb_world_report *report) {
    if (edges.w == 0 && edges.h == 0) {
        return BB_OK;
    }
    if (bb_min(edges.w, edges.h) <= 0 || bb_max(edges.w, edges.h) > (int64_t)BB_MAX_UNITS) {
        return bb_reject(report, BB_PART_WORLD, 0,
                         "the world's width and height must be positive, up to 1,000,000 pixels");
    }
    for (size_t i = 0; i < world->body_count; i++) {
        const bb_box box = bb_body_box(&world->bodies[i]);
        if (box.x < 0 || box.y < 0 || box.x + box.w > edges.w || box.y + box.h > edges.h) {
            return bb_reject(report, BB_PART_BODY, i,
                             "body %zu does not start wholly inside the world's edges", i);
        }
    }
    report->features |= BB_FEATURE_BOUNCE;
    return BB_OK;
}

bb_status bb_step_within_reach(const bb_algorithm *algorithm, void *state, const bb_world *world,
                               const bb_allocator *allocator, uint64_t done, uint32_t ticks) {
    (void)world, (void)allocator;
    return done + ticks > BB_MAX_MOVING_TICKS ? BB_BAD_INPUT : algorithm->step(state, ticks);
}
