#include "util/text_stream.h"

#include "util/file.h"

#include <errno.h>
#include <string.h>

enum {
    PIECE_BYTES = 1 << 18
};

static bool is_big_endian(const text_stream *stream) {
    return stream->encoding != NULL && ends_with(stream->encoding, "BE");
}

static uint32_t code_unit_at(const text_stream *stream, size_t offset) {
    const uint8_t *at = (const uint8_t *)stream->held.bytes + offset;
    if (stream->encoding == NULL) {
        return at[0];
    }
    return is_big_endian(stream) ? (uint32_t)at[0] << 8 | at[1] : (uint32_t)at[1] << 8 | at[0];
}

/* Returns how many of the held bytes make whole lines. */
static size_t whole_lines(const text_stream *stream) {
    const size_t unit = stream->encoding != NULL ? 2 : 1;
    size_t last_line = 0;
    size_t last_unquoted = 0;
    bool quoted = false;
    for (size_t end = unit; end + unit <= stream->held.length; end += unit) {
        const uint32_t code = code_unit_at(stream, end - unit);
        quoted ^= code == '"';
        if (code == '\n' || (code == '\r' && code_unit_at(stream, end) != '\n')) {
            last_line = end;
            last_unquoted = quoted ? last_unquoted : end;
        }
    }
    return last_unquoted > PIECE_BYTES / 2 ? last_unquoted : last_line;
}

static bool fill(text_stream *stream, error *error) {
    char chunk[1 << 14];
    for (size_t got = 0; stream->held.length < PIECE_BYTES &&
                         (got = fread(chunk, 1, sizeof chunk, stream->file)) > 0;) {
        text_append(&stream->held, chunk, got);
    }
    return !ferror(stream->file) ||
           fail_at(error, whole_file(stream->name), "cannot read: %s", strerror(errno));
}

bool read_text_piece(text_stream *stream, text *piece, error *error) {
    text *held = &stream->held;
    text_clear(piece);
    if (!fill(stream, error) || held->length == 0) {
        return false;
    }
    if (!stream->started) {
        stream->encoding = utf16_encoding(held);
    } else if (stream->encoding != NULL) {
        text_add(piece, is_big_endian(stream) ? "\xFE\xFF" : "\xFF\xFE");
    }
    stream->started = true;
    const size_t taken = feof(stream->file) ? held->length : whole_lines(stream);
    if (taken == 0) {
        return fail_at(error, whole_file(stream->name), "a line is over 250 kB long; is it text?");
    }
    text_append(piece, held->bytes, taken);
    held->length -= taken;
    memmove(held->bytes, held->bytes + taken, held->length + 1);
    return decode_text(stream->name, piece, error);
}
