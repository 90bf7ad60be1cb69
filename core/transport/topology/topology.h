/* The first layer of the fast algorithms: which chains the tiles form, and what meets each chain.
 *
 * The lanes of a belt always take the same tiles, so tiles are traced once, into paths, and each
 * path carries one chain a lane. A path is a list of runs: a row of like straight belts, or any
 * other single tile. Paths have no order among themselves, so an edit retraces only those that it
 * touches. Whose turn it is at a splitter or a side-load is kept here too, since that outlives a
 * retraced chain. */
#ifndef BB_TRANSPORT_TOPOLOGY_TOPOLOGY_H
#define BB_TRANSPORT_TOPOLOGY_TOPOLOGY_H

#include "internal/arm_order.h"
#include "internal/numbers.h"
#include "transport/topology/grid.h"

#include <beltbench/belt_state.h>

enum {
    BB_LONGEST_RUN = 250 /* tiles: positions within a run fit 16 bits */
};

typedef struct bb_run {
    int64_t start[2]; /* on each lane's chain */
    int32_t x, y;     /* of its first tile */
    uint32_t path;
    uint32_t next, previous; /* BB_NO_INDEX past the path's end and start, in a loop too */
    uint16_t tile_length[2];
    uint8_t tiles;
    uint8_t facing, speed;
    uint8_t first_offset; /* BB_HALF_TILE on the way out of a splitter */
} bb_run;

typedef struct bb_path {
    uint32_t first_run, last_run; /* BB_NO_INDEX in an unused path */
    uint32_t station;             /* BB_NO_INDEX if no arm works on it */
    bool loop;
    bool outdated; /* by the edit in progress */
} bb_path;

/* A point where side-loads land. */
typedef struct bb_landing {
    int64_t position;
    bb_cell *cell;       /* its `side_turn` says which feeder goes first */
    uint32_t feeders[2]; /* the chain from the left and from the right, or BB_NO_INDEX */
    uint16_t guess;      /* the index of an item nearby, where a search starts */
    uint8_t schedule;    /* the scheduler's own byte, which starts at 0 */
} bb_landing;

/* A source on one lane. */
typedef struct bb_lane_source {
    int64_t position;
    uint32_t source;
    bool mid_belt;
    uint16_t guess; /* the index of an item nearby, where a search starts */
} bb_lane_source;

typedef struct bb_chain {
    bb_lane_source *sources; /* from front to back */
    bb_landing *landings;    /* from front to back */
    uint32_t *outputs;       /* the lane ports at which buildings put items on it */
    uint32_t source_count, landing_count, output_count;
    uint32_t from_splitter; /* at its start, or BB_NO_INDEX */
    uint32_t sink;          /* at its end, or BB_NO_INDEX */
    uint32_t input;         /* the lane port that takes from its end, or BB_NO_INDEX */
    uint32_t target;        /* the chain that it side-loads, or the splitter that it enters */
    bb_chain_end end;
    int64_t length;
} bb_chain;

/* Sides are indexed left, right. */
typedef struct bb_splitter {
    uint32_t inputs[2], outputs[2]; /* the first chain of each path, or BB_NO_INDEX */
    uint16_t filter;
    bool has_filter;
    bool used;
    uint8_t input_priority, output_priority; /* a bb_side */
    uint8_t input_turn[2], output_turn[2];   /* by lane */
    uint8_t schedule[4]; /* the scheduler's own bytes, which are 0 in a new or unused splitter */
} bb_splitter;

/* One lane of a building's input or output. */
typedef struct bb_lane_port {
    int64_t position; /* of an output */
    uint32_t chain;   /* BB_NO_INDEX while no chain meets it */
    uint32_t building;
} bb_lane_port;

/* A building's lane ports are consecutive: first its inputs', then its outputs'. */
typedef struct bb_port_range {
    uint32_t first;
    uint16_t inputs, outputs;
    uint32_t room;    /* lane ports that are set aside for this building's number */
    uint32_t station; /* BB_NO_INDEX if no arm works on it */
} bb_port_range;

/* Where an arm takes or puts. The fields about lanes are unused on a building. */
typedef struct bb_arm_end {
    int64_t point[2]; /* by lane: the middle of its tile, on the chain */
    uint32_t arm;
    uint16_t kind;
    uint16_t guess[2];      /* by lane: the index of an item nearby, where a search starts */
    int8_t low[2], high[2]; /* by lane: where it takes, counted from the point */
    bool has_kind;
    uint8_t lanes;        /* a bit for each that it uses; one that puts uses one */
    uint16_t schedule[2]; /* the scheduler's own bytes, which start at 0 */
} bb_arm_end;

/* A path or a building at which arms work. Its ends are in the order in which they go: first those
 * that put, and then those that take. An unused station has none. */
typedef struct bb_station {
    bb_arm_end *ends;
    uint32_t putters, count;
    uint32_t owner; /* the building, or the path's first chain */
    bool is_building;
    uint8_t schedule[2]; /* the scheduler's own bytes, which start at 0 */
} bb_station;

/* The ends that have one role are those from the first of these indexes up to the second. */
static inline uint32_t bb_first_end(const bb_station *station, bb_arm_role role) {
    return role == BB_ARM_PUTS ? 0 : station->putters;
}

static inline uint32_t bb_end_limit(const bb_station *station, bb_arm_role role) {
    return role == BB_ARM_PUTS ? station->putters : station->count;
}

/* Both arrays are indexed by bb_arm_role. */
typedef struct bb_arm_link {
    bb_arm_end *end[2]; /* NULL while that cell has no belt or building */
    uint32_t station[2];
    uint32_t to_building; /* while it has an end that puts; BB_NO_INDEX on a belt */
} bb_arm_link;

typedef struct bb_ranked_end {
    bb_arm_rank rank;
    bb_arm_end end;
    bb_arm_role role;
} bb_ranked_end;

typedef enum bb_role {
    BB_ROLE_SOURCE,
    BB_ROLE_SINK,
    BB_ROLE_INPUT,
    BB_ROLE_OUTPUT,
    BB_ROLE_ARM_PUTS,
    BB_ROLE_ARM_TAKES,
} bb_role;

/* A source, a sink, a lane port or an end of an arm, in the list of its cell. */
typedef struct bb_fixture {
    uint32_t next, index;
    uint8_t role;     /* a bb_role */
    uint8_t lane;     /* a bb_side; BB_CENTER for every lane */
    bool from_behind; /* it counts as feeding its tile from behind */
} bb_fixture;

/* Hands out the numbers of an array's elements, freed ones first. */
typedef struct bb_numbering {
    uint32_t limit;
    size_t capacity;
    bb_numbers unused;
} bb_numbering;

typedef struct bb_topology {
    bb_allocator allocator;
    bb_transport_input input;
    bb_grid grid;

    bb_run *runs;
    bb_path *paths;
    bb_splitter *splitters;
    bb_numbering run_numbers, path_numbers, splitter_numbers;
    bb_chain *chains; /* path * lanes + lane */
    size_t chain_capacity;

    bb_cell_map first_fixture;
    bb_fixture *fixtures;
    bb_numbering fixture_numbers;
    bb_lane_port *lane_ports;
    size_t lane_port_count, lane_port_capacity;
    bb_port_range *port_ranges; /* by building */
    bb_arm_link *arm_links;     /* by arm */
    size_t port_range_capacity, arm_link_capacity;
    bb_station *stations;
    bb_numbering station_numbers;
    bb_ranked_end *ranked_ends; /* the ends of the station that is being made */
    size_t ranked_count, ranked_capacity;

    /* The paths that the last edit removed and made, and the cells that it wrote. */
    bb_numbers outdated, fresh; /* paths */
    bb_numbers rewired_arms;    /* those that lost or gained an end; one may be listed twice */
    bb_site *placed;
    size_t placed_count, placed_capacity;
} bb_topology;

/* The public name of a topology. */
typedef struct bb_layout {
    bb_topology topology;
} bb_layout;

/* The world's fields must be in range. Overlaps are BB_BAD_INPUT, explained in `report`. Whatever
 * the status, free the topology afterwards. */
bb_status bb_topology_init(bb_topology *topology, const bb_world *world,
                           const bb_allocator *allocator, bb_world_report *report);
void bb_topology_free(bb_topology *topology);

/* Why the tile, whose own fields are in range, cannot be placed by an edit; NULL if it can. */
const char *bb_topology_edit_defect(const bb_topology *topology, const bb_tile *tile);

/* An edit is three calls. The first changes the cells and lists the `outdated` paths, whose runs
 * can still be read; after BB_BAD_INPUT nothing has changed. The second replaces those paths with
 * `fresh` ones. The third clears bb_cell.just_placed. */
bb_status bb_topology_begin_edit(bb_topology *topology, const bb_tile *tiles, size_t count);
bb_status bb_topology_retrace(bb_topology *topology);
void bb_topology_end_edit(bb_topology *topology);

/* Takes the place of the first of those three calls, for a change that has been checked. */
bb_status bb_topology_begin_change(bb_topology *topology, const bb_fixture_change *change);

/* The positions from `low` to `high` of a chain, around `point`. It is empty if `high` is lower. */
typedef struct bb_stretch {
    const bb_run *run;
    uint32_t chain;
    int64_t point, low, high;
} bb_stretch;

/* Returns what a bb_reach covers on one lane of a cell that has lanes. */
bb_stretch bb_topology_stretch(const bb_topology *topology, bb_site site, uint32_t lane,
                               int32_t offset, int32_t radius);

/* Returns where bb_insert aims for this item, as a stretch's `point`. Its run is NULL if that is on
 * no chain. */
bb_stretch bb_topology_put_point(const bb_topology *topology, const bb_item *item);

/* Returns the run that holds a place, which is on the chain of `from` and next to that run. */
const bb_run *bb_topology_run_near(const bb_topology *topology, const bb_run *from, bb_place place);

/* False if the item's tile, lane and offset are on no chain. */
bool bb_topology_locate(const bb_topology *topology, const bb_item *item, bb_place *place);

/* Returns the item at a position of a chain, with the default kind. It walks the chain's runs. */
bb_item bb_topology_item_at(const bb_topology *topology, bb_place place);

/* Returns the run of a cell that has lanes; `leaving` picks a splitter's second half. */
const bb_run *bb_topology_run_at(const bb_topology *topology, const bb_cell *cell, bool leaving);

/* Calls `visit` for each stretch of a run within the area: `tiles` tiles from the `first`. */
typedef void (*bb_run_visitor)(void *context, const bb_run *run, int32_t first, int32_t tiles);
void bb_topology_visit_area(const bb_topology *topology, const bb_area *area, bb_run_visitor visit,
                            void *context);

static inline uint32_t bb_chain_limit(const bb_topology *topology) {
    return topology->path_numbers.limit * topology->input.lanes;
}

static inline uint32_t bb_chain_of(const bb_topology *topology, uint32_t path, uint32_t lane) {
    return path * topology->input.lanes + lane;
}

static inline uint32_t bb_lane_of(const bb_topology *topology, uint32_t chain) {
    return chain & (topology->input.lanes - 1);
}

/* Reads a list of paths as a list of their chains, which is `lanes` times as long. */
static inline uint32_t bb_listed_chain(const bb_topology *topology, const bb_numbers *paths,
                                       size_t index) {
    const uint32_t lanes = topology->input.lanes;
    return bb_chain_of(topology, paths->values[index / lanes], (uint32_t)(index % lanes));
}

static inline const bb_path *bb_path_of(const bb_topology *topology, uint32_t chain) {
    return &topology->paths[chain >> (topology->input.lanes - 1)];
}

static inline int32_t bb_run_length(const bb_run *run, uint32_t lane) {
    return run->tiles * run->tile_length[lane];
}

/* Where the run's tile number `step` starts on the lane's chain. */
static inline int64_t bb_run_tile_start(const bb_run *run, uint32_t lane, int32_t step) {
    return run->start[lane] + (int64_t)step * run->tile_length[lane];
}

/* Returns the index within the run of the tile at x, y. */
static inline int32_t bb_run_step(const bb_run *run, int32_t x, int32_t y) {
    return (int32_t)(bb_abs(x - run->x) + bb_abs(y - run->y));
}

/* Whether the run's tile at x, y is the last of a chain that is no loop. */
static inline bool bb_is_chain_end(const bb_topology *topology, const bb_run *run, int32_t x,
                                   int32_t y) {
    return run->next == BB_NO_INDEX && !topology->paths[run->path].loop &&
           bb_run_step(run, x, y) == run->tiles - 1;
}

/* Returns the item at `position`, which is on the lane's chain and within the run. */
static inline bb_item bb_run_item(const bb_run *run, bb_side lane, int64_t position,
                                  uint16_t kind) {
    const uint32_t along = (uint32_t)(position - run->start[bb_side_index(lane)]);
    const int32_t step = run->tiles > 1 ? (int32_t)(along / BB_TILE_LENGTH) : 0;
    return (bb_item){.x = run->x + step * bb_facing_dx((bb_facing)run->facing),
                     .y = run->y + step * bb_facing_dy((bb_facing)run->facing),
                     .offset = (int32_t)along - step * BB_TILE_LENGTH + run->first_offset,
                     .lane = (uint16_t)lane,
                     .kind = kind};
}

/* Returns a building's inputs and then its outputs, by one index. */
static inline const bb_port *bb_port_of(const bb_building *building, size_t index) {
    return index < building->input_count ? &building->inputs[index]
                                         : &building->outputs[index - building->input_count];
}

#endif
