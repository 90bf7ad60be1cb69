/* Copies a caller's structs, which may come from older or newer headers, into this library's own.
 * Every public function does this first, so the rest of the library can read any field. */
#ifndef BB_BASE_SIZED_STRUCTS_H
#define BB_BASE_SIZED_STRUCTS_H

#include <beltbench/beltbench.h>

/* `world` points at `input`, so a filled-in copy must not be moved. */
typedef struct bb_world_copy {
    bb_world world;
    union {
        bb_pairs_input pairs;
        bb_shapes_input shapes;
        bb_transport_input transport;
        bb_play_input play;
    } input;
} bb_world_copy;

/* Copies the world and its own problem's input. Returns NULL, or the name of the struct that has an
 * impossible size or sets a field that this library does not know. */
const char *bb_copy_world(bb_world_copy *copy, const bb_world *given);

/* These return false for such a struct. Options may be NULL, for the defaults. */
bool bb_copy_options(bb_options *copy, const bb_options *given);
bool bb_copy_play_input(bb_play_input *copy, const bb_play_input *given);
bool bb_copy_algorithm(bb_algorithm *copy, const bb_algorithm *given);

#endif
