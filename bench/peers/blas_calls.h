/* One unbatched call of a host BLAS for a dense trial, from a description of the routine's Fortran arguments. */
#ifndef PM_BENCH_PEERS_BLAS_CALLS_H
#define PM_BENCH_PEERS_BLAS_CALLS_H

#include "bench/peers/peer.h"

enum { PM_MOST_BLAS_ARGUMENTS = 13 };

/* This struct points into itself, so it must not move after pm_blas_call_open. */
typedef struct {
    const pm_trial *trial;
    void (*routine)(void);
    const void *arguments[PM_MOST_BLAS_ARGUMENTS];
    union {
        int integer;
        float singles[2];
        double doubles[2];
    } values[PM_MOST_BLAS_ARGUMENTS];
} pm_blas_call;

bool pm_blas_has_call(const pm_problem *problem);
portmath_status pm_blas_call_open(void *library, const pm_trial *trial, pm_blas_call *call);
void pm_blas_call_run(const pm_blas_call *call);

#endif
