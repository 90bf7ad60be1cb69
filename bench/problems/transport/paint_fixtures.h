/* All of transport that does not move: lanes, undergrounds, splitters, buildings, sources, sinks
 * and edits. */
#ifndef BENCH_PROBLEMS_TRANSPORT_PAINT_FIXTURES_H
#define BENCH_PROBLEMS_TRANSPORT_PAINT_FIXTURES_H

#include "draw/painter.h"
#include "problems/transport/backdrop.h"

/* The moment's backdrop is up to date. */
void paint_fixtures(scene *scene, const moment *now);

/* Holds every tile there will ever be, and all that paint_fixtures draws beside them. */
rect fixtures_extent(const scenario *scenario);

#endif
