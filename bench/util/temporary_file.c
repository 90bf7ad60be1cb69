#include "util/temporary_file.h"

#include <errno.h>
#include <string.h>

FILE *open_temporary_file(error *error) {
    FILE *file = tmpfile();
    if (file == NULL) {
        fail(error, "cannot make a temporary file: %s", strerror(errno));
    }
    return file;
}

bool flush_temporary_file(FILE *file, error *error) {
    return (fflush(file) == 0 && !ferror(file)) ||
           fail(error, "cannot write a temporary file: %s", strerror(errno));
}

void copy_temporary_file(FILE *file, FILE *stream) {
    char chunk[1 << 14];
    rewind(file);
    for (size_t got = 0; (got = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        fwrite(chunk, 1, got, stream);
    }
}
