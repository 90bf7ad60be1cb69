/* cmocka, with the headers that it needs before it. */
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* The program has a function named `fail`, so cmocka's macro of that name has to go. */
#undef fail
#undef fail_msg
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__))

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* Pixels, which may have a fraction, as units. */
#define PX(pixels) ((int32_t)((pixels)*256))

#endif
