#include "support/saves.h"

#include "transport/save/format.h"

#include <stdlib.h>

bool append_to_saved_file(void *file, const void *bytes, size_t size) {
    saved_file *self = file;
    uint8_t *grown = realloc(self->bytes, self->size + size);
    if (grown == NULL) {
        return false;
    }
    memcpy(grown + self->size, bytes, size);
    *self = (saved_file){grown, self->size + size};
    return true;
}

saved_file save_to_memory(bb_simulation *simulation) {
    saved_file file = {0};
    if (bb_save(simulation, append_to_saved_file, &file) != BB_OK) {
        abort();
    }
    return file;
}

bool are_same_files(saved_file a, saved_file b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

void reseal(saved_file file) {
    if (file.size >= BB_SAVE_SECTIONS_AT + BB_SAVE_CHECKSUM_BYTES) {
        const size_t end = file.size - BB_SAVE_CHECKSUM_BYTES;
        bb_encode_number(file.bytes + BB_SAVE_SIZE_AT, file.size,
                         BB_SAVE_SECTIONS_AT - BB_SAVE_SIZE_AT);
        bb_encode_number(file.bytes + end, bb_crc32(0, file.bytes, end), BB_SAVE_CHECKSUM_BYTES);
    }
}

/* A game that starts at the limit of its tick or of its totals can run past it. */
static bool is_near_a_limit(const bb_simulation *simulation) {
    return (bb_tick(simulation) + (1U << 20)) >> 48 != 0 ||
           bb_read_counters(simulation).totals.made >> 63 != 0;
}

static bool loads(saved_file file) {
    bb_simulation *simulation = NULL;
    const bb_status status =
        bb_load(bb_algorithm_at(BB_TRANSPORT, 0), file.bytes, file.size, NULL, &simulation, NULL);
    bb_destroy(simulation);
    return status == BB_OK;
}

/* `first` is what the oracle saved at the end, which the oracle's own call fills in. */
static const char *fault_in_future(bb_simulation *simulation, uint32_t ticks, saved_file *first) {
    const bool may_pass_limit = is_near_a_limit(simulation);
    if (bb_step(simulation, 1) != BB_OK || bb_step(simulation, ticks - 1) != BB_OK) {
        return "a loaded game cannot be stepped";
    }
    const saved_file later = save_to_memory(simulation);
    if (first->bytes == NULL) {
        *first = later;
        return may_pass_limit || loads(later) ? NULL : "a state that a run has reached is refused";
    }
    const bool same = are_same_files(*first, later);
    free(later.bytes);
    return same ? NULL : "two algorithms have different futures";
}

const char *fault_in_resuming(saved_file file, uint32_t ticks, bool *was_loaded) {
    saved_file first = {0};
    const char *fault = NULL;
    const bb_algorithm *algorithm = NULL;
    *was_loaded = true;
    for (size_t i = 0; fault == NULL && *was_loaded &&
                       (algorithm = bb_algorithm_at(BB_TRANSPORT, i))->promise == BB_EXACT;
         i++) {
        bb_simulation *simulation = NULL;
        bb_world_report report;
        const bb_status status =
            bb_load(algorithm, file.bytes, file.size, NULL, &simulation, &report);
        *was_loaded = status == BB_OK;
        if (*was_loaded) {
            fault = fault_in_future(simulation, ticks, &first);
        } else if (i > 0 || status != BB_BAD_INPUT || simulation != NULL ||
                   report.message[0] == '\0') {
            fault = "it was not refused by all, as bad input and with a cause";
        }
        bb_destroy(simulation);
    }
    free(first.bytes);
    return fault;
}
