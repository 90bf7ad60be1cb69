#include "support/random_changes.h"

#include "internal/random.h"
#include "support/testing.h"

typedef enum change_kind {
    ADD_OR_REMOVE,
    REPLACE, /* removes a body, and adds another under its number in the same call */
    SET_FIELDS,
    SET_MOVES,
    SET_POSITIONS,
    REMOVE_ALL,
} change_kind;

enum {
    MOST_A_CALL = 80
};

uint32_t changed_number(const random_changes *changes, uint32_t index) {
    const uint32_t dense = changes->spare_count * 3 / 4;
    return index < dense ? index : dense + (index - dense) * 7;
}

bool has_changes(const random_changes *changes, uint32_t tick) {
    bb_random random = bb_seed_random(changes->seed, tick);
    return bb_random_percent(&random, 70);
}

static bool exists(const bb_simulation *simulation, uint32_t number) {
    return bb_get_body(simulation, number, &(bb_body_state){0}) == BB_OK;
}

static bb_body_change random_change(const random_changes *changes, bb_random *random,
                                    uint32_t number) {
    const uint64_t spare = bb_random_below(random, changes->spare_count);
    const uint64_t some = bb_random_bits(random);
    const uint64_t fewer = some & bb_random_bits(random);
    return (bb_body_change){.number = number,
                            .fields = (uint16_t)(fewer & changes->fields),
                            .body = changes->spares[spare],
                            .sprite =
                                changes->spare_sprites != NULL ? changes->spare_sprites[spare] : 0};
}

/* Makes one call, for bodies that follow each other from a random one. */
static bb_status make_call(const random_changes *changes, bb_simulation *simulation,
                           bb_random *random, change_kind kind) {
    bb_body_change list[2 * MOST_A_CALL];
    bb_body_vector vectors[MOST_A_CALL];
    size_t count = 0;
    const uint32_t first = (uint32_t)bb_random_below(random, changes->spare_count);
    const uint32_t most = bb_random_percent(random, 20) ? MOST_A_CALL : 3;
    for (uint32_t i = 0; i < most && i < changes->spare_count; i++) {
        const uint32_t number = changed_number(changes, (first + i) % changes->spare_count);
        bb_body_change change = random_change(changes, random, number);
        const bool in_use = exists(simulation, number);
        if (kind != ADD_OR_REMOVE && !in_use) {
            continue;
        }
        vectors[count % MOST_A_CALL] =
            kind == SET_MOVES ? (bb_body_vector){number, change.body.dx, change.body.dy}
                              : (bb_body_vector){number, change.body.x, change.body.y};
        if (kind == REPLACE) {
            list[count++] = (bb_body_change){.number = number, .action = BB_REMOVE_BODY};
            change.action = BB_ADD_BODY;
        } else if (kind == ADD_OR_REMOVE) {
            change.action = in_use ? BB_REMOVE_BODY : BB_ADD_BODY;
        }
        list[count++] = change;
    }
    if (kind == SET_MOVES) {
        return bb_set_moves(simulation, vectors, count);
    }
    return kind == SET_POSITIONS ? bb_set_positions(simulation, vectors, count)
                                 : bb_change_bodies(simulation, list, count);
}

static bb_status remove_all(const random_changes *changes, bb_simulation *simulation) {
    bb_status status = BB_OK;
    for (uint32_t i = 0; i < changes->spare_count && status != BB_OUT_OF_MEMORY; i++) {
        status = bb_remove_body(simulation, changed_number(changes, i));
    }
    return status;
}

bb_status make_changes(const random_changes *changes, bb_simulation *simulation, uint32_t tick) {
    /* A run leaves some kinds out, so that what an algorithm keeps has time to go stale. */
    const uint64_t left_out = bb_mix(changes->seed) & bb_mix(changes->seed + 1);
    bb_random random = bb_seed_random(changes->seed, UINT64_C(1) << 32 | tick);
    for (uint32_t call = 0; call < 4 && has_changes(changes, tick); call++) {
        const change_kind kind = bb_random_percent(&random, 1)
                                     ? REMOVE_ALL
                                     : (change_kind)bb_random_below(&random, REMOVE_ALL);
        if ((left_out >> kind & 1) != 0) {
            continue;
        }
        const bb_status status = kind == REMOVE_ALL ? remove_all(changes, simulation)
                                                    : make_call(changes, simulation, &random, kind);
        assert_int_not_equal(status, BB_UNSUPPORTED);
        if (status == BB_OUT_OF_MEMORY) {
            return status;
        }
    }
    return BB_OK;
}
