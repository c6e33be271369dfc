/* cuFFT's double. A C2R destroys its input. */
#include "tests/support/doubles/arithmetic.h"
#include "vendor/cuda/declarations.h"

#include <signal.h>
#include <stdatomic.h>

// NOLINTBEGIN(readability-non-const-parameter): the signatures are the vendor's
PM_CUFFT(DOUBLE_PROTOTYPE)

#define ENTER DOUBLE_ENTER(DOUBLE_CUDA, CUFFT_EXEC_FAILED)

typedef struct {
    double_fft fft;
    void *stream;
    bool brings_work_area;
} plan;

static plan *_Atomic plans[256];

#ifndef _WIN32
/* A real library may start threads as it loads, and they inherit this mask. */
__attribute__((constructor)) static void check_signal_mask(void)
{
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    DOUBLE_DEMAND(!double_setting("DOUBLE_LOADS_MASKED", 0) || sigismember(&mask, SIGUSR1));
}
#endif

static plan *plan_of(cufftHandle handle)
{
    DOUBLE_DEMAND(handle >= 0 && handle < PM_COUNT(plans) && plans[handle]);
    return plans[handle];
}

cufftResult cufftCreate(cufftHandle *handle)
{
    ENTER;
    DOUBLE_DEMAND(double_is_up(DOUBLE_PLANS));
    plan *const fresh = double_new(sizeof *fresh);
    for (*handle = 0; !atomic_compare_exchange_strong(&plans[*handle], &(plan *){NULL}, fresh); ++*handle)
        DOUBLE_DEMAND(*handle + 1 < PM_COUNT(plans));
    return 0;
}

cufftResult cufftDestroy(cufftHandle handle)
{
    DOUBLE_DEMAND(double_is_up(DOUBLE_PLANS));
    return plan_of(handle), double_delete(atomic_exchange(&plans[handle], NULL));
}
cufftResult cufftGetProperty(libraryPropertyType which, int *value) { return *value = 301 + which, 0; }
cufftResult cufftSetAutoAllocation(cufftHandle handle, int on) { return plan_of(handle)->brings_work_area = !on, 0; }
cufftResult cufftSetWorkArea(cufftHandle handle, void *work) { return plan_of(handle)->fft.work = work, 0; }
cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream) { return plan_of(handle)->stream = stream, 0; }

cufftResult cufftXtMakePlanMany(cufftHandle handle, int rank, long long *n, long long *in_extents, long long in_stride,
                                long long in_distance, cudaDataType in_type, long long *out_extents,
                                long long out_stride, long long out_distance, cudaDataType out_type, long long batch,
                                size_t *work_bytes, cudaDataType computed)
{
    ENTER;
    plan *const p = plan_of(handle);
    const cudaDataType real = computed == CUDA_C_64F ? CUDA_R_64F : CUDA_R_32F;
    DOUBLE_DEMAND(p->brings_work_area && (computed == CUDA_C_32F || computed == CUDA_C_64F));
    DOUBLE_DEMAND((in_type == computed && (out_type == computed || out_type == real)) ||
                  (in_type == real && out_type == computed));
    if (rank < 1 || rank > 3 || batch < 1 || in_stride < 1 || out_stride < 1 || in_distance < 1 || out_distance < 1)
        return CUFFT_INVALID_VALUE;
    pm_gpu_transform *const t = &p->fft.transform;
    *t = (pm_gpu_transform){.kind = in_type == real    ? PORTMATH_FFT_R2C
                                    : out_type == real ? PORTMATH_FFT_C2R
                                                       : PORTMATH_FFT_FORWARD,
                            .precision = real == CUDA_R_64F ? PORTMATH_F64 : PORTMATH_F32,
                            .rank = rank,
                            .batch = {batch, in_distance, out_distance}};
    for (int d = rank - 1; d >= 0; d--) {
        const long long half = d == rank - 1 ? n[d] / 2 + 1 : n[d];
        if (in_extents[d] < (out_type == real ? half : n[d]) || out_extents[d] < (in_type == real ? half : n[d]))
            return CUFFT_INVALID_VALUE;
        t->dims[d] = (portmath_dim){n[d], in_stride, out_stride};
        in_stride *= in_extents[d];
        out_stride *= out_extents[d];
    }
    p->fft.context = *double_current(DOUBLE_CUDA);
    p->fft.overwrites_input = out_type == real;
    *work_bytes = DOUBLE_FFT_WORK_BYTES;
    return double_hold(DOUBLE_CUDA, p, DOUBLE_FFT_TABLE_BYTES) ? 0 : CUFFT_INTERNAL_ERROR;
}

cufftResult cufftXtExec(cufftHandle handle, void *in, void *out, int direction)
{
    ENTER;
    double_fft fft = plan_of(handle)->fft;
    DOUBLE_DEMAND(direction == CUFFT_FORWARD || direction == CUFFT_INVERSE);
    if (fft.transform.kind == PORTMATH_FFT_FORWARD && direction == CUFFT_INVERSE)
        fft.transform.kind = PORTMATH_FFT_BACKWARD;
    fft.transform.in_place = in == out;
    fft.in = in;
    fft.out = out;
    double_submit_fft(plan_of(handle)->stream, &fft);
    return 0;
}
// NOLINTEND(readability-non-const-parameter)
