#include "random/random_changes.h"

#include "util/number.h"
#include "util/words.h"

enum {
    MOST_CHANGES = 20,
    FURTHEST_SKIP = 200, /* past the greatest number so far */
};

/* The bodies of `world` are kept by slot, since their numbers may have gaps. */
typedef struct change_writer {
    random_changes *world;
    bb_random *random;
    text *yaml;
    int32_t tick;
    uint32_t numbers[MOST_RANDOM_BODIES];
    bool removed[MOST_RANDOM_BODIES];
} change_writer;

void write_body_keys(const bb_body_change *values, text *yaml) {
    for (uint32_t i = 0, left = values->fields; left != 0; i++, left >>= 1) {
        if ((left & 1) != 0) {
            text_format(yaml, "%s: %s%s%s", word_at(BODY_FIELD_WORDS, i).text,
                        1U << i == BB_FIELD_SPRITE ? "s" : "", format_field(values, i).text,
                        left > 1 ? ", " : "}\n");
        }
    }
}

static void begin_change(const change_writer *self, size_t slot) {
    text_format(self->yaml, "  - {tick: %d, body: %u, ", self->tick, self->numbers[slot]);
}

static void remove_body(change_writer *self, size_t slot) {
    begin_change(self, slot);
    text_add(self->yaml, "remove: true}\n");
    self->removed[slot] = true;
}

/* Draws a few of the fields or, as often, a group that games set together. */
static uint16_t draw_fields(const change_writer *self) {
    static const uint16_t groups[] = {BB_POSITION_FIELDS, BB_SIZE_FIELDS | BB_FIELD_SPRITE,
                                      BB_MOVE_FIELDS, BB_FIELD_LAYER | BB_FIELD_MASK};
    uint64_t fields = 0;
    while (fields == 0) {
        if (bb_random_percent(self->random, 50)) {
            fields = groups[bb_random_below(self->random, COUNT_OF(groups))];
        } else {
            fields = bb_random_bits(self->random);
            fields &= fields >> 32;
        }
        fields &= self->world->fields;
    }
    return (uint16_t)fields;
}

static void set_or_add_body(change_writer *self, size_t slot) {
    random_changes *world = self->world;
    bb_body_change change = {0};
    world->draw_body(world->context, self->random, &change);
    change.fields = self->removed[slot] ? world->fields : draw_fields(self);
    bb_body *body = &world->bodies[slot];
    body->w = (change.fields & BB_FIELD_W) != 0 ? change.body.w : body->w;
    body->h = (change.fields & BB_FIELD_H) != 0 ? change.body.h : body->h;
    if (bb_has_edges(world->edges)) {
        change.body.x = (int32_t)bb_min(change.body.x, world->edges.w - body->w);
        change.body.y = (int32_t)bb_min(change.body.y, world->edges.h - body->h);
    }
    begin_change(self, slot);
    write_body_keys(&change, self->yaml);
    self->removed[slot] = false;
}

static size_t add_slot(change_writer *self) {
    const size_t slot = self->world->body_count++;
    const uint32_t reach = bb_random_percent(self->random, 80) ? 1 : FURTHEST_SKIP;
    self->numbers[slot] =
        self->numbers[slot - 1] + 1 + (uint32_t)bb_random_below(self->random, reach);
    self->removed[slot] = true;
    return slot;
}

static void write_listed_changes(change_writer *self) {
    random_changes *world = self->world;
    bb_random *random = self->random;
    size_t slot = 0;
    text_add(self->yaml, "changes:\n");
    for (int32_t left = bb_random_between(random, 1, MOST_CHANGES); left > 0; left--) {
        if (bb_random_percent(random, 60)) {
            self->tick +=
                bb_random_between(random, 0, 2 * (world->ticks - self->tick) / (left + 1));
        }
        if (world->body_count < MOST_RANDOM_BODIES && bb_random_percent(random, 20)) {
            slot = add_slot(self);
        } else if (bb_random_percent(random, 65)) {
            slot = (size_t)bb_random_below(random, world->body_count);
        }
        if (!self->removed[slot] && bb_random_percent(random, 35)) {
            remove_body(self, slot);
        } else {
            set_or_add_body(self, slot);
        }
        const bool empties = bb_random_percent(random, 1);
        for (size_t i = 0; empties && i < world->body_count; i++) {
            if (!self->removed[i]) {
                remove_body(self, i);
            }
        }
    }
}

void write_random_changes(random_changes *world, uint32_t features, bb_random *random, text *yaml) {
    if ((features & BB_FEATURE_BODY_CHANGES) == 0 || bb_random_below(random, 3) == 0) {
        return;
    }
    change_writer self = {.world = world, .random = random, .yaml = yaml, .tick = 1};
    for (uint32_t i = 0; i < world->body_count; i++) {
        self.numbers[i] = i;
    }
    write_listed_changes(&self);
    if ((world->fields & BB_MOVE_FIELDS) != 0 && bb_random_percent(random, 40)) {
        text_format(yaml, "steer: %d\n", bb_random_between(random, 1, 3));
    }
    if (bb_random_percent(random, 25)) {
        text_format(yaml, "churn: 0.%02d\n", bb_random_between(random, 1, 30));
    }
}
