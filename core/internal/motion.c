#include "internal/motion.h"

/* A trip to the far edge and back is 2 * room long. Returns how far into its current trip a body is
 * after travelling `distance`. */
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
