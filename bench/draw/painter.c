#include "draw/painter.h"

#include "internal/tiles.h"
#include "util/number.h"

#include <stdlib.h>

enum {
    MOST_NUMBERED_BODIES = 40,
};

const void *find_answer(const paint_context *now, const answer_set *answers, const void *like) {
    if (answers == NULL || answers->count == 0) {
        return NULL;
    }
    return bsearch(like, answers->records, answers->count, answers->record_size,
                   now->scenario->problem->compare);
}

bool is_disputed(const paint_context *now, const void *record, const answer_set *others) {
    const void *other = find_answer(now, others, record);
    return others != NULL && (other == NULL || memcmp(record, other, others->record_size) != 0);
}

size_t next_body(const paint_context *now, size_t from) {
    while (from < now->scenario->number_count && !body_now(now, from).exists) {
        from++;
    }
    return from;
}

rect body_rect(const paint_context *now, size_t body, int64_t x, int64_t y) {
    const bb_world *world = &now->scenario->world;
    const double unit =
        now->scenario->problem->painter->tiled ? (double)bb_tile_units(world) : BB_UNITS_PER_PIXEL;
    const bb_box box = body_now(now, body).mover.box;
    return (rect){(double)x / unit, (double)y / unit, (double)box.w / unit, (double)box.h / unit};
}

rect moving_body_rect(const paint_context *now, size_t body) {
    const bb_box at = body_now(now, body).mover.box;
    return body_rect(now, body, at.x, at.y);
}

rect moving_extent(const paint_context *now) {
    const bb_edges edges = bb_world_edges(&now->scenario->world);
    rect extent = {0, 0, (double)edges.w / BB_UNITS_PER_PIXEL,
                   (double)edges.h / BB_UNITS_PER_PIXEL};
    for (size_t i = next_body(now, 0); edges.w == 0 && i < now->scenario->number_count;
         i = next_body(now, i + 1)) {
        extent = joined(extent, grown(moving_body_rect(now, i), 2));
    }
    return is_empty(extent) ? cell_rect(0, 0) : extent;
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
        draw_area(scene, &wall_style, cell);
    } else if (tile->type == BB_TILE_BELT) {
        mark belt = area_mark(&belt_style, grown(cell, -0.03));
        belt.glyph = "^>v<"[tile->facing];
        draw(scene, belt);
        draw_arrow(scene, &arrow_style, centre_of(cell), facing_direction(tile->facing), 0.4);
    }
}

static bool is_at_fault(const paint_context *now, size_t body) {
    for (size_t i = 0; i < now->fault->body_count; i++) {
        if (now->fault->bodies[i] == body) {
            return true;
        }
    }
    return false;
}

void paint_bodies(scene *scene, const paint_context *now, const body_painter *bodies) {
    if (now->level_only) {
        return;
    }
    size_t painted = now->fault->body_count;
    for (size_t i = next_body(now, 0); i < now->scenario->number_count; i = next_body(now, i + 1)) {
        if (is_at_fault(now, i) || is_empty(common_part(scene->window, bodies->reach(now, i)))) {
            continue;
        }
        if (painted++ < bodies->most) {
            bodies->paint(scene, now, i);
        } else {
            scene->left_out++;
        }
    }
    for (size_t i = 0; i < now->fault->body_count; i++) {
        bodies->paint(scene, now, now->fault->bodies[i]);
    }
}

static bool has_few_bodies(const paint_context *now) {
    return now->scenario->object_count <= MOST_NUMBERED_BODIES;
}

bool is_drawn_in_detail(const paint_context *now, size_t body) {
    return now->fault->body_count > 0 ? is_at_fault(now, body) : has_few_bodies(now);
}

void number_body(scene *scene, const paint_context *now, size_t body, rect area) {
    if (has_few_bodies(now) || is_at_fault(now, body)) {
        draw_label(scene, area, format_numeral("%zu", body).text);
    }
}
