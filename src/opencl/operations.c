#include "opencl/operations.h"

#include "opencl/copy/copy.h"
#include "opencl/engine/choose.h"
#include "opencl/engine/stream.h"
#include "opencl/fft/fft.h"
#include "opencl/gemm/gemm.h"
#include "opencl/level3/level3.h"
#include "opencl/lines/lines.h"
#include "opencl/lu/lu.h"
#include "opencl/map/map.h"
#include "opencl/measures/measures.h"
#include "opencl/potrf/cholesky.h"
#include "opencl/qr/qr.h"
#include "opencl/reduce/reduce.h"

static void choose(pm_job *job, const pm_call *call) { pm_job_choose(job, &call->problem, call->arguments); }

/* An operation has `record`, which adds launches to a job, or `run` if it must wait for a result. */
static const struct {
    const pm_variant *const *variants;
    void (*record)(pm_job *job, const pm_call *call);
    portmath_status (*run)(pm_stream *stream, const pm_call *call);
} operations[PM_OPERATION_COUNT] = {
    [PM_GEMM] = {pm_gemm_variants, .record = pm_cl_gemm},
    [PM_GETRF] = {pm_getrf_variants, .record = pm_cl_getrf},
    [PM_GETRS] = {pm_getrs_variants, .record = choose},
    [PM_GESV] = {.record = pm_cl_gesv},
    [PM_GETRI] = {.record = pm_cl_getri},
    [PM_GEQRF] = {pm_geqrf_variants, .record = choose},
    [PM_ORMQR] = {pm_ormqr_variants, .record = pm_cl_ormqr},
    [PM_ORGQR] = {.record = pm_cl_orgqr},
    [PM_GELS] = {.record = pm_cl_gels},
    [PM_TRSM] = {pm_trsm_variants, .record = pm_cl_trsm},
    [PM_FFT] = {pm_fft_variants, .record = pm_cl_transform},
    [PM_BANDWIDTHS] = {.run = pm_cl_bandwidths},
    [PM_COPY] = {(const pm_variant *const[]){&pm_copy_cpu_tiles, &pm_copy_gpu_tiles, &pm_copy_gpu_plain,
                                             &pm_copy_basic_plain, NULL},
                 .record = choose},
    [PM_FILL] = {pm_map_variants, .record = pm_cl_map},
    [PM_ADD] = {pm_add_variants, .record = pm_cl_map},
    [PM_MULTIPLY] = {pm_map_variants, .record = pm_cl_map},
    [PM_DIVIDE] = {pm_map_variants, .record = pm_cl_map},
    [PM_SWAP] = {pm_map_variants, .record = pm_cl_map},
    [PM_ROT] = {pm_map_variants, .record = pm_cl_map},
    [PM_ROTG] = {.record = pm_cl_rotg},
    [PM_DOT] = {pm_reduce_variants, .record = choose},
    [PM_SUM] = {pm_reduce_variants, .record = choose},
    [PM_NORM] = {pm_reduce_variants, .record = choose},
    [PM_INDEX] = {pm_reduce_variants, .record = choose},
    [PM_GEMV] = {.record = pm_cl_gemv},
    [PM_MATVEC] = {pm_matvec_variants, .record = pm_cl_matvec},
    [PM_UPDATE] = {pm_update_variants, .record = pm_cl_update},
    [PM_TRSV] = {.record = pm_cl_trsv},
    [PM_SYMM] = {.record = pm_cl_level3},
    [PM_SYRK] = {.record = pm_cl_level3},
    [PM_TRMM] = {.record = pm_cl_level3},
    [PM_POTRF] = {pm_potrf_variants, .record = pm_cl_potrf},
    [PM_POTRS] = {.record = pm_cl_potrs},
    [PM_POSV] = {.record = pm_cl_posv},
    [PM_POTRI] = {.record = pm_cl_potri},
    [PM_LANGE] = {pm_measure_variants, .record = choose},
    [PM_LANHE] = {pm_measure_variants, .record = choose},
    [PM_GECON] = {pm_measure_variants, .record = choose},
    [PM_POCON] = {pm_measure_variants, .record = choose},
    [PM_GEDET] = {pm_measure_variants, .record = choose},
    [PM_PODET] = {pm_measure_variants, .record = choose},
};

const pm_variant *const *pm_opencl_variants(pm_operation operation)
{
    static const pm_variant *const none[] = {NULL};
    return operations[operation].variants ? operations[operation].variants : none;
}

static void record(pm_job *job, const void *data)
{
    const pm_call *const call = data;
    operations[call->problem.operation].record(job, call);
}

portmath_status pm_opencl_run(pm_stream *stream, const pm_call *call)
{
    const pm_operation operation = call->problem.operation;
    if (operations[operation].run)
        return operations[operation].run(stream, call);
    if (!operations[operation].record)
        return pm_backend_decline(pm_stream_device(stream), call);
    const pm_descriptor *const descriptor = pm_operation_of(operation);
    const pm_view *views[PM_MOST_OPERANDS + 1] = {0};
    PM_FOR_OPERANDS (descriptor, i)
        views[i] = pm_operand_view(&descriptor->operands[i], call->arguments);
    return pm_job_run(&stream->job, views, record, call);
}
