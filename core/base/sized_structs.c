#include "base/sized_structs.h"

/* NOLINTNEXTLINE(bugprone-sizeof-expression): a field may be a pointer to a struct. */
#define SIZE_OF(type, field) sizeof(((type *)NULL)->field)
#define END_OF(type, field) (offsetof(type, field) + SIZE_OF(type, field))

/* The sizes in the first release. These lines never change. */
#define FIRST_WORLD END_OF(bb_world, transport)
#define FIRST_PAIRS END_OF(bb_pairs_input, edges)
#define FIRST_SHAPES END_OF(bb_shapes_input, stroke_count)
#define FIRST_TRANSPORT END_OF(bb_transport_input, item_stream_context)
#define FIRST_PLAY END_OF(bb_play_input, tile_shapes)
#define FIRST_OPTIONS END_OF(bb_options, handover_context)
#define FIRST_ALGORITHM END_OF(bb_algorithm, take)

/* To add a field, put it at the end of its struct, give it a default of 0 in bb_default_*(), and
 * add `+ SIZE_OF(type, field)` below. If the check then fails, the field has left padding, which
 * another release would misread as a field. Fill the gap with a named, reserved field. */
#define CHECK_SIZE(type, size) _Static_assert(sizeof(type) == (size), #type " has unlisted bytes")
CHECK_SIZE(bb_world, FIRST_WORLD + SIZE_OF(bb_world, play));
CHECK_SIZE(bb_pairs_input, FIRST_PAIRS + SIZE_OF(bb_pairs_input, swept));
CHECK_SIZE(bb_shapes_input, FIRST_SHAPES);
CHECK_SIZE(bb_transport_input, FIRST_TRANSPORT + SIZE_OF(bb_transport_input, arms) +
                                   SIZE_OF(bb_transport_input, arm_count) +
                                   SIZE_OF(bb_transport_input, resume));
CHECK_SIZE(bb_play_input, FIRST_PLAY);
CHECK_SIZE(bb_options, FIRST_OPTIONS);
CHECK_SIZE(bb_algorithm,
           FIRST_ALGORITHM + SIZE_OF(bb_algorithm, change_bodies) +
               SIZE_OF(bb_algorithm, set_moves) + SIZE_OF(bb_algorithm, set_positions) +
               SIZE_OF(bb_algorithm, get_body) + SIZE_OF(bb_algorithm, insert) +
               SIZE_OF(bb_algorithm, pick) + SIZE_OF(bb_algorithm, get_arm) +
               SIZE_OF(bb_algorithm, get_building) + SIZE_OF(bb_algorithm, get_layout) +
               SIZE_OF(bb_algorithm, change_fixture) + SIZE_OF(bb_algorithm, get_timers));

/* A `struct_size` above this was never set, and must not be trusted for reading. */
#define MAX_STRUCT_SIZE 4096

/* `copy` holds the defaults. Ignoring a newer field that is in use would give a wrong answer. */
static bool copy_struct(void *copy, size_t size, const void *given, size_t first_size) {
    const uint32_t given_size = *(const uint32_t *)given;
    if (given_size < first_size || given_size > MAX_STRUCT_SIZE) {
        return false;
    }
    for (size_t at = size; at < given_size; at++) {
        if (((const unsigned char *)given)[at] != 0) {
            return false;
        }
    }
    bb_copy_fields(copy, size, given);
    return true;
}

#define COPY_INPUT(name, first_size)                                                               \
    copy->input.name = bb_default_##name##_input();                                                \
    copy->world.name = &copy->input.name;                                                          \
    return copy_struct(&copy->input.name, sizeof copy->input.name, shallow.name, first_size)       \
               ? NULL                                                                              \
               : #name "_input"

const char *bb_copy_world(bb_world_copy *copy, const bb_world *given) {
    bb_world shallow = bb_default_world(BB_LOOKUP);
    if (!copy_struct(&shallow, sizeof shallow, given, FIRST_WORLD)) {
        return "world";
    }
    copy->world = shallow;
    if (shallow.problem == BB_PAIRS && shallow.pairs != NULL) {
        COPY_INPUT(pairs, FIRST_PAIRS);
    }
    if (shallow.problem == BB_SHAPES && shallow.shapes != NULL) {
        COPY_INPUT(shapes, FIRST_SHAPES);
    }
    if (shallow.problem == BB_TRANSPORT && shallow.transport != NULL) {
        COPY_INPUT(transport, FIRST_TRANSPORT);
    }
    if (shallow.problem == BB_PLAY && shallow.play != NULL) {
        COPY_INPUT(play, FIRST_PLAY);
    }
    return NULL;
}

bool bb_copy_play_input(bb_play_input *copy, const bb_play_input *given) {
    *copy = bb_default_play_input();
    return copy_struct(copy, sizeof *copy, given, FIRST_PLAY);
}

bool bb_copy_options(bb_options *copy, const bb_options *given) {
    *copy = bb_default_options();
    /* The first release took zeroed options for the defaults. */
    return given == NULL || given->struct_size == 0 ||
           copy_struct(copy, sizeof *copy, given, FIRST_OPTIONS);
}

bool bb_copy_algorithm(bb_algorithm *copy, const bb_algorithm *given) {
    *copy = (bb_algorithm){0};
    if (given == NULL) {
        return false;
    }
    if (given->struct_size == 0) {
        /* The first release let a game leave the size out of its own algorithm. */
        memcpy(copy, given, FIRST_ALGORITHM);
        copy->struct_size = sizeof *copy;
        return true;
    }
    /* Newer fields are optional functions, so they can be ignored even when they are set. */
    bb_copy_fields(copy, sizeof *copy, given);
    return given->struct_size >= BB_MIN_ALGORITHM_SIZE;
}
