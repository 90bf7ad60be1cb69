/* Chains repaired after edits equal chains built from scratch. With BELTBENCH_EXHAUSTIVE set, the
 * first test tries every neighbourhood and not a sample. */
#include "core/transport/belt_scene.h"

#include "internal/geometry.h"
#include "support/testing.h"

#include <stdlib.h>

enum {
    STATES = 5,              /* of a cell: a belt facing one of four ways, or nothing */
    NEIGHBOURHOODS = 390625, /* STATES to the power of the 8 cells round the middle */
};

static belt_scene scene;

static uint64_t digest_piece(uint64_t digest, const bb_piece *p) {
    const int64_t fields[] = {p->x,    p->y,     p->lane,         p->type,   p->facing,
                              p->turn, p->speed, p->first_offset, p->length, p->starts_hidden,
                              p->start};
    for (size_t i = 0; i < LENGTH(fields); i++) {
        digest = digest * BB_GOLDEN_RATIO_64 + (uint64_t)fields[i];
    }
    return bb_mix(digest);
}

/* Chain numbers differ between the two, so a chain that is fed is named by its first piece. */
static uint64_t digest_chain(const bb_layout *layout, uint32_t chain, const bb_chain_info *info) {
    uint64_t digest =
        bb_mix(bb_mix(bb_mix(info->length * 4 + info->end) + info->sink) + info->building);
    for (size_t i = 0; i < 2 && info->feeds[i].chain != UINT32_MAX; i++) {
        const bb_piece fed = bb_layout_first_piece(layout, info->feeds[i].chain);
        digest = digest_piece(digest + info->feeds[i].position, &fed);
    }
    bb_piece piece = bb_layout_first_piece(layout, chain);
    do {
        digest = digest_piece(digest, &piece);
        const bb_item last = {piece.x, piece.y, piece.first_offset + piece.length - 1, piece.lane,
                              0};
        bb_place place;
        assert_true(bb_layout_locate(layout, &last, &place) && place.chain == chain &&
                    place.position == piece.start + piece.length - 1);
    } while (bb_layout_next_piece(layout, &piece));
    return digest;
}

static uint64_t digest_layout(const bb_layout *layout) {
    uint64_t digest = 0;
    for (uint32_t chain = 0; chain < bb_layout_chain_limit(layout); chain++) {
        bb_chain_info info;
        digest += bb_layout_chain(layout, chain, &info) ? digest_chain(layout, chain, &info) : 0;
    }
    return digest;
}

static bb_layout *build_layout(void) {
    bb_layout *layout = NULL;
    assert_int_equal(bb_layout_create(&scene.world, NULL, &layout), BB_OK);
    return layout;
}

static uint64_t digest_from_scratch(void) {
    bb_layout *layout = build_layout();
    const uint64_t digest = digest_layout(layout);
    bb_layout_destroy(layout);
    return digest;
}

static bool share_a_cell(const bb_tile *a, const bb_tile *b) {
    bool share = false;
    for (int32_t halves = 0; halves < 4; halves++) {
        const int32_t a_half = a->type == BB_TILE_SPLITTER ? halves % 2 : 0;
        const int32_t b_half = b->type == BB_TILE_SPLITTER ? halves / 2 : 0;
        const bb_facing a_right = bb_turn_right((bb_facing)a->facing);
        const bb_facing b_right = bb_turn_right((bb_facing)b->facing);
        share = share ||
                (a->x + a_half * bb_facing_dx(a_right) == b->x + b_half * bb_facing_dx(b_right) &&
                 a->y + a_half * bb_facing_dy(a_right) == b->y + b_half * bb_facing_dy(b_right));
    }
    return share;
}

static void edit_scene(bb_tile tile) {
    size_t kept = 0;
    for (size_t i = 0; i < scene.world.tile_count; i++) {
        if (!share_a_cell(&scene.tiles[i], &tile)) {
            scene.tiles[kept++] = scene.tiles[i];
        }
    }
    scene.world.tile_count = kept;
    if (tile.type != BB_TILE_EMPTY) {
        set_tile(&scene, tile);
    }
}

static bb_tile tile_in_state(int32_t cell, uint32_t state) {
    bb_tile tile = belt_tile(cell % 3, cell / 3, (bb_facing)(state % 4), 8);
    tile.type = state < 4 ? BB_TILE_BELT : BB_TILE_EMPTY;
    return tile;
}

/* Returns how many edits it checked. */
static uint64_t check_neighbourhood(uint32_t number) {
    /* This walk takes the middle cell from each state to each, itself included, once. */
    static const char walk[] = "00102030411213142232433440";
    draw_belts(&scene, 2, 8, "");
    uint32_t digits = number;
    for (int32_t cell = 0; cell < 9; cell++) {
        if (cell != 4) {
            edit_scene(tile_in_state(cell, digits % STATES));
            digits /= STATES;
        }
    }
    uint64_t expected[STATES];
    for (uint32_t state = STATES; state-- > 0;) {
        edit_scene(tile_in_state(4, state));
        expected[state] = digest_from_scratch();
    }
    bb_layout *layout = build_layout();
    uint64_t edits = 0;
    for (const char *next = walk + 1; *next != '\0'; next++, edits++) {
        const bb_tile tile = tile_in_state(4, *next - '0');
        assert_int_equal(bb_layout_edit(layout, &tile, 1), BB_OK);
        if (digest_layout(layout) != expected[*next - '0']) {
            fail_msg("neighbourhood %u, from state %c to %c", number, next[-1], *next);
        }
    }
    bb_layout_destroy(layout);
    return edits;
}

static void one_edit_in_any_neighbourhood(void **state) {
    (void)state;
    const bool exhaustive = getenv("BELTBENCH_EXHAUSTIVE") != NULL;
    bb_random random = bb_seed_random(1, 0);
    uint64_t edits = 0;
    for (uint32_t i = 0; i < (exhaustive ? NEIGHBOURHOODS : 2000); i++) {
        edits += check_neighbourhood(exhaustive ? i : bb_random_below(&random, NEIGHBOURHOODS));
    }
    print_message("%llu edits checked\n", (unsigned long long)edits);
}

static void long_sequences_of_edits_with_every_tile(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 30; seed++) {
        random_belt_scene(&scene, seed);
        bb_random random = bb_seed_random(seed, 2);
        const bb_tile first = scene.world.tile_count > 0 ? scene.tiles[0] : (bb_tile){0};
        const bb_area area = {first.x - 2, first.y, seed % 2 == 0 ? 6 : 14, seed % 2 == 0 ? 6 : 2};
        bb_layout *layout = build_layout();
        for (uint32_t batch = 0; batch < 500; batch++) {
            bb_tile tiles[3];
            const size_t count = bb_random_between(&random, 1, 3);
            for (size_t i = 0; i < count; i++) {
                tiles[i] = random_belt_tile(&random, area, 16);
            }
            const bb_status status = bb_layout_edit(layout, tiles, count);
            assert_true(status == BB_OK ||
                        (status == BB_BAD_INPUT && scene.input.building_count > 0));
            for (size_t i = 0; i < count && status == BB_OK; i++) {
                edit_scene(tiles[i]);
            }
            if (digest_layout(layout) != digest_from_scratch()) {
                fail_msg("seed %llu, batch %u", (unsigned long long)seed, batch);
            }
        }
        bb_layout_destroy(layout);
    }
}

static void pieces_tell_what_is_hidden_and_what_is_fed(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, "I.Ov\n..>>S");
    bb_layout *layout = build_layout();
    bb_place start;
    assert_true(bb_layout_locate(layout, &(bb_item){0}, &start));
    bb_piece piece = bb_layout_first_piece(layout, start.chain);
    assert_true(piece.length == 512 && !piece.starts_hidden);
    assert_true(bb_layout_next_piece(layout, &piece));
    assert_true(piece.x == 2 && piece.starts_hidden);
    assert_true(bb_layout_next_piece(layout, &piece));
    assert_true(piece.turn == BB_RIGHT && piece.start == 768 && piece.length == 201);
    assert_false(bb_layout_next_piece(layout, &piece));

    bb_chain_info info;
    assert_true(bb_layout_chain(layout, start.chain, &info));
    assert_true(info.end == BB_END_SIDE_LOAD && info.feeds[0].position == 256 + 128);
    assert_true(bb_layout_chain(layout, info.feeds[0].chain, &info));
    assert_true(info.end == BB_END_SPLITTER && info.length == 512 + 128);
    piece = bb_layout_first_piece(layout, info.feeds[1].chain);
    assert_true(piece.x == 4 && piece.y == 2 && piece.first_offset == 128);
    bb_layout_destroy(layout);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_edit_in_any_neighbourhood),
        cmocka_unit_test(long_sequences_of_edits_with_every_tile),
        cmocka_unit_test(pieces_tell_what_is_hidden_and_what_is_fed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
