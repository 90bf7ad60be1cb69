#include "util/file.h"

#include "util/input_guard.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_OPEN_OUTPUTS = 8
};

/* A forked child inherits this, and must leave its parent's files alone. */
static volatile struct {
    const char *temporary;
    pid_t owner;
} open_outputs[MOST_OPEN_OUTPUTS];

/* Makes every directory that ends at a slash of the path. */
static bool make_parents(const char *path, error *error) {
    text prefix = {0};
    for (const char *next = path; *next != '\0' && !failed(error); next++) {
        const char *directory = text_string(&prefix);
        if (*next == '/' && next != path && !is_directory(directory) &&
            mkdir(directory, 0777) != 0 && !is_directory(directory)) {
            fail_at(error, whole_file(directory), "cannot make this directory: %s",
                    strerror(errno));
        }
        text_add_char(&prefix, *next);
    }
    text_free(&prefix);
    return !failed(error);
}

bool make_directories(const char *path, error *error) {
    text with_slash = {0};
    text_format(&with_slash, "%s/", path);
    const bool made = make_parents(text_string(&with_slash), error);
    text_free(&with_slash);
    return made;
}

const char *make_scratch_directory(arena *arena, error *error) {
    const char *parent = getenv("TMPDIR");
    parent = parent != NULL && parent[0] != '\0' ? parent : "/tmp";
    char *path = arena_format(arena, "%s/beltbench-XXXXXX", parent);
    if (mkdtemp(path) == NULL) {
        fail_at(error, whole_file(parent), "cannot make a scratch directory: %s", strerror(errno));
        return NULL;
    }
    return path;
}

void remove_flat_directory(const char *path) {
    DIR *directory = path != NULL ? opendir(path) : NULL;
    if (directory == NULL) {
        return;
    }
    for (const struct dirent *entry = NULL; (entry = readdir(directory)) != NULL;) {
        unlinkat(dirfd(directory), entry->d_name, 0);
    }
    closedir(directory);
    rmdir(path);
}

static bool is_standard_output(const char *path) {
    return path == NULL || strcmp(path, "-") == 0;
}

bool is_device_or_pipe(const char *path) {
    struct stat status;
    return starts_with(path, "/dev/std") || starts_with(path, "/dev/fd/") ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

static mode_t mode_for(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) {
        return status.st_mode & 0777;
    }
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

void discard_open_outputs(void) {
    for (size_t i = 0; i < MOST_OPEN_OUTPUTS; i++) {
        if (open_outputs[i].temporary != NULL && open_outputs[i].owner == getpid()) {
            unlink(open_outputs[i].temporary);
        }
    }
}

static void discard_and_end(int signal_number) {
    discard_open_outputs();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void discard_outputs_on_signals(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = discard_and_end;
            sigaction(signals[i], &action, NULL);
        }
    }
}

/* With NULL for `from` this adds a file to the list, and with NULL for `to` it takes one off. */
static void replace_open_output(const char *from, const char *to) {
    for (size_t i = 0; i < MOST_OPEN_OUTPUTS; i++) {
        if (open_outputs[i].temporary == from) {
            open_outputs[i].owner = getpid();
            open_outputs[i].temporary = to;
            return;
        }
    }
}

/* Opens it beside the real file, so that the rename is atomic and a symbolic link is kept. */
static FILE *open_temporary(output_file *file) {
    char *resolved = realpath(file->path, NULL);
    if (resolved != NULL) {
        free(file->path);
        file->path = resolved;
    }
    text name = {0};
    text_format(&name, "%s.part-XXXXXX", file->path);
    discard_outputs_on_signals();
    replace_open_output(NULL, name.bytes);
    const int descriptor = mkstemp(name.bytes);
    if (descriptor < 0) {
        replace_open_output(name.bytes, NULL);
        text_free(&name);
        return NULL;
    }
    file->temporary = name.bytes;
    fchmod(descriptor, mode_for(file->path));
    return fdopen(descriptor, "wb");
}

static void release_names(output_file *file) {
    replace_open_output(file->temporary, NULL);
    free(file->path);
    free(file->temporary);
    *file = (output_file){0};
}

bool output_open(output_file *file, const char *path, error *error) {
    *file = (output_file){0};
    if (is_standard_output(path)) {
        file->stream = stdout;
        return true;
    }
    if (path[0] == '\0' || is_directory(path) || ends_with(path, "/")) {
        return fail(error, "cannot write `%s`: a file's name is needed, not a directory's", path);
    }
    if (!check_not_an_input(path, error) || !make_parents(path, error)) {
        return false;
    }
    file->path = strdup(path);
    exit_unless_allocated(file->path != NULL);
    file->stream = is_device_or_pipe(path) ? fopen(path, "ab") : open_temporary(file);
    if (file->stream == NULL) {
        fail_at(error, whole_file(path), "cannot write: %s", strerror(errno));
        release_names(file);
        return false;
    }
    return true;
}

bool output_close(output_file *file, error *error) {
    bool written = fflush(file->stream) == 0 && !ferror(file->stream);
    if (file->stream != stdout) {
        written = fclose(file->stream) == 0 && written;
    }
    if (written && file->temporary != NULL && !failed(error) &&
        check_not_an_input(file->path, error)) {
        written = rename(file->temporary, file->path) == 0;
    }
    if (!written) {
        fail_at(error, whole_file(file->path != NULL ? file->path : "standard output"),
                "cannot write: %s", strerror(errno));
    }
    if (failed(error) && file->temporary != NULL) {
        unlink(file->temporary);
    }
    release_names(file);
    return !failed(error);
}

bool check_writable(const char *path, error *error) {
    if (is_standard_output(path) || is_device_or_pipe(path)) {
        return true;
    }
    output_file file;
    if (!output_open(&file, path, error)) {
        return false;
    }
    struct error discard = {.message = "discard"};
    output_close(&file, &discard);
    note_planned_output(path);
    return true;
}

bool write_file(const char *path, const text *contents, error *error) {
    output_file file;
    if (!output_open(&file, path, error)) {
        return false;
    }
    fwrite(text_string(contents), 1, contents->length, file.stream);
    return output_close(&file, error);
}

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
