/* Decodes base64 and compressed data. Each function adds to `out`. A decompressor returns NULL or
 * what is wrong, as the end of a sentence about the data: "is cut short". */
#ifndef BENCH_LOAD_IMPORT_UNPACK_H
#define BENCH_LOAD_IMPORT_UNPACK_H

#include "util/text.h"

#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

/* What the two decompressors return when there is more than `limit` bytes of output. */
extern const char unpacked_too_large[];

/* Skips white space, and stops at the first other character that is no base64, which it returns. */
const char *decode_base64(const char *digits, text *out);

/* Takes a zlib or a gzip stream. */
const char *unpack_deflate(const text *packed, size_t limit, text *out);

const char *unpack_zstd(const text *packed, size_t limit, text *out);

#endif
