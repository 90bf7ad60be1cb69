#include "support/tile_changes.h"

#include "internal/geometry.h"
#include "support/agreement.h"
#include "support/testing.h"

#include <beltbench/beltbench.h>

#include <stdlib.h>

enum {
    TICKS = 10,
    MOST_CHANGES = 12,
    FEW_RECORDS = 11,
};

void changing_tile_scene(tile_scene *scene, bb_problem problem, uint64_t seed) {
    random_tile_scene(scene, problem, seed);
    if (seed % 4 == 1) { /* most edits then fall outside the first bounds, or on their border */
        size_t kept = 0;
        for (size_t i = 0; i < scene->world.tile_count; i++) {
            if (bb_area_contains(&(bb_area){scene->left + 7, scene->top + 7, 4, 4},
                                 scene->tiles[i].x, scene->tiles[i].y)) {
                scene->tiles[kept++] = scene->tiles[i];
            }
        }
        scene->world.tile_count = kept;
    }
    scene->world.tile_count *= seed % 4 != 2;
    scene->world.body_count *= problem != BB_LOOKUP || seed % 7 != 3;
}

static bb_tile random_edit(const tile_scene *scene, bb_random *random) {
    const size_t count = scene->world.tile_count;
    bb_tile tile = {0};
    tile.x = scene->left + bb_random_between(random, -4, 22);
    tile.y = scene->top + bb_random_between(random, -4, 22);
    if (count > 0 && bb_random_percent(random, 30)) {
        tile = scene->tiles[bb_random_below(random, (uint32_t)count)];
    } else if (bb_random_percent(random, 3)) {
        tile.x = bb_random_percent(random, 50) ? BB_MAX_TILE_COORDINATE : -BB_MAX_TILE_COORDINATE;
    }
    const uint8_t type = scene->world.problem == BB_LOOKUP ? BB_TILE_BELT : BB_TILE_WALL;
    tile.type = count == SCENE_MOST_TILES || bb_random_percent(random, 40) ? BB_TILE_EMPTY : type;
    tile.facing = (uint8_t)bb_random_below(random, 4);
    tile.speed = (uint8_t)bb_min(bb_random_between(random, 1, 128), BB_MAX_BELT_SPEED);
    return tile;
}

size_t edit_tile_scene(tile_scene *scene, bb_random *random, bb_tile edits[MOST_SCENE_EDITS]) {
    const size_t count = bb_random_below(random, MOST_SCENE_EDITS + 1);
    for (size_t i = 0; i < count; i++) {
        edits[i] = random_edit(scene, random);
        for (size_t k = 0; k < scene->world.tile_count; k++) {
            if (scene->tiles[k].x == edits[i].x && scene->tiles[k].y == edits[i].y) {
                scene->tiles[k] = scene->tiles[--scene->world.tile_count];
            }
        }
        if (edits[i].type != BB_TILE_EMPTY) {
            scene->tiles[scene->world.tile_count++] = edits[i];
        }
    }
    bb_sort_tiles(scene->tiles, scene->world.tile_count);
    return count;
}

/* A simulation, and the scene that it should now be. A body with no width is a free number. */
typedef struct trial {
    const bb_algorithm *algorithm;
    bb_simulation *simulation;
    tile_scene scene;
    bb_random random;
    uint64_t seed;
} trial;

static bb_body random_body(trial *self) {
    return random_scene_body(&self->random, (int32_t)bb_tile_units(&self->scene.world),
                             self->scene.left, self->scene.top);
}

static bb_body_change random_change(trial *self) {
    bb_body_change change = {.number = bb_random_below(&self->random, SCENE_MOST_BODIES)};
    change.body = random_body(self);
    bb_body *body = &self->scene.bodies[change.number];
    uint32_t fields = BB_POSITION_FIELDS | BB_SIZE_FIELDS;
    if (body->w == 0) {
        change.action = BB_ADD_BODY;
    } else if (bb_random_percent(&self->random, 45)) {
        *body = (bb_body){0};
        return (bb_body_change){.number = change.number, .action = BB_REMOVE_BODY};
    } else {
        fields = change.fields = (uint16_t)bb_random_below(&self->random, fields + 1);
    }
    body->x = (fields & BB_FIELD_X) != 0 ? change.body.x : body->x;
    body->y = (fields & BB_FIELD_Y) != 0 ? change.body.y : body->y;
    body->w = (fields & BB_FIELD_W) != 0 ? change.body.w : body->w;
    body->h = (fields & BB_FIELD_H) != 0 ? change.body.h : body->h;
    return change;
}

static bb_status change_bodies(trial *self) {
    bb_body_change changes[MOST_CHANGES];
    const size_t count = bb_random_below(&self->random, MOST_CHANGES + 1);
    for (size_t i = 0; i < count; i++) {
        changes[i] = random_change(self);
    }
    const bb_status status = bb_change_bodies(self->simulation, changes, count);
    bb_body_vector positions[SCENE_MOST_BODIES];
    size_t moved = 0;
    for (uint32_t i = 0; i < SCENE_MOST_BODIES; i++) {
        bb_body *body = &self->scene.bodies[i];
        if (body->w != 0 && bb_random_percent(&self->random, 5)) {
            const bb_body other = random_body(self);
            body->x = other.x;
            body->y = other.y;
            positions[moved++] = (bb_body_vector){i, other.x, other.y};
        }
    }
    return status != BB_OK ? status : bb_set_positions(self->simulation, positions, moved);
}

/* Runs one tick of a new simulation of the scene. Tunnel's records are held as lookup's too. */
static size_t expected_answers(const trial *self, bb_lookup_answer *records, uint64_t *moved) {
    bb_body bodies[SCENE_MOST_BODIES];
    uint32_t numbers[SCENE_MOST_BODIES] = {0};
    bb_world world = self->scene.world;
    world.bodies = bodies;
    world.body_count = 0;
    for (uint32_t i = 0; i < SCENE_MOST_BODIES; i++) {
        if (self->scene.bodies[i].w != 0) {
            numbers[world.body_count] = i;
            bodies[world.body_count++] = self->scene.bodies[i];
        }
    }
    const char *name = self->algorithm->promise == BB_EXACT ? "naive" : self->algorithm->name;
    *moved = run_named(name, &world, 1, records).moved;
    for (size_t i = 0; i < world.body_count; i++) {
        records[i].body = numbers[i];
    }
    return world.body_count;
}

static bool empty_into_context(bb_answers *answers) {
    bb_answers_add_all(answers->context, answers->records, answers->count,
                       sizeof(bb_lookup_answer));
    answers->count = 0;
    return true;
}

/* `all` is a whole read. The arrays are on the heap, where a sanitizer sees a write past the end.
 */
static void assert_short_reads(trial *self, const bb_answers *all) {
    const size_t capacity = 1 + bb_random_below(&self->random, UINT64_C(2) * FEW_RECORDS);
    const size_t fit = (size_t)bb_min((int64_t)capacity, (int64_t)all->count);
    bb_answers few = {.records = malloc(capacity * sizeof(bb_lookup_answer)), .capacity = capacity};
    assert_int_equal(bb_read(self->simulation, NULL, &few), BB_OK);
    assert_int_equal(few.count, fit);
    assert_int_equal(few.dropped, all->count - fit);
    assert_memory_equal(few.records, all->records, fit * sizeof(bb_lookup_answer));

    bb_lookup_answer records[SCENE_MOST_BODIES];
    bb_answers gathered = {.records = records, .capacity = LENGTH(records)};
    few = (bb_answers){few.records, capacity, 0, 0, empty_into_context, &gathered};
    assert_int_equal(bb_read(self->simulation, NULL, &few), BB_OK);
    empty_into_context(&few);
    assert_int_equal(gathered.count, all->count);
    assert_memory_equal(records, all->records, all->count * sizeof *records);
    free(few.records);
}

static void assert_tick(trial *self) {
    bb_lookup_answer expected[SCENE_MOST_BODIES];
    bb_lookup_answer got[SCENE_MOST_BODIES];
    uint64_t moved = 0;
    const size_t count = expected_answers(self, expected, &moved);
    bb_answers answers = {.records = got, .capacity = LENGTH(got)};
    assert_int_equal(bb_read(self->simulation, NULL, &answers), BB_OK);
    assert_short_reads(self, &answers);
    qsort(got, answers.count, sizeof *got, compare_by_body);
    if (answers.count != count || memcmp(got, expected, count * sizeof *got) != 0) {
        fail_msg("seed %llu: %s is wrong at tick %llu", (unsigned long long)self->seed,
                 self->algorithm->name, (unsigned long long)bb_tick(self->simulation));
    }
    assert_int_equal(bb_read_counters(self->simulation).objects, count);
    assert_int_equal(bb_read_counters(self->simulation).moved, moved);
    for (size_t i = 0; self->algorithm->problem == BB_LOOKUP && i < count; i++) {
        bb_body *body = &self->scene.bodies[got[i].body];
        body->x = (int32_t)got[i].x;
        body->y = (int32_t)got[i].y;
        const bb_body_state wanted = {.x = body->x, .y = body->y, .w = body->w, .h = body->h};
        bb_body_state state;
        assert_int_equal(bb_get_body(self->simulation, got[i].body, &state), BB_OK);
        assert_memory_equal(&state, &wanted, sizeof state);
    }
}

static bb_status follow_changes(const bb_algorithm *algorithm, const bb_options *options,
                                uint64_t seed) {
    tile_scene first;
    trial self = {.algorithm = algorithm, .random = bb_seed_random(seed, 2), .seed = seed};
    changing_tile_scene(&first, algorithm->problem, seed);
    changing_tile_scene(&self.scene, algorithm->problem, seed);
    for (size_t i = first.world.body_count; i < SCENE_MOST_BODIES; i++) {
        self.scene.bodies[i] = (bb_body){0};
    }
    bb_status status = bb_create(algorithm, &first.world, options, &self.simulation);
    for (uint32_t tick = 0; tick < TICKS && status == BB_OK; tick++) {
        bb_tile edits[MOST_SCENE_EDITS];
        status = bb_edit(self.simulation, edits, edit_tile_scene(&self.scene, &self.random, edits));
        if (status == BB_OK && algorithm->problem == BB_LOOKUP) {
            status = change_bodies(&self);
        }
        if (status == BB_OK) {
            assert_int_equal(bb_step(self.simulation, 1), BB_OK);
            assert_tick(&self);
        }
    }
    bb_destroy(self.simulation);
    return status;
}

void assert_follows_changes(const bb_algorithm *algorithm, uint32_t threads, uint64_t seed) {
    bb_options options = bb_default_options();
    options.threads = threads;
    assert_int_equal(follow_changes(algorithm, &options, seed), BB_OK);
}

void assert_changes_survive_no_memory(const bb_algorithm *algorithm, uint64_t seed) {
    bool refused = true;
    for (size_t allowed = 0; refused; allowed++) {
        limited_memory memory = {.allocations_left = allowed};
        bb_options options = bb_default_options();
        options.allocator = (bb_allocator){resize_limited, &memory};
        const bb_status status = follow_changes(algorithm, &options, seed);
        refused = memory.refused;
        assert_int_equal(status, refused ? BB_OUT_OF_MEMORY : BB_OK);
        assert_int_equal(memory.live_blocks, 0);
        assert_true(refused || allowed > 0);
    }
}

void assert_edit_is_refused(const tile_scene *scene, bb_tile tile, const char *reason) {
    const bb_problem problem = scene->world.problem;
    const bb_tile edits[] = {{.x = scene->tiles[0].x, .y = scene->tiles[0].y}, tile};
    const bb_algorithm *algorithm = NULL;
    for (size_t i = 0; (algorithm = bb_algorithm_at(problem, i)) != NULL; i++) {
        bb_lookup_answer expected[SCENE_MOST_BODIES];
        run_named(algorithm->name, &scene->world, 1, expected);
        bb_simulation *simulation = NULL;
        assert_int_equal(bb_create(algorithm, &scene->world, NULL, &simulation), BB_OK);
        assert_int_equal(bb_edit(simulation, edits, LENGTH(edits)), BB_BAD_INPUT);
        assert_int_equal(bb_last_error(simulation)->part, BB_PART_CHANGE);
        assert_int_equal(bb_last_error(simulation)->index, 1);
        assert_string_equal(bb_last_error(simulation)->message, reason);
        assert_int_equal(bb_step(simulation, 1), BB_OK);
        const bb_answers got = read_sorted(simulation, problem, NULL);
        assert_memory_equal(got.records, expected, sizeof *expected);
        free(got.records);
        bb_destroy(simulation);
    }
}
