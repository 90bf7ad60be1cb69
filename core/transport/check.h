/* The parts of bb_check_world for transport, in the order in which they run. */
#ifndef BB_TRANSPORT_CHECK_H
#define BB_TRANSPORT_CHECK_H

#include "transport/topology/topology.h"

/* What can be told of the settings and the fixtures without knowing the tiles. A world
 * that passes is fit for bb_topology_init. With `allows_unused`, unused numbers are passed over. */
bb_status bb_check_transport_fields(const bb_transport_input *input, bool allows_unused,
                                    bb_world_report *report);

/* That everything stands where it can work, and that the edits can be made. Adds the features. */
bb_status bb_check_transport_layout(const bb_world *world, const bb_topology *topology,
                                    bb_world_report *report);

/* The part of that for fixtures. In a resumed world they may be idle. */
bb_status bb_check_transport_fixtures(const bb_topology *topology, bb_world_report *report);

/* That the items at the start are on lanes, and far enough apart. */
bb_status bb_check_transport_items(const bb_topology *topology, bb_world_report *report);

/* Orders bb_tile_state records as `resume` must have them, for qsort. */
int bb_compare_tile_states(const void *left, const void *right);

/* That the world's `resume` is a state that a run could have reached. */
bb_status bb_check_belt_state(const bb_topology *topology, bb_world_report *report);

/* That the one fixture in `alone` can be placed, given the edits in `alone`, which are still due.
 */
bb_status bb_check_new_fixture(const bb_topology *topology, const bb_transport_input *alone,
                               bb_world_report *report);

/* Each returns BB_OK if `defect` is NULL, and otherwise reports it with the fixture's place. */
bb_status bb_blame_fixture(const bb_transport_input *input, bb_fixture_type type, size_t index,
                           const char *defect, bb_world_report *report);
bb_status bb_blame_port(const bb_building *building, size_t index, size_t port, const char *defect,
                        bb_world_report *report);

#endif
