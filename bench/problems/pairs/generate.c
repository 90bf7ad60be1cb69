/* Crowds that are sized by their number of bodies, at a constant density. The order of the draws
 * fixes every user's worlds: keep it. */
#include "problems/pairs/pairs.h"

#include "scenario/bodies.h"
#include "yaml/fields.h"

#include <math.h>

#define LOOK_KEYS "size speed angle layer mask"
#define CROWD_KEYS "bodies cover size speed angle mix"

/* These random sequences are kept apart from those that the entries of `bodies` use. */
#define FIRST_MIX_NUMBER (1U << 30)

/* What the bodies need, in units. */
typedef struct crowd_needs {
    double area; /* at the density asked for */
    int64_t widest, tallest;
} crowd_needs;

/* Adds `count` bodies as an entry of `mix` describes them, or the request where it does not. */
static void add_kind(scenario *scenario, const node *request, const node *entry, size_t number,
                     int64_t count, error *error) {
    static const char *const inherited[] = {"size", "speed", "angle"};
    arena *arena = &scenario->arena;
    const node *group = node_with_key(
        arena, entry, "count",
        node_scalar(arena, arena_format(arena, "%lld", (long long)count), entry->place));
    for (size_t i = 0; i < COUNT_OF(inherited); i++) {
        if (child(entry, inherited[i]) == NULL && child(request, inherited[i]) != NULL) {
            group = node_with_key(arena, group, inherited[i], child(request, inherited[i]));
        }
    }
    const body_rules rules = {.moving = true, .area = {0, 0, 1, 1}};
    const size_t first = scenario->body_count;
    place_body_group(scenario, &rules, group, FIRST_MIX_NUMBER + number, error);
    read_layers(scenario, entry, first, scenario->body_count - first, error);
}

static double share_of(const node *entry, error *error) {
    return check_keys(error, entry, "share " LOOK_KEYS)
               ? as_real(error, child(entry, "share"), 1, 1e-9, 1e9)
               : 1;
}

/* Makes the bodies, all at the origin. */
static crowd_needs add_bodies(scenario *scenario, const node *request, error *error) {
    const int64_t total =
        as_integer(error, required(error, request, "bodies"), 2, 2, BB_MAX_BODIES);
    const node *mix = child(request, "mix");
    const size_t kinds = as_list(error, mix);
    double all_shares = 0;
    for (size_t i = 0; i < kinds; i++) {
        all_shares += share_of(mix->children[i], error);
    }
    if (kinds == 0 && !failed(error)) {
        add_kind(scenario, request, request, 0, total, error);
    }
    double shares = 0;
    for (size_t i = 0; i < kinds && !failed(error); i++) {
        shares += share_of(mix->children[i], error);
        const int64_t so_far = llround((double)total * shares / all_shares);
        add_kind(scenario, request, mix->children[i], i, so_far - (int64_t)scenario->body_count,
                 error);
    }
    crowd_needs needs = {0};
    for (size_t i = 0; i < scenario->body_count; i++) {
        const bb_body *body = &scenario->bodies[i];
        needs.area += (double)body->w * body->h;
        needs.widest = bb_max(needs.widest, body->w);
        needs.tallest = bb_max(needs.tallest, body->h);
    }
    needs.area /= as_real(error, child(request, "cover"), 0.25, 1e-6, 1000);
    if (child(scenario->root, "world") != NULL) {
        fail_at(error, child(scenario->root, "world")->key_place,
                "`generate` sizes the world itself; remove `world`");
    }
    return needs;
}

static int32_t as_side(double length, int64_t least, const node *request, error *error) {
    if (length > (double)BB_MAX_UNITS) {
        return fail_at(error, request->place,
                       "this would make a world over 1,000,000 pixels across; ask for fewer or "
                       "smaller bodies, or more `cover`");
    }
    return (int32_t)bb_max(llround(length), least);
}

/* Returns a square, widened if need be, that holds one of `parts` equal shares of the bodies. */
static bb_edges patch_for(crowd_needs needs, int64_t parts, const node *request, error *error) {
    const double side = sqrt(needs.area / (double)parts);
    return (bb_edges){as_side(side, needs.widest, request, error),
                      as_side(side, needs.tallest, request, error)};
}

/* Places every `step`th body from `first` within the patch at a corner. */
static void scatter(scenario *scenario, size_t first, size_t step, point corner, bb_edges patch,
                    bb_random *random) {
    for (size_t i = first; i < scenario->body_count; i += step) {
        bb_body *body = &scenario->bodies[i];
        body->x = corner.x + bb_random_between(random, 0, patch.w - body->w);
        body->y = corner.y + bb_random_between(random, 0, patch.h - body->h);
        if (scenario->ranges != NULL) {
            scenario->ranges[i].area = (bb_box){corner.x, corner.y, patch.w, patch.h};
        }
    }
}

static void generate_field(scenario *scenario, const node *request, bb_random *random,
                           error *error) {
    const crowd_needs needs = add_bodies(scenario, request, error);
    const node *height = child(request, "height");
    bb_edges field = patch_for(needs, 1, request, error);
    if (height != NULL) {
        field.h = as_size(error, height, 1);
        field.w = as_side(needs.area / field.h, needs.widest, request, error);
        if (field.h < needs.tallest) {
            fail_at(error, height->place, "`height` is less than the tallest body");
        }
    }
    if (!failed(error)) {
        scatter(scenario, 0, 1, (point){0, 0}, field, random);
        ((bb_pairs_input *)scenario->details)->edges = field;
    }
}

static void generate_clusters(scenario *scenario, const node *request, bb_random *random,
                              error *error) {
    const crowd_needs needs = add_bodies(scenario, request, error);
    const int64_t clusters = as_integer(error, child(request, "clusters"), 16, 1, BB_MAX_BODIES);
    const bb_edges patch = patch_for(needs, clusters, request, error);
    const double side = sqrt(needs.area * as_real(error, child(request, "room"), 100, 1, 1e9));
    const bb_edges world = {as_side(side, patch.w, request, error),
                            as_side(side, patch.h, request, error)};
    for (int64_t cluster = 0; cluster < clusters && !failed(error); cluster++) {
        point corner = {bb_random_between(random, 0, world.w - patch.w), 0};
        corner.y = bb_random_between(random, 0, world.h - patch.h);
        scatter(scenario, (size_t)cluster, (size_t)clusters, corner, patch, random);
    }
    ((bb_pairs_input *)scenario->details)->edges = world;
}

static void generate_islands(scenario *scenario, const node *request, bb_random *random,
                             error *error) {
    const bb_edges patch = patch_for(add_bodies(scenario, request, error), 2, request, error);
    const int32_t apart = as_size(error, child(request, "apart"), BB_MAX_UNITS);
    for (int32_t island = 0; island < 2 && !failed(error); island++) {
        const int32_t center = island * apart - apart / 2;
        const point corner = {center - patch.w / 2, center - patch.h / 2};
        scatter(scenario, (size_t)island, 2, corner, patch, random);
    }
}

const generator pairs_generators[] = {
    {"field", CROWD_KEYS " height", "Bodies spread evenly over a world with edges", generate_field},
    {"clusters", CROWD_KEYS " clusters room", "Dense crowds in a mostly empty world",
     generate_clusters},
    {"islands", CROWD_KEYS " apart", "Two crowds far apart on the unbounded plane",
     generate_islands},
    {NULL, NULL, NULL, NULL},
};
