#include "scenario/live_world.h"

#include "internal/tiles.h"

#include <stdlib.h>

static live_body starting_body(const bb_world *world, size_t number) {
    if (number >= world->body_count) {
        return (live_body){0};
    }
    return (live_body){.mover = bb_start_mover(&world->bodies[number]),
                       .sprite = world->shapes != NULL ? world->shapes->body_sprites[number] : 0,
                       .exists = true};
}

live_body *starting_bodies(const scenario *scenario) {
    live_body *bodies = must_allocate(scenario->number_count, sizeof *bodies);
    for (size_t i = 0; i < scenario->world.body_count; i++) {
        bodies[i] = starting_body(&scenario->world, i);
    }
    return bodies;
}

void change_body(live_body *body, const bb_body_change *change, bb_edges edges, uint32_t tick) {
    if (change->action != BB_SET_BODY) {
        *body = (live_body){.mover = bb_start_mover(&change->body),
                            .tick = tick - 1,
                            .exists = change->action == BB_ADD_BODY};
    }
    advance_body(body, edges, tick - 1);
    const bool has_sprite = (change->fields & BB_FIELD_SPRITE) != 0;
    bb_set_mover(&body->mover, &change->body, change->fields | (has_sprite ? BB_SIZE_FIELDS : 0U),
                 edges);
    body->sprite = has_sprite ? change->sprite : body->sprite;
    body->changed_fields = change->fields | (body->changed_tick == tick ? body->changed_fields : 0);
    body->changed_tick = tick;
}

/* The array is sorted, and has room for one more. */
static void replace_tile(bb_tile *tiles, size_t *count, bb_tile tile) {
    const size_t at = bb_first_tile_from(tiles, *count, tile.x, tile.y);
    const size_t removed = at < *count && tiles[at].x == tile.x && tiles[at].y == tile.y;
    const size_t added = tile.type != BB_TILE_EMPTY;
    memmove(&tiles[at + added], &tiles[at + removed], (*count - at - removed) * sizeof tile);
    *count = *count + added - removed;
    if (added != 0) {
        tiles[at] = tile;
    }
}

static void make_changes(live_world *live, const tick_changes *changes) {
    const bb_edges edges = bb_world_edges(&live->view.world);
    for (size_t i = 0; i < changes->tile_count; i++) {
        replace_tile(live->tiles, &live->view.tile_count, changes->tiles[i]);
        replace_tile(live->world_tiles, &live->view.world.tile_count, changes->tiles[i]);
    }
    for (size_t i = 0; i < changes->body_count; i++) {
        change_body(&live->bodies[changes->bodies[i].number], &changes->bodies[i], edges,
                    changes->tick);
    }
    for (size_t i = 0; i < changes->move_count; i++) {
        live_body *body = &live->bodies[changes->moves[i].number];
        advance_body(body, edges, changes->tick - 1);
        body->mover.dx = changes->moves[i].x;
        body->mover.dy = changes->moves[i].y;
    }
}

static bb_tile *copy_tiles(const bb_tile *tiles, size_t count, size_t more) {
    bb_tile *copy = must_allocate(count + more, sizeof *copy);
    return count > 0 ? memcpy(copy, tiles, count * sizeof *copy) : copy;
}

static void restart(live_world *live, const scenario *scenario) {
    size_t edits = 0;
    for (size_t i = 0; i < scenario->schedule_count; i++) {
        edits += scenario->schedule[i].tile_count;
    }
    live_world_free(live);
    live->view = *scenario;
    live->view.live_bodies = live->bodies = starting_bodies(scenario);
    live->view.tiles = live->tiles = copy_tiles(scenario->tiles, scenario->tile_count, edits);
    live->view.world.tiles = live->world_tiles =
        copy_tiles(scenario->world.tiles, scenario->world.tile_count, edits);
}

const scenario *scenario_at(live_world *live, const scenario *scenario, uint32_t tick) {
    if (scenario->schedule_count == 0) {
        return scenario;
    }
    if (live->bodies == NULL || tick < live->tick) {
        restart(live, scenario);
    }
    const tick_changes *next = changes_after(scenario, live->tick);
    for (; next != NULL && next->tick <= tick; next = changes_after(scenario, next->tick)) {
        make_changes(live, next);
    }
    live->tick = tick;
    return &live->view;
}

void live_world_free(live_world *live) {
    free(live->bodies);
    free(live->tiles);
    free(live->world_tiles);
    *live = (live_world){0};
}

live_body body_at(const scenario *now, size_t number, uint32_t tick) {
    live_body body = now->live_bodies != NULL && number < now->number_count
                         ? now->live_bodies[number]
                         : starting_body(&now->world, number);
    advance_body(&body, bb_world_edges(&now->world), tick);
    return body;
}
