/* FFTW, threaded and planned with FFTW_MEASURE. */
#include "bench/peers/peer.h"

#include <fftw3.h>

const char *pm_fftw_about(void) { return fftw_version; }

static bool runs(const pm_problem *p)
{
    return p->operation == PM_FFT && !(p->fft.flags & (PORTMATH_FFT_SPLIT_IN | PORTMATH_FFT_SPLIT_OUT));
}

/* The two precisions differ only in their prefix. */
#define PLAN(prefix)                                                                                  \
    (prefix##_init_threads(), prefix##_plan_with_nthreads(run->threads),                              \
     s->kind == PORTMATH_FFT_R2C                                                                      \
         ? prefix##_plan_guru64_dft_r2c(s->rank, dims, s->batch_rank, dims + s->rank, in, out, flags) \
     : s->kind == PORTMATH_FFT_C2R                                                                    \
         ? prefix##_plan_guru64_dft_c2r(s->rank, dims, s->batch_rank, dims + s->rank, in, out, flags) \
         : prefix##_plan_guru64_dft(s->rank, dims, s->batch_rank, dims + s->rank, in, out, sign, flags))

static portmath_status open_peer(pm_peer_run *run)
{
    const pm_fft_shape *const s = &run->trial->problem.fft;
    fftw_iodim64 dims[PM_FFT_MAX_DIMS];
    for (int d = 0; d < PM_FFT_MAX_DIMS; d++)
        dims[d] = (fftw_iodim64){s->dims[d].n, s->dims[d].in_stride, s->dims[d].out_stride};
    void *const in = run->trial->data[PM_A].after, *const out =
                                                       run->trial->data[pm_fft_is_in_place(s) ? PM_A : PM_B].after;
    const int sign = s->kind == PORTMATH_FFT_FORWARD ? FFTW_FORWARD : FFTW_BACKWARD;
    /* Measuring a plan for each of hundreds of lengths would take hours, and is not needed to compare errors. */
    const unsigned flags = s->flags & PORTMATH_FFT_QUICK_PLAN ? FFTW_ESTIMATE : FFTW_MEASURE;
    run->state = s->precision == PORTMATH_F32 ? (void *)PLAN(fftwf) : (void *)PLAN(fftw);
    return run->state ? PORTMATH_OK : pm_fail(PORTMATH_UNSUPPORTED, "FFTW has no plan");
}

static portmath_status run_peer(pm_peer_run *run)
{
    if (run->trial->problem.type == PORTMATH_F32)
        fftwf_execute(run->state);
    else
        fftw_execute(run->state);
    return PORTMATH_OK;
}

static void close_peer(pm_peer_run *run)
{
    if (run->trial->problem.type == PORTMATH_F32)
        fftwf_destroy_plan(run->state);
    else
        fftw_destroy_plan(run->state);
}

const pm_peer pm_fftw = {"FFTW", true, runs, open_peer, run_peer, close_peer};
