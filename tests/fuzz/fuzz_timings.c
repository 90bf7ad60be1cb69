#include "harness.h"

#include "results/timing_groups.h"

#include <stdio.h>
#include <stdlib.h>

/* The reader takes paths, so the input goes through a file that has no name. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *file = tmpfile();
    if (file == NULL || fwrite(data, 1, size, file) != size) {
        abort();
    }
    rewind(file);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    timings timings = {0};
    read_timings((const char *const[]){path}, 1, &timings, &(error){0});
    timings_free(&timings);
    fclose(file);
    return 0;
}
