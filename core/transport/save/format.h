/* The file that bb_save writes. Every number is little-endian, and nothing is padded.
 *
 *     8 bytes   the signature: 89 'B' 'B' 'S' 0D 0A 1A 0A
 *     4 bytes   the version, which is 1
 *     8 bytes   the size of the whole file
 *               the sections of bb_section, in order: a count of 8 bytes, then that many records
 *     4 bytes   the CRC-32 of all that comes before, as zlib computes it
 *
 * A later version may change the sections and nothing else. The tables in format.c give each
 * record's fields. Equal states give equal bytes: what has no order of its own is sorted by y, x
 * and then its other fields, and a timer of a source or sink that has run out is 0. */
#ifndef BB_TRANSPORT_SAVE_FORMAT_H
#define BB_TRANSPORT_SAVE_FORMAT_H

#include <beltbench/belt_state.h>

enum {
    BB_SAVE_VERSION = 1,
    BB_SAVE_VERSION_AT = 8,
    BB_SAVE_SIZE_AT = 12,
    BB_SAVE_SECTIONS_AT = 20,
    BB_SAVE_CHECKSUM_BYTES = 4,
    BB_SAVE_COUNT_BYTES = 8,
};

extern const uint8_t bb_save_signature[BB_SAVE_VERSION_AT];

typedef enum bb_section {
    BB_SECTION_HEAD, /* one bb_save_head */
    BB_SECTION_TILES,
    BB_SECTION_TILE_STATES,
    BB_SECTION_EDITS, /* those that are still due */
    /* These four are by number. An unused number's record is all zeros. */
    BB_SECTION_SOURCES,
    BB_SECTION_SINKS,
    BB_SECTION_BUILDINGS,
    BB_SECTION_ARMS,
    BB_SECTION_PORTS,        /* each building's inputs and then its outputs */
    BB_SECTION_AMOUNTS,      /* each building's ingredients and then its products */
    BB_SECTION_SOURCE_TICKS, /* two for each source */
    BB_SECTION_SINK_TICKS,   /* two for each sink */
    BB_SECTION_BUILDING_STATUSES,
    BB_SECTION_ARM_STATUSES,
    /* The unused numbers of each bb_fixture_type. The last is used again first. */
    BB_SECTION_UNUSED,
    BB_SECTION_ITEMS = BB_SECTION_UNUSED + BB_FIXTURE_ARM + 1,
    BB_SECTION_COUNT
} bb_section;

typedef struct bb_save_head {
    int32_t tile_pixels, spacing;
    uint8_t lanes, insertion;
    bb_belt_state state; /* its arrays are in other sections */
} bb_save_head;

/* A member of a struct. A signed one is as wide in the file as in memory. */
typedef struct bb_field {
    uint8_t offset, size; /* in the struct */
    uint8_t width;        /* in the file */
    bool is_flag;         /* a bool, which must be 0 or 1 */
} bb_field;

typedef struct bb_record_format {
    const char *name; /* in the plural, for messages */
    size_t size;      /* in memory */
    const bb_field *fields;
    size_t field_count;
} bb_record_format;

const bb_record_format *bb_format_of(bb_section section);

/* Returns the bytes that one record takes in the file. */
size_t bb_record_width(const bb_record_format *format);

/* The records of one section, in memory. */
typedef struct bb_records {
    const void *values;
    size_t count;
} bb_records;

static inline void bb_encode_number(uint8_t *bytes, uint64_t value, size_t width) {
    for (size_t i = 0; i < width; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

static inline uint64_t bb_decode_number(const uint8_t *bytes, size_t width) {
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

void bb_encode_record(const bb_record_format *format, const void *record, uint8_t *bytes);

/* The record must start as zeros. Returns false if a flag is neither 0 nor 1. */
bool bb_decode_record(const bb_record_format *format, const uint8_t *bytes, void *record);

/* Returns the CRC-32 of the bytes so far, given that of the earlier ones, which starts as 0. */
uint32_t bb_crc32(uint32_t earlier, const uint8_t *bytes, size_t size);

#endif
