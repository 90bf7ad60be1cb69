#include "base/pieces.h"

#include "internal/memory.h"

#include <stdatomic.h>

/* Moving a piece's data between caches can take longer than running it, so a thread that is only
 * this far behind is left to finish. */
enum {
    PIECES_NEVER_TAKEN = 1
};

/* Sets of pieces, a bit for each. */
typedef struct hand {
    char gap[BB_CACHE_GAP];
    _Atomic uint64_t waiting;
    uint64_t held;
} hand;

struct bb_pieces {
    bb_job job;
    void *context;
    uint32_t count;
    hand hands[];
};

static uint64_t even_share(uint32_t count, uint32_t worker, uint32_t workers) {
    const size_t begin = bb_share_start(count, worker, workers);
    const size_t length = bb_share_start(count, worker + 1, workers) - begin;
    return length == 0 ? 0 : UINT64_MAX >> (64 - length) << begin;
}

bb_pieces *bb_pieces_create(const bb_allocator *allocator, uint32_t count, uint32_t workers) {
    bb_pieces *pieces =
        bb_allocate(allocator, 1, sizeof *pieces + workers * sizeof(hand) + BB_CACHE_GAP);
    if (pieces == NULL) {
        return NULL;
    }
    pieces->count = count;
    for (uint32_t worker = 0; worker < workers; worker++) {
        atomic_init(&pieces->hands[worker].waiting, 0);
        pieces->hands[worker].held = even_share(count, worker, workers);
    }
    return pieces;
}

/* The piece's bit, or 0 if another thread came first. */
static uint64_t try_piece(const bb_pieces *pieces, hand *from, int piece) {
    const uint64_t bit = UINT64_C(1) << piece;
    if ((atomic_fetch_and(&from->waiting, ~bit) & bit) == 0) {
        return 0;
    }
    pieces->job(pieces->context, (uint32_t)piece, pieces->count);
    return bit;
}

/* Takes from the far end, but first what was once its own, so that runs of pieces stay whole. */
static uint64_t help(const bb_pieces *pieces, hand *other, uint64_t once_own) {
    uint64_t ran = 0;
    for (;;) {
        const uint64_t waiting = atomic_load(&other->waiting);
        if (__builtin_popcountll(waiting) <= PIECES_NEVER_TAKEN) {
            return ran;
        }
        ran |= try_piece(pieces, other,
                         (waiting & once_own) != 0 ? __builtin_ctzll(waiting & once_own)
                                                   : 63 - __builtin_clzll(waiting));
    }
}

static void run_own(void *context, uint32_t worker, uint32_t workers) {
    (void)workers;
    const bb_pieces *pieces = context;
    for (uint64_t left = pieces->hands[worker].held; left != 0; left &= left - 1) {
        pieces->job(pieces->context, (uint32_t)__builtin_ctzll(left), pieces->count);
    }
}

static void run_own_then_help(void *context, uint32_t worker, uint32_t workers) {
    bb_pieces *pieces = context;
    hand *own = &pieces->hands[worker];
    uint64_t ran = 0;
    atomic_store(&own->waiting, own->held);
    for (uint64_t waiting = own->held; waiting != 0; waiting = atomic_load(&own->waiting)) {
        ran |= try_piece(pieces, own, __builtin_ctzll(waiting));
    }
    const uint64_t once_own = even_share(pieces->count, worker, workers);
    for (uint32_t step = 1; step < workers; step++) {
        ran |= help(pieces, &pieces->hands[(worker + step) % workers], once_own);
    }
    own->held = ran;
}

void bb_pieces_run(bb_pieces *pieces, bb_thread_pool *pool, bb_job job, void *context) {
    pieces->job = job;
    pieces->context = context;
    bb_thread_pool_run(pool, run_own, pieces);
}

void bb_pieces_run_and_balance(bb_pieces *pieces, bb_thread_pool *pool, bb_job job, void *context) {
    pieces->job = job;
    pieces->context = context;
    bb_thread_pool_run(pool, run_own_then_help, pieces);
}
