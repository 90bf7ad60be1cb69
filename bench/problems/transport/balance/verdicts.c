#include "problems/transport/balance/balance.h"
#include "problems/transport/transport.h"

#include <math.h>

/* Rates that differ by less than this share are equal. */
#define TOLERANCE 0.02

static const char *const side_names[] = {"input", "output"};

static void write_terminal(text *out, const terminal *terminal) {
    text_format(out, "[%d, %d]", terminal->at.x, terminal->at.y);
    if (terminal->at.lane != BB_CENTER) {
        text_format(out, " %s", lane_name(terminal->at.lane));
    }
}

static void write_open(text *out, const balancer *balancer, const trial *trial, size_t side) {
    const terminal_list *list = &balancer->sides[side];
    size_t open = 0;
    for (size_t i = 0; i < list->count; i++) {
        open += trial->open[side][i];
    }
    text_format(out, open == list->count ? "every %s" : "only %s", side_names[side]);
    for (size_t i = 0, written = 0; i < list->count && open < list->count; i++) {
        if (trial->open[side][i]) {
            text_add(out, written++ > 0 ? " and " : &"s "[open == 1]);
            write_terminal(out, &list->terminals[i]);
        }
    }
}

static void write_trial(text *out, const balancer *balancer, const trial *trial, size_t side) {
    text_add(out, "with ");
    write_open(out, balancer, trial, INPUTS);
    text_add(out, " fed and ");
    write_open(out, balancer, trial, OUTPUTS);
    text_format(out, " drained, items/s at the %ss are", side_names[side]);
    for (size_t i = 0, written = 0; i < balancer->sides[side].count; i++) {
        if (trial->open[side][i]) {
            text_format(out, "%s %.2f at ", written++ > 0 ? "," : "", trial->rates[side][i]);
            write_terminal(out, &balancer->sides[side].terminals[i]);
        }
    }
}

/* Writes evidence if the rates on one side differ, or are all zero. */
static void check_even(text *evidence, const balancer *balancer, const trial *trial, size_t side) {
    double low = INFINITY;
    double high = 0;
    for (size_t i = 0; i < balancer->sides[side].count; i++) {
        low = fmin(low, trial->rates[side][i]);
        high = fmax(high, trial->rates[side][i]);
    }
    if (high - low > high * TOLERANCE + trial->resolution || high == 0) {
        write_trial(evidence, balancer, trial, side);
    }
}

static void check_full(text *evidence, const balancer *balancer, const trial *trial) {
    double capacities[2] = {0};
    double carried[2] = {0};
    for (size_t side = INPUTS; side <= OUTPUTS; side++) {
        for (size_t i = 0; i < balancer->sides[side].count; i++) {
            capacities[side] +=
                trial->open[side][i] ? balancer->sides[side].terminals[i].capacity : 0;
            carried[side] += trial->rates[side][i];
        }
    }
    const size_t smaller = capacities[OUTPUTS] <= capacities[INPUTS];
    if (carried[smaller] < capacities[smaller] * (1 - TOLERANCE)) {
        write_trial(evidence, balancer, trial, smaller);
        text_format(evidence, ", which is %.2f of a possible %.2f", carried[smaller],
                    capacities[smaller]);
    }
}

/* A layout that feeds back into itself can settle in more than one steady state. */
static void check_start(text *evidence, const balancer *balancer, const trial *failed) {
    trial from_full = *failed;
    from_full.starts_full = true;
    run_trial(balancer, &from_full);
    text shortfall = {0};
    check_full(&shortfall, balancer, &from_full);
    if (shortfall.length == 0) {
        text_add(evidence,
                 "; this depends on the start, since from full belts it reaches that rate");
    }
    text_free(&shortfall);
}

/* `side` must be even with everything open, and with each terminal of the other side open alone. */
static void judge_balance(text *evidence, const balancer *balancer, const trial *all_open,
                          size_t side) {
    const size_t other = 1 - side;
    trial alone = *all_open;
    check_even(evidence, balancer, all_open, side);
    for (size_t i = 0; i < balancer->sides[other].count && evidence->length == 0; i++) {
        memset(alone.open[other], 0, sizeof alone.open[other]);
        alone.open[other][i] = true;
        run_trial(balancer, &alone);
        check_even(evidence, balancer, &alone, side);
    }
}

balance_verdicts judge_balancer(const balancer *balancer, uint64_t most_subsets) {
    balance_verdicts verdicts = {0};
    text *evidence = verdicts.evidence;
    trial trial = {0};
    for (size_t i = 0; i < MAX_TERMINALS; i++) {
        trial.open[INPUTS][i] = trial.open[OUTPUTS][i] = true;
    }
    run_trial(balancer, &trial);
    judge_balance(&evidence[OUTPUT_BALANCED], balancer, &trial, OUTPUTS);
    judge_balance(&evidence[INPUT_BALANCED], balancer, &trial, INPUTS);
    check_full(&evidence[FULL_THROUGHPUT], balancer, &trial);
    text *limit = &evidence[THROUGHPUT_UNLIMITED];
    if (evidence[FULL_THROUGHPUT].length > 0) {
        check_start(&evidence[FULL_THROUGHPUT], balancer, &trial);
        text_add(limit, text_string(&evidence[FULL_THROUGHPUT]));
    }
    subsets subsets = list_subsets(balancer, most_subsets);
    while (limit->length == 0 && next_subset(&subsets, &trial)) {
        run_trial(balancer, &trial);
        check_full(limit, balancer, &trial);
        if (limit->length > 0) {
            check_start(limit, balancer, &trial);
        }
    }
    verdicts.subsets_tried = subsets.given;
    verdicts.subsets = subsets.total;
    verdicts.sampled = limit->length == 0 && (double)subsets.given < subsets.total;
    return verdicts;
}
