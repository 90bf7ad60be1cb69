#include "play/patterns.h"

typedef struct pattern_builder {
    bb_pattern_level *level;
    const bb_allocator *allocator;
    bb_cell_map by_digest;
    size_t pattern_count, pattern_capacity, chunk_count, chunk_capacity;
} pattern_builder;

/* The block has room for one more than it holds, so that the patterns can start on a cache line. */
static bool make_room_for_pattern(pattern_builder *self) {
    bb_pattern_level *level = self->level;
    const size_t line = sizeof(bb_pattern);
    const size_t old_gap = -(uintptr_t)level->pattern_block % line;
    if (!bb_reserve(self->allocator, &level->pattern_block, &self->pattern_capacity,
                    self->pattern_count + 2, line)) {
        return false;
    }
    char *block = level->pattern_block;
    const size_t gap = -(uintptr_t)block % line;
    if (gap != old_gap) {
        memmove(block + gap, block + old_gap, self->pattern_count * line);
    }
    level->patterns = (bb_pattern *)(block + gap);
    return true;
}

/* Returns the pattern's number, and adds it if it is new. Returns BB_NO_INDEX if memory ran out. */
static uint32_t number_of(pattern_builder *self, const bb_pattern *pattern) {
    uint64_t key = 0;
    for (size_t row = 0; row < BB_PATTERN_STEP; row++) {
        key = (key ^ key >> 29) * BB_GOLDEN_RATIO_64 +
              ((uint64_t)pattern->rows[BB_SOLID_PLANE][row] << 32 |
               pattern->rows[BB_FLOOR_PLANE][row]);
    }
    uint32_t number = 0;
    for (; (number = bb_cell_map_get(&self->by_digest, key)) != BB_NO_INDEX; key++) {
        if (memcmp(bb_pattern_at(self->level->patterns, number), pattern, sizeof *pattern) == 0) {
            return number;
        }
    }
    number = (uint32_t)(self->pattern_count * sizeof *pattern);
    if (self->pattern_count >= UINT32_MAX / sizeof *pattern || !make_room_for_pattern(self) ||
        !bb_cell_map_put(&self->by_digest, key, number)) {
        return BB_NO_INDEX;
    }
    self->level->patterns[self->pattern_count++] = *pattern;
    return number;
}

static bool add_chunk(pattern_builder *self) {
    if (!bb_reserve(self->allocator, &self->level->chunks, &self->chunk_capacity,
                    self->chunk_count + 1, sizeof(bb_pattern_chunk))) {
        return false;
    }
    self->level->chunks[self->chunk_count++] = (bb_pattern_chunk){0};
    return true;
}

/* Returns where a pattern's number is kept, or NULL if memory ran out. With `above`, it is the copy
 * in the chunk above. */
static uint32_t *number_at(pattern_builder *self, int32_t x, int32_t y, bool above) {
    bb_pattern_level *level = self->level;
    const uint64_t key = bb_cell_key(x >> BB_CHUNK_X_SHIFT, (y >> BB_CHUNK_Y_SHIFT) - above);
    uint32_t chunk = bb_cell_map_get(&level->chunk_numbers, key);
    if (chunk == BB_NO_INDEX) {
        chunk = (uint32_t)self->chunk_count;
        if (!add_chunk(self) || !bb_cell_map_put(&level->chunk_numbers, key, chunk)) {
            return NULL;
        }
    }
    return &level->chunks[chunk].patterns[BB_PLACE_IN_CHUNK(x, y) + above * BB_CHUNK_ROWS];
}

/* Adds the first 8 by 8 pixels of `block` to each of the four patterns that cover them. */
static bool add_block(pattern_builder *self, const bb_pattern *block, int32_t left, int32_t top) {
    for (int32_t back = 0; back < 32; back += BB_PATTERN_STEP) {
        uint32_t *place = number_at(self, left - back, top, false);
        if (place == NULL) {
            return false;
        }
        bb_pattern pattern = *bb_pattern_at(self->level->patterns, *place);
        for (size_t plane = BB_SOLID_PLANE; plane <= BB_FLOOR_PLANE; plane++) {
            for (size_t y = 0; y < BB_PATTERN_STEP; y++) {
                pattern.rows[plane][y] |= block->rows[plane][y] << back;
            }
        }
        const uint32_t number = *place = number_of(self, &pattern);
        if (BB_PLACE_IN_CHUNK(0, top) < BB_PATTERN_RUN) {
            place = number_at(self, left - back, top, true);
        }
        if (number == BB_NO_INDEX || place == NULL) {
            return false;
        }
        *place = number;
    }
    return true;
}

/* Packs the tile's pixels in the 8 by 8 square at (left, top), which may reach beyond the tile. */
static bb_pattern pack_block(const uint8_t *pixels, int64_t side, int64_t left, int64_t top) {
    bb_pattern block = {0};
    for (int64_t y = bb_max(top, 0); y < bb_min(top + BB_PATTERN_STEP, side); y++) {
        for (int64_t x = bb_max(left, 0); x < bb_min(left + BB_PATTERN_STEP, side); x++) {
            const uint8_t pixel = pixels[y * side + x];
            block.rows[BB_SOLID_PLANE][y - top] |= (uint32_t)(pixel == BB_PIXEL_SOLID)
                                                   << (x - left);
            block.rows[BB_FLOOR_PLANE][y - top] |= (uint32_t)(pixel != BB_PIXEL_EMPTY)
                                                   << (x - left);
        }
    }
    return block;
}

static bool add_tile(pattern_builder *self, const uint8_t *pixels, bb_box tile) {
    const bb_cell_range blocks = bb_covered_cells(tile, BB_PATTERN_STEP);
    for (int64_t row = blocks.min_y; row <= blocks.max_y; row++) {
        for (int64_t column = blocks.min_x; column <= blocks.max_x; column++) {
            const bb_pattern block = pack_block(pixels, tile.w, column * BB_PATTERN_STEP - tile.x,
                                                row * BB_PATTERN_STEP - tile.y);
            if (!add_block(self, &block, (int32_t)column * BB_PATTERN_STEP,
                           (int32_t)row * BB_PATTERN_STEP)) {
                return false;
            }
        }
    }
    return true;
}

bool bb_build_patterns(bb_pattern_level *level, const bb_play_state *common) {
    const bb_world *world = common->world;
    pattern_builder self = {.level = level, .allocator = &common->allocator};
    bool made = bb_cell_map_init(&level->chunk_numbers, self.allocator, 0) &&
                bb_cell_map_init(&self.by_digest, self.allocator, 0) && add_chunk(&self) &&
                number_of(&self, &(bb_pattern){0}) == 0;
    for (size_t i = 0; made && i < world->tile_count; i++) {
        made = add_tile(&self, bb_tile_pixels(common, i),
                        bb_cell_box(world->tiles[i].x, world->tiles[i].y, world->tile_pixels));
    }
    bb_cell_map_free(&self.by_digest);
    return made;
}

void bb_free_patterns(bb_pattern_level *level, const bb_allocator *allocator) {
    bb_release(allocator, level->pattern_block);
    bb_release(allocator, level->chunks);
    bb_cell_map_free(&level->chunk_numbers);
}
