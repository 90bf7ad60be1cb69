#include "external/export.h"
#include "problems/transport/transport.h"
#include "util/words.h"

#include <inttypes.h>

/* Writes the opening brace and the fields of a place on the belts. BB_CENTER stands for every lane.
 */
static void open_port(const exporter *self, int32_t x, int32_t y, uint8_t lane) {
    const bool both = lane == BB_CENTER && self->scenario->world.transport->lanes == 2;
    fprintf(self->out, "{\"x\": %d, \"y\": %d, \"lanes\": [\"%s\"]", x, y,
            both ? "left\", \"right" : lane_name(lane));
}

static void write_sources_and_sinks(exporter *self, const bb_transport_input *input) {
    open_json_list(self, "sources");
    for (size_t i = 0; i < input->source_count; i++) {
        const bb_source *source = &input->sources[i];
        next_json_entry(self);
        open_port(self, source->x, source->y, source->lane);
        if (source->has_offset) {
            fprintf(self->out, ", \"offset\": %d", source->offset);
        }
        fprintf(self->out, ", \"every\": %u, ", source->every);
        export_kind(self, "kind", source->kind);
        fputc('}', self->out);
    }
    close_json_list(self);
    open_json_list(self, "sinks");
    for (size_t i = 0; i < input->sink_count; i++) {
        next_json_entry(self);
        open_port(self, input->sinks[i].x, input->sinks[i].y, input->sinks[i].lane);
        fprintf(self->out, ", \"every\": %u}", input->sinks[i].every);
    }
    close_json_list(self);
}

static void write_ports(const exporter *self, const char *key, const bb_port *ports, size_t count) {
    fprintf(self->out, ",\n     \"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        open_port(self, ports[i].x, ports[i].y, ports[i].lane);
        fputs(i + 1 < count ? "}, " : "}", self->out);
    }
    fputc(']', self->out);
}

static void write_amounts(const exporter *self, const char *key, const bb_amount *amounts,
                          size_t count) {
    fprintf(self->out, ",\n     \"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        fputs(i > 0 ? ", {" : "{", self->out);
        export_kind(self, "kind", amounts[i].kind);
        fprintf(self->out, ", \"count\": %d}", amounts[i].count);
    }
    fputc(']', self->out);
}

static void write_building(const exporter *self, const bb_building *building) {
    const bb_area area = building->area;
    const bb_recipe *recipe = &building->recipe;
    fprintf(self->out, "{\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d, \"ticks\": %u, \"buffer\": %d",
            area.x, area.y, area.w, area.h, recipe->ticks, building->buffer);
    write_ports(self, "inputs", building->inputs, building->input_count);
    write_ports(self, "outputs", building->outputs, building->output_count);
    write_amounts(self, "ingredients", recipe->ingredients, recipe->ingredient_count);
    write_amounts(self, "products", recipe->products, recipe->product_count);
    fputc('}', self->out);
}

static void write_arm(const exporter *self, const bb_arm *arm) {
    fputs("{\"from\": ", self->out);
    open_port(self, arm->from_x, arm->from_y, arm->from_lane);
    if (arm->has_to) {
        fprintf(self->out, "}, \"to\": {\"x\": %d, \"y\": %d", arm->to_x, arm->to_y);
    }
    if (arm->to_lane != BB_CENTER) {
        fprintf(self->out, ", \"lane\": \"%s\"", lane_name(arm->to_lane));
    }
    fprintf(self->out, "}, \"every\": %u", arm->every);
    if (arm->has_kind) {
        fputs(", ", self->out);
        export_kind(self, "kind", arm->kind);
    }
    fputc('}', self->out);
}

static bool write_items(void *context, const bb_item *items, size_t count) {
    exporter *self = context;
    for (const bb_item *item = items; item < items + count; item++) {
        next_json_entry(self);
        fprintf(self->out, "{\"x\": %d, \"y\": %d, \"lane\": \"%s\", \"offset\": %d, ", item->x,
                item->y, lane_name(item->lane), item->offset);
        export_kind(self, "kind", item->kind);
        fputc('}', self->out);
    }
    return true;
}

void export_transport(exporter *self) {
    const bb_transport_input *input = self->scenario->world.transport;
    fprintf(self->out, ",\n  \"lanes\": %u,\n  \"spacing\": %d,\n  \"insertion\": \"%s\"",
            input->lanes, input->spacing, word_at(INSERTION_WORDS, input->insertion).text);
    write_sources_and_sinks(self, input);
    open_json_list(self, "buildings");
    for (size_t i = 0; i < input->building_count; i++) {
        next_json_entry(self);
        write_building(self, &input->buildings[i]);
    }
    close_json_list(self);
    open_json_list(self, "arms");
    for (size_t i = 0; i < input->arm_count; i++) {
        next_json_entry(self);
        write_arm(self, &input->arms[i]);
    }
    close_json_list(self);
    open_json_list(self, "edits");
    for (size_t i = 0; i < input->edit_count; i++) {
        next_json_entry(self);
        fprintf(self->out, "{\"tick\": %" PRIu64 ", ", input->edits[i].tick);
        export_tile(self, &input->edits[i].tile);
    }
    close_json_list(self);
    open_json_list(self, "items");
    if (!bb_visit_items(input, write_items, self)) {
        exit_out_of_memory();
    }
    close_json_list(self);
}
