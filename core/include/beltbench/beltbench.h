/* The whole library. A game builds a bb_world, picks an algorithm with bb_find_algorithm, and runs
 * it with the calls in simulation.h. */
#ifndef BELTBENCH_BELTBENCH_H
#define BELTBENCH_BELTBENCH_H

#include "bodies.h"
#include "lookup.h"
#include "pairs.h"
#include "play.h"
#include "shapes.h"
#include "simulation.h"
#include "transport.h"
#include "tunnel.h"

#endif
