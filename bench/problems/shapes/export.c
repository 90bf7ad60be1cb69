#include "external/export.h"
#include "problems/shapes/shapes.h"

void export_shapes(exporter *self) {
    const bb_shapes_input *input = self->scenario->world.shapes;
    export_edges(self, input->edges);
    fprintf(self->out, ",\n  \"terrain\": {\"x\": %d, \"y\": %d, ", input->terrain_x,
            input->terrain_y);
    export_bitmap(self, &input->terrain);
    open_json_list(self, "sprites");
    for (size_t i = 0; i < input->sprite_count; i++) {
        next_json_entry(self);
        fputc('{', self->out);
        export_bitmap(self, &input->sprites[i]);
    }
    close_json_list(self);
    open_json_list(self, "edits");
    for (size_t i = 0; i < input->stroke_count; i++) {
        const bb_stroke *stroke = &input->strokes[i];
        next_json_entry(self);
        fprintf(self->out, "{\"tick\": %u, \"sprite\": %u, \"x\": %d, \"y\": %d, \"erase\": %s}",
                stroke->tick, stroke->sprite, stroke->x, stroke->y,
                stroke->erase ? "true" : "false");
    }
    close_json_list(self);
}

void export_sprite_of_body(const exporter *self, size_t body) {
    fprintf(self->out, ", \"sprite\": %u", self->scenario->world.shapes->body_sprites[body]);
}
