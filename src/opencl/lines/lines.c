#include "opencl/lines/lines.h"

#include "opencl/engine/choose.h"
#include "opencl/gemm/gemm.h"

_Static_assert((int)PM_GROWING_LINES == LINES_GROWING && (int)PM_SHRINKING_LINES == LINES_SHRINKING,
               "the kernels have the same packings");

pm_lines_arguments pm_lines_arguments_of(const pm_level2 *call)
{
    const pm_problem *const p = &call->options;
    const pm_lines lines = pm_lines_of(call);
    const bool apart = p->shape != PORTMATH_GENERAL && p->operation != PM_UPDATE, is_last = apart && lines.after == 0;
    return (pm_lines_arguments){.a = lines.view,
                                .length = lines.length,
                                .count = lines.count,
                                .low = apart && !is_last ? 1 : -lines.before,
                                .high = is_last ? -1 : lines.after,
                                .packing = lines.packing,
                                .diagonal = !apart                           ? DIAGONAL_IN_LINES
                                            : p->shape == PORTMATH_HERMITIAN ? DIAGONAL_REAL
                                            : p->diagonal == PORTMATH_UNIT   ? DIAGONAL_UNIT
                                                                             : DIAGONAL_STORED,
                                .batch = call->x.batch};
}

pm_level2 pm_level2_part(const pm_level2 *call, int64_t first, int64_t count)
{
    pm_level2 part = *call;
    part.a = pm_view_matrices(call->a, first, count);
    part.x = pm_view_matrices(call->x, first, count);
    part.y = pm_view_matrices(call->y, first, count);
    return part;
}

pm_strips_arguments pm_strips_of(const pm_lines_arguments *lines, int64_t block, int64_t chunk)
{
    const int64_t width = pm_min(lines->length, lines->high - lines->low + block + LINES_ALIGNMENT);
    chunk = pm_min(chunk, pm_ceil_pow2(width));
    return (pm_strips_arguments){.block = block,
                                 .blocks = pm_ceil_div(lines->count, block),
                                 .chunk = chunk,
                                 .chunks = pm_ceil_div(width, chunk),
                                 .width = width};
}

int64_t pm_strips_per_launch(const pm_device *device, const pm_strips_arguments *strips, int64_t group,
                             int64_t bytes_each)
{
    /* The kernels are memory-bound, so an element counts as many operations. */
    const int64_t most = pm_tasks_per_launch(device, PM_MAX_EXTENT, 64 * (double)(strips->block * strips->width),
                                             strips->chunks * group);
    return pm_clamp(pm_workspace_limit(device) / pm_max(bytes_each, 1), 1, most);
}

int64_t pm_strips_hire(pm_job *job, pm_strips_arguments *strips, int64_t scratch_bytes_each)
{
    const int64_t workers = pm_workers(job->device, strips->tasks, scratch_bytes_each);
    strips->tickets = pm_job_tickets(job, workers);
    strips->scratch = pm_job_workspace(job, PM_SLOT_SCRATCH, workers * scratch_bytes_each);
    return workers;
}

void pm_cl_gemv(pm_job *job, const pm_call *call) { pm_gemm_record(job, call->arguments); }
