/* keyed-grid: a hash table of tiles under a packed integer key. It takes the rule's steps of one
 * pixel (steps.h), and for each looks only in the cells under the row or column that the box would
 * enter (cells.h). bb_move_character is the same code, with a game's own map in the table's place.
 *
 * Cost: a look-up for each such cell, which is two to four for each pixel moved, however large the
 * level is.
 * Wins: for a player and some enemies, or a level that changes. It is the one to port first. */
#include "base/sized_structs.h"
#include "play/algorithms.h"
#include "play/cells.h"
#include "play/check.h"
#include "play/steps.h"

static bb_play_answer move(void *state, bb_character *body) {
    const bb_play_state *common = state;
    return bb_move_by_steps((bb_level_search){bb_tile_table_finds, state}, &common->input, body);
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_play_state_step(state, ticks, move);
}

const bb_algorithm bb_play_keyed_grid = {
    BB_PLAIN_PLAY_ALGORITHM,
    .promise = BB_EXACT,
    .name = "keyed-grid",
    .summary = "steps of one pixel, each tested against its cells in a hash table",
    .create = bb_tile_table_create,
    .step = step,
    .destroy = bb_tile_table_destroy,
};

static bool own_map_finds(void *level, bb_box edge, uint32_t kinds) {
    const bb_tile_map *map = level;
    uint64_t checks = 0;
    return bb_map_has_pixel(*map, bb_cell_size_in_pixels(map->tile_pixels), edge, kinds, &checks);
}

bb_status bb_move_character(const bb_play_input *rules, const bb_tile_map *map,
                            bb_character *character, bb_play_answer *answer) {
    bb_play_input copy;
    if (!bb_copy_play_input(&copy, rules) || bb_play_rules_defect(&copy) != NULL ||
        map->tile_pixels < 1 || map->tile_pixels > BB_MAX_TILE_PIXELS || map->pixels_at == NULL ||
        !bb_is_valid_character(character)) {
        return BB_BAD_INPUT;
    }
    bb_tile_map level = *map;
    *answer = bb_move_by_steps((bb_level_search){own_map_finds, &level}, &copy, character);
    return BB_OK;
}
