/* Listing the arms that work on each path and each building, in the order in which they go. */
#include "transport/topology/steps.h"

#include <stdlib.h>

static bb_ranked_end *add_end(bb_topology *topology, uint32_t arm, bb_arm_role role, int64_t place,
                              bb_facing facing) {
    if (!bb_reserve(&topology->allocator, &topology->ranked_ends, &topology->ranked_capacity,
                    topology->ranked_count + 1, sizeof *topology->ranked_ends)) {
        return NULL;
    }
    const bb_arm *plan = &topology->input.arms[arm];
    /* Every end that puts sorts before every end that takes. */
    const int64_t group = role == BB_ARM_TAKES ? INT64_MAX / 2 : 0;
    bb_ranked_end *ranked = &topology->ranked_ends[topology->ranked_count++];
    *ranked = (bb_ranked_end){.rank = bb_rank_arm(plan, arm, role, group + place, facing),
                              .end = {.arm = arm, .kind = plan->kind, .has_kind = plan->has_kind},
                              .role = role};
    return ranked;
}

static void aim_at_lanes(const bb_topology *topology, bb_site site, bb_ranked_end *ranked) {
    bb_arm_end *end = &ranked->end;
    const bb_arm *plan = &topology->input.arms[end->arm];
    const uint32_t lanes = topology->input.lanes;
    const bool puts = ranked->role == BB_ARM_PUTS;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        const bb_stretch stretch =
            bb_topology_stretch(topology, site, lane, BB_TILE_MIDDLE, topology->input.spacing / 2);
        end->point[lane] = puts ? bb_min(stretch.point, stretch.high) : stretch.point;
        end->low[lane] = (int8_t)(stretch.low - stretch.point);
        end->high[lane] = (int8_t)(stretch.high - stretch.point);
        const bool uses = puts ? lane == bb_arm_put_lane(plan, lanes, bb_cell_facing(site.cell))
                               : bb_lane_is_chosen(plan->from_lane, lane);
        end->lanes |= (uint8_t)((uint32_t)uses << lane);
    }
}

static bool add_ends_at(bb_topology *topology, bb_site site, int64_t place) {
    const bool on_belt = !site.cell->built_on;
    for (uint32_t i = bb_first_fixture(topology, site); i != BB_NO_INDEX;
         i = topology->fixtures[i].next) {
        const bb_fixture *fixture = &topology->fixtures[i];
        if (fixture->role != BB_ROLE_ARM_PUTS && fixture->role != BB_ROLE_ARM_TAKES) {
            continue;
        }
        bb_ranked_end *ranked =
            add_end(topology, fixture->index,
                    fixture->role == BB_ROLE_ARM_PUTS ? BB_ARM_PUTS : BB_ARM_TAKES, place,
                    on_belt ? bb_cell_facing(site.cell) : BB_NORTH);
        if (ranked == NULL) {
            return false;
        }
        if (on_belt) {
            aim_at_lanes(topology, site, ranked);
        }
    }
    return true;
}

/* Makes a station of the ends that have been added, unless there are none. */
static bool make_station(bb_topology *topology, bb_station station, uint32_t *number) {
    const size_t count = topology->ranked_count;
    topology->ranked_count = 0;
    if (count == 0) {
        return true;
    }
    station.ends = bb_allocate(&topology->allocator, count, sizeof *station.ends);
    *number = station.ends == NULL
                  ? BB_NO_INDEX
                  : bb_take_number(&topology->allocator, &topology->station_numbers,
                                   &topology->stations, sizeof station);
    if (*number == BB_NO_INDEX) {
        bb_release(&topology->allocator, station.ends);
        return false;
    }
    qsort(topology->ranked_ends, count, sizeof *topology->ranked_ends, bb_compare_arm_ranks);
    bool ok = true;
    for (; station.count < count; station.count++) {
        const bb_ranked_end *ranked = &topology->ranked_ends[station.count];
        bb_arm_link *link = &topology->arm_links[ranked->end.arm];
        station.ends[station.count] = ranked->end;
        station.putters += ranked->role == BB_ARM_PUTS;
        link->station[ranked->role] = *number;
        if (ranked->role == BB_ARM_PUTS) {
            link->to_building = station.is_building ? station.owner : BB_NO_INDEX;
        }
        link->end[ranked->role] = &station.ends[station.count];
        ok = ok && bb_numbers_add(&topology->allocator, &topology->rewired_arms, ranked->end.arm);
    }
    topology->stations[*number] = station;
    return ok;
}

bool bb_wire_path_arms(bb_topology *topology, uint32_t path) {
    bool ok = true;
    for (uint32_t number = topology->paths[path].first_run;
         number != BB_NO_INDEX && topology->input.arm_count > 0;
         number = topology->runs[number].next) {
        const bb_run *run = &topology->runs[number];
        for (int32_t step = 0; step < run->tiles && ok; step++) {
            const bb_site site = bb_run_site(topology, run, step);
            const bool is_way_in = site.cell->type == BB_TILE_SPLITTER && run->first_offset == 0;
            ok = is_way_in || add_ends_at(topology, site, -bb_run_tile_start(run, 0, step));
        }
    }
    const bb_station station = {.owner = bb_chain_of(topology, path, 0)};
    return ok && make_station(topology, station, &topology->paths[path].station);
}

bool bb_wire_building_arms(bb_topology *topology, uint32_t building) {
    const bb_area area = topology->input.buildings[building].area;
    uint32_t *number = &topology->port_ranges[building].station;
    bool ok = bb_unwire_station(topology, number);
    for (int32_t i = 0; i < area.w * area.h && ok && topology->input.arm_count > 0; i++) {
        const int32_t x = area.x + i % area.w;
        const int32_t y = area.y + i / area.w;
        ok = add_ends_at(topology, (bb_site){bb_grid_claimed_cell(&topology->grid, x, y), x, y}, 0);
    }
    return ok &&
           make_station(topology, (bb_station){.owner = building, .is_building = true}, number);
}

bool bb_unwire_station(bb_topology *topology, uint32_t *number) {
    if (*number == BB_NO_INDEX) {
        return true;
    }
    bb_station *station = &topology->stations[*number];
    bool ok = bb_numbers_add(&topology->allocator, &topology->station_numbers.unused, *number);
    for (uint32_t i = 0; i < station->count; i++) {
        const uint32_t arm = station->ends[i].arm;
        topology->arm_links[arm].end[i < station->putters ? BB_ARM_PUTS : BB_ARM_TAKES] = NULL;
        ok = ok && bb_numbers_add(&topology->allocator, &topology->rewired_arms, arm);
    }
    bb_release(&topology->allocator, station->ends);
    *station = (bb_station){0};
    *number = BB_NO_INDEX;
    return ok;
}
