/* What the fuzz targets share. */
#ifndef TESTS_FUZZ_HARNESS_H
#define TESTS_FUZZ_HARNESS_H

#include "load/sweep.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

text text_of(const uint8_t *data, size_t size);

/* Aborts unless the scenario, written out and read again, has the same tiles and objects. */
void check_round_trip(const scenario *first);

#endif
