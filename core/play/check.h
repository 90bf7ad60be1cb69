/* The limits of play, which a world, a change to a body and bb_move_character all keep. */
#ifndef BB_PLAY_CHECK_H
#define BB_PLAY_CHECK_H

#include <beltbench/play.h>

/* Returns why gravity, max_fall or climb is out of range, or NULL if none is. */
const char *bb_play_rules_defect(const bb_play_input *rules);

/* Returns why a body is not one of play, or NULL if it is. */
const char *bb_play_body_defect(const bb_body *body);

bool bb_is_valid_character(const bb_character *character);

/* This is the `check` of play's bb_problem_info. */
bb_status bb_check_play(const bb_world *world, const bb_allocator *allocator,
                        bb_world_report *report);

#endif
