#include "yaml/source.h"

#include <string.h>

place source_place(const yaml_source *source, size_t line, size_t column) {
    return source->has_lines ? (place){source->file, (uint32_t)line + 1, (uint32_t)column + 1}
                             : whole_file(source->file);
}

place source_place_of_byte(const yaml_source *source, size_t offset) {
    size_t line = 0;
    size_t column = 0;
    for (size_t i = 0; i < offset && i < source->length; i += character_bytes(source->bytes + i)) {
        line += source->bytes[i] == '\n';
        column = source->bytes[i] == '\n' ? 0 : column + 1;
    }
    return source_place(source, line, column);
}

/* Returns the start of a line, or "" past the last. It walks from the line of the last call. */
static const char *line_at(yaml_source *source, size_t line) {
    for (; source->line > line; source->line--) {
        source->start--;
        while (source->start > 0 && source->bytes[source->start - 1] != '\n') {
            source->start--;
        }
    }
    for (; source->line < line && source->bytes[source->start] != '\0'; source->line++) {
        source->start += strcspn(source->bytes + source->start, "\n");
        source->start += source->bytes[source->start] == '\n';
    }
    return source->bytes + source->start;
}

/* Returns whether the line holds only map characters and characters that the block uses. */
static bool looks_like_row(const char *start, const char *block) {
    size_t length = strcspn(start, "\n");
    while (length > 0 && start[length - 1] == ' ') {
        length--;
    }
    bool seen[UINT8_MAX + 1] = {false};
    for (const char *next = block; *next != '\0'; next++) {
        seen[(uint8_t)*next] = true;
    }
    for (size_t i = 0; i < length; i++) {
        if (!seen[(uint8_t)start[i]] && strchr("#.<>^vSX", start[i]) == NULL) {
            return false;
        }
    }
    return length > 0;
}

void source_locate_rows(yaml_source *source, node *block, size_t header_line, size_t end_line) {
    const size_t key_indent = strspn(line_at(source, header_line), " ");
    const size_t blank_rows = strspn(block->text, "\n");
    const size_t spaces = strspn(line_at(source, header_line + 1 + blank_rows), " ");
    const size_t own_spaces = strspn(block->text + blank_rows, " ");
    block->first_row =
        source_place(source, header_line + 1, spaces > own_spaces ? spaces - own_spaces : 0);

    const bool after_blank = end_line > 0 && line_at(source, end_line - 1)[0] == '\n';
    const char *next = line_at(source, end_line);
    const size_t indent = strspn(next, " ");
    const bool set_apart = after_blank && indent <= key_indent;
    const bool bare_comment =
        next[indent] == '#' && strcspn(next + indent, " \n") == 1 && strcspn(block->text, "\n") > 1;
    if (next[indent] == '#' && !set_apart && !bare_comment &&
        looks_like_row(next + indent, block->text)) {
        block->stray_row = source_place(source, end_line, indent);
    }
}

static bool line_has(const char *start, const char *part) {
    const char *found = strstr(start, part);
    return found != NULL && found < start + strcspn(start, "\n");
}

const char *source_syntax_hint(yaml_source *source, size_t line) {
    /* Without its space, a key runs on into the next line, and the error is found there. */
    const char *before = line_at(source, line > 0 ? line - 1 : 0);
    const char *start = line_at(source, line);
    if (line_has(before, NO_BREAK_SPACE) || line_has(start, NO_BREAK_SPACE)) {
        return "; this line or the one above has a no-break space, as web pages do: retype it";
    }
    if (starts_with(start, "```")) {
        return "; remove the ``` lines around the scenario";
    }
    const char *content = start + strspn(start, " ");
    if (content[0] == '\t') {
        return "; indent with spaces, not tabs";
    }
    if (source->has_lines && looks_like_row(content, "")) {
        return "; a map needs `map: |`, with all its rows indented alike below";
    }
    return "";
}
