/* Bad scenarios get their place and their cause. */
#include "bench/scenario/loaded.h"
#include "support/testing.h"

#define LOOKUP "problem: lookup\nbodies: [{x: 0, y: 0}]\n"
#define BELT LOOKUP "map: |\n  >\n"
#define TUNNEL "problem: tunnel\nbodies: [{x: 0, y: 0}]\n"
#define WALL "problem: tunnel\nmap: |\n  #\n"

static void wrong_keys(void **state) {
    (void)state;
    assert_yaml_refused(BELT "tikcs: 5\n", "s.yaml:5:1:", "did you mean `ticks`?");
    assert_yaml_refused(BELT "ticks: 5\nticks: 6\n", "s.yaml:6:1:", "repeated");
    assert_yaml_refused(BELT "ticks: 5\nTicks: 6\n", "s.yaml:6:1:", "repeated");
    assert_yaml_refused(TUNNEL "speed: 8\n", "s.yaml:3:1:", "did you mean `bodies.speed`?");
    assert_yaml_refused(LOOKUP "belts: 8\n", "s.yaml:3:1:", "did you mean `generate.belts`?");
    assert_yaml_refused("problem: lookup\nmap: |\n  >\nbodies: [{x: 0, y: 0, dx: 1}]",
                        "s.yaml:4:23:", "`dx` is not used");
    assert_yaml_refused(WALL "bodies: [{w: 2, dx: 30}]", "s.yaml:4:10:", "needs the key `x`");
    assert_yaml_refused("problem: tunel\n", "s.yaml:1:10:", "did you mean `tunnel`?");
    assert_yaml_refused("ticks: 1\n", "s.yaml:1:1:", "`problem` is missing");
    assert_yaml_refused(LOOKUP "generate: {kind: circuit}", "s.yaml:3:18:", "`circuits`");
    assert_yaml_refused(BELT "generate: {kind: circuits}", "s.yaml:5:1:", "keep one");
}

static void wrong_values(void **state) {
    (void)state;
    assert_yaml_refused(BELT "speed: 65\n", "s.yaml:5:8:", "from 1 to 64");
    assert_yaml_refused(BELT "speed: fats\n", "s.yaml:5:8:", "did you mean `fast`?");
    assert_yaml_refused(BELT "ticks:\nseed: 1\n", "s.yaml:5:1:", "needs a number");
    assert_yaml_refused(BELT "ticks: 1,000\n", "s.yaml:5:8:", "without commas");
    assert_yaml_refused(BELT "origin: [1,000]\n", "s.yaml:5:12:", "without commas");
    assert_yaml_refused(BELT "vary: {ticks: [1,500, 2,500]}\n", "s.yaml:5:18:", "without commas");
    assert_yaml_refused(WALL "bodies: {count: 1,000}", "s.yaml:4:19:", "without commas");
    assert_yaml_refused(WALL "bodies: [{x: 0, y: 0, w: 0.001}]", "s.yaml:4:26:", "positive");
    assert_yaml_refused(WALL "bodies: [{x: 1000000.01, y: 0}]", "s.yaml:4:14:", "1000000");
    assert_yaml_refused(WALL "bodies: [{x: 0}]", "s.yaml:4:10:", "needs the key `y`");
}

static void maps_that_yaml_would_lose(void **state) {
    (void)state;
    assert_yaml_refused(TUNNEL "map:\n  ####\n  #..#\n", "s.yaml:3:1:", "`map: |`");
    assert_yaml_refused(TUNNEL "map: >\n  .###\n  .#.#\n", "s.yaml:3:6:", "`map: |`");
    assert_yaml_refused(TUNNEL "map:\n  ..##\n  ...#\n", "s.yaml:4:3:", "`map: |`");
    assert_yaml_refused(TUNNEL "map: |\n  ####\n #..#\n", "s.yaml:5:2:", "as a comment");
    assert_yaml_refused(TUNNEL "map: |\n  ####\n#..#\nticks: 1\n", "s.yaml:5:1:", "as a comment");
    assert_yaml_refused(TUNNEL "map: |\n####\n#..#\n", "s.yaml:4:1:", "as a comment");
    assert_yaml_refused(LOOKUP "map:\n  >>>v\n", "s.yaml:4:", "`map: |`");
}

static void wrong_layouts(void **state) {
    (void)state;
    assert_yaml_refused(LOOKUP "map: |\n    >>\n    >q\n", "s.yaml:5:6:", "`q`");
    assert_yaml_refused(LOOKUP "map: |\n  >\t>\n", "s.yaml:4:4:", "tab");
    assert_yaml_refused(LOOKUP "map: |\n  >X\n", "s.yaml:4:4:", "transport");
    assert_yaml_refused(BELT "legend: {ab: {type: wall}}", "s.yaml:5:10:", "one character");
    assert_yaml_refused(BELT "tiles: [{at: [0, 0], type: wall, facing: east}]",
                        "s.yaml:5:34:", "no `facing`");
    assert_yaml_refused(BELT "tiles:\n- {at: [1, 0], type: wall}\n- {at: [1, 0], type: empty}",
                        "s.yaml:7:3:", "on line 6");
    assert_yaml_refused(BELT "tiles:\n- {at: [1, 0], type: splitter, facing: east}",
                        "s.yaml:6:3:", "[1, 0]");
    assert_yaml_refused(LOOKUP "origin: [10000000, 0]\nmap: |\n  >>\n",
                        "s.yaml:5:4:", "from the origin");
}

static void scenarios_that_would_check_nothing(void **state) {
    (void)state;
    assert_yaml_refused("", "s.yaml:1:1:", "empty");
    assert_yaml_refused(WALL, "s.yaml:1:1:", "no bodies");
    assert_yaml_refused(TUNNEL "map: |\n  >>\n", "s.yaml:1:1:", "no walls");
    assert_yaml_refused(WALL "bodies: {count: 1}", "s.yaml:4:9:", "clear of walls");
    assert_yaml_refused(BELT "expect: [{body: 0}]", "s.yaml:5:10:", "expects nothing");
    assert_yaml_refused(BELT "expect: [{body: 1, x: 0}]", "s.yaml:5:17:", "from 0 to 0");
    assert_yaml_refused(BELT "expect: [{body: 0, x: 0, when: {sped: 8}}]",
                        "s.yaml:5:33:", "`sped`");
}

static void yaml_that_could_hang_or_mislead(void **state) {
    (void)state;
    assert_yaml_refused("problem: &a [*a]\n", "s.yaml:1:14:", "alias");
    assert_yaml_refused("problem: \"a\\0b\"\n", "s.yaml:1:10:", "NUL");
    assert_yaml_refused("problem: lookup\ndescription: caf\xE9\n", "s.yaml:2:1", "UTF-8");
    assert_yaml_refused(BELT "---\nticks: 2\n", "s.yaml:5:1:", "second document");
    assert_yaml_refused("problem: lookup\nbodies:\n\tcount: 1\n", "s.yaml:3:1:", "tabs");
    text yaml = {0};
    text_add(&yaml, "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1]\n");
    for (int level = 1; level < 12; level++) {
        text_format(&yaml, "a%d: &a%d [", level, level);
        for (int copy = 0; copy < 8; copy++) {
            text_format(&yaml, "*a%d, ", level - 1);
        }
        text_add(&yaml, "]\n");
    }
    assert_yaml_refused(yaml.bytes, "s.yaml:", "at most");
    text_clear(&yaml);
    for (int level = 0; level < 100000; level++) {
        text_add_char(&yaml, '[');
    }
    assert_yaml_refused(yaml.bytes, "s.yaml:1:", "nest");
    text_free(&yaml);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_keys),
        cmocka_unit_test(wrong_values),
        cmocka_unit_test(maps_that_yaml_would_lose),
        cmocka_unit_test(wrong_layouts),
        cmocka_unit_test(scenarios_that_would_check_nothing),
        cmocka_unit_test(yaml_that_could_hang_or_mislead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
