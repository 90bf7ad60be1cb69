/* Making the answer records of four items at once. Each way does what bb_run_item does. */
#ifndef BB_TRANSPORT_ENGINE_RECORDS_H
#define BB_TRANSPORT_ENGINE_RECORDS_H

#include "base/cpu.h"
#include "transport/engine/queue.h"
#include "transport/topology/topology.h"

#if BB_AVX2_BUILT
#include <immintrin.h>
#endif

_Static_assert(sizeof(bb_item) == sizeof(bb_four) &&
                   offsetof(bb_item, kind) - offsetof(bb_item, lane) == offsetof(bb_slot, kind),
               "a record is four words, and the last is a slot with the lane for its place");
_Static_assert(BB_TILE_LENGTH == 1 << 8, "a shift by 8 gives the tile");

#ifdef __clang__
#define BB_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define BB_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (bb_four){__VA_ARGS__})
#endif

BB_HOT int32_t slot_as_word(bb_slot slot) {
    int32_t word = 0;
    memcpy(&word, &slot, sizeof word);
    return word;
}

BB_HOT void store_record(bb_item *record, bb_four words) {
    memcpy(record, &words, sizeof words);
}

/* Turns four values of each field into four records. */
BB_HOT void store_four(bb_item *records, bb_four x, bb_four y, bb_four offset, bb_four last) {
    const bb_four tiles[2] = {BB_SHUFFLE(x, y, 0, 4, 1, 5), BB_SHUFFLE(x, y, 2, 6, 3, 7)};
    const bb_four rests[2] = {BB_SHUFFLE(offset, last, 0, 4, 1, 5),
                              BB_SHUFFLE(offset, last, 2, 6, 3, 7)};
    store_record(&records[0], BB_SHUFFLE(tiles[0], rests[0], 0, 1, 4, 5));
    store_record(&records[1], BB_SHUFFLE(tiles[0], rests[0], 2, 3, 6, 7));
    store_record(&records[2], BB_SHUFFLE(tiles[1], rests[1], 0, 1, 4, 5));
    store_record(&records[3], BB_SHUFFLE(tiles[1], rests[1], 2, 3, 6, 7));
}

BB_HOT bb_four four_of(int32_t value) {
    return (bb_four){value, value, value, value};
}

/* A coordinate that changes by -1, 0 or 1 a tile, as masks, since SSE2 cannot multiply words. */
typedef struct bb_axis_masks {
    bb_four first, moves, backward;
} bb_axis_masks;

BB_HOT bb_axis_masks axis_masks(int32_t first, int32_t direction) {
    return (bb_axis_masks){four_of(first + (direction < 0)), four_of(-(direction != 0)),
                           four_of(-(direction < 0))};
}

BB_HOT bb_four four_coordinates(const bb_axis_masks *axis, bb_four steps) {
    return axis->first + ((steps & axis->moves) ^ axis->backward);
}

/* Writes four records. `along` counts from the run's start, and `slots` gives the kinds. `form`
 * holds all that is the same throughout one lane of the run. */
typedef void (*bb_record_writer)(const void *form, bb_four along, bb_four slots, bb_item *records);

typedef struct bb_mask_form {
    bb_four whole_tiles, first_offset, lane;
    bb_axis_masks x, y;
} bb_mask_form;

BB_HOT bb_mask_form mask_form(const bb_run *run, bb_side lane) {
    return (bb_mask_form){four_of(run->tiles > 1 ? -BB_TILE_LENGTH : 0), four_of(run->first_offset),
                          four_of(slot_as_word((bb_slot){.place = (uint16_t)lane})),
                          axis_masks(run->x, bb_facing_dx((bb_facing)run->facing)),
                          axis_masks(run->y, bb_facing_dy((bb_facing)run->facing))};
}

static inline void write_by_masks(const void *form, bb_four along, bb_four slots,
                                  bb_item *records) {
    const bb_mask_form *self = form;
    const bb_four steps = (along & self->whole_tiles) >> 8;
    store_four(records, four_coordinates(&self->x, steps), four_coordinates(&self->y, steps),
               (along & ~self->whole_tiles) + self->first_offset,
               (slots & slot_as_word((bb_slot){.kind = UINT16_MAX})) | self->lane);
}

#if BB_AVX2_BUILT

/* On a run of several tiles, the low byte of `along` is the offset and the next is the tile. So one
 * shuffle of bytes puts all that varies in its field, and one addition supplies the rest. */
typedef struct bb_byte_form {
    __m256i first_two, last_two; /* the byte that each byte of two records comes from */
    __m256i base;
    bb_four flip; /* turns the tile into 255 minus it, where the run goes north or west */
} bb_byte_form;

BB_AVX2 static inline bb_byte_form byte_form(const bb_run *run, bb_side lane) {
    const int32_t dx = bb_facing_dx((bb_facing)run->facing);
    const int32_t dy = bb_facing_dy((bb_facing)run->facing);
    /* A byte with its top bit set stands for zero. */
    const int32_t none = (int32_t)0x80808080;
    const __m256i first = _mm256_broadcastsi128_si256(_mm_setr_epi32(
        dx != 0 ? none - 0x7F : none, dy != 0 ? none - 0x7F : none, none - 0x80, 0x03028080));
    const __m256i two =
        _mm256_add_epi8(first, _mm256_setr_m128i(_mm_setzero_si128(), _mm_set1_epi8(4)));
    const __m128i base =
        _mm_setr_epi32(run->x - (dx < 0) * UINT8_MAX, run->y - (dy < 0) * UINT8_MAX,
                       run->first_offset, (int32_t)lane);
    return (bb_byte_form){two, _mm256_add_epi8(two, _mm256_set1_epi8(8)),
                          _mm256_broadcastsi128_si256(base), four_of(dx + dy < 0 ? 0xFF00 : 0)};
}

BB_AVX2 static inline void write_by_bytes(const void *form, bb_four along, bb_four slots,
                                          bb_item *records) {
    const bb_byte_form *self = form;
    const __m256i words = _mm256_broadcastsi128_si256(
        _mm_blend_epi16((__m128i)(along ^ self->flip), (__m128i)slots, 0xAA));
    _mm256_storeu_si256((void *)&records[0],
                        _mm256_add_epi32(_mm256_shuffle_epi8(words, self->first_two), self->base));
    _mm256_storeu_si256((void *)&records[2],
                        _mm256_add_epi32(_mm256_shuffle_epi8(words, self->last_two), self->base));
}

#endif

#endif
