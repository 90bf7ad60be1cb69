#include "problems/transport/chain_table.h"

#include "internal/belt_measures.h"
#include "internal/geometry.h"
#include "util/allocate.h"

#include <stdlib.h>

static bool edit_layout_until(chain_table *table, uint64_t tick) {
    const bb_scheduled_edit *edits = table->input->edits;
    const size_t first = table->edits_made;
    while (table->edits_made < table->input->edit_count && edits[table->edits_made].tick <= tick) {
        if (bb_layout_edit(table->layout, &edits[table->edits_made++].tile, 1) ==
            BB_OUT_OF_MEMORY) {
            exit_out_of_memory();
        }
    }
    return table->edits_made > first;
}

/* Only whole straight belts are sure to be followed by the cell in front of them. */
static bool continues(const stretch *last, const bb_piece *piece) {
    return last->tile_length == BB_TILE_LENGTH && piece->length == BB_TILE_LENGTH &&
           last->speed == piece->speed && last->facing == piece->facing &&
           last->type == BB_TILE_BELT && piece->type == BB_TILE_BELT;
}

static void list_chains(chain_table *table) {
    const bb_layout *layout = table->layout;
    table->stretches = NULL;
    table->chain_count = bb_layout_chain_limit(layout);
    table->chains = must_allocate(table->chain_count, sizeof *table->chains);
    size_t count = 0;
    size_t capacity = 0;
    for (uint32_t number = 0; number < table->chain_count; number++) {
        chain_path *chain = &table->chains[number];
        if (!bb_layout_chain(layout, number, &chain->info)) {
            continue;
        }
        bb_piece piece = bb_layout_first_piece(layout, number);
        stretch *last = NULL;
        do {
            if (last == NULL || !continues(last, &piece)) {
                table->stretches =
                    must_reserve(table->stretches, &capacity, count + 1, sizeof(stretch));
                last = &table->stretches[count++];
                *last = (stretch){.start = piece.start,
                                  .x = piece.x,
                                  .y = piece.y,
                                  .tile_length = piece.length,
                                  .first_offset = piece.first_offset,
                                  .speed = piece.speed,
                                  .facing = piece.facing,
                                  .type = piece.type,
                                  .starts_hidden = piece.starts_hidden};
                chain->stretch_count++;
            }
            last->end = piece.start + piece.length;
        } while (bb_layout_next_piece(layout, &piece));
    }
    const stretch *next = table->stretches;
    for (uint32_t number = 0; number < table->chain_count && next != NULL; number++) {
        table->chains[number].stretches = next;
        next += table->chains[number].stretch_count;
    }
}

static void free_chains(const chain_table *table) {
    free(table->chains);
    free(table->stretches);
}

chain_table chains_at_tick(const bb_world *world, uint64_t tick) {
    chain_table table = {.input = world->transport};
    if (bb_layout_create(world, NULL, &table.layout) == BB_OUT_OF_MEMORY) {
        exit_out_of_memory();
    }
    if (table.layout != NULL) {
        edit_layout_until(&table, tick);
        list_chains(&table);
    }
    return table;
}

void chain_table_free(chain_table *table) {
    free_chains(table);
    bb_layout_destroy(table->layout);
}

bool edit_chains_until(chain_table *table, uint64_t tick) {
    if (!edit_layout_until(table, tick)) {
        return false;
    }
    free_chains(table);
    list_chains(table);
    return true;
}

const stretch *stretch_at(const chain_path *chain, int64_t position) {
    size_t low = 0;
    size_t high = chain->stretch_count - 1;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (chain->stretches[middle].end <= position) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &chain->stretches[low];
}

bb_item item_on_stretch(const stretch *stretch, bb_side lane, int64_t position) {
    const int64_t along = position - stretch->start;
    const int32_t tiles =
        stretch->tile_length == BB_TILE_LENGTH ? (int32_t)(along / BB_TILE_LENGTH) : 0;
    return (bb_item){.x = stretch->x + tiles * bb_facing_dx(stretch->facing),
                     .y = stretch->y + tiles * bb_facing_dy(stretch->facing),
                     .offset =
                         stretch->first_offset + (int32_t)(along - (int64_t)tiles * BB_TILE_LENGTH),
                     .lane = (uint16_t)lane};
}

bool find_arm_place(const chain_table *table, point cell, uint8_t chosen, uint32_t lane,
                    arm_place *found) {
    const uint32_t lanes = table->input->lanes;
    if (lane >= lanes || !bb_lane_is_chosen(chosen, lane)) {
        return false;
    }
    bb_item at = {cell.x, cell.y, BB_HALF_TILE, (uint16_t)bb_lane_at_index(lanes, lane), 0};
    bb_place place;
    if (!bb_layout_locate(table->layout, &at, &place)) {
        at.offset = 0;
        if (!bb_layout_locate(table->layout, &at, &place)) {
            return false;
        }
    }
    const stretch *tile = stretch_at(&table->chains[place.chain], place.position);
    const int64_t start = place.position - at.offset;
    const int32_t middle = tile->type == BB_TILE_BELT ? tile->tile_length / 2 : BB_HALF_TILE;
    const int32_t first = tile->starts_hidden ? BB_HALF_TILE : tile->first_offset;
    const int32_t end = tile->type == BB_TILE_UNDERGROUND_IN
                            ? BB_HALF_TILE
                            : tile->first_offset + tile->tile_length;
    *found = (arm_place){{place.chain, start + middle}, start + first, start + end - 1};
    return true;
}
