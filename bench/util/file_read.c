#include "util/file.h"

#include "util/bundle.h"
#include "util/input_guard.h"
#include "util/number.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <sys/stat.h>

static const bundled_file *find_bundled(const char *path) {
    for (const bundled_file *file = bundled_files; file->path != NULL; file++) {
        if (strcmp(file->path, path + strlen(BUNDLE_PREFIX)) == 0) {
            return file;
        }
    }
    return NULL;
}

static bool read_stream(FILE *stream, const char *path, size_t limit, text *bytes, error *error) {
    char chunk[1 << 16];
    for (size_t got = 0; (got = fread(chunk, 1, sizeof chunk, stream)) > 0;) {
        if (bytes->length + got > limit) {
            return fail_at(error, whole_file(path), "the file is larger than the limit of %s",
                           format_bytes(limit).text);
        }
        text_append(bytes, chunk, got);
    }
    return !ferror(stream) || fail_at(error, whole_file(path), "cannot read: %s", strerror(errno));
}

const char *shown_path(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool read_system_file(const char *path, size_t limit, text *bytes, error *error) {
    text_clear(bytes);
    FILE *stream = fopen(path, "rb");
    if (stream == NULL) {
        return fail_at(error, whole_file(path), "cannot open: %s", strerror(errno));
    }
    const bool read = read_stream(stream, path, limit, bytes, error);
    fclose(stream);
    return read;
}

bool read_file(const char *path, size_t limit, text *bytes, error *error) {
    text_clear(bytes);
    if (starts_with(path, BUNDLE_PREFIX)) {
        const bundled_file *file = find_bundled(path);
        if (file == NULL) {
            return fail_at(error, whole_file(path), "no such file is bundled");
        }
        text_append(bytes, (const char *)file->bytes, file->size);
        return true;
    }
    if (!note_input(path, error)) {
        return false;
    }
    if (strcmp(path, "-") == 0) {
        return read_stream(stdin, shown_path(path), limit, bytes, error);
    }
    return read_system_file(path, limit, bytes, error);
}

/* Without a byte-order mark, UTF-16 shows in the zero bytes of its first ASCII characters. */
const char *utf16_encoding(const text *bytes) {
    const char *start = text_string(bytes);
    const bool long_enough = bytes->length >= 4;
    if (starts_with(start, "\xFF\xFE") || (long_enough && start[0] && !start[1] && !start[3])) {
        return "UTF-16LE";
    }
    if (starts_with(start, "\xFE\xFF") || (long_enough && !start[0] && start[1] && !start[2])) {
        return "UTF-16BE";
    }
    return NULL;
}

static bool convert_to_utf8(const char *encoding, text *bytes) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }
    /* Two bytes of UTF-16 become at most three of UTF-8. */
    const size_t capacity = bytes->length * 2 + 1;
    text converted = {must_allocate(capacity, 1), 0, capacity};
    char *in = bytes->bytes;
    char *out = converted.bytes;
    size_t in_left = bytes->length;
    size_t out_left = capacity - 1;
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    converted.length = (size_t)(out - converted.bytes);
    text_free(bytes);
    *bytes = converted;
    return in_left == 0;
}

bool decode_text(const char *path, text *bytes, error *error) {
    const char *encoding = utf16_encoding(bytes);
    if (encoding != NULL && !convert_to_utf8(encoding, bytes)) {
        return fail_at(error, whole_file(path), "the file starts as UTF-16 text, but is broken");
    }
    if (bytes->length == 0) {
        return true;
    }
    char *data = bytes->bytes;
    size_t kept = 0;
    for (size_t i = starts_with(data, "\xEF\xBB\xBF") ? 3 : 0; i < bytes->length; i++) {
        if (data[i] != '\r') {
            data[kept++] = data[i];
        } else if (data[i + 1] != '\n') {
            data[kept++] = '\n';
        }
    }
    data[kept] = '\0';
    bytes->length = kept;
    return true;
}

bool is_directory(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_exists(const char *path) {
    struct stat status;
    return starts_with(path, BUNDLE_PREFIX) ? find_bundled(path) != NULL : stat(path, &status) == 0;
}

const char *path_beside(arena *arena, const char *base, const char *relative) {
    const char *slash = strrchr(base, '/');
    const int directory = relative[0] == '/' || slash == NULL ? 0 : (int)(slash - base) + 1;
    return arena_format(arena, "%.*s%s", directory, base, relative);
}
