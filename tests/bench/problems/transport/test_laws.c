/* Each law is broken by a scripted algorithm, and kept by a script that differs only in that. */
#include "bench/scenario/loaded.h"
#include "problems/transport/transport.h"
#include "support/testing.h"

enum {
    TICKS = 4,
    MOST_ITEMS = 4,
    IRON = 1,
    STRAY = 100000,
};

/* An item at a position along row 0, coded so that 0 can end a list. */
#define AT(position) ((position) + 1)
#define IRON_AT(position) (-AT(position))

typedef struct script {
    int32_t frames[TICKS][MOST_ITEMS];
    tolerance tolerance;
    uint64_t made;     /* 0 if it reports no totals */
    bool sinks_tell;   /* of an item leaving on each tick */
    bool source_tells; /* of one entering */
} script;

typedef struct player {
    bb_options options;
    uint32_t tick;
} player;

static const script *playing;
static player the_player;

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    (void)world;
    the_player = (player){*options, 0};
    *state = &the_player;
    return BB_OK;
}

static void tell(const player *self, bb_handover_type type) {
    const bb_handover handover = {self->tick, type, 0, {.x = 2, .offset = 255}};
    self->options.on_handover(self->options.handover_context, &handover);
}

static bb_status step(void *state, uint32_t ticks) {
    player *self = state;
    self->tick += ticks;
    if (playing->sinks_tell) {
        tell(self, BB_HANDOVER_SINK);
    }
    if (playing->source_tells) {
        tell(self, BB_HANDOVER_SOURCE);
    }
    return BB_OK;
}

static bb_status read_items(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const int32_t *frame = playing->frames[((const player *)state)->tick - 1];
    for (size_t i = 0; i < MOST_ITEMS && frame[i] != 0; i++) {
        const int32_t position = (frame[i] < 0 ? -frame[i] : frame[i]) - 1;
        const bb_item item = {position / 256, 0, position % 256, BB_CENTER,
                              frame[i] < 0 ? IRON : 0};
        bb_answers_add(answers, &item, sizeof item);
    }
    return BB_OK;
}

static void count(const void *state, bb_counters *counters) {
    (void)state;
    counters->totals.made = playing->made;
}

static void destroy(void *state) {
    (void)state;
}

static findings inspect(const char *keys, const bb_algorithm *algorithm, uint32_t ticks) {
    text yaml = {0};
    text_format(&yaml, "problem: transport\n%s", keys);
    loaded loaded;
    load_good_yaml(&loaded, text_string(&yaml));
    findings findings = {0};
    candidate candidate = make_candidate(algorithm, 0, 1);
    candidate.tolerance = playing != NULL ? playing->tolerance : (tolerance){0};
    check_transport_laws(&loaded.scenario, &candidate, ticks, &findings);
    unload(&loaded);
    text_free(&yaml);
    return findings;
}

/* `violation` is part of the first fault, or NULL if there must be none. */
static void play(const char *keys, uint32_t ticks, const script *script, const char *violation) {
    static const bb_algorithm scripted = {.problem = BB_TRANSPORT,
                                          .name = "scripted",
                                          .create = create,
                                          .step = step,
                                          .read = read_items,
                                          .counters = count,
                                          .destroy = destroy};
    playing = script;
    const findings findings = inspect(keys, &scripted, ticks);
    playing = NULL;
    if (violation == NULL ? findings.faults > 0 : strstr(findings.first, violation) == NULL) {
        fail_msg("wanted `%s`, got `%s`", violation != NULL ? violation : "no fault",
                 findings.first);
    }
}

#define LINE "map: |\n  >>>\n"
#define PAIR LINE "items: [{at: [0, 0], offset: 100}, {at: [0, 0], offset: 200, kind: iron}]\n"

static void items_keep_their_spacing(void **state) {
    (void)state;
    const char *near = LINE "items: [{at: [0, 0], offset: 200}, {at: [1, 0], offset: 12}]\n";
    play(near, 1, &(script){.frames = {{AT(208), AT(276)}}}, NULL);
    play(near, 1, &(script){.frames = {{AT(208), AT(271)}}},
         "`spacing`: tick 1, the item at [0, 0], lane center, offset 208");
}

static void items_keep_their_order_and_speed(void **state) {
    (void)state;
    play(PAIR, 1, &(script){.frames = {{AT(108), IRON_AT(208)}}}, NULL);
    play(PAIR, 1, &(script){.frames = {{IRON_AT(108), AT(208)}}}, "its place in the order");
    play(PAIR, 1, &(script){.frames = {{AT(108), IRON_AT(209)}}},
         "offset 209, has outrun its belt");
    play(PAIR, 1, &(script){.frames = {{AT(99), IRON_AT(208)}}}, "offset 100, has moved backward");
    play(PAIR, 1, &(script){.frames = {{AT(108), IRON_AT(208), AT(STRAY)}}}, "is on no lane");
}

static void a_queue_moves_as_one(void **state) {
    (void)state;
    const char *queue = LINE "items: [{at: [0, 0], offset: 100}, {at: [0, 0], offset: 164}]\n";
    play(queue, 1, &(script){.frames = {{AT(108), AT(172)}}}, NULL);
    play(queue, 1, &(script){.frames = {{AT(100), AT(172)}}},
         "`stalled`: tick 1, the item at [0, 0], lane center, offset 100");
    play(queue, 1, &(script){.frames = {{AT(107), AT(171)}}}, "`stalled`");
    play(queue, 1,
         &(script){.frames = {{AT(100), AT(172)}},
                   .tolerance = {.laws = true, .allowed = "stalled"}},
         NULL);
}

static void items_may_stop_anywhere_within_a_spacing_of_the_end(void **state) {
    (void)state;
    const char *nearing = LINE "items: [{at: [2, 0], offset: 188}]\n";
    play(nearing, 2, &(script){.frames = {{AT(704)}, {AT(704)}}}, NULL);
    play(nearing, 2, &(script){.frames = {{AT(703)}, {AT(703)}}}, "`stalled`");
}

static void either_speed_will_do_where_speeds_change(void **state) {
    (void)state;
    const char *joint = "tiles: [{at: [0, 0], type: belt, facing: east},"
                        " {at: [1, 0], type: belt, facing: east, speed: 16}]\n"
                        "items: [{at: [0, 0], offset: 252}]\n";
    play(joint, 1, &(script){.frames = {{AT(259)}}}, "`stalled`");
    play(joint, 1, &(script){.frames = {{AT(260)}}}, NULL);
    play(joint, 1, &(script){.frames = {{AT(268)}}}, NULL);
    play(joint, 1, &(script){.frames = {{AT(269)}}}, "`motion`");
}

static void a_tolerance_widens_the_laws_by_that_much(void **state) {
    (void)state;
    const tolerance two = {.units = 16, .laws = true}; /* positions, on a tile of 8 pixels */
    const char *queue = LINE "items: [{at: [0, 0], offset: 100}, {at: [0, 0], offset: 164}]\n";
    play(queue, 1, &(script){.frames = {{AT(106), AT(174)}}, .tolerance = two}, NULL);
    play(queue, 1, &(script){.frames = {{AT(109), AT(171)}}, .tolerance = two}, NULL);
    play(queue, 1, &(script){.frames = {{AT(105), AT(174)}}, .tolerance = two}, "`stalled`");
    play(queue, 1, &(script){.frames = {{AT(108), AT(175)}}, .tolerance = two}, "`motion`");
    play(queue, 1, &(script){.frames = {{AT(110), AT(171)}}, .tolerance = two}, "`spacing`");
}

static void a_source_gives_its_own_kind_and_no_oftener_than_it_may(void **state) {
    (void)state;
    const char *fed =
        LINE "speed: 64\nspacing: 64\nsources: [{at: [0, 0], every: 3, kind: iron}]\n";
    script made = {
        .frames = {{IRON_AT(0)}, {IRON_AT(64)}, {IRON_AT(128)}, {IRON_AT(192), IRON_AT(0)}}};
    play(fed, 4, &made, NULL);
    made.frames[2][1] = IRON_AT(0);
    play(fed, 3, &made, "`too-often`: tick 3, the source at [0, 0]");
    play(fed, 1, &(script){.frames = {{AT(0)}}}, "`wrong-kind`");
}

static void a_short_run_must_show_an_item(void **state) {
    (void)state;
    const char *fed = LINE "sources: [{at: [0, 0]}]\n";
    play(fed, 4, &(script){.frames = {{0}, {0}, {0}, {AT(0)}}}, NULL);
    play(fed, 4, &(script){.frames = {{0}}}, "`idle`");
}

static void a_building_takes_only_its_ingredients(void **state) {
    (void)state;
    const char *offered = LINE "items: [{at: [2, 0], offset: 250}]\n"
                               "buildings: [{at: [3, 0], size: [1, 1], inputs: [[2, 0]],"
                               " recipe: {in: {iron: 1}, ticks: 5}}]\n";
    play(offered, 1, &(script){.frames = {{AT(767)}}}, NULL);
    play(offered, 1, &(script){.frames = {{0}}}, "took an item that is not in its recipe");
}

#define GAP LINE "items: [{at: [0, 0], offset: 240}, {at: [1, 0], offset: 100}]\n"
#define INSERTER GAP "sources: [{at: [1, 0], offset: 30, kind: iron}]\n"

static void only_a_push_moves_items_back(void **state) {
    (void)state;
    const script pushed = {.frames = {{AT(234), IRON_AT(298), AT(364)}}};
    play(INSERTER, 1, &pushed, NULL);
    play(INSERTER "insertion: wiggle\n", 1, &pushed, "has moved backward");
    play(INSERTER, 1, &(script){.frames = {{AT(233), IRON_AT(298), AT(364)}}},
         "has moved backward");
    play(INSERTER, 1, &(script){.frames = {{AT(239), AT(364)}}}, "has moved backward");
}

#define DRAINED "map: |\n  >>>X\nitems: [{at: [0, 0], offset: 100}, {at: [2, 0], offset: 244}]\n"

static void items_come_and_go_only_where_they_may(void **state) {
    (void)state;
    play(DRAINED, 1, &(script){.frames = {{AT(108)}}}, NULL);
    play(DRAINED, 1, &(script){.frames = {{AT(764)}}},
         "offset 100, has outrun its belt, or vanished");
    play(PAIR, 1, &(script){.frames = {{AT(108)}}}, "`motion`");
    const char *fed = PAIR "sources: [{at: [0, 0]}]\n";
    play(fed, 1, &(script){.frames = {{AT(44), AT(108), IRON_AT(208)}}}, NULL);
    play(fed, 1, &(script){.frames = {{AT(108), IRON_AT(208), AT(600)}}}, "come from nowhere");
}

static void a_splitter_neither_loses_nor_copies(void **state) {
    (void)state;
    const char *split = "tiles: [{at: [0, 0], type: splitter, facing: east}]\n"
                        "items: [{at: [0, 0], offset: 116}]\n";
    play(split, 1, &(script){.frames = {{AT(191)}}}, NULL);
    play(split, 1, &(script){.frames = {{0}}},
         "`conservation`: tick 1, the splitter at [0, 0], lane center, offset 127, took an item");
    play(split, 1, &(script){.frames = {{AT(124), AT(191)}}}, "gave an item that it had not taken");
}

static void totals_and_handovers_must_add_up(void **state) {
    (void)state;
    play(PAIR, 1, &(script){{{AT(108), IRON_AT(208)}}, .made = 2}, NULL);
    play(PAIR, 1, &(script){{{AT(108), IRON_AT(208)}}, .made = 3}, "3 made, but 2 on belts");
    play(DRAINED, 1, &(script){{{AT(108)}}, .sinks_tell = true}, NULL);
    play(DRAINED, 1, &(script){{{AT(108), AT(764)}}, .sinks_tell = true}, "the hand-overs leave 1");
}

/* A source just before a sink, in a design that forgets each item as soon as it has left. */
static void no_lane_runs_above_its_rate(void **state) {
    (void)state;
    const char *hurried = "map: |\n  >>>X\nsources: [{at: [2, 0], offset: 250}]\n"
                          "items: [{at: [2, 0], offset: 255}]\n";
    script script = {.frames = {{AT(767)}, {AT(767)}, {AT(767)}, {AT(767)}}};
    play(hurried, TICKS, &script, NULL);
    script.sinks_tell = script.source_tells = true;
    play(hurried, TICKS, &script, "`over-rate`: tick 3");
    const char *two_kinds = "map: |\n  >>>X\nsources: [{at: [2, 0], offset: 250, kind: iron}, "
                            "{at: [2, 0], offset: 250}]\n"
                            "items: [{at: [2, 0], offset: 255}]\n";
    play(two_kinds, TICKS,
         &(struct script){.frames = {{IRON_AT(767)}, {AT(767)}, {IRON_AT(767)}, {AT(767)}}},
         "`over-rate`: tick 3");
}

static void overlap_at_a_joint_is_seen_without_the_oracle(void **state) {
    (void)state;
    const char *corner = "map: |\n  S>v\n  ..>>\n";
    const findings blind =
        inspect(corner, bb_find_algorithm(BB_TRANSPORT, "segment-blind", NULL), 300);
    assert_non_null(strstr(blind.first, "`spacing`"));
}

static void random_worlds_load_and_keep_the_laws(void **state) {
    (void)state;
    candidate exact = make_candidate(bb_find_algorithm(BB_TRANSPORT, "gap", NULL), 0, 1);
    exact.tolerance.laws = true;
    uint32_t features = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        bb_random random = bb_seed_random(seed, 0);
        text yaml = {0};
        write_random_transport(&random, ~RANDOM_CALLS, &yaml);
        loaded loaded;
        load_good_yaml(&loaded, text_string(&yaml));
        findings findings = {0};
        check_transport_laws(&loaded.scenario, &exact, loaded.scenario.ticks, &findings);
        assert_string_equal(findings.first, "");
        features |= loaded.scenario.features;
        unload(&loaded);
        text_free(&yaml);
    }
    const uint32_t foreign = BB_FEATURE_ANY_BODY_SIZE | BB_FEATURE_LAYERS | BB_FEATURE_BOUNCE;
    assert_int_equal(features, (BB_ALL_FEATURES & ~foreign) | BB_FEATURE_ARMS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_keep_their_spacing),
        cmocka_unit_test(items_keep_their_order_and_speed),
        cmocka_unit_test(a_queue_moves_as_one),
        cmocka_unit_test(items_may_stop_anywhere_within_a_spacing_of_the_end),
        cmocka_unit_test(either_speed_will_do_where_speeds_change),
        cmocka_unit_test(a_tolerance_widens_the_laws_by_that_much),
        cmocka_unit_test(a_source_gives_its_own_kind_and_no_oftener_than_it_may),
        cmocka_unit_test(a_short_run_must_show_an_item),
        cmocka_unit_test(a_building_takes_only_its_ingredients),
        cmocka_unit_test(only_a_push_moves_items_back),
        cmocka_unit_test(items_come_and_go_only_where_they_may),
        cmocka_unit_test(a_splitter_neither_loses_nor_copies),
        cmocka_unit_test(totals_and_handovers_must_add_up),
        cmocka_unit_test(no_lane_runs_above_its_rate),
        cmocka_unit_test(overlap_at_a_joint_is_seen_without_the_oracle),
        cmocka_unit_test(random_worlds_load_and_keep_the_laws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
