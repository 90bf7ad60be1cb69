#include "problems/transport/paint/belt_view.h"

#include "internal/belt_measures.h"

enum {
    MOST_MISSING_ITEMS = 6,
};

/* Items have strong colours and chains pale ones, so that any item shows on any chain. */
static const tint kind_tints[] = {{0x2B3648, "1"},
                                  {0x1560BD, "1;34"},
                                  {0xB96A00, "1;33"},
                                  {0x1B7F45, "1;32"},
                                  {0x7A3DB8, "1;35"},
                                  {0x007F86, "1;36"},
                                  {0}};

static const style hidden_item_style = {"hidden item", SHAPE_DISC, ':', false,
                                        0xC3C9D3,      NO_COLOUR,  "2", .layer = 5};
static const style expected_item_style = {"where it should be", SHAPE_DISC, '?',    false,
                                          COLOUR_PAPER,         0x12923F,   "1;32", .layer = 24};
static const style item_style = {
    "item", SHAPE_DISC, 'o', false, NO_COLOUR, NO_COLOUR, "", .layer = 25, .tints = kind_tints};
static const style wrong_item_style = {
    "wrong", SHAPE_DISC, '!', false, NO_COLOUR, 0xF0202F, "1;31", .layer = 30, .tints = kind_tints};

/* Returns the tiles of a window, and those from which an underground could reach into it. */
static bb_area tiles_to_read(rect window) {
    const rect world = square_around((point){0, 0}, 2.0 * BB_MAX_TILE_COORDINATE + 4);
    const rect near = common_part(world, grown(window, BB_LONGEST_UNDERGROUND));
    return (bb_area){(int32_t)near.x, (int32_t)near.y, (int32_t)near.w, (int32_t)near.h};
}

static world_bounds measure_world(const paint_context *now) {
    const scenario *scenario = now->scenario;
    const rect extent = layout_extent(scenario);
    const rect first = scenario->world.tile_count > 0
                           ? cell_rect(scenario->world.tiles[0].x, scenario->world.tiles[0].y)
                           : cell_rect((int32_t)extent.x, (int32_t)extent.y);
    return (world_bounds){extent, first, 1};
}

/* An item on no lane lies in the middle of its tile. */
static bb_pose pose_of(const paint_context *now, const bb_item *item) {
    const belt_view *view = now->cache;
    bb_pose pose;
    return bb_item_pose(view->layout, item, &pose)
               ? pose
               : (bb_pose){.x = item->x + 0.5, .y = item->y + 0.5};
}

/* Items at the least spacing nearly touch. */
static rect item_square(const scenario *scenario, point centre) {
    const double spacing = bb_transport_input_of(&scenario->world).spacing;
    return square_around(centre, fmin(0.88 * spacing / BB_TILE_LENGTH, 0.3));
}

static rect item_rect(const paint_context *now, const bb_item *item) {
    return item_square(now->scenario, place_of(pose_of(now, item)));
}

static fault_site locate(const paint_context *now, const void *expected, const void *got) {
    const bb_item *item = got != NULL ? got : expected;
    if (!belt_view_update(now->cache, &now->scenario->world, now->tick,
                          (bb_area){item->x, item->y, 1, 1}, now->error)) {
        return (fault_site){0};
    }
    return (fault_site){.spot = item_rect(now, item), .context = item_rect(now, item)};
}

/* A kind is shown by its initial if nothing else uses that letter, and otherwise by a digit. */
static char glyph_of(const scenario *scenario, uint16_t kind) {
    const char initial = kind_name(scenario, kind)[0];
    bool own = initial >= 'a' && initial <= 'z' && strchr("eopv", initial) == NULL;
    for (uint16_t earlier = 1; own && earlier < kind; earlier++) {
        own = kind_name(scenario, earlier)[0] != initial;
    }
    return (char)(own ? initial : '0' + kind % 10);
}

mark item_mark(const scenario *scenario, uint16_t kind, point centre) {
    mark mark = area_mark(&item_style, item_square(scenario, centre));
    mark.variant = kind;
    if (kind != 0) {
        mark.glyph = glyph_of(scenario, kind);
        mark.words = kind_name(scenario, kind);
    }
    return mark;
}

static void paint_item(scene *scene, const paint_context *now, const bb_item *item) {
    const bb_pose pose = pose_of(now, item);
    const bool is_wrong = is_disputed(now, item, now->expected);
    mark mark = item_mark(now->scenario, item->kind, place_of(pose));
    if (is_wrong || pose.hidden) {
        mark = (struct mark){is_wrong ? &wrong_item_style : &hidden_item_style, item->kind,
                             .way = mark.way};
    }
    draw(scene, mark);
}

/* Missing items are drawn only if there are few. Many would hide the belt, and the other panel
 * shows them anyway. */
static void paint_missing_items(scene *scene, const paint_context *now) {
    const size_t before = scene->count;
    for (size_t i = 0; i < now->expected->count; i++) {
        const bb_item *item = answer_at(now->expected, i);
        if (is_disputed(now, item, now->answers)) {
            draw_area(scene, &expected_item_style, item_rect(now, item));
        }
        if (scene->count - before > MOST_MISSING_ITEMS) {
            scene->count = before;
            return;
        }
    }
}

static void paint(scene *scene, const paint_context *now) {
    if (!belt_view_update(now->cache, &now->scenario->world, now->tick,
                          tiles_to_read(scene->window), now->error)) {
        return;
    }
    paint_layout(scene, now);
    paint_arms(scene, now);
    for (size_t i = 0; i < now->answers->count; i++) {
        paint_item(scene, now, answer_at(now->answers, i));
    }
    if (now->expected != NULL) {
        paint_missing_items(scene, now);
    }
}

static void free_cache(void *cache) {
    belt_view_free(cache);
}

const painter transport_painter = {.tiled = true,
                                   .area_to_read = tiles_to_read,
                                   .measure = measure_world,
                                   .locate = locate,
                                   .paint = paint,
                                   .cache_size = sizeof(belt_view),
                                   .free_cache = free_cache};
