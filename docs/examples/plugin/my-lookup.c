/* A lookup plug-in: each body finds the belts under it by binary search of the sorted tiles.
 *
 *     cc -O2 -shared -fPIC -I core/include docs/examples/plugin/my-lookup.c -o my-lookup.so
 *     beltbench validate --random 10000 --plugin my-lookup.so
 *     beltbench run lookup/thousand --plugin my-lookup.so
 */
#include <beltbench/plugin.h>

typedef struct body {
    bb_lookup_answer at;
    int32_t w, h; /* 0 while its number is not in use */
} body;

typedef struct state {
    const bb_world *world;
    bb_allocator allocator; /* memory from it is counted in `peak_bytes` */
    uint64_t checks;
    body *bodies; /* by number */
    size_t count;
} state;

static void destroy(void *opaque) {
    state *self = opaque;
    self->allocator.resize(self->allocator.context, self->bodies, 0);
    self->allocator.resize(self->allocator.context, self, 0);
}

static bool grow(state *self, size_t count) {
    body *bodies =
        self->allocator.resize(self->allocator.context, self->bodies, count * sizeof *bodies);
    if (bodies == NULL) {
        return false;
    }
    self->bodies = bodies;
    for (; self->count < count; self->count++) {
        bodies[self->count] = (body){.at.body = (uint32_t)self->count};
    }
    return true;
}

static void set_body(body *body, const bb_body *values, uint32_t fields) {
    body->at.x = (fields & BB_FIELD_X) != 0 ? values->x : body->at.x;
    body->at.y = (fields & BB_FIELD_Y) != 0 ? values->y : body->at.y;
    body->w = (fields & BB_FIELD_W) != 0 ? values->w : body->w;
    body->h = (fields & BB_FIELD_H) != 0 ? values->h : body->h;
}

static bb_status create(const bb_world *world, const bb_options *options, void **made) {
    state *self = options->allocator.resize(options->allocator.context, NULL, sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    *self = (state){.world = world, .allocator = options->allocator};
    if (world->body_count > 0 && !grow(self, world->body_count)) {
        destroy(self);
        return BB_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < world->body_count; i++) {
        set_body(&self->bodies[i], &world->bodies[i], BB_POSITION_FIELDS | BB_SIZE_FIELDS);
    }
    *made = self;
    return BB_OK;
}

/* The library has checked the changes, so a number is in use unless it is being added. */
static bb_status change_bodies(void *opaque, const bb_body_change *changes, size_t count) {
    state *self = opaque;
    for (const bb_body_change *change = changes; change < changes + count; change++) {
        if (change->number >= self->count && !grow(self, change->number + 1 + self->count / 2)) {
            return BB_OUT_OF_MEMORY;
        }
        body *body = &self->bodies[change->number];
        if (change->action == BB_REMOVE_BODY) {
            body->w = body->h = 0;
        } else {
            set_body(body, &change->body, change->action == BB_ADD_BODY ? ~0U : change->fields);
        }
    }
    return BB_OK;
}

/* C's division rounds towards zero, which is the wrong cell left of and above the origin. */
static int64_t cell_of(int64_t position, int64_t tile) {
    return position / tile - (position % tile < 0);
}

/* How much of a body's side lies within a cell; 0 or less if none does. */
static int64_t shared_length(int64_t start, int64_t size, int64_t cell, int64_t tile) {
    const int64_t low = start > cell * tile ? start : cell * tile;
    const int64_t high = start + size < (cell + 1) * tile ? start + size : (cell + 1) * tile;
    return high - low;
}

/* The index of the first belt at or after a cell, in order of y and then x. */
static size_t first_from(const bb_world *world, int64_t x, int64_t y) {
    size_t low = 0;
    size_t high = world->tile_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const bb_tile *belt = &world->tiles[middle];
        if (belt->y < y || (belt->y == y && belt->x < x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Belts are met by y and then x, so keeping the first of equals breaks ties as the rule does. */
static const bb_tile *belt_under(state *self, const body *body) {
    const bb_lookup_answer *at = &body->at;
    const bb_world *world = self->world;
    const int64_t tile = (int64_t)world->tile_pixels * BB_UNITS_PER_PIXEL;
    const int64_t left = cell_of(at->x, tile);
    const int64_t right = cell_of(at->x + body->w - 1, tile);
    const int64_t bottom = cell_of(at->y + body->h - 1, tile);
    const bb_tile *best = NULL;
    int64_t best_area = 0;
    size_t i = first_from(world, left, cell_of(at->y, tile));
    while (i < world->tile_count && world->tiles[i].y <= bottom) {
        const bb_tile *belt = &world->tiles[i++];
        if (belt->x < left || belt->x > right) {
            i = first_from(world, left, belt->y + (belt->x > right));
            continue;
        }
        self->checks++;
        const int64_t area = shared_length(at->x, body->w, belt->x, tile) *
                             shared_length(at->y, body->h, belt->y, tile);
        if (area > best_area) {
            best = belt;
            best_area = area;
        }
    }
    return best;
}

static bb_status step(void *opaque, uint32_t ticks) {
    static const int64_t along_x[] = {[BB_EAST] = 1, [BB_WEST] = -1};
    static const int64_t along_y[] = {[BB_NORTH] = -1, [BB_SOUTH] = 1, [BB_WEST] = 0};
    state *self = opaque;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        for (uint32_t i = 0; i < self->count; i++) {
            bb_lookup_answer *at = &self->bodies[i].at;
            const bb_tile *belt = self->bodies[i].w > 0 ? belt_under(self, &self->bodies[i]) : NULL;
            *at = (bb_lookup_answer){.x = at->x, .y = at->y, .body = i};
            if (belt != NULL) {
                const int64_t distance = (int64_t)belt->speed * self->world->tile_pixels;
                at->x += along_x[belt->facing] * distance;
                at->y += along_y[belt->facing] * distance;
                at->on_belt = 1;
                at->belt_x = belt->x;
                at->belt_y = belt->y;
            }
        }
    }
    return BB_OK;
}

static bb_status read_answers(const void *opaque, const bb_area *area, bb_answers *answers) {
    (void)area;
    const state *self = opaque;
    for (size_t i = 0; i < self->count; i++) {
        if (self->bodies[i].w > 0) {
            bb_answers_add(answers, &self->bodies[i].at, sizeof self->bodies[i].at);
        }
    }
    return BB_OK;
}

static void count(const void *opaque, bb_counters *counters) {
    counters->checks = ((const state *)opaque)->checks;
}

static const bb_algorithm my_lookup = {
    .struct_size = sizeof(bb_algorithm),
    .problem = BB_LOOKUP,
    .promise = BB_EXACT,
    .features =
        BB_FEATURE_NEGATIVE_COORDINATES | BB_FEATURE_ANY_BODY_SIZE | BB_FEATURE_BODY_CHANGES,
    .name = "my-lookup",
    .summary = "Binary search of the sorted belts",
    .create = create,
    .step = step,
    .read = read_answers,
    .counters = count,
    .destroy = destroy,
    .change_bodies = change_bodies,
};

BB_PLUGIN(&my_lookup)
