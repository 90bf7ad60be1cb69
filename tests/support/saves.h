/* Saved games in memory. The fuzz target uses these too, so they do not need cmocka. */
#ifndef TESTS_SUPPORT_SAVES_H
#define TESTS_SUPPORT_SAVES_H

#include <beltbench/factory.h>

/* It starts as all zeros. free() releases `bytes`. */
typedef struct saved_file {
    uint8_t *bytes;
    size_t size;
} saved_file;

/* A bb_save_writer whose context is a saved_file. */
bool append_to_saved_file(void *file, const void *bytes, size_t size);

/* Aborts if the simulation cannot be saved. */
saved_file save_to_memory(bb_simulation *simulation);

bool are_same_files(saved_file a, saved_file b);

/* Makes the file's stated size and its checksum right again, if it is long enough to have them. */
void reseal(saved_file file);

/* Loads the file under each exact algorithm, runs `ticks` ticks, and saves again. Returns NULL if
 * all refuse it with a cause, or if all save the same game and that loads. Otherwise it returns
 * what went wrong. */
const char *fault_in_resuming(saved_file file, uint32_t ticks, bool *was_loaded);

#endif
