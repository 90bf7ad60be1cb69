/* The C library's own count of its heap, which includes what other libraries allocate. */
#ifndef BENCH_UTIL_HEAP_H
#define BENCH_UTIL_HEAP_H

#include <stddef.h>

/* Returns how many bytes malloc has given out and not had back. Where the C library does not say,
 * or a sanitizer has replaced its malloc, the result never changes. */
size_t heap_in_use(void);

#endif
