#include "util/temporary_file.h"

#include <errno.h>
#include <string.h>

FILE *open_draft(error *error) {
    FILE *draft = tmpfile();
    if (draft == NULL) {
        fail(error, "cannot make a temporary file: %s", strerror(errno));
    }
    return draft;
}

bool flush_draft(FILE *draft, error *error) {
    return (fflush(draft) == 0 && !ferror(draft)) ||
           fail(error, "cannot write a temporary file: %s", strerror(errno));
}

void copy_draft(FILE *draft, FILE *stream) {
    char chunk[1 << 14];
    rewind(draft);
    for (size_t got = 0; (got = fread(chunk, 1, sizeof chunk, draft)) > 0;) {
        fwrite(chunk, 1, got, stream);
    }
}
