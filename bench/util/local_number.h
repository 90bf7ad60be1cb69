/* Numbers as spreadsheets write them around the world: 1,234.5 or 1.234,5 or 1 234,5. */
#ifndef BENCH_UTIL_LOCAL_NUMBER_H
#define BENCH_UTIL_LOCAL_NUMBER_H

#include "util/text.h"

/* False unless `written` is a number with that decimal mark, '.' or ','. If it is, `plain` becomes
 * the same number with a point and without thousands marks. */
bool to_plain_number(const char *written, char decimal_mark, text *plain);

#endif
