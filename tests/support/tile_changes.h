/* Lookup and tunnel worlds whose tiles and bodies change. The changes are also made to a plain
 * scene, and a new simulation of that scene says what each tick's answers must be. */
#ifndef TESTS_SUPPORT_TILE_CHANGES_H
#define TESTS_SUPPORT_TILE_CHANGES_H

#include "support/tile_scene.h"

#define MOST_SCENE_EDITS 40

/* Makes a random scene, which for some seeds has no tiles or no bodies yet. */
void changing_tile_scene(tile_scene *scene, bb_problem problem, uint64_t seed);

/* Places and removes tiles in and around the scene, and far from it. Returns how many edits it has
 * put in `edits`. */
size_t edit_tile_scene(tile_scene *scene, bb_random *random, bb_tile edits[MOST_SCENE_EDITS]);

/* Fails the test unless the algorithm follows the seed's changes. An exact one is held to the
 * oracle, and a flawed one to itself. Every read is also made into arrays that are too small. */
void assert_follows_changes(const bb_algorithm *algorithm, uint32_t threads, uint64_t seed);

/* Does the same while each allocation fails in turn. Every failure must come back as a status, with
 * nothing leaked. */
void assert_changes_survive_no_memory(const bb_algorithm *algorithm, uint64_t seed);

/* Fails the test unless bb_edit refuses `tile` for this `reason`, along with a good tile before it.
 */
void assert_edit_is_refused(const tile_scene *scene, bb_tile tile, const char *reason);

#endif
