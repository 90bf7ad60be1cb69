/* Builds the walk of vector.h for four bodies at once, in the compiler's own vector types. They
 * become NEON on ARM64, SSE2 on x86-64, and plain code on a processor without vectors. */
#include "tunnel/swept-walk/swept-walk.h"

enum {
    LANES = 4,
    /* For a move along one axis that has a wall near, bb_walk_singly beats four lanes. */
    WALKS_STRAIGHT_MOVES = false,
};

typedef int32_t bb_lanes __attribute__((vector_size(LANES * sizeof(int32_t))));
typedef uint32_t bb_lane_bits __attribute__((vector_size(sizeof(bb_lanes))));
typedef float bb_lane_floats __attribute__((vector_size(sizeof(bb_lanes))));

typedef struct bb_lane_pairs {
    bb_lanes low, high;
} bb_lane_pairs;

#define BB_LANES_INLINE BB_INLINE

/* Chooses four lanes from the eight of two vectors. */
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (bb_lanes){__VA_ARGS__})
#endif

BB_INLINE bb_lanes bb_lanes_of(int32_t value) {
    return (bb_lanes){value, value, value, value};
}

/* A mask is -1 or 0 in each lane. */
BB_INLINE bb_lanes bb_lanes_pick(bb_lanes mask, bb_lanes if_set, bb_lanes if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

BB_INLINE bb_lanes bb_lanes_min(bb_lanes a, bb_lanes b) {
    return bb_lanes_pick(a < b, a, b);
}

BB_INLINE bb_lanes bb_lanes_max(bb_lanes a, bb_lanes b) {
    return bb_lanes_pick(a > b, a, b);
}

BB_INLINE bb_lanes length_of(bb_lanes move) {
    return (move ^ move >> 31) - (move >> 31);
}

BB_INLINE uint32_t bb_lanes_signs(bb_lanes mask) {
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}

BB_INLINE bool any_lane(bb_lanes mask) {
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

/* Loads four rows of a bitboard, with the first in the lowest byte. */
BB_INLINE int32_t load_rows(const uint8_t *bytes) {
    return (int32_t)(bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                     (uint32_t)bytes[3] << 24);
}

BB_INLINE bb_lane_pairs bb_lanes_gather(const uint8_t *base, const int32_t at[LANES],
                                        ptrdiff_t scale) {
    const uint8_t *from[LANES] = {base + at[0] * scale, base + at[1] * scale, base + at[2] * scale,
                                  base + at[3] * scale};
    return (bb_lane_pairs){
        {load_rows(from[0]), load_rows(from[1]), load_rows(from[2]), load_rows(from[3])},
        {load_rows(from[0] + 4), load_rows(from[1] + 4), load_rows(from[2] + 4),
         load_rows(from[3] + 4)}};
}

BB_INLINE bb_lanes times(bb_lanes a, bb_lanes b) {
    return a * b;
}

/* Shifts `bits` left by each lane's count, from 0 to 30. Not every processor can shift lanes by
 * different counts, so this multiplies by a power of two made from a float's exponent. */
BB_INLINE bb_lane_bits shifted(uint32_t bits, bb_lanes count) {
    const bb_lane_floats power = (bb_lane_floats)((count + 127) << 23);
    return (bb_lane_bits) __builtin_convertvector(power, bb_lanes) * bits;
}

/* Drops the first row in the lanes of `mask`. */
BB_INLINE bb_lane_bits rows_up(bb_lane_bits rows, bb_lanes mask) {
    return (bb_lane_bits)bb_lanes_pick(mask, (bb_lanes)(rows >> BB_BITBOARD_SIDE), (bb_lanes)rows);
}

/* Exchanges each of `low_bits` with the bit `distance` above it. */
BB_INLINE bb_lanes swap_bits(bb_lanes bits, int32_t low_bits, uint32_t distance) {
    return (bits >> distance & low_bits) | (bb_lanes)((bb_lane_bits)(bits & low_bits) << distance);
}

BB_INLINE bb_lanes reverse_columns(bb_lanes rows) {
    return swap_bits(swap_bits(swap_bits(rows, 0x0F0F0F0F, 4), 0x33333333, 2), 0x55555555, 1);
}

BB_INLINE bb_lanes reverse_rows(bb_lanes rows) {
    return swap_bits(swap_bits(rows, 0xFFFF, 16), 0x00FF00FF, 8);
}

/* Transposes 4 by 4 numbers, from one body a vector to one field a vector, or back. */
BB_INLINE void transpose(bb_lanes rows[4]) {
    for (size_t round = 0; round < 2; round++) {
        const bb_lanes was[4] = {rows[0], rows[1], rows[2], rows[3]};
        for (size_t i = 0; i < 2; i++) {
            rows[2 * i] = SHUFFLE(was[i], was[i + 2], 0, 4, 1, 5);
            rows[2 * i + 1] = SHUFFLE(was[i], was[i + 2], 2, 6, 3, 7);
        }
    }
}

/* Loads four neighbouring fields of four bodies, one field to a vector. */
BB_INLINE void load_fields(const bb_body *bodies, size_t offset, bb_lanes fields[4]) {
    for (size_t lane = 0; lane < LANES; lane++) {
        bb_lanes of_body;
        memcpy(&of_body, (const char *)&bodies[lane] + offset, sizeof of_body);
        fields[lane] = of_body;
    }
    transpose(fields);
}

/* Stores the first four fields of four outcomes. */
BB_INLINE void store_fields(bb_move_result *outcomes, bb_lanes fields[4]) {
    transpose(fields);
    for (size_t lane = 0; lane < LANES; lane++) {
        memcpy(&outcomes[lane], &fields[lane], sizeof fields[lane]);
    }
}

#include "tunnel/swept-walk/vector.h"

uint64_t bb_walk_bodies_portably(const bb_walls *walls, const bb_body *bodies,
                                 bb_move_result *outcomes, size_t count) {
    return walk_in_vectors(walls, bodies, outcomes, count);
}
