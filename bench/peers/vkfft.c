/* VkFFT normally works in place. Out of place, its "input buffer" is our input, or the real output of a C2R, and its
 * "buffer" is the other operand. */
#include "bench/peers/peer.h"

#include <stdlib.h>

#define VKFFT_BACKEND 3
#include <vkFFT.h>

typedef struct {
    VkFFTApplication application;
    bool ready;
    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
    cl_mem spectrum;
    uint64_t bytes[2], spectrum_bytes;
} state;

static portmath_status checked(VkFFTResult code)
{
    return code == VKFFT_SUCCESS ? PORTMATH_OK : pm_fail(PORTMATH_UNSUPPORTED, "VkFFT returned %d", (int)code);
}

/* VkFFT needs the same type of DCT on every axis. Of convolutions, only an unbatched circular one is compared. */
static bool runs(const pm_problem *p)
{
    pm_problem plain = *p;
    bool uniform = true;
    for (int d = 0; d < p->fft.rank; d++)
        uniform &= p->fft.axes[d].r2r == p->fft.axes[0].r2r && p->fft.axes[d].r2r <= PORTMATH_DCT_IV;
    if ((p->fft.kind == PORTMATH_FFT_R2R && uniform) ||
        (p->fft.kind == PORTMATH_FFT_CONVOLVE && p->fft.mode == PORTMATH_CIRCULAR && p->batch == 1))
        plain.fft.kind = PORTMATH_FFT_FORWARD;
    return pm_fft_is_plain(&plain) && p->fft.kind != PORTMATH_FFT_BACKWARD;
}

/* Running the trial computes the kernel's spectrum, which VkFFT then uses. */
static portmath_status add_convolution(pm_peer_run *run, state *s, VkFFTConfiguration *c)
{
    PM_TRY(pm_trial_run(run->trial));
    PM_TRY(portmath_opencl_get_memory(run->trial->spectrum, &s->spectrum));
    s->spectrum_bytes = portmath_fft_plan_spectrum(run->trial->plan, NULL);
    c->performConvolution = c->normalize = 1;
    c->makeForwardPlanOnly = 0;
    c->kernel = &s->spectrum;
    c->kernelSize = &s->spectrum_bytes;
    return PORTMATH_OK;
}

static bool is_c2r(const pm_peer_run *run) { return run->trial->problem.fft.kind == PORTMATH_FFT_C2R; }

static portmath_status open_peer(pm_peer_run *run)
{
    const pm_fft_shape *const shape = &run->trial->problem.fft;
    state *const s = run->state = calloc(1, sizeof(state));
    if (!s)
        return pm_no_memory();
    clGetCommandQueueInfo(run->queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &s->context, NULL);
    clGetCommandQueueInfo(run->queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &s->device, NULL);
    clGetDeviceInfo(s->device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &s->platform, NULL);
    for (int i = PM_A; i <= PM_B; i++)
        s->bytes[i] = (uint64_t)(run->trial->data[i].count * pm_type_size(shape->precision));
    const int outer = is_c2r(run) ? PM_B : PM_A, inner = is_c2r(run) ? PM_A : PM_B;
    VkFFTConfiguration c = {.FFTdim = (uint64_t)shape->rank,
                            .platform = &s->platform,
                            .device = &s->device,
                            .context = &s->context,
                            .numberBatches = (uint64_t)pm_fft_transforms(shape),
                            .doublePrecision = shape->precision == PORTMATH_F64,
                            .performR2C = pm_fft_is_real(shape),
                            .performDCT = shape->kind == PORTMATH_FFT_R2R ? shape->axes[0].r2r + 1U : 0,
                            .isInputFormatted = 1,
                            .inverseReturnToInputBuffer = is_c2r(run),
                            .makeForwardPlanOnly = !is_c2r(run),
                            .makeInversePlanOnly = is_c2r(run),
                            .inputBuffer = &run->memory[outer],
                            .inputBufferSize = &s->bytes[outer],
                            .buffer = &run->memory[inner],
                            .bufferSize = &s->bytes[inner]};
    for (int d = 0; d < 3; d++) {
        c.size[d] = d < shape->rank ? (uint64_t)shape->dims[shape->rank - 1 - d].n : 1;
        c.inputBufferStride[d] = d == 0 ? c.size[0] : c.inputBufferStride[d - 1] * c.size[d];
    }
    if (pm_fft_is_convolution(shape))
        PM_TRY(add_convolution(run, s, &c));
    PM_TRY(checked(initializeVkFFT(&s->application, c)));
    s->ready = true;
    return PORTMATH_OK;
}

static portmath_status run_peer(pm_peer_run *run)
{
    return checked(VkFFTAppend(&((state *)run->state)->application, is_c2r(run) ? 1 : -1,
                               &(VkFFTLaunchParams){.commandQueue = &run->queue}));
}

static void close_peer(pm_peer_run *run)
{
    state *const s = run->state;
    if (s && s->ready)
        deleteVkFFT(&s->application);
    free(s);
}

const pm_peer pm_vkfft = {"VkFFT", false, runs, open_peer, run_peer, close_peer, NULL};
