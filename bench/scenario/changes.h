/* The keys that change a world as it runs: `changes`, `steer`, `churn`, and `edits` to plain tiles.
 * All that they do is made up and checked while the scenario loads, and goes in its schedule. */
#ifndef BENCH_SCENARIO_CHANGES_H
#define BENCH_SCENARIO_CHANGES_H

#include "internal/motion.h"
#include "scenario/scenario.h"
#include "util/number.h"

/* A problem with `change_rules` puts these in its `keys`. */
#define CHANGE_KEYS "changes steer churn"

/* These words are in the order of the bb_body_field bits. */
#define BODY_FIELD_WORDS "x y w h dx dy layer mask sprite"

/* Formats the value of the field that is at `index` in those words. Lengths come out in pixels. */
numeral format_field(const bb_body_change *change, uint32_t index);

/* How one problem's bodies change. */
typedef struct change_rules {
    uint16_t fields; /* the bb_body_field bits that its bodies have */
    /* Optional: reads the values of an entry of `changes` besides the position, size and move. The
     * change has its action and fields already. With a sprite, it sets the size too. */
    void (*read_values)(const scenario *scenario, const node *entry, bb_body_change *change,
                        error *error);
    /* Gives a body a new `dx`, `dy` or both, and returns the bb_body_field bits that it set, if
     * any. It is NULL if bodies have no move of their own. */
    uint32_t (*steer)(const scenario *scenario, const body_range *range, bb_random *random,
                      bb_mover *body);
} change_rules;

/* A `steer` for bodies that move freely. It turns one by up to 14 degrees, and changes its speed by
 * up to an eighth of its range. */
uint32_t steer_freely(const scenario *scenario, const body_range *range, bb_random *random,
                      bb_mover *body);

/* Returns a speed in the range, near this one. It uses the low 32 of the random bits. */
int64_t next_speed(const body_range *range, int64_t speed, uint64_t bits);

/* Narrows a range of speeds to that of one move. */
void keep_speed(body_range *range, int32_t dx, int32_t dy);

/* Fills the schedule of a scenario whose world has been checked, and adds to its features. */
bool load_schedule(scenario *scenario, error *error);

/* An entry of `changes` or `edits`. */
typedef struct listed_entry {
    uint32_t tick;
    size_t index;
    const node *entry;
} listed_entry;

/* Returns the entries of a list, which may be NULL, by tick and then as listed. One more follows
 * them, whose tick is UINT32_MAX. */
const listed_entry *entries_by_tick(arena *arena, const node *list, error *error);

/* Returns one more than the greatest body number that `changes` names, or 0. */
size_t count_changed_numbers(const scenario *scenario, error *error);

uint32_t read_changed_number(const node *entry, error *error);

/* Reads an entry of `changes`, given whether its body exists by then. */
bb_body_change read_change(const scenario *scenario, const listed_entry *listed, bool exists,
                           error *error);

bb_tile read_tile_edit(scenario *scenario, const node *entry, error *error);

#endif
