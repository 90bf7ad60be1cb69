#include "results/charts.h"

#include <stdlib.h>
#include <string.h>

static bool any_row(const timing_row *rows, size_t count, bool (*test)(const timing_row *)) {
    for (size_t i = 0; i < count; i++) {
        if (test(&rows[i])) {
            return true;
        }
    }
    return false;
}

static bool has_checks(const timing_row *row) {
    return row->checks_per_tick > 0;
}

static bool has_read(const timing_row *row) {
    return has_time(row) && (row->by_frame ? row->tick.ns : row->read_screen_ns) > 0;
}

static bool has_wrong_hits(const timing_row *row) {
    return has_time(row) && wrong_hit_share(row) > 0;
}

static bool substeps_miss(const timing_row *row) {
    return starts_with(row->algorithm, "substep-") &&
           strtol(row->algorithm + strlen("substep-"), NULL, 10) > 0 && row->hits > 0 &&
           row->fault_kinds[FAULT_MISSED] > 0;
}

static bool sweep_has_fault(const trend *trend, fault_kind kind) {
    for (size_t i = 0; i < trend->row_count && is_sweep(trend); i++) {
        if (trend->rows[i].hits > 0 && trend->rows[i].fault_kinds[kind] > 0) {
            return true;
        }
    }
    return false;
}

static bool suits_time(const trend *trend) {
    return any_row(trend->rows, trend->row_count, has_time);
}

static bool suits_checks(const trend *trend) {
    return any_row(trend->rows, trend->row_count, has_checks);
}

static bool suits_speedup(const trend *trend) {
    return is_sweep(trend) && trend->series_count > 1 && suits_time(trend);
}

static bool suits_read(const trend *trend) {
    return any_row(trend->rows, trend->row_count, has_read);
}

static bool suits_missed(const trend *trend) {
    return sweep_has_fault(trend, FAULT_MISSED);
}

/* With one kind of miss alone, its chart would repeat `missed`. */
static bool suits_kinds_of_miss(const trend *trend) {
    return sweep_has_fault(trend, FAULT_PASSED_THROUGH) &&
           sweep_has_fault(trend, FAULT_CLIPPED_CORNER);
}

static bool suits_late(const trend *trend) {
    return sweep_has_fault(trend, FAULT_LATE_HIT);
}

static bool suits_false(const trend *trend) {
    return sweep_has_fault(trend, FAULT_FALSE_HIT);
}

static bool suits_wrong_hits(const trend *trend) {
    return any_row(largest_set(trend)->rows, largest_set(trend)->count, has_wrong_hits);
}

static bool suits_substeps(const trend *trend) {
    for (const row_set *next = trend->sets; next <= largest_set(trend); next++) {
        size_t counts = 0;
        for (size_t i = 0; i < next->count; i++) {
            counts += substeps_miss(&next->rows[i]);
        }
        if (counts >= 2) {
            return true;
        }
    }
    return false;
}

const chart charts[] = {
    {"missed", "missed.gp", "", "Missed hits", suits_missed},
    {"time", "time.gp", "", "Time", suits_time},
    {"speedup", "speedup.gp", "", "Speed-up over the baseline", suits_speedup},
    {"read", "read.gp", "", "A step plus reading its answers", suits_read},
    {"cost", "cost.gp", "", "Cost against error", suits_wrong_hits},
    {"faults", "faults.gp", "", "Wrong hits by kind", suits_wrong_hits},
    {"substeps", "substeps.gp", "", "Missed hits by count of substeps", suits_substeps},
    {"through", "missed.gp", "kind = 'through'", "Passes through a wall", suits_kinds_of_miss},
    {"clipped", "missed.gp", "kind = 'clipped'", "Clipped corners", suits_kinds_of_miss},
    {"late", "missed.gp", "kind = 'late'", "Hits seen late", suits_late},
    {"false", "missed.gp", "kind = 'false'", "False hits", suits_false},
    {"checks", "checks.gp", "", "Checks per tick", suits_checks},
    {0},
};

const chart *time_chart(void) {
    const chart *found = charts;
    while (found->suits != suits_time) {
        found++;
    }
    return found;
}
