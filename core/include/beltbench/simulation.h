/* Runs any algorithm on a world: the calls that a game makes. One thread at a time may use a
 * simulation; separate simulations share nothing. */
#ifndef BELTBENCH_SIMULATION_H
#define BELTBENCH_SIMULATION_H

#include "algorithm.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bb_simulation bb_simulation;

/* Checks the world and sets the algorithm up at tick 0. `options` may be NULL. The algorithm, the
 * world and its input struct are copied, but not the arrays that they point to. If the world is the
 * cause of BB_BAD_INPUT, bb_check_world tells why. */
bb_status bb_create(const bb_algorithm *algorithm, const bb_world *world, const bb_options *options,
                    bb_simulation **simulation);

/* Like bb_create, but skips the check, for a world that has already passed bb_check_world. */
bb_status bb_create_unchecked(const bb_algorithm *algorithm, const bb_world *world,
                              const bb_options *options, bb_simulation **simulation);

/* Frees the simulation, which may be NULL. */
void bb_destroy(bb_simulation *simulation);

/* If a call that changes the simulation returns BB_OUT_OF_MEMORY, the simulation can only be
 * destroyed: every call then returns the same, and the counters are 0. */

/* Runs whole ticks, with the edits that the world has scheduled for them. */
bb_status bb_step(bb_simulation *simulation, uint32_t ticks);

/* Returns the number of ticks run so far. */
uint64_t bb_tick(const bb_simulation *simulation);

/* Adds the last tick's answers to `answers`, in no set order. `area` is NULL for all of them; only
 * transport takes another. Before the first tick, only transport has answers. */
bb_status bb_read(const bb_simulation *simulation, const bb_area *area, bb_answers *answers);

bb_counters bb_read_counters(const bb_simulation *simulation);

/* After a change to bodies or tiles was refused: its index in the call's array, and the reason. */
const bb_world_report *bb_last_error(const bb_simulation *simulation);

/* Replaces the tiles in some cells, in order; BB_TILE_EMPTY removes one. It is for lookup's belts,
 * tunnel's walls and transport, where it acts as the edit phase of the next tick does, except that
 * BB_TILE_EMPTY on a building removes the building. If a tile is refused, nothing changes and
 * bb_last_error says why. */
bb_status bb_edit(bb_simulation *simulation, const bb_tile *tiles, size_t count);

/* Transport: puts an item at exactly its place, or returns BB_BLOCKED if that is too near another
 * item, and BB_BAD_INPUT if it is on no lane. */
bb_status bb_put(bb_simulation *simulation, const struct bb_item *item);

/* Transport: removes the furthest-forward item on the tile and lane that `item` names, and fills in
 * its offset and kind. Returns BB_BLOCKED if there is none. */
bb_status bb_take(bb_simulation *simulation, struct bb_item *item);

#ifdef __cplusplus
}
#endif

#endif
