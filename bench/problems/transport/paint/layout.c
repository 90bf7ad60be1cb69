#include "problems/transport/paint/belt_view.h"

#include "internal/belt_measures.h"
#include "internal/tiles.h"

/* In tiles. */
#define BADGE_SIDE 0.5
#define BADGE_REACH 0.85 /* from the middle of its belt */

/* Red is kept for faults. */
static const tint chain_tints[] = {
    {0xA9CDF2, "34"}, {0xF5D58A, "33"}, {0xA8DDB5, "32"}, {0xD5BDF0, "35"},
    {0x9ADFE0, "36"}, {0xF6C3DA, "95"}, {0xD3DE94, "92"}, {0}};

static const style hidden_lane_style = {"lane underground",  SHAPE_LINE, '.', true,
                                        NO_COLOUR,           NO_COLOUR,  "",  .layer = 4,
                                        .tints = chain_tints};
static const style side_load_style = {
    NULL, SHAPE_LINE, '-', false, NO_COLOUR, NO_COLOUR, "", .layer = 6, .tints = chain_tints};
static const style lane_style = {
    "chain", SHAPE_LINE, '-', false, NO_COLOUR, NO_COLOUR, "", .layer = 7, .tints = chain_tints};
static const style loop_style = {
    "loop", SHAPE_LINE, '=', false, NO_COLOUR, 0x4A5568, "", .layer = 8, .tints = chain_tints};
static const style mouth_style = {"underground", SHAPE_BOX, 'U', false,
                                  0x5B6576,      NO_COLOUR, "",  .layer = 10};
static const style splitter_style = {"splitter", SHAPE_BOX, '%',  false,
                                     0xE0A526,   NO_COLOUR, "33", .layer = 11};
static const style building_style = {"building", SHAPE_BOX, 'B', false,
                                     0xE4DCCB,   0x8C7B58,  "2", .layer = 12};
static const style port_style = {NULL,     SHAPE_ARROW, '>', false,
                                 0x6B5B3A, NO_COLOUR,   "1", .layer = 13};
static const style priority_style = {"priority", SHAPE_ARROW, 'p',    false,
                                     0x8A5A00,   NO_COLOUR,   "1;33", .layer = 14};
static const style edit_due_style = {"edit to come", SHAPE_FRAME, 'e',  true,
                                     NO_COLOUR,      0x9B3FD1,    "35", .layer = 15};
static const style edit_made_style = {"edit made", SHAPE_FRAME, 'E',  false,
                                      NO_COLOUR,   0x9B3FD1,    "35", .layer = 16};
static const style source_style = {"source", SHAPE_BADGE, 'S',    false,
                                   0x1B7F45, NO_COLOUR,   "1;32", .layer = 20};
static const style sink_style = {"sink",   SHAPE_BADGE, 'X', false,
                                 0x4A5568, NO_COLOUR,   "1", .layer = 21};

/* Returns a bar from `back` to `front` along the facing, measured from the tile's middle. */
static rect bar_across(const bb_tile_shape *shape, double back, double front, double width) {
    const point centre = centre_of(cell_rect(shape->x, shape->y));
    const point ahead = facing_direction(shape->tile.facing);
    return rect_across(moved(moved(centre, ahead, back), to_the_right(ahead), -width / 2),
                       moved(moved(centre, ahead, front), to_the_right(ahead), width / 2));
}

/* Returns the middle of a lane between two offsets. On a curve, they must be its two ends. */
static stretch lane_between(const bb_tile_shape *shape, bb_side lane, int32_t from, int32_t to) {
    return (stretch){place_of(bb_lane_pose(shape, lane, from)),
                     place_of(bb_lane_pose(shape, lane, to)),
                     (shape->turn == BB_RIGHT) - (shape->turn == BB_LEFT)};
}

static void paint_lane(scene *scene, const belt_view *view, const bb_tile_shape *shape,
                       bb_side lane) {
    const uint32_t index = bb_side_index(lane);
    const bb_tile_lane *first = &shape->lanes[index];
    const bool is_splitter = shape->tile.type == BB_TILE_SPLITTER;
    const int32_t length = first->length + shape->ways_out[index].length;
    const stretch way = lane_between(shape, lane, 0, length);
    const double width = lane == BB_CENTER ? 0.6 : 0.36;
    mark band = {shape->ends[index] == BB_END_LOOP ? &loop_style : &lane_style,
                 tint_of(view, first), .way = way, .width = width};
    if (is_splitter) {
        /* The lanes are drawn straight, and the items bend across them to the middle. */
        band.way.to = between(way.from, way.to, 0.5);
        draw(scene, band);
        band.way = (stretch){band.way.to, way.to, 0};
        band.variant = tint_of(view, &shape->ways_out[index]);
    } else if (shape->span > 0) {
        const stretch halves[] = {lane_between(shape, lane, 0, BB_HALF_TILE),
                                  lane_between(shape, lane, BB_HALF_TILE, length)};
        const bool starts_hidden = bb_lane_pose(shape, lane, 0).hidden;
        draw(scene, (mark){&hidden_lane_style, band.variant, .way = halves[!starts_hidden]});
        band.way = halves[starts_hidden];
    }
    draw(scene, band);
    if (shape->tile.type == BB_TILE_BELT) {
        /* The heading is from past half way, so in text a curve points where the belt faces. */
        const bb_pose later = bb_lane_pose(shape, lane, 0.55 * length);
        draw_arrow(scene, &arrow_style, place_of(bb_lane_pose(shape, lane, 0.5 * length)),
                   (point){later.heading_x, later.heading_y}, 0.5 * width);
    }
    if (shape->is_last && shape->ends[index] == BB_END_SIDE_LOAD) {
        const point landing = moved(way.to, facing_direction(shape->tile.facing), 0.25);
        draw(scene, (mark){&side_load_style, band.variant, .way = {way.to, landing, 0},
                           .width = width / 2});
    }
}

static void paint_priority(scene *scene, const bb_tile *splitter, bb_side side, double along,
                           const char *words) {
    const point ahead = facing_direction(splitter->facing);
    const point half = moved(centre_of(cell_rect(splitter->x, splitter->y)), to_the_right(ahead),
                             side == BB_RIGHT);
    if (side != BB_CENTER) {
        const point centre = moved(half, ahead, along);
        draw(scene, (mark){&priority_style,
                           .way = {moved(centre, ahead, -0.12), moved(centre, ahead, 0.12), 0},
                           .words = words});
    }
}

static void paint_housing(scene *scene, const bb_tile_shape *shape) {
    const bb_tile *tile = &shape->tile;
    if (tile->type == BB_TILE_UNDERGROUND_IN) {
        draw_area(scene, &mouth_style, bar_across(shape, 0, 0.25, 0.92));
    } else if (tile->type == BB_TILE_UNDERGROUND_OUT) {
        draw_area(scene, &mouth_style, bar_across(shape, -0.25, 0, 0.92));
    } else if (tile->type == BB_TILE_SPLITTER) {
        draw_area(scene, &splitter_style, bar_across(shape, -0.125, 0.125, 1));
    }
    if (shape->half == BB_LEFT) {
        paint_priority(scene, tile, tile->input_priority, -0.26, NULL);
        paint_priority(scene, tile, tile->output_priority, 0.26,
                       tile->has_filter ? "filtered output" : NULL);
    }
}

/* A source or sink is drawn just beyond its belt's end, or beside it if it inserts mid-belt. */
typedef struct badge {
    const style *role;
    int32_t x, y;
    uint8_t right_turns; /* from the belt's facing to the badge */
} badge;

/* The index counts the sources first, and then the sinks. */
static badge badge_at(const bb_transport_input *input, size_t index) {
    if (index >= input->source_count) {
        const bb_sink *sink = &input->sinks[index - input->source_count];
        return (badge){&sink_style, sink->x, sink->y, 0};
    }
    const bb_source *source = &input->sources[index];
    const uint8_t beside = source->lane == BB_RIGHT ? 1 : 3;
    return (badge){&source_style, source->x, source->y, source->has_offset ? beside : 2};
}

static rect badge_rect(badge badge, bb_facing facing) {
    const point away = facing_direction((bb_facing)((facing + badge.right_turns) % 4));
    return square_around(moved(centre_of(cell_rect(badge.x, badge.y)), away, BADGE_REACH),
                         BADGE_SIDE);
}

/* A source or sink whose belt has been removed is drawn in the empty cell. */
static void paint_badges(scene *scene, const belt_view *view, const bb_transport_input *input) {
    for (size_t i = 0; i < input->source_count + input->sink_count; i++) {
        const badge badge = badge_at(input, i);
        bb_tile_shape shape;
        draw_area(scene, badge.role,
                  bb_layout_tile(view->layout, badge.x, badge.y, &shape)
                      ? badge_rect(badge, shape.tile.facing)
                      : square_around(centre_of(cell_rect(badge.x, badge.y)), BADGE_SIDE));
    }
}

static void paint_ports(scene *scene, rect building, const bb_port *ports, size_t count,
                        double sign) {
    const rect middles = grown(building, -0.5);
    for (size_t i = 0; i < count; i++) {
        const point outside = centre_of(cell_rect(ports[i].x, ports[i].y));
        const point inside = {fmin(fmax(outside.x, middles.x), middles.x + middles.w),
                              fmin(fmax(outside.y, middles.y), middles.y + middles.h)};
        draw_arrow(scene, &port_style, between(outside, inside, 0.72),
                   moved((point){0, 0}, heading(outside, inside), sign), 0.26);
    }
}

static void paint_building(scene *scene, const scenario *scenario, const bb_building *building) {
    const rect area = area_rect(building->area);
    const bb_recipe *recipe = &building->recipe;
    draw_area(scene, &building_style, grown(area, -0.04));
    paint_ports(scene, area, building->inputs, building->input_count, 1);
    paint_ports(scene, area, building->outputs, building->output_count, -1);
    if (recipe->product_count > 0) {
        draw_label(scene, area, kind_name(scenario, recipe->products[0].kind));
    }
}

static void paint_wall(scene *scene, const bb_tile *tile) {
    if (tile->type == BB_TILE_WALL) {
        paint_plain_tile(scene, tile);
    }
}

void paint_layout(scene *scene, const paint_context *now) {
    const bb_transport_input input = bb_transport_input_of(&now->scenario->world);
    const belt_view *view = now->cache;
    paint_tiles(scene, now->scenario, paint_wall);
    for (size_t i = 0; i < view->count; i++) {
        for (uint32_t lane = 0; lane < input.lanes; lane++) {
            paint_lane(scene, view, &view->shapes[i], bb_lane_at_index(input.lanes, lane));
        }
        paint_housing(scene, &view->shapes[i]);
    }
    paint_badges(scene, view, &input);
    for (size_t i = 0; i < input.building_count; i++) {
        paint_building(scene, now->scenario, &input.buildings[i]);
    }
    for (size_t i = 0; i < input.edit_count; i++) {
        const bb_scheduled_edit *edit = &input.edits[i];
        draw_area(scene, edit->tick > now->tick ? &edit_due_style : &edit_made_style,
                  cell_rect(edit->tile.x, edit->tile.y));
    }
}

/* A splitter is listed at its left half only. */
static rect covered_by(const bb_tile *tile) {
    const bb_facing right = bb_turn_right(tile->facing);
    const int32_t reach = tile->type == BB_TILE_SPLITTER;
    return joined(cell_rect(tile->x, tile->y), cell_rect(tile->x + reach * bb_facing_dx(right),
                                                         tile->y + reach * bb_facing_dy(right)));
}

rect layout_extent(const scenario *scenario) {
    const bb_transport_input input = bb_transport_input_of(&scenario->world);
    rect extent = area_rect(scenario_bounds(scenario));
    for (size_t i = 0; i < scenario->tile_count; i++) {
        extent = joined(extent, covered_by(&scenario->tiles[i]));
    }
    for (size_t i = 0; i < input.edit_count; i++) {
        extent = joined(extent, covered_by(&input.edits[i].tile));
    }
    for (size_t i = 0; i < input.building_count; i++) {
        extent = joined(extent, area_rect(input.buildings[i].area));
    }
    for (size_t i = 0; i < input.arm_count; i++) {
        extent = joined(extent, arm_extent(&input.arms[i]));
    }
    for (size_t i = 0; i < input.source_count + input.sink_count; i++) {
        const badge badge = badge_at(&input, i);
        const bb_tile *tile = bb_find_tile(scenario->tiles, scenario->tile_count, badge.x, badge.y);
        extent = joined(extent, tile != NULL ? badge_rect(badge, tile->facing)
                                             : grown(cell_rect(badge.x, badge.y), 1));
    }
    return extent;
}
