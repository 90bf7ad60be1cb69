#include "problems/transport/balance/report.h"

enum {
    VERDICT_COLUMN = 24,
    EVIDENCE_COLUMN = VERDICT_COLUMN + 5,
};

table balance_table(void) {
    return table_create("blueprint,#inputs,#outputs,output_balanced,input_balanced,full_throughput,"
                        "throughput_unlimited,scenario,params,tested,#subsets_tried,sampled,"
                        "output_balanced_evidence,input_balanced_evidence,full_throughput_evidence,"
                        "throughput_unlimited_evidence");
}

static const char *yes_or_no(bool yes) {
    return yes ? "yes" : "no";
}

void add_balance_row(table *rows, const balance_row *row) {
    const balance_verdicts *verdicts = row->verdicts;
    table_add(rows, row->name);
    table_add_count(rows, row->balancer->sides[INPUTS].count);
    table_add_count(rows, row->balancer->sides[OUTPUTS].count);
    for (size_t i = 0; i < QUALITY_COUNT; i++) {
        table_add(rows, yes_or_no(verdicts->evidence[i].length == 0));
    }
    table_add(rows, row->balancer->scenario->name);
    table_add(rows, row->balancer->scenario->params);
    table_add(rows, row->by_lane ? "lanes" : "belts");
    table_add_count(rows, verdicts->subsets_tried);
    table_add(rows, yes_or_no(verdicts->sampled));
    for (size_t i = 0; i < QUALITY_COUNT; i++) {
        table_add(rows, text_string(&verdicts->evidence[i]));
    }
}

static void write_heading(const balance_row *row, FILE *stream) {
    const char *params = row->balancer->scenario->params;
    const size_t inputs = row->balancer->sides[INPUTS].count;
    const size_t outputs = row->balancer->sides[OUTPUTS].count;
    const char *unit = row->by_lane ? "lane" : "belt";
    text line = {0};
    text_format(&line, "%s%s%s: %zu %s%s in, %zu out", row->name, params[0] != '\0' ? ", " : "",
                params, inputs, unit, inputs == 1 ? "" : "s", outputs);
    write_wrapped(text_string(&line), 0, 2, stream);
    text_free(&line);
}

void write_balance(const balance_row *row, FILE *stream) {
    static const char *const names[QUALITY_COUNT] = {"output balanced", "input balanced",
                                                     "full throughput", "throughput unlimited"};
    write_heading(row, stream);
    for (size_t i = 0; i < QUALITY_COUNT; i++) {
        const text *evidence = &row->verdicts->evidence[i];
        fprintf(stream, "  %-*s%s", VERDICT_COLUMN - 2, names[i],
                evidence->length ? "no   " : "yes");
        if (evidence->length > 0) {
            write_wrapped(text_string(evidence), EVIDENCE_COLUMN, EVIDENCE_COLUMN, stream);
        } else {
            fputs(i == THROUGHPUT_UNLIMITED && row->verdicts->sampled ? "  (sampled)\n" : "\n",
                  stream);
        }
    }
    fputc('\n', stream);
}
