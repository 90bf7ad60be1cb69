#include "load/import/unpack.h"

#include "util/allocate.h"

#include <stdint.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    CHUNK_BYTES = 1 << 16,
    ZLIB_OR_GZIP = MAX_WBITS + 32,
};

const char unpacked_too_large[] = "is too large";
static const char cut_short[] = "is cut short";
static const char damaged[] = "is damaged";

/* Text from web pages and mail also has no-break and zero-width spaces. */
static size_t blank_bytes(const char *start) {
    if (*start != '\0' && strchr(" \t\n\r", *start) != NULL) {
        return 1;
    }
    return starts_with(start, "\xC2\xA0") || starts_with(start, "\xE2\x80\x8B")
               ? character_bytes(start)
               : 0;
}

const char *decode_base64(const char *digits, text *out) {
    uint8_t values[UINT8_MAX + 1] = {0}; /* a digit's value, plus one */
    for (uint8_t i = 0; i < 64; i++) {
        values[(uint8_t)BASE64_DIGITS[i]] = i + 1;
    }
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (;;) {
        const uint8_t value = values[(uint8_t)*digits];
        if (value == 0 && blank_bytes(digits) == 0) {
            break;
        }
        digits += value != 0 ? 1 : blank_bytes(digits);
        if (value != 0) {
            bits = bits << 6 | (value - 1U);
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            text_add_char(out, (char)(bits >> bit_count));
        }
    }
    while (*digits == '=' || blank_bytes(digits) > 0) {
        digits += character_bytes(digits);
    }
    return digits;
}

const char *unpack_deflate(const text *packed, size_t limit, text *out) {
    z_stream stream = {.next_in = (const Bytef *)text_string(packed),
                       .avail_in = (uInt)packed->length};
    int status = inflateInit2(&stream, ZLIB_OR_GZIP);
    while (status == Z_OK && out->length <= limit) {
        char chunk[CHUNK_BYTES];
        stream.next_out = (Bytef *)chunk;
        stream.avail_out = sizeof chunk;
        status = inflate(&stream, Z_NO_FLUSH);
        text_append(out, chunk, sizeof chunk - stream.avail_out);
    }
    inflateEnd(&stream);
    exit_unless_allocated(status != Z_MEM_ERROR);
    if (out->length > limit) {
        return unpacked_too_large;
    }
    if (status == Z_STREAM_END) {
        return stream.avail_in == 0 ? NULL : "has more text after its end";
    }
    return status == Z_BUF_ERROR ? cut_short : damaged;
}

const char *unpack_zstd(const text *packed, size_t limit, text *out) {
    ZSTD_DStream *stream = ZSTD_createDStream();
    exit_unless_allocated(stream != NULL);
    ZSTD_inBuffer input = {text_string(packed), packed->length, 0};
    size_t status = 1; /* 0 at the end of a frame */
    for (bool more = true; more && !ZSTD_isError(status) && out->length <= limit;) {
        char chunk[CHUNK_BYTES];
        ZSTD_outBuffer output = {chunk, sizeof chunk, 0};
        status = ZSTD_decompressStream(stream, &output, &input);
        text_append(out, chunk, output.pos);
        more = input.pos < input.size || (status != 0 && output.pos == output.size);
    }
    ZSTD_freeDStream(stream);
    exit_unless_allocated(ZSTD_getErrorCode(status) != ZSTD_error_memory_allocation);
    if (out->length > limit) {
        return unpacked_too_large;
    }
    if (status == 0) {
        return NULL;
    }
    return ZSTD_isError(status) ? damaged : cut_short;
}
