/* Reads a text file of any length in pieces of whole lines, each decoded as decode_text does. */
#ifndef BENCH_UTIL_TEXT_STREAM_H
#define BENCH_UTIL_TEXT_STREAM_H

#include "util/error.h"
#include "util/text.h"

#include <stdio.h>

/* It starts as all zeros, apart from the file and its name. free() releases `held.bytes`. */
typedef struct text_stream {
    FILE *file;
    const char *name;
    text held;            /* bytes that were read and are not yet handed out */
    const char *encoding; /* as utf16_encoding gives it */
    bool started;
} text_stream;

/* Replaces `piece` with the next lines. Returns false at the end, and on an error. A piece does not
 * end within double quotes, unless they stay open for over 100 kB. */
bool read_text_piece(text_stream *stream, text *piece, error *error);

#endif
