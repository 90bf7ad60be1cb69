/* The parts of bb_check_world for transport, in the order in which they run. */
#ifndef BB_TRANSPORT_CHECK_H
#define BB_TRANSPORT_CHECK_H

#include "transport/topology/topology.h"

/* What can be told of the settings, sources, sinks and buildings without knowing the tiles. A world
 * that passes is fit for bb_topology_init. */
bb_status bb_check_transport_fields(const bb_world *world, bb_world_report *report);

/* That everything stands where it can work, and that the edits can be made. Adds the features. */
bb_status bb_check_transport_layout(const bb_world *world, const bb_topology *topology,
                                    bb_world_report *report);

/* That the items at the start are on lanes, and far enough apart. */
bb_status bb_check_transport_items(const bb_topology *topology, bb_world_report *report);

#endif
