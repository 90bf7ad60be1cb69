/* transport: the calls that a factory game makes between ticks. They put and take items as its own
 * inserters would, place and remove fixtures, and save and load.
 *
 * A call returns BB_UNSUPPORTED if the algorithm lacks it. Every built-in one has them all. */
#ifndef BELTBENCH_FACTORY_H
#define BELTBENCH_FACTORY_H

#include "simulation.h"
#include "transport.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In place of an offset: the middle of the tile's lane, where an arm works. */
#define BB_TILE_MIDDLE (-1)

/* Puts an item near its place, under the world's `insertion`, and sets `*item` to where it went. It
 * counts as made. Returns BB_BLOCKED if there is no room, and BB_BAD_INPUT if it is on no lane. */
bb_status bb_insert(bb_simulation *simulation, bb_item *item);

/* The items of one tile that are within `radius` of `offset`, and are not underground. On a
 * splitter, it covers the way in if the offset is below 128, and otherwise the way out. */
typedef struct bb_reach {
    int32_t x, y;
    int32_t offset; /* at least 0, or BB_TILE_MIDDLE */
    int32_t radius; /* at least 0 */
    uint16_t kind;  /* with `has_kind`, the only kind that counts */
    uint8_t lane;   /* a bb_side; BB_CENTER for either lane */
    bool has_kind;
} bb_reach;

/* Sets `*item` to the item within reach that is furthest past the offset; of two that are level,
 * the left one. Returns BB_BLOCKED if there is none. */
bb_status bb_peek(bb_simulation *simulation, const bb_reach *reach, bb_item *item);

/* Does the same, and removes the item, which counts as consumed. */
bb_status bb_take_near(bb_simulation *simulation, const bb_reach *reach, bb_item *item);

typedef enum bb_fixture_type {
    BB_FIXTURE_SOURCE = 0,
    BB_FIXTURE_SINK = 1,
    BB_FIXTURE_BUILDING = 2,
    BB_FIXTURE_ARM = 3,
} bb_fixture_type;

/* Each places a fixture, which is copied, and sets `*number` unless that is NULL. The world's own
 * fixtures are numbered by their index. A number stays put, and is used again after a removal.
 *
 * A fixture may be placed before its belts, and idles until they suit it. It is refused, and
 * bb_last_error says why, if its fields are out of range, if its lane has a sink, input or output
 * already, or if it is a building where a belt, another building or an edit still due is.
 *
 * A change acts as an edit does on the chains that it touches, and costs about as much. */
bb_status bb_add_source(bb_simulation *simulation, const bb_source *source, uint32_t *number);
bb_status bb_add_sink(bb_simulation *simulation, const bb_sink *sink, uint32_t *number);
bb_status bb_add_building(bb_simulation *simulation, const bb_building *building, uint32_t *number);
bb_status bb_add_arm(bb_simulation *simulation, const bb_arm *arm, uint32_t *number);

/* What a building or an arm holds counts as returned. on_handover is not told of it, so read the
 * fixture's status first to give it to the player. */
bb_status bb_remove_fixture(bb_simulation *simulation, bb_fixture_type type, uint32_t number);

/* Returns the settings and the fixtures as they are now, by number, or NULL if the problem is not
 * transport. An unused number's entry is all zeros. It lasts until a fixture is placed or removed.
 */
const bb_transport_input *bb_fixtures(const bb_simulation *simulation);

/* Every number of that type is below this. */
static inline size_t bb_fixture_limit(const bb_transport_input *input, bb_fixture_type type) {
    const size_t limits[] = {input->source_count, input->sink_count, input->building_count,
                             input->arm_count};
    return limits[type];
}

static inline bool bb_fixture_exists(const bb_transport_input *input, bb_fixture_type type,
                                     size_t number) {
    if ((uint32_t)type > BB_FIXTURE_ARM || number >= bb_fixture_limit(input, type)) {
        return false;
    }
    switch (type) {
    case BB_FIXTURE_SOURCE:
        return input->sources[number].every != 0;
    case BB_FIXTURE_SINK:
        return input->sinks[number].every != 0;
    case BB_FIXTURE_BUILDING:
        return input->buildings[number].buffer != 0;
    default:
        return input->arms[number].every != 0;
    }
}

typedef struct bb_arm_status {
    uint64_t
        ready_tick; /* when its swing ends: `every` after its last take, or 0 before the first */
    uint16_t kind;  /* of the item that it holds, and otherwise 0 */
    bool holds_item;
} bb_arm_status;

typedef struct bb_building_status {
    uint64_t finish_tick; /* of the batch in progress; 0 while idle */
    /* What it holds, in the order of the recipe. */
    uint32_t ingredients[BB_MAX_RECIPE_KINDS], products[BB_MAX_RECIPE_KINDS];
    /* Which is served first, counting from 0 over each lane that each port uses. */
    uint32_t input_turn, output_turn;
} bb_building_status;

/* These return BB_BAD_INPUT if the number is not in use. */
bb_status bb_get_arm(const bb_simulation *simulation, uint32_t number, bb_arm_status *arm);
bb_status bb_get_building(const bb_simulation *simulation, uint32_t number,
                          bb_building_status *building);

/* Sets `*layout` to the tiles as they are now, for the calls in layout.h. It belongs to the
 * simulation, and lasts until the next step, edit or change of fixtures. */
bb_status bb_get_layout(bb_simulation *simulation, const struct bb_layout **layout);

/* Receives the next bytes of a saved game. Returns false if it cannot store them. */
typedef bool (*bb_save_writer)(void *context, const void *bytes, size_t size);

/* Saves all that the future depends on. Every exact algorithm writes the same bytes, and any can
 * load them. Walls have no effect on belts, and are left out. Returns BB_BLOCKED if `write` fails.
 */
bb_status bb_save(bb_simulation *simulation, bb_save_writer write, void *context);

/* Like bb_create, but resumes a saved game, and keeps no pointer to `bytes`. A file that is cut,
 * altered or of a newer version is BB_BAD_INPUT, and `report`, unless NULL, says why. */
bb_status bb_load(const bb_algorithm *algorithm, const void *bytes, size_t size,
                  const bb_options *options, bb_simulation **simulation, bb_world_report *report);

#ifdef __cplusplus
}
#endif

#endif
