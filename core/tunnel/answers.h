/* Turns the results of moves into answer records, whose times are in lowest terms. */
#ifndef BB_TUNNEL_ANSWERS_H
#define BB_TUNNEL_ANSWERS_H

#include "base/cpu.h"

#include <beltbench/tunnel.h>

/* The results are those of the `count` bodies from number `first_body` on. */
void bb_write_tunnel_answers(const bb_move_result *results, uint32_t first_body, size_t count,
                             bb_tunnel_answer *answers, bb_cpu_path path);

#endif
