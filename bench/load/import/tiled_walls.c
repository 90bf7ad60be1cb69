#include "load/import/tiled_walls.h"

#include "load/import/belt_cells.h"
#include "load/import/json_fields.h"

#include <stdlib.h>

/* What is known about a tile or an object when it is chosen or left. */
typedef struct thing {
    marks marks;
    bool is_object, is_tile; /* a tile object is both */
    shape_counts shapes;     /* of its tile */
    meaning listed;          /* by its gid, in the keys of `import` */
} thing;

static bool is_ledge(const wall_reader *reader, const thing *thing) {
    return thing->listed.is_ledge || thing->marks.role == ROLE_LEDGE ||
           reader->layer.role == ROLE_LEDGE;
}

static bool has_shapes(const wall_reader *reader, const thing *thing) {
    return reader->shapes != IGNORE_SHAPES && thing->shapes.solid + thing->shapes.ledges > 0;
}

static bool is_users_wall(const wall_reader *reader, const thing *thing) {
    if (thing->marks.has_property || reader->layer.has_property) {
        return true;
    }
    const bool reads_marks = reader->shapes != IGNORE_SHAPES;
    if (reader->property != NULL) {
        return reads_marks && (is_ledge(reader, thing) || thing->shapes.ledges > 0);
    }
    if (reader->lists_walls && (thing->is_tile || !reader->names_layers)) {
        return false;
    }
    return !(reads_marks && thing->is_object && thing->marks.role == ROLE_PASSABLE);
}

static bool is_authors_wall(const wall_reader *reader, const thing *thing) {
    const role own = thing->marks.role;
    const role around = reader->layer.role;
    if (own == ROLE_WALL || own == ROLE_LEDGE) {
        return true;
    }
    if (own == ROLE_PASSABLE || around == ROLE_PASSABLE) {
        return false;
    }
    if (around == ROLE_WALL || around == ROLE_LEDGE || has_shapes(reader, thing)) {
        return true;
    }
    if (!thing->is_object || own == ROLE_GROUND || around == ROLE_GROUND) {
        return reader->rule >= EVERY_TILE;
    }
    return reader->rule == EVERY_PLAIN_OBJECT && !thing->marks.is_labelled;
}

static bool is_wall(wall_reader *reader, const thing *thing) {
    const bool is_listed = thing->listed.tile.type == BB_TILE_WALL;
    if (reader->shapes == ONLY_SHAPES && thing->is_tile && !has_shapes(reader, thing)) {
        return is_listed;
    }
    const bool is_chosen = reader->rule == USERS_CHOICE ? is_users_wall(reader, thing)
                                                        : is_authors_wall(reader, thing);
    reader->found_walls |= is_chosen && !is_ledge(reader, thing) &&
                           (!has_shapes(reader, thing) || thing->shapes.solid > 0);
    return is_chosen || is_listed;
}

static thing describe(wall_reader *reader, const used_object *object) {
    const json_t *owners[] = {object->json, object->template, object->tile.json};
    thing thing = {.marks = read_marks(&reader->files, owners, COUNT_OF(owners), reader->property),
                   .is_object = object->json != NULL,
                   .is_tile = object->is_tile};
    if (object->is_tile && reader->shapes != IGNORE_SHAPES) {
        thing.shapes = visit_tile_shapes(&reader->files, &object->tile, NULL, false);
    }
    if (object->is_tile) {
        thing.listed = palette_meaning(&reader->palette, object->tile.gid & GID_MASK);
    }
    return thing;
}

static void draw_tile(wall_reader *reader, const thing *thing, const placed_tile *placed) {
    meaning wall = thing->listed;
    wall.is_ledge = is_ledge(reader, thing);
    if (has_shapes(reader, thing) && !wall.is_slope) {
        visit_tile_shapes(&reader->files, &placed->tile, placed, wall.is_ledge);
        return;
    }
    reader->ignored_shapes |= reader->shapes == IGNORE_SHAPES &&
                              json_object_get(placed->tile.json, "objectgroup") != NULL;
    draw_wall(reader->level, wall, placed->size, placed->placing);
}

/* Tiled swaps the axes first, and then flips. */
static uint8_t flipped(uint8_t facing, uint32_t gid) {
    point way = step_towards(facing);
    way = (gid & AXES_SWAPPED) != 0 ? (point){way.y, way.x} : way;
    if (way.x != 0) {
        return (way.x > 0) != ((gid & FLIPPED_IN_X) != 0) ? BB_EAST : BB_WEST;
    }
    return (way.y > 0) != ((gid & FLIPPED_IN_Y) != 0) ? BB_SOUTH : BB_NORTH;
}

void draw_tiled_cell(void *context, const grid_cell *cell) {
    wall_reader *reader = context;
    if ((cell->value & GID_MASK) == 0) {
        return;
    }
    const used_tile tile = find_tile(&reader->files, cell->value);
    thing thing = describe(reader, &(used_object){.is_tile = true, .tile = tile});
    if (thing.listed.tile.type == BB_TILE_BELT) {
        thing.listed.tile.facing = flipped(thing.listed.tile.facing, cell->value);
        draw_meaning(reader->level, thing.listed, cell);
    } else if (is_wall(reader, &thing)) {
        const placed_tile placed = tile_at_cell(reader->level, tile, cell->corner);
        draw_tile(reader, &thing, &placed);
    } else {
        reader->left_plain_tiles |= thing.marks.role != ROLE_PASSABLE;
    }
}

/* Without shapes, only an upright rectangle on the grid can be a wall. Returns what else it is. */
static const char *shape_that_is_ignored(level *level, const layer *layer, const json_t *json) {
    const used_object object = {.json = json, .is_tile = json_object_get(json, "gid") != NULL};
    if (object_kind(&object) != NULL || json_object_get(json, "template") != NULL) {
        return object_kind(&object) != NULL ? object_kind(&object) : "template";
    }
    if (real_field(level, json, "rotation", 0) != 0) {
        return "rotated rectangle";
    }
    const bool has_area =
        real_field(level, json, "width", 0) > 0 && real_field(level, json, "height", 0) > 0;
    outline outline = has_area ? object_outline(level, &object) : (struct outline){0};
    transform_outline(&outline, moved_by(layer->offset_x, layer->offset_y));
    const bool fits = fills_whole_cells(level, &outline);
    free(outline.points);
    return fits ? NULL : "rectangle off the grid";
}

void draw_tiled_object(wall_reader *reader, const layer *layer, const json_t *json) {
    level *level = reader->level;
    const char *ignored =
        reader->shapes == IGNORE_SHAPES ? shape_that_is_ignored(level, layer, json) : NULL;
    if (ignored != NULL) {
        count_name(reader->skipped, ignored);
        reader->ignored_shapes = true;
        return;
    }
    const used_object object = resolve_object(&reader->files, json);
    const thing thing = describe(reader, &object);
    const char *kind = object_kind(&object) != NULL ? object_kind(&object) : "rectangle";
    const bool had_walls = reader->found_walls;
    if (!is_wall(reader, &thing)) {
        count_name(reader->skipped, arena_format(&level->arena, "%s not chosen as a wall", kind));
    } else if (object.is_tile) {
        const placed_tile placed =
            tile_of_object(level, &object, (vertex){layer->offset_x, layer->offset_y});
        draw_tile(reader, &thing, &placed);
    } else {
        outline outline = object_outline(level, &object);
        outline.is_ledge = is_ledge(reader, &thing);
        transform_outline(&outline, moved_by(layer->offset_x, layer->offset_y));
        draw_outline(level, &outline);
        if (outline.count == 0) {
            count_name(reader->skipped, arena_format(&level->arena, "%s with no area", kind));
            reader->found_walls = had_walls;
        }
        free(outline.points);
    }
}
