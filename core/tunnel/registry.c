#include "base/problem.h"
#include "tunnel/algorithms.h"

#include <beltbench/tunnel.h>

static const bb_algorithm *const algorithms[] = {
    &bb_tunnel_naive,        &bb_tunnel_swept_bounds, &bb_tunnel_swept_walk,
    &bb_tunnel_endpoint,     &bb_tunnel_axis_split,   &bb_tunnel_substep,
    &bb_tunnel_axis_substep, &bb_tunnel_substep_auto, NULL,
};

const bb_problem_info bb_tunnel_info = {
    .name = "tunnel",
    .record_size = sizeof(bb_tunnel_answer),
    .algorithms = algorithms,
    .tile_types = BB_TYPE_BIT(BB_TILE_WALL),
};
