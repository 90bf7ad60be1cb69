/* An answer as typed cells. Traces, fault messages and `expect` all work on these, so a problem
 * only has to say how its record becomes cells and back. */
#ifndef BENCH_SCENARIO_CELLS_H
#define BENCH_SCENARIO_CELLS_H

#include "scenario/scenario.h"

enum {
    MAX_ANSWER_COLUMNS = 12
};

typedef enum cell_type {
    CELL_INTEGER,
    CELL_FLAG,     /* 0 or 1; also read as false or true */
    CELL_PIXELS,   /* held in units, written as an exact decimal */
    CELL_FRACTION, /* written as 3/7 */
    CELL_WORD,     /* a position in the column's word list */
    CELL_KIND,     /* a kind of item, written by name */
} cell_type;

struct cell;

typedef struct answer_column {
    const char *name;
    cell_type type;
    bool identifies;  /* it tells which object the answer is about */
    bool is_distance; /* a whole number that a design with floats may give with a fraction */
    bool has_law;     /* a flag that --laws judges, so that a trace cannot leave it out */
    const char *words;
    /* Optional, for a fraction: writes the denominators that a right value can have, given the rest
     * of the row. Both start as 0, which stands for none. */
    void (*denominators)(const scenario *scenario, const struct cell *row, int64_t found[2]);
} answer_column;

typedef struct cell {
    bool empty;
    int64_t value;
    int64_t denominator; /* of a fraction; otherwise 0 */
} cell;

static inline cell cell_of(int64_t value) {
    return (cell){.value = value};
}

static inline cell empty_cell(void) {
    return (cell){.empty = true};
}

static inline bool same_cell(cell a, cell b) {
    return a.empty == b.empty && a.value == b.value && a.denominator == b.denominator;
}

/* Writes a cell as a trace has it. An empty cell adds nothing. */
void write_cell(text *out, const scenario *scenario, const answer_column *column, cell value);

/* Reads a cell from text. Fractions are reduced, and pixels are rounded to the nearest unit. */
cell read_cell(const scenario *scenario, const answer_column *column, const char *written,
               place place, error *error);

/* Call this once a whole row is read. If the cell at `index` was `written` as a decimal, it becomes
 * the fraction that those digits stand for, such as 3/7 for 0.428571. */
void restore_fraction(const scenario *scenario, cell *row, size_t index, const char *written);

/* Writes the identifying columns of a record, such as "body 3". */
void write_object(text *out, const scenario *scenario, const void *record);

/* Writes the other columns, such as "x=1.5 y=8", or "nothing" for a NULL record. */
void write_answer(text *out, const scenario *scenario, const void *record);

#endif
