#include "base/problem.h"
#include "transport/check.h"

static uint32_t tile_features(const bb_tile *tile, uint8_t *last_speed) {
    if (tile->type < BB_TILE_BELT) {
        return 0;
    }
    uint32_t features =
        *last_speed != 0 && *last_speed != tile->speed ? BB_FEATURE_MIXED_SPEEDS : 0;
    *last_speed = tile->speed;
    if (tile->type == BB_TILE_SPLITTER) {
        features |= BB_FEATURE_SPLITTERS;
    } else if (tile->type != BB_TILE_BELT) {
        features |= BB_FEATURE_UNDERGROUNDS;
    }
    return features;
}

static bb_status check_speeds(const bb_world *world, int32_t spacing, uint8_t *last_speed,
                              bb_world_report *report) {
    for (size_t i = 0; i < world->tile_count; i++) {
        const bb_tile *tile = &world->tiles[i];
        if (tile->type != BB_TILE_WALL && tile->speed > spacing) {
            return bb_reject(report, BB_PART_TILE, i,
                             "the tile at [%d, %d] has speed %d, above the spacing of %d", tile->x,
                             tile->y, tile->speed, spacing);
        }
        report->features |= tile_features(tile, last_speed);
    }
    return BB_OK;
}

/* Edits are not played through, so a world with any is taken to need whatever they could build. */
static bb_status check_edits(const bb_topology *topology, uint8_t *last_speed,
                             bb_world_report *report) {
    const bb_scheduled_edit *edits = topology->input.edits;
    for (size_t i = 0; i < topology->input.edit_count; i++) {
        const bb_tile *tile = &edits[i].tile;
        const char *defect = bb_tile_defect(tile);
        if (defect == NULL) {
            defect = bb_topology_edit_defect(topology, tile);
        }
        if (edits[i].tick < 1) {
            defect = "needs a tick of at least 1";
        } else if (i > 0 && edits[i].tick < edits[i - 1].tick) {
            defect = "is listed after an edit of a later tick";
        }
        if (defect != NULL) {
            return bb_reject(report, BB_PART_EDIT, i, "the edit at [%d, %d] %s", tile->x, tile->y,
                             defect);
        }
        report->features |= tile_features(tile, last_speed) | BB_FEATURE_EDITS | BB_FEATURE_CURVES |
                            BB_FEATURE_LOOPS | BB_FEATURE_SIDE_LOADS;
        report->features |= tile->x < 0 || tile->y < 0 ? BB_FEATURE_NEGATIVE_COORDINATES : 0;
    }
    return BB_OK;
}

static uint32_t chain_features(const bb_topology *topology) {
    uint32_t features = 0;
    for (uint32_t chain = 0; chain < bb_chain_limit(topology); chain++) {
        features |= topology->chains[chain].end == BB_END_LOOP ? BB_FEATURE_LOOPS : 0;
        features |= topology->chains[chain].end == BB_END_SIDE_LOAD ? BB_FEATURE_SIDE_LOADS : 0;
    }
    for (uint32_t run = 0; run < topology->run_numbers.limit; run++) {
        const bb_cell *cell =
            bb_grid_claimed_cell(&topology->grid, topology->runs[run].x, topology->runs[run].y);
        features |= bb_cell_curve(cell) != BB_CENTER ? BB_FEATURE_CURVES : 0;
    }
    return features;
}

bb_status bb_check_transport_layout(const bb_world *world, const bb_topology *topology,
                                    bb_world_report *report) {
    report->features |= chain_features(topology);
    report->features |= topology->input.lanes == 2 ? BB_FEATURE_TWO_LANES : 0;
    report->features |= topology->input.building_count > 0 ? BB_FEATURE_BUILDINGS : 0;
    report->features |= topology->input.arm_count > 0 ? BB_FEATURE_ARMS : 0;
    uint8_t last_speed = 0;
    bb_status status = check_speeds(world, topology->input.spacing, &last_speed, report);
    if (status == BB_OK) {
        status = check_edits(topology, &last_speed, report);
    }
    return status == BB_OK ? bb_check_transport_fixtures(topology, report) : status;
}
