#include "transport/save/file.h"

#include "base/problem.h"
#include "internal/memory.h"

#include <inttypes.h>

enum {
    BUFFER_BYTES = 1 << 16
};

typedef struct output {
    bb_save_writer write;
    void *context;
    uint8_t *buffer;
    size_t used;
    uint32_t crc; /* of what has left the buffer */
    bool failed;
} output;

static void flush(output *out) {
    out->crc = bb_crc32(out->crc, out->buffer, out->used);
    out->failed = out->failed || !out->write(out->context, out->buffer, out->used);
    out->used = 0;
}

/* Returns where the next `width` bytes go. */
static uint8_t *next_bytes(output *out, size_t width) {
    if (out->used + width > BUFFER_BYTES) {
        flush(out);
    }
    out->used += width;
    return out->buffer + out->used - width;
}

static void write_number(output *out, uint64_t value, size_t width) {
    bb_encode_number(next_bytes(out, width), value, width);
}

static void write_section(output *out, const bb_record_format *format, bb_records records) {
    const size_t width = bb_record_width(format);
    write_number(out, records.count, BB_SAVE_COUNT_BYTES);
    for (size_t i = 0; i < records.count && !out->failed; i++) {
        bb_encode_record(format, (const char *)records.values + i * format->size,
                         next_bytes(out, width));
    }
}

bb_status bb_write_sections(const bb_records sections[BB_SECTION_COUNT],
                            const bb_allocator *allocator, bb_save_writer write, void *context) {
    output out = {write, context, bb_allocate_unset(allocator, BUFFER_BYTES, 1), 0, 0, false};
    if (out.buffer == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    uint64_t size = BB_SAVE_SECTIONS_AT + BB_SAVE_CHECKSUM_BYTES;
    for (bb_section section = 0; section < BB_SECTION_COUNT; section++) {
        size += BB_SAVE_COUNT_BYTES +
                (uint64_t)sections[section].count * bb_record_width(bb_format_of(section));
    }
    memcpy(next_bytes(&out, sizeof bb_save_signature), bb_save_signature, sizeof bb_save_signature);
    write_number(&out, BB_SAVE_VERSION, BB_SAVE_SIZE_AT - BB_SAVE_VERSION_AT);
    write_number(&out, size, BB_SAVE_SECTIONS_AT - BB_SAVE_SIZE_AT);
    for (bb_section section = 0; section < BB_SECTION_COUNT; section++) {
        write_section(&out, bb_format_of(section), sections[section]);
    }
    flush(&out);
    write_number(&out, out.crc, BB_SAVE_CHECKSUM_BYTES);
    flush(&out);
    bb_release(allocator, out.buffer);
    return out.failed ? BB_BLOCKED : BB_OK;
}

/* Checks the parts that are the same in every version. The checksum goes before the version, so
 * that an altered file is not taken for a newer one. */
static bb_status check_whole_file(const uint8_t *bytes, size_t size, bb_world_report *report) {
    const size_t compared = size < sizeof bb_save_signature ? size : sizeof bb_save_signature;
    if (size > 0 && memcmp(bytes, bb_save_signature, compared) != 0) {
        return bb_reject(report, BB_PART_WORLD, 0,
                         "the file is not a saved game, or was written or read as text");
    }
    if (size < BB_SAVE_SECTIONS_AT + BB_SAVE_CHECKSUM_BYTES) {
        return bb_reject(report, BB_PART_WORLD, 0,
                         "the saved game is cut short: it has only %zu bytes", size);
    }
    const uint64_t stated =
        bb_decode_number(bytes + BB_SAVE_SIZE_AT, BB_SAVE_SECTIONS_AT - BB_SAVE_SIZE_AT);
    if (stated != size) {
        return bb_reject(report, BB_PART_WORLD, 0,
                         "the saved game is %s: it has %zu bytes, and should have %" PRIu64,
                         size < stated ? "cut short" : "too long", size, stated);
    }
    const size_t end = size - BB_SAVE_CHECKSUM_BYTES;
    if (bb_crc32(0, bytes, end) != bb_decode_number(bytes + end, BB_SAVE_CHECKSUM_BYTES)) {
        return bb_reject(report, BB_PART_WORLD, 0,
                         "the saved game has been altered: its checksum is wrong");
    }
    const uint64_t version =
        bb_decode_number(bytes + BB_SAVE_VERSION_AT, BB_SAVE_SIZE_AT - BB_SAVE_VERSION_AT);
    if (version != BB_SAVE_VERSION) {
        return bb_reject(report, BB_PART_WORLD, 0,
                         "the saved game is of version %" PRIu64
                         ", and this library reads only version %d",
                         version, BB_SAVE_VERSION);
    }
    return BB_OK;
}

/* Where a section's records are in the file. */
typedef struct extent {
    size_t start, count;
} extent;

/* Every count is held to the bytes that are there, so a small file cannot ask for much memory. */
static bb_status find_sections(const uint8_t *bytes, size_t end, extent *extents,
                               bb_world_report *report) {
    size_t at = BB_SAVE_SECTIONS_AT;
    for (bb_section section = 0; section < BB_SECTION_COUNT; section++) {
        const bb_record_format *format = bb_format_of(section);
        const size_t width = bb_record_width(format);
        const bool has_count = end - at >= BB_SAVE_COUNT_BYTES;
        const uint64_t count = has_count ? bb_decode_number(bytes + at, BB_SAVE_COUNT_BYTES) : 0;
        at += BB_SAVE_COUNT_BYTES;
        if (!has_count || count > end || count * width > end - at) {
            return bb_reject(report, BB_PART_WORLD, 0, "the saved game's %s run past its end",
                             format->name);
        }
        extents[section] = (extent){at, (size_t)count};
        at += (size_t)count * width;
    }
    return at == end ? BB_OK
                     : bb_reject(report, BB_PART_WORLD, 0,
                                 "the saved game has bytes after its last section");
}

/* Returns how many units of max_align_t hold that many bytes. */
static uint64_t aligned_units(uint64_t size) {
    return (size + sizeof(max_align_t) - 1) / sizeof(max_align_t);
}

static bb_saved_game *allocate_game(const extent *extents, const bb_allocator *allocator) {
    uint64_t starts[BB_SECTION_COUNT + 1] = {aligned_units(sizeof(bb_saved_game))};
    for (bb_section section = 0; section < BB_SECTION_COUNT; section++) {
        starts[section + 1] = starts[section] + aligned_units((uint64_t)extents[section].count *
                                                              bb_format_of(section)->size);
    }
    const size_t units = (size_t)starts[BB_SECTION_COUNT];
    bb_saved_game *game = units == starts[BB_SECTION_COUNT]
                              ? bb_allocate(allocator, units, sizeof(max_align_t))
                              : NULL;
    for (bb_section section = 0; section < BB_SECTION_COUNT && game != NULL; section++) {
        game->records[section] = (char *)game + starts[section] * sizeof(max_align_t);
        game->counts[section] = extents[section].count;
    }
    return game;
}

static bb_status read_section(const uint8_t *bytes, bb_saved_game *game, bb_section section,
                              bb_world_report *report) {
    const bb_record_format *format = bb_format_of(section);
    const size_t width = bb_record_width(format);
    for (size_t i = 0; i < game->counts[section]; i++) {
        if (!bb_decode_record(format, bytes + i * width,
                              (char *)game->records[section] + i * format->size)) {
            return bb_reject(report, BB_PART_WORLD, 0,
                             "record %zu of the saved game's %s has a flag that is neither 0 nor 1",
                             i, format->name);
        }
    }
    return BB_OK;
}

bb_status bb_read_sections(const uint8_t *bytes, size_t size, const bb_allocator *allocator,
                           bb_saved_game **game, bb_world_report *report) {
    extent extents[BB_SECTION_COUNT] = {{0}};
    bb_status status = check_whole_file(bytes, size, report);
    if (status == BB_OK) {
        status = find_sections(bytes, size - BB_SAVE_CHECKSUM_BYTES, extents, report);
    }
    if (status != BB_OK) {
        return status;
    }
    *game = allocate_game(extents, allocator);
    if (*game == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    for (bb_section section = 0; section < BB_SECTION_COUNT && status == BB_OK; section++) {
        status = read_section(bytes + extents[section].start, *game, section, report);
    }
    if (status != BB_OK) {
        bb_release(allocator, *game);
    }
    return status;
}
