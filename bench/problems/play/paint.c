#include "draw/painter.h"

#include "internal/tile_scan.h"

#include <beltbench/play.h>

enum {
    MOST_BODIES = 2000,
    TEXT_GRAIN = 2, /* in pixels; with more, some would get no character */
    IMAGE_GRAIN = 6,
    NEAR_FAULT = 16, /* pixels within which the wrong place is kept in view too */
};

static const style ledge_style = {"ledge",  SHAPE_BOX, '=',  false,
                                  0xB96A00, NO_COLOUR, "33", .layer = 4};
static const style standing_style = {"body that stands", SHAPE_BOX, '@',    false,
                                     0xFBCB7B,           0xB96A00,  "1;33", .layer = 27};

static const bb_play_answer *answer_for(const paint_context *now, const answer_set *answers,
                                        size_t body) {
    return find_answer(now, answers, &(bb_play_answer){.body = (uint32_t)body});
}

static rect answer_rect(const paint_context *now, const bb_play_answer *answer) {
    return body_rect(now, answer->body, answer->x, answer->y);
}

/* Before the first tick there are no answers. */
static rect place_of(const paint_context *now, size_t body) {
    const bb_play_answer *answer = answer_for(now, now->answers, body);
    return answer != NULL ? answer_rect(now, answer) : moving_body_rect(now, body);
}

/* Bodies that have fallen far out of the level are left out of view. */
static world_bounds measure_world(const paint_context *now) {
    const double side = now->scenario->world.tile_pixels;
    const bb_area tiles = scenario_bounds(now->scenario);
    const rect level = {tiles.x * side, tiles.y * side, tiles.w * side, tiles.h * side};
    world_bounds bounds = {.extent = level,
                           .typical_size = now->medium == MEDIUM_TEXT ? TEXT_GRAIN : IMAGE_GRAIN};
    for (size_t i = next_body(now, 0); !now->level_only && i < now->scenario->number_count;
         i = next_body(now, i + 1)) {
        const rect near = common_part(place_of(now, i), grown(level, 4 * side));
        bounds.extent = joined(bounds.extent, near);
        bounds.subject = is_empty(bounds.subject) ? near : bounds.subject;
    }
    bounds.subject = is_empty(bounds.subject) ? level : bounds.subject;
    return bounds;
}

static fault_site locate(const paint_context *now, const void *expected, const void *got) {
    const bb_play_answer *answer = expected != NULL ? expected : got;
    if (!body_now(now, answer->body).exists) {
        return (fault_site){0};
    }
    const rect spot = answer_rect(now, answer);
    const rect wrong =
        common_part(answer_rect(now, got != NULL ? got : answer), grown(spot, NEAR_FAULT));
    return (fault_site){spot, joined(spot, wrong), {answer->body}, 1};
}

/* Draws a run of like pixels at a time, down through all the rows that are the same. */
static void paint_shape(scene *scene, const bb_bitmap *shape, point corner) {
    const size_t side = (size_t)shape->w;
    for (size_t y = 0, rows = 0; y < side; y += rows) {
        const uint8_t *row = &shape->pixels[y * side];
        for (rows = 1; y + rows < side && memcmp(row, row + rows * side, side) == 0;) {
            rows++;
        }
        for (size_t x = 0, run = 0; x < side; x += run) {
            for (run = 1; x + run < side && row[x + run] == row[x];) {
                run++;
            }
            if (row[x] != BB_PIXEL_EMPTY) {
                draw_area(
                    scene, row[x] == BB_PIXEL_SOLID ? &wall_style : &ledge_style,
                    (rect){corner.x + (double)x, corner.y + (double)y, (double)run, (double)rows});
            }
        }
    }
}

static void paint_level(scene *scene, const bb_world *world) {
    const rect seen = scene->window;
    const bb_box window = {(int64_t)seen.x, (int64_t)seen.y, (int64_t)seen.w, (int64_t)seen.h};
    const double side = world->tile_pixels;
    bb_tile_scan scan = bb_scan_tiles(world, bb_covered_cells(window, world->tile_pixels));
    for (const bb_tile *tile = NULL; !scene->overflowed && (tile = bb_next_tile(&scan)) != NULL;) {
        paint_shape(scene, &world->play->shapes[world->play->tile_shapes[tile - world->tiles]],
                    (point){tile->x * side, tile->y * side});
    }
}

static void paint_body(scene *scene, const paint_context *now, size_t body) {
    const bb_play_answer *answer = answer_for(now, now->answers, body);
    const bb_play_answer *expected = answer_for(now, now->expected, body);
    const style *role = answer != NULL && answer->ground ? &standing_style : &body_style;
    if (expected != NULL && is_disputed(now, expected, now->answers)) {
        role = &wrong_body_style;
        if (is_drawn_in_detail(now, body)) {
            draw_area(scene, &expected_style, answer_rect(now, expected));
        }
    }
    if (now->shows_breach && now->fault->body_count > 0 && now->fault->bodies[0] == body) {
        role = &wrong_body_style;
    }
    draw_area(scene, role, place_of(now, body));
    number_body(scene, now, body, place_of(now, body));
}

static void paint(scene *scene, const paint_context *now) {
    paint_level(scene, &now->scenario->world);
    paint_bodies(scene, now, &(body_painter){MOST_BODIES, place_of, paint_body});
}

const painter play_painter = {.measure = measure_world, .locate = locate, .paint = paint};
