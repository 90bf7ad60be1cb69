#ifndef BB_TRANSPORT_ALGORITHMS_H
#define BB_TRANSPORT_ALGORITHMS_H

#include <beltbench/algorithm.h>

extern const bb_algorithm bb_transport_naive;
extern const bb_algorithm bb_transport_keyed_grid;
extern const bb_algorithm bb_transport_chain;
extern const bb_algorithm bb_transport_segment;
extern const bb_algorithm bb_transport_gap;
extern const bb_algorithm bb_transport_event;
extern const bb_algorithm bb_transport_unordered;
extern const bb_algorithm bb_transport_segment_blind;

#endif
