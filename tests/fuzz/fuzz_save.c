#include "harness.h"

#include "support/saves.h"

#include <stdlib.h>

enum {
    TICKS = 24
};

/* Each input is tried as it is, and then with its checksum made right, to reach what is behind. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    saved_file file = {0};
    bool was_loaded = false;
    if (size > 0 && !append_to_saved_file(&file, data, size)) {
        abort();
    }
    if (fault_in_resuming(file, TICKS, &was_loaded) != NULL) {
        abort();
    }
    reseal(file);
    if (!was_loaded && fault_in_resuming(file, TICKS, &was_loaded) != NULL) {
        abort();
    }
    free(file.bytes);
    return 0;
}
