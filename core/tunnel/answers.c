/* One greatest common divisor after another would cost more than the moves do, because each waits
 * for its divisions and ends at an unpredictable branch. So Euclid's algorithm runs on a batch of
 * times at once, in loops that a compiler vectorizes. It uses floats, since processors divide no
 * vectors of integers, but every value is a whole number that a float holds exactly. */
#include "tunnel/answers.h"

#include "internal/tunnel_moves.h"

#include <math.h>

enum {
    BATCH = 64,
    /* Below this, a quotient fits an int32_t, and its product with the divisor is exact. */
    FLOAT_LIMIT = 1 << 20,
};

/* Returns the distance from `a` to a multiple of `b` that is near it, or `a` if `b` is 0. Any
 * multiple keeps the common divisors, so the quotient need not be exact, and a small addition to
 * the divisor does away with a test for 0. */
BB_INLINE float near_remainder(float a, float b) {
    return fabsf(a - b * (float)(int32_t)(a / (b + 0x1P-10F) + 0.5F));
}

/* Puts each fraction in lowest terms. 0/0 stays as it is. */
BB_INLINE void reduce_together(int32_t *restrict numerators, int32_t *restrict denominators) {
    float a[BATCH];
    float b[BATCH];
    for (size_t i = 0; i < BATCH; i++) {
        a[i] = (float)denominators[i];
        b[i] = (float)numerators[i];
    }
    for (int32_t unfinished = 1; unfinished != 0;) {
        unfinished = 0;
        for (size_t i = 0; i < BATCH; i++) {
            a[i] = near_remainder(a[i], b[i]);
        }
        for (size_t i = 0; i < BATCH; i++) {
            b[i] = near_remainder(b[i], a[i]);
            unfinished |= -(int32_t)(a[i] * b[i] != 0);
        }
    }
    for (size_t i = 0; i < BATCH; i++) {
        const float inverse = 1 / (a[i] + b[i] + 0x1P-30F);
        numerators[i] = (int32_t)((float)numerators[i] * inverse + 0.5F);
        denominators[i] = (int32_t)((float)denominators[i] * inverse + 0.5F);
    }
}

static void reduce_singly(int32_t *numerators, int32_t *denominators, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (denominators[i] != 0) {
            const int32_t common =
                (int32_t)bb_gcd((uint32_t)numerators[i], (uint32_t)denominators[i]);
            numerators[i] /= common;
            denominators[i] /= common;
        }
    }
}

BB_INLINE void write_batch(const bb_move_result *restrict results, uint32_t first_body,
                           size_t count, bb_tunnel_answer *restrict answers) {
    int32_t numerators[BATCH] = {0};
    int32_t denominators[BATCH] = {0};
    int32_t all_bits = 0; /* a time is at most 1, so no numerator has a higher bit */
    for (size_t i = 0; i < count; i++) {
        numerators[i] = results[i].t_numerator;
        denominators[i] = results[i].t_denominator;
        all_bits |= denominators[i];
    }
    if (all_bits >= FLOAT_LIMIT) {
        reduce_singly(numerators, denominators, count);
    } else if (all_bits > 1) {
        reduce_together(numerators, denominators);
    }
    for (size_t i = 0; i < count; i++) {
        answers[i] = (bb_tunnel_answer){results[i].x,
                                        results[i].y,
                                        first_body + (uint32_t)i,
                                        results[i].face,
                                        (uint32_t)numerators[i],
                                        (uint32_t)denominators[i]};
    }
}

BB_INLINE void write_all(const bb_move_result *results, uint32_t first_body, size_t count,
                         bb_tunnel_answer *answers) {
    for (size_t done = 0; done < count; done += BATCH) {
        write_batch(results + done, first_body + (uint32_t)done,
                    count - done < BATCH ? count - done : BATCH, answers + done);
    }
}

#if BB_AVX2_BUILT
BB_AVX2 static void write_all_avx2(const bb_move_result *results, uint32_t first_body, size_t count,
                                   bb_tunnel_answer *answers) {
    write_all(results, first_body, count, answers);
}
#endif

void bb_write_tunnel_answers(const bb_move_result *results, uint32_t first_body, size_t count,
                             bb_tunnel_answer *answers, bb_cpu_path path) {
    if (path == BB_AVX2_PATH) {
#if BB_AVX2_BUILT
        write_all_avx2(results, first_body, count, answers);
        return;
#endif
    }
    write_all(results, first_body, count, answers);
}

bb_status bb_moves_read(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const bb_moves *moves = state;
    const size_t count = moves->world->body_count;
    size_t room = 0;
    for (size_t done = 0; (room = bb_answers_room(answers, count - done)) > 0; done += room) {
        bb_write_tunnel_answers(&moves->outcomes[done], (uint32_t)done, room,
                                (bb_tunnel_answer *)answers->records + answers->count,
                                bb_best_cpu_path());
        answers->count += room;
    }
    return BB_OK;
}
