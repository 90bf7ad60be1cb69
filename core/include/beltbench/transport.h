/* transport: items riding belts. docs/problems/transport.md has the whole rule.
 *
 * A tick applies the edits that are due, moves every item, and then hands items over: at sinks,
 * buildings, splitters, side-loads, sources and arms, in that order. At any moment
 *
 *     made = items on belts + in_buildings + consumed + returned
 *
 * A kind of item is any uint16_t, and 0 is the default. Names for kinds are the caller's. */
#ifndef BELTBENCH_TRANSPORT_H
#define BELTBENCH_TRANSPORT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define BB_TICKS_PER_SECOND 60
#define BB_TILE_LENGTH 256 /* positions along a straight tile */
#define BB_DEFAULT_SPACING 64
#define BB_MIN_SPACING 16
#define BB_MAX_SPACING 128
#define BB_MAX_FIXTURES 10000000 /* sources; likewise sinks, buildings and arms */
#define BB_MAX_BUILDING_SIZE 64  /* tiles along either side */
#define BB_MAX_BUILDING_PORTS 64 /* inputs; likewise outputs */
#define BB_MAX_RECIPE_KINDS 8    /* ingredients; likewise products */

/* An item at its place. It is also the answer record: one for each item on a belt. */
typedef struct bb_item {
    int32_t x, y;   /* the tile; for an item underground, the entry */
    int32_t offset; /* along the lane from the tile's start; past 255 underground or on a curve */
    uint16_t lane;  /* a bb_side: BB_CENTER with one lane, BB_LEFT or BB_RIGHT with two */
    uint16_t kind;
} bb_item;

/* Where a side-load, or a source with an offset, may put an item. */
typedef enum bb_insertion {
    BB_INSERT_PUSH = 0,   /* tries WIGGLE, then pushes back the items behind */
    BB_INSERT_WIGGLE = 1, /* within 12 positions either way */
    BB_INSERT_EXACT = 2,  /* at that one position */
} bb_insertion;

/* Makes items on a tile. Several may share a lane: at one offset, the first listed goes first. */
typedef struct bb_source {
    int32_t x, y;
    uint32_t every; /* the fewest ticks between two of its items on one lane; at least 1 */
    int32_t offset; /* with `has_offset` */
    uint16_t kind;
    uint8_t lane;    /* a bb_side; BB_CENTER for every lane */
    bool has_offset; /* insert mid-belt, as a side-load does, and not at the tile's start */
} bb_source;

/* Consumes the items that reach the end of a chain, at that chain's last tile. */
typedef struct bb_sink {
    int32_t x, y;
    uint32_t every; /* the fewest ticks between two items on one lane; at least 1 */
    uint8_t lane;   /* a bb_side; BB_CENTER for every lane */
} bb_sink;

/* A belt tile outside a building that shares an edge with it. An input is the last tile of a chain,
 * and gives up items as it would to a sink. An output receives them as it would from a source. */
typedef struct bb_port {
    int32_t x, y;
    uint8_t lane; /* a bb_side; BB_CENTER for every lane */
} bb_port;

typedef struct bb_amount {
    uint16_t kind;
    uint16_t count; /* at least 1 */
} bb_amount;

/* One batch turns the ingredients into the products. One of the two lists may be empty. */
typedef struct bb_recipe {
    const bb_amount *ingredients; /* each kind once */
    size_t ingredient_count;
    const bb_amount *products; /* likewise */
    size_t product_count;
    uint32_t ticks; /* at least 1 */
} bb_recipe;

/* Each tick a building takes the ingredients that are ready at its inputs and fit its buffers,
 * finishes the batch that it began `ticks` ago, begins another if it holds the ingredients and has
 * room for the products, and puts products on its outputs. Ingredients count as consumed when their
 * batch begins, and products as made when it ends. */
typedef struct bb_building {
    bb_area area; /* free of tiles and of other buildings */
    const bb_port *inputs;
    size_t input_count;
    const bb_port *outputs;
    size_t output_count;
    bb_recipe recipe;
    uint16_t buffer; /* it holds this many batches' worth of each kind; at least 1 */
} bb_building;

/* An inserter. It takes an item from the middle of a belt tile, or a product from a building, and
 * `every` ticks later puts it on a belt, as a source with an offset does, or into a building. For a
 * building it takes only an ingredient that there is room for. */
typedef struct bb_arm {
    int32_t from_x, from_y; /* a belt tile, or any cell of a building */
    int32_t to_x, to_y;     /* likewise, with `has_to` */
    uint32_t every;         /* at least 1 */
    uint16_t kind;          /* with `has_kind`, the only kind that it takes */
    uint8_t from_lane;      /* a bb_side; BB_CENTER for either lane */
    uint8_t to_lane;        /* a bb_side; BB_CENTER for the lane further from `from` */
    bool has_kind;
    bool has_to; /* without it, the arm consumes what it takes */
} bb_arm;

/* Puts `tile` in place of whatever it covers, at the start of a tick. A splitter that loses either
 * half is removed whole. */
typedef struct bb_scheduled_edit {
    uint64_t tick; /* from 1 */
    bb_tile tile;
} bb_scheduled_edit;

/* Receives a batch of items, which lasts only for the call. Returns false to stop. */
typedef bool (*bb_item_visitor)(void *context, const bb_item *items, size_t count);

/* Gives `visit` every item, in batches of any size: the same items in the same order on each call.
 * Returns false as soon as `visit` does, or if it runs out of memory itself. */
typedef bool (*bb_item_stream)(const void *stream_context, bb_item_visitor visit, void *context);

struct bb_belt_state;

/* This struct can grow (see base.h), so start from bb_default_transport_input(). */
typedef struct bb_transport_input {
    uint32_t struct_size;
    uint32_t lanes;  /* 1 or 2 */
    int32_t spacing; /* BB_MIN_SPACING..BB_MAX_SPACING, and no less than any tile's speed */
    bb_insertion insertion;
    const bb_source *sources;
    size_t source_count;
    const bb_sink *sinks;
    size_t sink_count;
    const bb_building *buildings;
    size_t building_count;
    const bb_scheduled_edit *edits; /* by rising tick; those of one tick apply in order */
    size_t edit_count;
    /* The items at the start, in any order: those of the array, then those of the stream. */
    const bb_item *items;
    size_t item_count;
    bb_item_stream item_stream; /* may be NULL */
    const void *item_stream_context;
    const bb_arm *arms;
    size_t arm_count;
    const struct bb_belt_state *resume; /* NULL, unless bb_load sets it; see belt_state.h */
} bb_transport_input;

/* Returns an input with one lane, the default spacing, BB_INSERT_PUSH and empty belts. */
static inline bb_transport_input bb_default_transport_input(void) {
    bb_transport_input input = {sizeof(bb_transport_input),
                                1,
                                BB_DEFAULT_SPACING,
                                BB_INSERT_PUSH,
                                NULL,
                                0,
                                NULL,
                                0,
                                NULL,
                                0,
                                NULL,
                                0,
                                NULL,
                                0,
                                NULL,
                                NULL,
                                NULL,
                                0,
                                NULL};
    return input;
}

/* Returns the world's transport input, with the default for any part that the world lacks. */
static inline bb_transport_input bb_transport_input_of(const bb_world *world) {
    bb_transport_input input = bb_default_transport_input();
    if (world->transport != NULL) {
        bb_copy_fields(&input, sizeof input, world->transport);
    }
    return input;
}

/* Gives `visit` all the items at the start. Returns false if it or the stream stopped early. */
static inline bool bb_visit_items(const bb_transport_input *input, bb_item_visitor visit,
                                  void *context) {
    if (input->item_count > 0 && !visit(context, input->items, input->item_count)) {
        return false;
    }
    return input->item_stream == NULL ||
           input->item_stream(input->item_stream_context, visit, context);
}

typedef enum bb_handover_type {
    BB_HANDOVER_SOURCE = 0,       /* a source made the item */
    BB_HANDOVER_SINK = 1,         /* a sink consumed it */
    BB_HANDOVER_BUILDING_IN = 2,  /* it went into a building */
    BB_HANDOVER_BUILDING_OUT = 3, /* it came out of one */
    BB_HANDOVER_RETURNED = 4,     /* an edit left no room for it */
    BB_HANDOVER_ARM_TAKE = 5,     /* an arm took it from a belt */
    BB_HANDOVER_ARM_PUT = 6,      /* an arm put it on a belt */
    /* For these two, the item has the arm's cell of the building, and a lane and offset of 0. */
    BB_HANDOVER_ARM_FROM_BUILDING = 7,
    BB_HANDOVER_ARM_TO_BUILDING = 8,
} bb_handover_type;

/* The event that bb_options.on_handover receives. A game's own puts and takes cause none. */
typedef struct bb_handover {
    uint64_t tick; /* from 1; for a call of bb_edit, the next tick */
    bb_handover_type type;
    uint32_t index; /* the number of the source, sink, building or arm; 0 for a returned item */
    bb_item item;   /* where it entered or left the belts */
} bb_handover;

#ifdef __cplusplus
}
#endif

#endif
