/* Going from the sections of a saved game to its bytes, and back. */
#ifndef BB_TRANSPORT_SAVE_FILE_H
#define BB_TRANSPORT_SAVE_FILE_H

#include "transport/save/format.h"

/* Returns BB_BLOCKED if `write` fails. It is not called at all if memory runs out. */
bb_status bb_write_sections(const bb_records sections[BB_SECTION_COUNT],
                            const bb_allocator *allocator, bb_save_writer write, void *context);

/* The sections of a file, at the start of the one block that holds all their records. */
typedef struct bb_saved_game {
    void *records[BB_SECTION_COUNT];
    size_t counts[BB_SECTION_COUNT];
} bb_saved_game;

/* Checks the file's form, but not what its records say. After BB_OK the caller releases `*game`. */
bb_status bb_read_sections(const uint8_t *bytes, size_t size, const bb_allocator *allocator,
                           bb_saved_game **game, bb_world_report *report);

#endif
