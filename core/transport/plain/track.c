/* Linking strips: how long each is, and which it leads to. This is redone after every edit. */
#include "internal/memory.h"
#include "transport/plain/plain.h"

#include <stdlib.h>

bool bb_plain_add_tile(bb_plain *plain, const bb_tile *tile) {
    if (tile->type == BB_TILE_EMPTY || tile->type == BB_TILE_WALL) {
        return true;
    }
    const int32_t strips = tile->type == BB_TILE_SPLITTER ? 4 : 1;
    if (!bb_reserve(&plain->options.allocator, &plain->strips, &plain->strip_capacity,
                    plain->strip_count + (size_t)strips, sizeof *plain->strips)) {
        return false;
    }
    const bb_facing right = bb_turn_right((bb_facing)tile->facing);
    for (int32_t i = 0; i < strips; i++) {
        plain->strips[plain->strip_count++] = (bb_strip){.x = tile->x + i / 2 * bb_facing_dx(right),
                                                         .y = tile->y + i / 2 * bb_facing_dy(right),
                                                         .tile = *tile,
                                                         .first_offset = i % 2 * BB_HALF_TILE};
    }
    return true;
}

static uint32_t strip_toward(bb_plain *plain, const bb_strip *from, bb_facing facing, int32_t tiles,
                             int32_t offset) {
    return bb_plain_strip_of(plain, from->x + tiles * bb_facing_dx(facing),
                             from->y + tiles * bb_facing_dy(facing), offset);
}

/* Returns the neighbour in that direction, if it points at the strip and lets items out. */
static uint32_t feeder_from(bb_plain *plain, const bb_strip *strip, bb_facing direction) {
    const uint32_t other = strip_toward(plain, strip, direction, 1, BB_HALF_TILE);
    if (other == BB_NO_INDEX || plain->strips[other].tile.type == BB_TILE_UNDERGROUND_IN ||
        plain->strips[other].tile.facing != bb_turn_around(direction)) {
        return BB_NO_INDEX;
    }
    return other;
}

static void join(bb_plain *plain, uint32_t from, uint32_t to) {
    if (from != BB_NO_INDEX) {
        plain->strips[from].next = to;
        plain->strips[to].previous = from;
    }
}

static void set_length(bb_strip *strip, int32_t left, int32_t right) {
    strip->length[0] = left;
    strip->length[1] = right;
}

static void link_entry(bb_plain *plain, uint32_t index) {
    bb_strip *entry = &plain->strips[index];
    set_length(entry, BB_HALF_TILE, BB_HALF_TILE);
    for (int32_t tiles = 1; tiles <= bb_underground_reach(entry->tile.speed); tiles++) {
        const uint32_t other = strip_toward(plain, entry, (bb_facing)entry->tile.facing, tiles, 0);
        const bb_tile *tile = other != BB_NO_INDEX ? &plain->strips[other].tile : NULL;
        if (tile == NULL || tile->speed != entry->tile.speed ||
            tile->facing != entry->tile.facing) {
            continue;
        }
        if (tile->type == BB_TILE_UNDERGROUND_OUT) {
            set_length(entry, tiles * BB_TILE_LENGTH, tiles * BB_TILE_LENGTH);
            join(plain, index, other);
        }
        if (tile->type == BB_TILE_UNDERGROUND_OUT || tile->type == BB_TILE_UNDERGROUND_IN) {
            return;
        }
    }
}

static void make_curve(bb_plain *plain, uint32_t index, bb_side side) {
    bb_strip *strip = &plain->strips[index];
    join(plain, strip->side_feeders[bb_side_index(side)], index);
    strip->side_feeders[bb_side_index(side)] = BB_NO_INDEX;
    if (plain->input.lanes == 1) {
        set_length(strip, BB_CENTER_CURVE, BB_CENTER_CURVE);
    } else if (side == BB_LEFT) {
        set_length(strip, BB_INNER_CURVE, BB_OUTER_CURVE);
    } else {
        set_length(strip, BB_OUTER_CURVE, BB_INNER_CURVE);
    }
}

static void link_strip(bb_plain *plain, uint32_t index) {
    bb_strip *strip = &plain->strips[index];
    const bb_facing facing = (bb_facing)strip->tile.facing;
    const uint32_t behind = feeder_from(plain, strip, bb_turn_around(facing));
    if (strip->tile.type != BB_TILE_UNDERGROUND_OUT && strip->first_offset == 0) {
        join(plain, behind, index);
    }
    if (strip->tile.type == BB_TILE_SPLITTER) {
        set_length(strip, BB_HALF_TILE, BB_HALF_TILE);
        return;
    }
    const uint32_t left = feeder_from(plain, strip, bb_turn_left(facing));
    const uint32_t right = feeder_from(plain, strip, bb_turn_right(facing));
    strip->side_feeders[0] = left;
    strip->side_feeders[1] = right;
    set_length(strip, BB_TILE_LENGTH, BB_TILE_LENGTH);
    if (strip->tile.type == BB_TILE_UNDERGROUND_IN) {
        link_entry(plain, index);
    }
    if (strip->tile.type == BB_TILE_BELT && behind == BB_NO_INDEX && !strip->rear_supply &&
        (left == BB_NO_INDEX) != (right == BB_NO_INDEX)) {
        make_curve(plain, index, left != BB_NO_INDEX ? BB_LEFT : BB_RIGHT);
    }
}

static void mark_rear_supply(bb_plain *plain, int32_t x, int32_t y) {
    const uint32_t strip = bb_plain_strip_of(plain, x, y, 0);
    if (strip != BB_NO_INDEX) {
        plain->strips[strip].rear_supply = true;
    }
}

static void mark_rear_supplies(bb_plain *plain) {
    const bb_transport_input *input = &plain->input;
    for (size_t i = 0; i < input->source_count; i++) {
        if (bb_plain_has(plain, BB_FIXTURE_SOURCE, i) && !input->sources[i].has_offset) {
            mark_rear_supply(plain, input->sources[i].x, input->sources[i].y);
        }
    }
    for (size_t i = 0; i < input->building_count; i++) {
        const size_t outputs =
            bb_plain_has(plain, BB_FIXTURE_BUILDING, i) ? input->buildings[i].output_count : 0;
        for (size_t port = 0; port < outputs; port++) {
            const bb_port *output = &input->buildings[i].outputs[port];
            mark_rear_supply(plain, output->x, output->y);
        }
    }
}

static void rank_backward_from(bb_plain *plain, uint32_t front, bool loop, uint32_t *ranked) {
    for (uint32_t i = front; i != BB_NO_INDEX && plain->strips[i].rank == BB_NO_INDEX;
         i = plain->strips[i].previous) {
        plain->strips[i].loop = loop;
        plain->strips[i].rank = *ranked;
        plain->front_to_back[(*ranked)++] = i;
    }
}

static uint32_t front_of_loop(const bb_plain *plain, uint32_t member) {
    uint32_t front = member;
    for (uint32_t i = plain->strips[member].next; i != member; i = plain->strips[i].next) {
        const bb_strip *strip = &plain->strips[i];
        const bb_strip *best = &plain->strips[front];
        if (strip->y < best->y || (strip->y == best->y && strip->x < best->x)) {
            front = i;
        }
    }
    return front;
}

static void rank_strips(bb_plain *plain) {
    uint32_t ranked = 0;
    plain->end_count = 0;
    for (uint32_t i = 0; i < plain->strip_count; i++) {
        if (plain->strips[i].next == BB_NO_INDEX) {
            plain->ends[plain->end_count++] = i;
            rank_backward_from(plain, i, false, &ranked);
        } else {
            plain->strips[i].departed[0] = plain->strips[i].departed[1] = (bb_departure){0};
        }
    }
    for (uint32_t i = 0; i < plain->strip_count; i++) {
        if (plain->strips[i].rank == BB_NO_INDEX) {
            rank_backward_from(plain, front_of_loop(plain, i), true, &ranked);
        }
    }
}

static int compare_sources(const void *left, const void *right) {
    const bb_plain_source *a = left;
    const bb_plain_source *b = right;
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    if (a->offset != b->offset) {
        return a->offset > b->offset ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

static void order_sources(bb_plain *plain) {
    for (uint32_t i = 0; i < plain->input.source_count; i++) {
        const bb_source *source = &plain->input.sources[i];
        const int32_t offset = source->has_offset ? source->offset : 0;
        const uint32_t strip = bb_plain_has(plain, BB_FIXTURE_SOURCE, i)
                                   ? bb_plain_strip_of(plain, source->x, source->y, offset)
                                   : BB_NO_INDEX;
        const uint32_t rank = strip != BB_NO_INDEX ? plain->strips[strip].rank : BB_NO_INDEX;
        plain->sources[i] = (bb_plain_source){i, strip, rank, offset};
    }
    qsort(plain->sources, plain->input.source_count, sizeof *plain->sources, compare_sources);
}

bool bb_plain_link_strips(bb_plain *plain) {
    const bb_allocator *allocator = &plain->options.allocator;
    bb_release(allocator, plain->front_to_back);
    bb_release(allocator, plain->ends);
    plain->front_to_back = bb_allocate(allocator, plain->strip_count, sizeof(uint32_t));
    plain->ends = bb_allocate(allocator, plain->strip_count, sizeof(uint32_t));
    if (plain->front_to_back == NULL || plain->ends == NULL ||
        (plain->finder->index_strips != NULL && !plain->finder->index_strips(plain))) {
        return false;
    }
    for (size_t i = 0; i < plain->strip_count; i++) {
        bb_strip *strip = &plain->strips[i];
        strip->next = strip->previous = strip->rank = BB_NO_INDEX;
        strip->side_feeders[0] = strip->side_feeders[1] = BB_NO_INDEX;
        strip->ready[0] = strip->ready[1] = strip->rear_supply = false;
    }
    mark_rear_supplies(plain);
    for (uint32_t i = 0; i < plain->strip_count; i++) {
        link_strip(plain, i);
    }
    rank_strips(plain);
    order_sources(plain);
    return bb_plain_link_arms(plain);
}
