/* libyaml's emitter is not used, because it quotes a map that has an emoji or a row that ends in a
 * space, and it escapes emoji, which would change the `params` cells that match rows of timings. */
#include "yaml/text.h"

#include "util/words.h"

#include <string.h>

enum {
    LONGEST_LINE = 100
};

static bool can_be_plain(const node *scalar, const char *string) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./ ";
    const size_t length = strlen(string);
    const bool would_be_null =
        word_index("null", string) == 0 && (scalar == NULL || scalar->style != STYLE_PLAIN);
    return length > 0 && strspn(string, safe) == length && string[0] != ' ' &&
           string[length - 1] != ' ' && strcmp(string, "-") != 0 && !starts_with(string, "- ") &&
           !starts_with(string, "---") && !starts_with(string, "...") && !would_be_null;
}

/* Returns the code point if YAML would refuse it or take it as a line break, and otherwise 0. */
static uint32_t needs_escape(const char *character) {
    /* A byte that is not UTF-8 is read as Latin-1. */
    const bool one_byte = character_bytes(character) == 1;
    const uint32_t code = one_byte ? (uint8_t)*character : code_point(character);
    const bool special = code < 0x20 || (code >= 0x7F && (one_byte || code < 0xA0)) ||
                         code == 0x2028 || code == 0x2029 || code == 0xFEFF || code == 0xFFFE ||
                         code == 0xFFFF;
    return special ? code : 0;
}

/* `scalar` is NULL for a key. */
static void write_string(text *out, const node *scalar, const char *string) {
    if (can_be_plain(scalar, string)) {
        text_add(out, string);
        return;
    }
    text_add_char(out, '"');
    for (const char *next = string; *next != '\0'; next += character_bytes(next)) {
        if (*next == '\n') {
            text_add(out, "\\n");
        } else if (needs_escape(next) != 0) {
            text_format(out, "\\u%04X", needs_escape(next));
        } else {
            text_add(out, *next == '"' || *next == '\\' ? "\\" : "");
            text_append(out, next, character_bytes(next));
        }
    }
    text_add_char(out, '"');
}

static void write_key(text *out, const node *value) {
    write_string(out, NULL, value->key);
    text_add_char(out, ':');
}

void write_yaml_value(text *out, const node *value) {
    if (node_is_null(value)) {
        text_add(out, "null");
        return;
    }
    if (value->kind == NODE_SCALAR) {
        write_string(out, value, value->text);
        return;
    }
    text_add(out, value->kind == NODE_LIST ? "[" : "{");
    for (size_t i = 0; i < value->count; i++) {
        text_add(out, i > 0 ? ", " : "");
        if (value->kind == NODE_MAP) {
            write_key(out, value->children[i]);
            text_add_char(out, ' ');
        }
        write_yaml_value(out, value->children[i]);
    }
    text_add(out, value->kind == NODE_LIST ? "]" : "}");
}

static bool can_be_block(const node *value) {
    for (const char *next = value->text; *next != '\0'; next += character_bytes(next)) {
        if (*next != '\n' && needs_escape(next) != 0) {
            return false;
        }
    }
    return value->style == STYLE_LITERAL;
}

static void write_block(text *out, const char *rows, int indent) {
    text_add(out, rows[strspn(rows, "\n")] == ' ' ? " |2\n" : " |\n");
    for (const char *row = rows; *row != '\0';) {
        const size_t length = strcspn(row, "\n");
        text_format(out, "%*s%.*s\n", length > 0 ? indent : 0, "", (int)length, row);
        row += length + (row[length] == '\n');
    }
}

static bool holds_block(const node *value) {
    for (size_t i = 0; i < value->count; i++) {
        if (holds_block(value->children[i])) {
            return true;
        }
    }
    return can_be_block(value);
}

static void write_entries(text *out, const node *parent, int indent);

/* Writes what follows a key or a dash, to the end of its last line. */
static void write_entry_value(text *out, const node *value, int indent, bool in_list) {
    if (can_be_block(value)) {
        write_block(out, value->text, indent + 2);
        return;
    }
    text line = {0};
    write_yaml_value(&line, value);
    const size_t width = (size_t)indent + strlen(value->key) + 2 + line.length;
    if (holds_block(value) || (value->count > 0 && width > LONGEST_LINE && !in_list)) {
        text_add_char(out, '\n');
        write_entries(out, value, indent + 2);
    } else {
        text_format(out, " %s\n", text_string(&line));
    }
    text_free(&line);
}

static void write_entries(text *out, const node *parent, int indent) {
    for (size_t i = 0; i < parent->count; i++) {
        text_format(out, "%*s", indent, "");
        if (parent->kind == NODE_MAP) {
            write_key(out, parent->children[i]);
        } else {
            text_add_char(out, '-');
        }
        write_entry_value(out, parent->children[i], indent, parent->kind == NODE_LIST);
    }
}

void write_yaml(text *out, const node *root) {
    write_entries(out, root, 0);
}
