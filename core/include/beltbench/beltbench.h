/* The whole library. A game builds a bb_world, picks an algorithm with bb_find_algorithm, and runs
 * it with the calls in simulation.h. The calls in wall_set.h and belt_set.h need no simulation. */
#ifndef BELTBENCH_BELTBENCH_H
#define BELTBENCH_BELTBENCH_H

#include "belt_set.h"
#include "belt_state.h"
#include "bodies.h"
#include "factory.h"
#include "layout.h"
#include "lookup.h"
#include "pairs.h"
#include "play.h"
#include "shapes.h"
#include "simulation.h"
#include "transport.h"
#include "tunnel.h"
#include "wall_set.h"

#endif
