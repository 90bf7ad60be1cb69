/* What the library's own files need of factory.c and registry.c. */
#ifndef BB_TRANSPORT_FACTORY_H
#define BB_TRANSPORT_FACTORY_H

#include <beltbench/factory.h>

/* The rest of bb_edit, once each tile's own fields have been checked. */
bb_status bb_edit_factory(bb_simulation *simulation, const bb_tile *tiles, size_t count);

/* Returns the index of the first scheduled edit that is still due after `tick`. */
size_t bb_first_edit_after(const bb_transport_input *input, uint64_t tick);

#endif
