/* Makes a scenario's schedule, a tick at a time: its edits, its listed changes, churn, and then
 * steering. Changing the order of the draws would change every user's worlds. */
#include "scenario/changes.h"

#include "scenario/bodies.h"
#include "scenario/layout.h"
#include "scenario/live_world.h"
#include "scenario/problem.h"
#include "util/file.h"
#include "util/number.h"
#include "yaml/fields.h"

#include <math.h>
#include <stdlib.h>

#define MAX_SCHEDULE_BYTES MEGABYTES(2000)
#define WHOLE_SHARE UINT64_C(1000000000)

typedef struct schedule_builder {
    scenario *scenario;
    const change_rules *rules;
    error *error;
    bb_edges edges;
    bb_simulation *checker;

    uint32_t steer;
    uint64_t churn, churn_carried; /* in parts of WHOLE_SHARE */
    bb_random steer_random, churn_random;

    live_body *bodies;  /* by number */
    uint32_t *in_use;   /* the numbers in use, in no order */
    uint32_t *position; /* where each number is in `in_use` */
    size_t use_count;

    /* These hold the tick that is being made. */
    tick_changes now;
    bb_tile *tiles;
    bb_body_change *changes;
    bb_body_vector *moves;
    size_t tile_capacity, change_capacity;

    tick_changes *schedule;
    size_t schedule_capacity;
} schedule_builder;

static bb_status create_nothing(const bb_world *world, const bb_options *options, void **state) {
    (void)world, (void)options;
    *state = NULL;
    return BB_OK;
}

static bb_status step_nothing(void *state, uint32_t ticks) {
    (void)state, (void)ticks;
    return BB_OK;
}

static bb_status read_nothing(const void *state, const bb_area *area, bb_answers *answers) {
    (void)state, (void)area, (void)answers;
    return BB_OK;
}

static bb_status change_nothing(void *state, const bb_body_change *changes, size_t count) {
    (void)state, (void)changes, (void)count;
    return BB_OK;
}

/* The library checks each change, and notes the features that it needs, before any algorithm sees
 * it. An algorithm that does nothing therefore gives those checks alone. */
static bb_simulation *create_checker(const bb_world *world) {
    const bb_algorithm idle = {.struct_size = sizeof idle,
                               .problem = world->problem,
                               .features = UINT32_MAX,
                               .name = "idle",
                               .summary = "",
                               .create = create_nothing,
                               .step = step_nothing,
                               .read = read_nothing,
                               .destroy = free,
                               .change_bodies = change_nothing};
    bb_simulation *checker = NULL;
    exit_unless_allocated(bb_create_unchecked(&idle, world, NULL, &checker) == BB_OK);
    return checker;
}

static void add_change(schedule_builder *self, bb_body_change change, const node *cause) {
    if (failed(self->error)) {
        return;
    }
    const bb_status status = bb_change_bodies(self->checker, &change, 1);
    exit_unless_allocated(status != BB_OUT_OF_MEMORY);
    if (status != BB_OK) {
        fail_at(self->error, cause->place, "on tick %u, %s", self->now.tick,
                bb_last_error(self->checker)->message);
        return;
    }
    self->scenario->features |= BB_FEATURE_BODY_CHANGES | bb_last_error(self->checker)->features;
    self->changes = must_reserve(self->changes, &self->change_capacity, self->now.body_count + 1,
                                 sizeof change);
    self->changes[self->now.body_count++] = change;
    change_body(&self->bodies[change.number], &change, self->edges, self->now.tick);
}

static void put_number(schedule_builder *self, size_t position, uint32_t number) {
    self->in_use[position] = number;
    self->position[number] = (uint32_t)position;
}

static void add_listed_change(schedule_builder *self, const listed_entry *listed) {
    scenario *scenario = self->scenario;
    const uint32_t number = read_changed_number(listed->entry, self->error);
    const live_body *body = &self->bodies[number];
    const bb_body_change change = read_change(scenario, listed, body->exists, self->error);
    add_change(self, change, listed->entry);
    if (failed(self->error)) {
        return;
    }
    if (change.action == BB_REMOVE_BODY) {
        put_number(self, self->position[number], self->in_use[--self->use_count]);
    } else if (change.action == BB_ADD_BODY) {
        put_number(self, self->use_count++, number);
        scenario->object_count =
            (uint64_t)bb_max((int64_t)scenario->object_count, (int64_t)self->use_count);
        note_single_body(scenario, number, &change.body);
    } else if (scenario->ranges != NULL && (change.fields & BB_MOVE_FIELDS) != 0) {
        keep_speed(&scenario->ranges[number], body->mover.dx, body->mover.dy);
    }
}

/* Returns the change that adds a body like this one, somewhere else. */
static bb_body_change replacement_for(schedule_builder *self, uint32_t number, const node *key) {
    const live_body old = self->bodies[number];
    bb_box box = old.mover.box;
    if (!draw_new_place(self->scenario, &self->scenario->ranges[number], &self->churn_random,
                        &box)) {
        fail_at(self->error, key->place,
                "on tick %u, `churn` found no place clear of walls for a body like body %u",
                self->now.tick, number);
    }
    return (bb_body_change){.number = number,
                            .action = BB_ADD_BODY,
                            .fields = self->rules->fields,
                            .body = {(int32_t)box.x, (int32_t)box.y, (int32_t)box.w, (int32_t)box.h,
                                     old.mover.dx, old.mover.dy, old.mover.layer, old.mover.mask},
                            .sprite = old.sprite};
}

/* New bodies take the numbers that were freed, first freed first. Churn therefore leaves the same
 * numbers in use, and never alters what a listed change means. */
static void churn_bodies(schedule_builder *self) {
    const node *key = child(self->scenario->root, "churn");
    self->churn_carried += self->churn * self->use_count;
    const size_t count = (size_t)(self->churn_carried / WHOLE_SHARE);
    self->churn_carried %= WHOLE_SHARE;
    bb_body_change *added = must_allocate(count, sizeof *added);
    for (size_t i = 0; i < count && !failed(self->error); i++) {
        const size_t chosen = i + (size_t)bb_random_below(&self->churn_random, self->use_count - i);
        const uint32_t number = self->in_use[chosen];
        put_number(self, chosen, self->in_use[i]);
        put_number(self, i, number);
        added[i] = replacement_for(self, number, key);
        add_change(self, (bb_body_change){.number = number, .action = BB_REMOVE_BODY}, key);
    }
    for (size_t i = 0; i < count; i++) {
        add_change(self, added[i], key);
    }
    free(added);
}

/* Body 0 steers on tick 1, body 1 on tick 2 and so on round, so that every tick has a like share.
 */
static void steer_bodies(schedule_builder *self) {
    const scenario *scenario = self->scenario;
    const uint32_t tick = self->now.tick;
    for (uint32_t i = (tick - 1) % self->steer; i < scenario->number_count; i += self->steer) {
        live_body *body = &self->bodies[i];
        if (!body->exists || was_set_on(body, tick, BB_MOVE_FIELDS)) {
            continue;
        }
        advance_body(body, self->edges, tick - 1);
        const uint32_t fields =
            self->rules->steer(scenario, &scenario->ranges[i], &self->steer_random, &body->mover);
        const bb_body_vector move = {i, body->mover.dx, body->mover.dy};
        if (fields == BB_MOVE_FIELDS) {
            self->moves[self->now.move_count++] = move;
        } else if (fields != 0) {
            add_change(self, bb_change_of_vector(fields, move), child(scenario->root, "steer"));
        }
    }
}

static const void *kept_copy(arena *arena, const void *array, size_t count, size_t size) {
    return count > 0 ? memcpy(arena_allocate(arena, count, size), array, count * size) : NULL;
}

static void keep_tick(schedule_builder *self) {
    scenario *scenario = self->scenario;
    arena *arena = &scenario->arena;
    tick_changes made = self->now;
    if (made.tile_count + made.body_count + made.move_count == 0) {
        return;
    }
    made.tiles = kept_copy(arena, self->tiles, made.tile_count, sizeof *made.tiles);
    made.bodies = kept_copy(arena, self->changes, made.body_count, sizeof *made.bodies);
    made.moves = kept_copy(arena, self->moves, made.move_count, sizeof *made.moves);
    scenario->features |= made.move_count > 0 ? BB_FEATURE_BODY_CHANGES : 0;
    self->schedule = must_reserve(self->schedule, &self->schedule_capacity,
                                  scenario->schedule_count + 1, sizeof made);
    self->schedule[scenario->schedule_count++] = made;
}

static void add_edit(schedule_builder *self, const node *entry) {
    const bb_tile tile = read_tile_edit(self->scenario, entry, self->error);
    self->tiles =
        must_reserve(self->tiles, &self->tile_capacity, self->now.tile_count + 1, sizeof tile);
    self->tiles[self->now.tile_count++] = tile;
    self->scenario->features |=
        BB_FEATURE_TILE_CHANGES | (tile.x < 0 || tile.y < 0 ? BB_FEATURE_NEGATIVE_COORDINATES : 0U);
}

static void make_ticks(schedule_builder *self, const listed_entry *edit,
                       const listed_entry *change) {
    const uint32_t last_seeded = self->scenario->last_seeded_tick;
    for (uint32_t tick = 0; !failed(self->error);) {
        tick = tick < last_seeded ? tick + 1 : (uint32_t)bb_min(edit->tick, change->tick);
        if (tick == UINT32_MAX) {
            return;
        }
        self->now = (tick_changes){.tick = tick};
        for (; edit->tick == tick; edit++) {
            add_edit(self, edit->entry);
        }
        for (; change->entry != NULL && change->tick == tick; change++) {
            add_listed_change(self, change);
        }
        if (self->churn > 0 && tick <= last_seeded) {
            churn_bodies(self);
        }
        if (self->steer > 0 && tick <= last_seeded) {
            steer_bodies(self);
        }
        keep_tick(self);
    }
}

/* A fact may be about a tick after the last, as when --ticks has cut the run short. */
static uint32_t last_tick_needed(const scenario *scenario) {
    int64_t last = total_ticks(scenario);
    for (size_t i = 0; i < scenario->expect->count; i++) {
        const node *tick = child(scenario->expect->children[i], "tick");
        last = bb_max(last, as_integer(&(error){0}, tick, 0, 0, MAX_TICKS));
    }
    return (uint32_t)last;
}

static void read_steer_and_churn(schedule_builder *self) {
    scenario *scenario = self->scenario;
    const node *steer = child(scenario->root, "steer");
    const node *churn = child(scenario->root, "churn");
    self->steer = (uint32_t)as_integer(self->error, steer, 0, 0, MAX_TICKS);
    self->churn = (uint64_t)llround(as_real(self->error, churn, 0, 0, 1) * (double)WHOLE_SHARE);
    if (self->steer == 0 && self->churn == 0) {
        return;
    }
    if (self->steer > 0 && self->rules->steer == NULL) {
        fail_at(self->error, steer->key_place,
                "`steer` is not used: here only belts move bodies, so they have no move to change; "
                "`churn` and `changes` can put them elsewhere");
    }
    scenario->last_seeded_tick = last_tick_needed(scenario);
    const double bytes_a_body =
        (self->steer > 0 ? (double)sizeof(bb_body_vector) / self->steer : 0) +
        2.0 * sizeof(bb_body_change) * (double)self->churn / (double)WHOLE_SHARE;
    const double bytes = scenario->last_seeded_tick *
                         (sizeof(tick_changes) + bytes_a_body * (double)scenario->number_count);
    if (bytes > (double)MAX_SCHEDULE_BYTES) {
        const node *cause = self->steer > 0 ? steer : churn;
        fail_at(self->error, cause->key_place,
                "`%s` makes its changes ahead of the run, and %s ticks of them could take %s, over "
                "the limit of %s; ask for fewer ticks or bodies",
                cause->key, format_grouped(scenario->last_seeded_tick).text,
                format_bytes((uint64_t)bytes).text, format_bytes(MAX_SCHEDULE_BYTES).text);
    }
}

static void start_bodies(schedule_builder *self) {
    const scenario *scenario = self->scenario;
    self->checker = create_checker(&scenario->world);
    self->bodies = starting_bodies(scenario);
    self->in_use = must_allocate(scenario->number_count, sizeof *self->in_use);
    self->position = must_allocate(scenario->number_count, sizeof *self->position);
    self->moves = must_allocate(scenario->number_count, sizeof *self->moves);
    for (; self->use_count < scenario->body_count; self->use_count++) {
        put_number(self, self->use_count, (uint32_t)self->use_count);
    }
}

bool load_schedule(scenario *scenario, error *error) {
    schedule_builder self = {.scenario = scenario,
                             .rules = scenario->problem->changes,
                             .error = error,
                             .edges = bb_world_edges(&scenario->world),
                             .steer_random = scenario_random(scenario, STREAM_STEER),
                             .churn_random = scenario_random(scenario, STREAM_CHURN)};
    const listed_entry *edits = entries_by_tick(&scenario->arena, tile_edits(scenario), error);
    const listed_entry *changes =
        entries_by_tick(&scenario->arena, child(scenario->root, "changes"), error);
    read_steer_and_churn(&self);
    if (!failed(error) && (changes->entry != NULL || scenario->last_seeded_tick > 0)) {
        start_bodies(&self);
    }
    make_ticks(&self, edits, changes);
    scenario->schedule = arena_adopt(&scenario->arena, self.schedule);
    bb_destroy(self.checker);
    free(self.bodies);
    free(self.in_use);
    free(self.position);
    free(self.tiles);
    free(self.changes);
    free(self.moves);
    return !failed(error);
}
