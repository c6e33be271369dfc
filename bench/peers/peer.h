/* Another library, run on a trial's own data and judged by the trial's own check. */
#ifndef PM_BENCH_PEERS_PEER_H
#define PM_BENCH_PEERS_PEER_H

#include "base/error.h"
#include "base/library.h"
#include "bench/trials/trial.h"

#include <portmath/opencl.h>

typedef struct {
    pm_trial *trial;
    int threads;
    cl_command_queue queue;
    cl_mem memory[PM_OPERANDS];
    void *state;
} pm_peer_run;

typedef struct {
    const char *name;
    bool on_host; /* it uses the operands' `after` arrays, and not their buffers and the trial's queue */
    bool (*runs)(const pm_problem *problem);
    portmath_status (*open)(pm_peer_run *run); /* may be NULL, like close; may overwrite the operands */
    portmath_status (*run)(pm_peer_run *run);
    void (*close)(pm_peer_run *run);
    const pm_library_facts *(*load)(void); /* NULL for a peer that is linked in */
} pm_peer;

extern const pm_peer pm_openblas, pm_mkl, pm_mkl_batch, pm_xsmm, pm_fftw, pm_mkl_fft, pm_clblast, pm_clfft, pm_vkfft;

/* Whether the transform is dense, out of place, interleaved and of up to three dimensions. */
static inline bool pm_fft_is_plain(const pm_problem *problem)
{
    return problem->operation == PM_FFT && problem->fft.flags == 0 && !pm_fft_extra(&problem->fft) &&
           problem->fft.rank <= 3 && !pm_problem_outline(problem).is_unique;
}

#endif
