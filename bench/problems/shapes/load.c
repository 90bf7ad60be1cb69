#include "problems/shapes/shapes.h"

#include "check/contact_facts.h"
#include "scenario/bodies.h"
#include "util/words.h"
#include "yaml/fields.h"

#include <string.h>

/* This is limited because finding a sprite by name searches all of them. */
#define MOST_SPRITES 4096

void shapes_prepare(scenario *scenario, error *error) {
    bb_shapes_input *input = arena_allocate(&scenario->arena, 1, sizeof *input);
    *input = bb_default_shapes_input();
    input->edges = read_edges(scenario, error);
    scenario->details = input;
    scenario->world.shapes = input;
}

uint32_t as_sprite(const scenario *scenario, const node *name, error *error) {
    const node *sprites = child(scenario->root, "sprites");
    const char *wanted = as_text(error, name, "");
    const node *found = child(sprites, wanted);
    for (uint32_t i = 0; found != NULL && i < sprites->count; i++) {
        if (sprites->children[i] == found) {
            return i;
        }
    }
    if (!failed(error)) {
        text names = {0};
        for (size_t i = 0; i < sprites->count; i++) {
            text_format(&names, "%s ", sprites->children[i]->key);
        }
        fail_at(error, name->place, "`sprites` has no `%.60s`", wanted);
        suggest_word(error, text_string(&names), wanted);
        text_free(&names);
    }
    return 0;
}

static void load_sprites(scenario *scenario, error *error) {
    const node *all = required(error, scenario->root, "sprites");
    if (all == NULL) {
        return;
    }
    if (all->kind != NODE_MAP || all->count == 0 || all->count > MOST_SPRITES) {
        fail_at(error, all->place,
                "`sprites` needs from 1 to %d names, each with a shape, as in {ball: {circle: 8}}",
                MOST_SPRITES);
    }
    bb_bitmap *sprites = arena_allocate(&scenario->arena, all->count, sizeof *sprites);
    for (size_t i = 0; i < all->count && !failed(error); i++) {
        const node *entry = all->children[i];
        if (child(all, entry->key) != entry) {
            fail_at(error, entry->key_place, "the sprite `%.60s` is repeated", entry->key);
        }
        sprites[i] = as_bitmap(scenario, entry, "", error);
    }
    bb_shapes_input *input = scenario->details;
    input->sprites = sprites;
    input->sprite_count = all->count;
}

/* With one sprite there is no need to name it. */
static uint32_t sprite_of_entry(const scenario *scenario, const node *entry, error *error) {
    if (child(entry, "sprite") == NULL && scenario->world.shapes->sprite_count == 1) {
        return 0;
    }
    const node *name = required(error, entry, "sprite");
    return name != NULL ? as_sprite(scenario, name, error) : 0;
}

static void read_changed_sprite(const scenario *scenario, const node *entry, bb_body_change *change,
                                error *error) {
    if ((change->fields & BB_FIELD_SPRITE) != 0) {
        change->sprite = sprite_of_entry(scenario, entry, error);
        const bb_bitmap *sprite = &scenario->world.shapes->sprites[change->sprite];
        change->body.w = sprite->w * BB_UNITS_PER_PIXEL;
        change->body.h = sprite->h * BB_UNITS_PER_PIXEL;
    }
}

const change_rules shapes_changes = {.fields =
                                         BB_POSITION_FIELDS | BB_MOVE_FIELDS | BB_FIELD_SPRITE,
                                     .read_values = read_changed_sprite,
                                     .steer = steer_freely};

/* Returns a copy of an entry of `bodies`, with the size of its sprite written in. */
static const node *with_sprite_size(scenario *scenario, const node *entry, error *error) {
    arena *arena = &scenario->arena;
    if (entry->kind != NODE_MAP) {
        return entry;
    }
    for (size_t i = 0; i < entry->count; i++) {
        if (word_index("w h size", entry->children[i]->key) >= 0) {
            fail_at(error, entry->children[i]->key_place,
                    "a body takes its size from its sprite; remove `%s`", entry->children[i]->key);
        }
    }
    const bb_bitmap *sprite =
        &scenario->world.shapes->sprites[sprite_of_entry(scenario, entry, error)];
    const node *w = node_scalar(arena, arena_format(arena, "%d", sprite->w), entry->place);
    const node *h = node_scalar(arena, arena_format(arena, "%d", sprite->h), entry->place);
    if (child(entry, "count") == NULL && (child(entry, "x") != NULL || child(entry, "y") != NULL)) {
        return node_with_key(arena, node_with_key(arena, entry, "w", w), "h", h);
    }
    node *size = node_new(arena, NODE_LIST, entry->place);
    node_add(arena, size, NULL, w);
    node_add(arena, size, NULL, h);
    return node_with_key(arena, entry, "size", size);
}

static const node *with_sprite_sizes(scenario *scenario, const node *bodies, error *error) {
    if (bodies->kind != NODE_LIST) {
        return with_sprite_size(scenario, bodies, error);
    }
    node *sized = node_new(&scenario->arena, NODE_LIST, bodies->place);
    sized->key = bodies->key;
    for (size_t i = 0; i < bodies->count; i++) {
        node_add(&scenario->arena, sized, NULL,
                 with_sprite_size(scenario, bodies->children[i], error));
    }
    return sized;
}

/* Returns the area of the world if it has edges, or else that of the terrain. */
static bb_box default_area(const bb_shapes_input *input) {
    const int64_t unit = BB_UNITS_PER_PIXEL;
    if (input->edges.w != 0) {
        return (bb_box){0, 0, input->edges.w, input->edges.h};
    }
    return (bb_box){input->terrain_x * unit, input->terrain_y * unit, input->terrain.w * unit,
                    input->terrain.h * unit};
}

static void load_sprite_bodies(scenario *scenario, error *error) {
    bb_shapes_input *input = scenario->details;
    const body_rules rules = {.moving = true, .other_keys = "sprite", .area = default_area(input)};
    const node *root = scenario->root;
    if (child(root, "bodies") != NULL) {
        scenario->root = node_with_key(&scenario->arena, root, "bodies",
                                       with_sprite_sizes(scenario, child(root, "bodies"), error));
    }
    load_bodies(scenario, &rules, error);
    scenario->root = root;
    uint32_t *sprites = arena_allocate(&scenario->arena, scenario->body_count, sizeof *sprites);
    for (size_t i = 0; i < scenario->group_count; i++) {
        const body_group *group = &scenario->groups[i];
        const uint32_t sprite = sprite_of_entry(scenario, group->entry, error);
        for (size_t body = group->first; body < group->first + group->count; body++) {
            sprites[body] = sprite;
        }
    }
    input->body_sprites = sprites;
}

void shapes_load(scenario *scenario, error *error) {
    load_terrain(scenario, error);
    load_sprites(scenario, error);
    if (!failed(error)) {
        load_strokes(scenario, error);
        load_sprite_bodies(scenario, error);
    }
    if (!failed(error)) {
        check_contact_facts_form(scenario, error);
    }
}
