/* What the library needs to know about a problem. Each problem's registry.c defines one. */
#ifndef BB_BASE_PROBLEM_H
#define BB_BASE_PROBLEM_H

#include <beltbench/pairs.h>
#include <beltbench/simulation.h>

/* To mingw-w64's GCC, `printf` means Microsoft's old formats, which lack %zu. */
#if defined(__MINGW32__) && !defined(__clang__)
#define BB_PRINTF_FORMAT gnu_printf
#else
#define BB_PRINTF_FORMAT printf
#endif

#define BB_TYPE_BIT(type) (1U << (type))

typedef struct bb_problem_info {
    const char *name;
    size_t record_size;
    const bb_algorithm *const *algorithms; /* in bb_algorithm_at order, ending in NULL */
    uint32_t tile_types;                   /* a BB_TYPE_BIT for each type that may appear */
    uint32_t body_fields; /* the bb_body_field bits that a change can set; 0 if bodies are fixed */
    /* Optional: returns which of the problem's own limits a changed body breaks, or NULL. The body
     * has its size, and 0 for each other value that the change does not set. */
    const char *(*body_defect)(const bb_body *body);
    /* Optional: runs the problem's own checks after the common ones, and adds the features that the
     * world needs to the report. */
    bb_status (*check)(const bb_world *world, const bb_allocator *allocator,
                       bb_world_report *report);
    /* Optional: runs ticks `done`+1 to `done`+`ticks`, with calls that the world schedules between
     * them. Without it, the algorithm's `step` runs them. */
    bb_status (*step)(const bb_algorithm *algorithm, void *state, const bb_world *world,
                      const bb_allocator *allocator, uint64_t done, uint32_t ticks);
    /* Optional: does the rest of bb_edit, in place of the algorithm's `edit`. */
    bb_status (*edit)(bb_simulation *simulation, const bb_tile *tiles, size_t count);
} bb_problem_info;

extern const bb_problem_info bb_lookup_info;
extern const bb_problem_info bb_pairs_info;
extern const bb_problem_info bb_tunnel_info;
extern const bb_problem_info bb_shapes_info;
extern const bb_problem_info bb_transport_info;
extern const bb_problem_info bb_play_info;

/* Returns NULL if `problem` is unknown. */
const bb_problem_info *bb_problem_info_of(bb_problem problem);

/* Fills in the report and returns BB_BAD_INPUT. */
__attribute__((format(BB_PRINTF_FORMAT, 4, 5))) bb_status
bb_reject(bb_world_report *report, bb_input_part part, size_t index, const char *format, ...);

/* Returns why a tile's own fields are out of range, or NULL if they are in range. */
const char *bb_tile_defect(const bb_tile *tile);

/* Checks tiles that are to replace those in their cells, for an algorithm with the `supported`
 * bb_feature bits. Returns BB_OK, BB_BAD_INPUT or BB_UNSUPPORTED. */
bb_status bb_check_edits(bb_problem problem, uint32_t supported, const bb_tile *tiles, size_t count,
                         bb_world_report *report);

/* The same for a wall set or a belt set, whose tile size is checked too. `report` may be NULL. */
bb_status bb_check_set_tiles(bb_problem problem, int32_t tile_pixels, const bb_tile *tiles,
                             size_t count, bb_world_report *report);

/* Returns why a body's own fields are out of range, or NULL if they are in range. */
const char *bb_body_defect(const bb_body *body);

/* Returns the bb_feature bits that a body's position and size need. */
uint32_t bb_body_features(const bb_world *world, const bb_body *body);

/* Checks the edges, and that every body starts inside them. */
bb_status bb_check_edges(const bb_world *world, bb_edges edges, bb_world_report *report);

/* A bb_problem_info.step that refuses to go past BB_MAX_MOVING_TICKS. */
bb_status bb_step_within_tick_limit(const bb_algorithm *algorithm, void *state,
                                    const bb_world *world, const bb_allocator *allocator,
                                    uint64_t done, uint32_t ticks);

#endif
