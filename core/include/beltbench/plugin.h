/* All that a plug-in needs: fill a bb_algorithm, name it in BB_PLUGIN, and build a shared library.
 *
 *     cc -O2 -shared -fPIC -I INCLUDE_DIR mine.c -o mine.so
 *     beltbench validate lookup/thousand --plugin mine.so
 *
 * A plug-in cannot call functions in the program. Types, macros and inline functions need only
 * the headers; to call the rest, such as bb_body_position, link the library into the plug-in. */
#ifndef BELTBENCH_PLUGIN_H
#define BELTBENCH_PLUGIN_H

#include "algorithm.h"
#include "bodies.h"
#include "lookup.h"
#include "pairs.h"
#include "play.h"
#include "shapes.h"
#include "transport.h"
#include "tunnel.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The program runs plug-ins of this version and of every earlier one. */
#define BB_PLUGIN_VERSION 1

/* This struct, and all that it points to, must last as long as the plug-in is loaded. */
typedef struct bb_plugin {
    uint32_t version; /* BB_PLUGIN_VERSION */
    uint32_t algorithm_count;
    /* The algorithms may be for different problems. A name is made of letters, digits, `-`, `_` and
     * `.`, and must differ from the other names of its problem. */
    const bb_algorithm *const *algorithms;
} bb_plugin;

/* The one symbol that a plug-in exports. It is called once in each process that runs the plug-in,
 * and gives the same algorithms each time. */
#ifdef __GNUC__
__attribute__((visibility("default")))
#endif
const bb_plugin *
bb_plugin_entry(void);

/* Defines bb_plugin_entry: BB_PLUGIN(&first, &second) */
#define BB_PLUGIN(...)                                                                             \
    const bb_plugin *bb_plugin_entry(void) {                                                       \
        static const bb_algorithm *const bb_offered[] = {__VA_ARGS__};                             \
        static const bb_plugin bb_offer = {                                                        \
            BB_PLUGIN_VERSION, sizeof bb_offered / sizeof(const bb_algorithm *), bb_offered};      \
        return &bb_offer;                                                                          \
    }

#ifdef __cplusplus
}
#endif

#endif
