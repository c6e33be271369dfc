/* A batch as a loop over single-threaded calls, shared among the peer's threads. */
#ifndef PM_BENCH_PEERS_LOOP_H
#define PM_BENCH_PEERS_LOOP_H

#include "bench/peers/peer.h"

/* An operand's matrices, with their byte stride computed once. */
typedef struct {
    char *first;
    int64_t step;
    int ld, stride;
} pm_peer_matrices;

static inline pm_peer_matrices pm_peer_matrices_of(const pm_data *data)
{
    return (pm_peer_matrices){data->after, data->view.batch_stride * pm_type_size(data->type), (int)data->view.ld,
                              (int)data->view.batch_stride};
}

static inline void *pm_peer_matrix(pm_peer_matrices m, int64_t index) { return m.first + index * m.step; }

/* Returns 1 if the batch is too small to divide; the library should then do its own threading. */
static inline int pm_loop_threads(const pm_peer_run *run)
{
    return run->trial->problem.batch >= run->threads ? run->threads : 1;
}

typedef void pm_peer_share(void *state, int share, int shares);

/* Runs one part of the batch on each of pm_loop_threads threads. */
portmath_status pm_peer_loop(const pm_peer_run *run, pm_peer_share *share);

#endif
