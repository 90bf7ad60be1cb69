/* What each problem's folder gives the rest of the library, from its registry.c. */
#ifndef BB_BASE_RULES_H
#define BB_BASE_RULES_H

#include <beltbench/algorithm.h>

/* To mingw-w64's GCC, `printf` means Microsoft's old formats, which lack %zu. */
#if defined(__MINGW32__) && !defined(__clang__)
#define BB_PRINTF_FORMAT gnu_printf
#else
#define BB_PRINTF_FORMAT printf
#endif

#define BB_TYPE_BIT(type) (1U << (type))

typedef struct bb_rules {
    const char *name;
    size_t record_size;
    const bb_algorithm *const *algorithms; /* in bb_algorithm_at order, ending in NULL */
    uint32_t tile_types;                   /* a BB_TYPE_BIT for each type that may appear */
    /* Optional: the problem's own checks, after those common to all worlds. Adds its features. */
    bb_status (*check)(const bb_world *world, const bb_allocator *allocator,
                       bb_world_report *report);
    /* Optional: runs ticks `done`+1 to `done`+`ticks`, with calls that the world schedules between
     * them. Without it, the algorithm's `step` runs them. */
    bb_status (*step)(const bb_algorithm *algorithm, void *state, const bb_world *world,
                      const bb_allocator *allocator, uint64_t done, uint32_t ticks);
} bb_rules;

extern const bb_rules bb_lookup_rules;
extern const bb_rules bb_pairs_rules;
extern const bb_rules bb_tunnel_rules;
extern const bb_rules bb_shapes_rules;
extern const bb_rules bb_transport_rules;

/* NULL if `problem` is none of them. */
const bb_rules *bb_rules_of(bb_problem problem);

/* Fills in the report and returns BB_BAD_INPUT. */
__attribute__((format(BB_PRINTF_FORMAT, 4, 5))) bb_status
bb_reject(bb_world_report *report, bb_input_part part, size_t index, const char *format, ...);

/* Why a tile's own fields are out of range, or NULL if they are not. */
const char *bb_tile_defect(const bb_tile *tile);

#endif
