#include "cli/workload.h"
#include "util/console.h"
#include "util/file.h"
#include "util/number.h"
#include "util/words.h"
#include "yaml/text.h"

#include <string.h>

static const option import_options[] = {
    {"--output", "FILE", "Write the scenario to a file, and not to standard output.", 'o'},
    {0},
};

/* The level is written out, so only keys outside `import` can still be varied. */
static const node *editable_root(const sweep *sweep, scenario *scenario, error *error) {
    if (child(scenario->written, "import") == NULL) {
        fail_at(error, whole_file(sweep->path), "this is a scenario already, with no `import`");
    }
    const node *vary = sweep->vary;
    for (size_t i = vary->count; i > 0; i--) {
        const node *values = vary->children[i - 1];
        const char *top = arena_copy(&scenario->arena, values->key, strcspn(values->key, "."));
        if (word_index("import tiles", top) < 0) {
            continue;
        }
        if (values->count > 1) {
            fail_at(error, values->key_place, "`%s` is varied; choose one value with --set",
                    values->key);
        }
        vary = node_with_child(&scenario->arena, vary, i - 1, NULL);
    }
    return node_with_key(&scenario->arena, scenario->root, "vary", vary->count > 0 ? vary : NULL);
}

static exit_code run_import(const arguments *arguments, error *error) {
    workload workload;
    if (workload_open(&workload, arguments, error) && workload.catalog.count != 1) {
        fail(error, "`import` takes one file, but %zu were named", workload.catalog.count);
    }
    if (!failed(error) && sweep_build(workload.catalog.sweeps, 0, &workload.scenario, error)) {
        const char *path = option_text(arguments, "--output");
        text yaml = {0};
        write_yaml(&yaml, editable_root(workload.catalog.sweeps, &workload.scenario, error));
        if (!failed(error) && write_file(path, &yaml, error) && path != NULL) {
            say("Wrote %s, with %s tiles.", path,
                format_grouped((int64_t)workload.scenario.tile_count).text);
        }
        text_free(&yaml);
    }
    workload_close(&workload);
    return EXIT_FINE;
}

const command import_command = {
    .name = "import",
    .operands = "FILE",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Write a level or blueprint out as an editable scenario.",
    .details =
        "FILE is a PICO-8 cart (.p8, .p8.png), a Factorio blueprint string or book, a Tiled map "
        "(.tmx, .tmj, .json), an LDtk project (.ldtk), or a scenario that imports one; - is "
        "standard input. Every command that takes a scenario takes such a file too, with the same "
        "results.\n"
        "Choose what is read with --set import.KEY=VALUE. A cart has flag, ledge_flag and shared; "
        "a Tiled map has layer, property, shapes and project; an LDtk project has level and layer. "
        "All three have walls, ledges, slopes and belts. docs/levels.md explains each.",
    .options = (const option *const[]){scenario_options, import_options, NULL},
    .examples = "beltbench import tunnel/pico8-cart -o cart.yaml\n"
                "beltbench import tunnel/pico8-cart --set import.flag=1",
    .run = run_import,
};
