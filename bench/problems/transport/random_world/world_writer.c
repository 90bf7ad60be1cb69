#include "problems/transport/random_world/world_builder.h"

#include "problems/transport/transport.h"
#include "scenario/layout.h"
#include "util/words.h"

static const char *const kind_names[BUILT_KINDS] = {"item", "iron", "coal"};

static void write_side(text *yaml, const char *key, uint32_t side) {
    if (side != BB_CENTER) {
        text_format(yaml, ", %s: %s", key, lane_name(side));
    }
}

static void write_kind(text *yaml, uint16_t kind) {
    if (kind != 0) {
        text_format(yaml, ", kind: %s", kind_names[kind]);
    }
}

/* Leaves the entry open for more keys. */
static void begin_entry(text *yaml, const char *list, size_t index, int32_t x, int32_t y) {
    if (index == 0) {
        text_format(yaml, "%s:\n", list);
    }
    text_format(yaml, "  - {at: [%d, %d]", x, y);
}

static void write_tile(text *yaml, const char *list, size_t index, const bb_tile *tile) {
    begin_entry(yaml, list, index, tile->x, tile->y);
    text_format(yaml, ", type: %s", word_at(TILE_TYPE_WORDS, tile->type).text);
    if (tile->type >= BB_TILE_BELT) {
        text_format(yaml, ", facing: %s, speed: %d", word_at(FACING_WORDS, tile->facing).text,
                    tile->speed);
    }
    write_side(yaml, "input_priority", tile->input_priority);
    write_side(yaml, "output_priority", tile->output_priority);
    if (tile->has_filter) {
        text_format(yaml, ", filter: %s", kind_names[tile->filter]);
    }
}

static void close_endpoint(text *yaml, uint8_t lane, uint32_t every) {
    write_side(yaml, "lane", lane);
    if (every > 1) {
        text_format(yaml, ", every: %u", every);
    }
    text_add(yaml, "}\n");
}

static void write_endpoints(text *yaml, const bb_transport_input *input) {
    for (size_t i = 0; i < input->source_count; i++) {
        const bb_source *source = &input->sources[i];
        begin_entry(yaml, "sources", i, source->x, source->y);
        write_kind(yaml, source->kind);
        if (source->has_offset) {
            text_format(yaml, ", offset: %d", source->offset);
        }
        close_endpoint(yaml, source->lane, source->every);
    }
    for (size_t i = 0; i < input->sink_count; i++) {
        const bb_sink *sink = &input->sinks[i];
        begin_entry(yaml, "sinks", i, sink->x, sink->y);
        close_endpoint(yaml, sink->lane, sink->every);
    }
}

static void write_ports(text *yaml, const char *key, const bb_port *ports, size_t count) {
    text_format(yaml, ", %s: [", key);
    for (size_t i = 0; i < count; i++) {
        text_format(yaml, "%s{at: [%d, %d]", i > 0 ? ", " : "", ports[i].x, ports[i].y);
        write_side(yaml, "lane", ports[i].lane);
        text_add_char(yaml, '}');
    }
    text_add_char(yaml, ']');
}

static void write_amounts(text *yaml, const char *key, const bb_amount *amounts, size_t count) {
    text_format(yaml, ", %s: {", key);
    for (size_t i = 0; i < count; i++) {
        text_format(yaml, "%s%s: %d", i > 0 ? ", " : "", kind_names[amounts[i].kind],
                    amounts[i].count);
    }
    text_add_char(yaml, '}');
}

static void write_building(text *yaml, size_t index, const bb_building *building) {
    const bb_recipe *recipe = &building->recipe;
    begin_entry(yaml, "buildings", index, building->area.x, building->area.y);
    text_format(yaml, ", size: [%d, %d], buffer: %d", building->area.w, building->area.h,
                building->buffer);
    write_ports(yaml, "inputs", building->inputs, building->input_count);
    write_ports(yaml, "outputs", building->outputs, building->output_count);
    text_format(yaml, ", recipe: {ticks: %u", recipe->ticks);
    write_amounts(yaml, "in", recipe->ingredients, recipe->ingredient_count);
    write_amounts(yaml, "out", recipe->products, recipe->product_count);
    text_add(yaml, "}}\n");
}

static void write_arm(text *yaml, size_t index, const bb_arm *arm) {
    text_format(yaml, "%s  - {from: [%d, %d]", index == 0 ? "arms:\n" : "", arm->from_x,
                arm->from_y);
    if (arm->has_to) {
        text_format(yaml, ", to: [%d, %d]", arm->to_x, arm->to_y);
    }
    if (arm->has_kind) {
        text_format(yaml, ", kind: %s", kind_names[arm->kind]);
    }
    write_side(yaml, "from_lane", arm->from_lane);
    write_side(yaml, "to_lane", arm->to_lane);
    close_endpoint(yaml, BB_CENTER, arm->every);
}

void write_built_world(const world_builder *builder, uint32_t ticks, text *yaml) {
    const bb_transport_input *input = &builder->input;
    text_format(yaml, "problem: transport\nticks: %u\nlanes: %u\nspacing: %d\ninsertion: %s\n",
                ticks, input->lanes, input->spacing,
                word_at(INSERTION_WORDS, input->insertion).text);
    for (size_t i = 0; i < builder->world.tile_count; i++) {
        write_tile(yaml, "tiles", i, &builder->tiles[i]);
        text_add(yaml, "}\n");
    }
    write_endpoints(yaml, input);
    for (size_t i = 0; i < input->building_count; i++) {
        write_building(yaml, i, &input->buildings[i]);
    }
    for (size_t i = 0; i < input->arm_count; i++) {
        write_arm(yaml, i, &input->arms[i]);
    }
    for (size_t i = 0; i < input->item_count; i++) {
        const bb_item *item = &input->items[i];
        begin_entry(yaml, "items", i, item->x, item->y);
        write_side(yaml, "lane", item->lane);
        write_kind(yaml, item->kind);
        text_format(yaml, ", offset: %d}\n", item->offset);
    }
    for (size_t i = 0; i < input->edit_count; i++) {
        write_tile(yaml, "edits", i, &input->edits[i].tile);
        text_format(yaml, ", tick: %u}\n", (uint32_t)input->edits[i].tick);
    }
}
