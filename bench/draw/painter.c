#include "draw/painter.h"

#include "internal/tiles.h"
#include "util/number.h"

#include <stdlib.h>

enum {
    MOST_NUMBERED_BODIES = 40,
    LONGEST_UNDERGROUND = BB_MAX_BELT_SPEED / 4 + 3,
};

const void *find_answer(const moment *now, const answer_set *answers, const void *like) {
    if (answers == NULL || answers->count == 0) {
        return NULL;
    }
    return bsearch(like, answers->records, answers->count, answers->record_size,
                   now->scenario->problem->compare);
}

bool is_disputed(const moment *now, const void *record, const answer_set *others) {
    const void *other = find_answer(now, others, record);
    return others != NULL && (other == NULL || memcmp(record, other, others->record_size) != 0);
}

rect body_rect(const moment *now, size_t body, int64_t x, int64_t y) {
    const bb_world *world = &now->scenario->world;
    const double unit =
        now->scenario->problem->painter->tiled ? (double)bb_tile_units(world) : BB_UNITS_PER_PIXEL;
    return (rect){(double)x / unit, (double)y / unit, world->bodies[body].w / unit,
                  world->bodies[body].h / unit};
}

rect moving_body_rect(const moment *now, bb_edges edges, size_t body) {
    const bb_position at = bb_body_position(&now->scenario->world.bodies[body], edges, now->tick);
    return body_rect(now, body, at.x, at.y);
}

rect moving_extent(const moment *now, bb_edges edges) {
    rect extent = {0, 0, (double)edges.w / BB_UNITS_PER_PIXEL,
                   (double)edges.h / BB_UNITS_PER_PIXEL};
    for (size_t i = 0; edges.w == 0 && i < now->scenario->world.body_count; i++) {
        extent = joined(extent, grown(moving_body_rect(now, edges, i), 2));
    }
    return extent;
}

bb_area tiles_to_read(rect window) {
    const rect world = square_around((point){0, 0}, 2.0 * BB_MAX_TILE_COORDINATE + 4);
    const rect near = common_part(world, grown(window, LONGEST_UNDERGROUND));
    return (bb_area){(int32_t)near.x, (int32_t)near.y, (int32_t)near.w, (int32_t)near.h};
}

void paint_tiles(scene *scene, const scenario *scenario,
                 void (*paint)(struct scene *, const bb_tile *)) {
    const rect window = scene->window;
    const bb_tile *tiles = scenario->tiles;
    size_t i =
        bb_first_tile_from(tiles, scenario->tile_count, (int64_t)window.x, (int64_t)window.y);
    for (; i < scenario->tile_count && tiles[i].y < window.y + window.h; i++) {
        if (holds(window, (point){tiles[i].x, tiles[i].y})) {
            paint(scene, &tiles[i]);
        }
    }
}

void paint_plain_tile(scene *scene, const bb_tile *tile) {
    const rect cell = cell_rect(tile->x, tile->y);
    if (tile->type == BB_TILE_WALL) {
        draw_area(scene, ROLE_WALL, cell);
    } else if (tile->type == BB_TILE_BELT) {
        mark belt = area_mark(ROLE_BELT, grown(cell, -0.03));
        belt.glyph = "^>v<"[tile->facing];
        draw(scene, belt);
        draw_arrow(scene, ROLE_ARROW, centre_of(cell), facing_direction(tile->facing), 0.4);
    }
}

static bool is_at_fault(const moment *now, size_t body) {
    for (size_t i = 0; i < now->fault->body_count; i++) {
        if (now->fault->bodies[i] == body) {
            return true;
        }
    }
    return false;
}

void paint_bodies(scene *scene, const moment *now, const body_brush *brush) {
    size_t painted = now->fault->body_count;
    for (size_t i = 0; i < now->scenario->world.body_count; i++) {
        if (is_at_fault(now, i) || is_empty(common_part(scene->window, brush->reach(now, i)))) {
            continue;
        }
        if (painted++ < brush->most) {
            brush->paint(scene, now, i);
        } else {
            scene->left_out++;
        }
    }
    for (size_t i = 0; i < now->fault->body_count; i++) {
        brush->paint(scene, now, now->fault->bodies[i]);
    }
}

static bool has_few_bodies(const moment *now) {
    return now->scenario->world.body_count <= MOST_NUMBERED_BODIES;
}

bool is_told_of(const moment *now, size_t body) {
    return now->fault->body_count > 0 ? is_at_fault(now, body) : has_few_bodies(now);
}

void number_body(scene *scene, const moment *now, size_t body, rect area) {
    if (has_few_bodies(now) || is_at_fault(now, body)) {
        numeral number;
        snprintf(number.text, sizeof number.text, "%zu", body);
        draw_label(scene, area, number.text);
    }
}
