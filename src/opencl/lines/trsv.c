/* Triangular solves with a vector. */
#include "base/log.h"
#include "opencl/engine/choose.h"
#include "opencl/lines/lines.h"
#include "opencl/lu/solving.h"

PM_DECLARE_LAUNCH(substitute, SUBSTITUTE_ARGUMENTS)

static pm_steps_arguments steps_of(const pm_level2 *call, int64_t first, int64_t count)
{
    return (pm_steps_arguments){.x = call->x,
                                .first_step = first,
                                .end_step = pm_min(first + count, call->options.n),
                                .backward = pm_trsm_of_trsv(call).upper,
                                .are_rows = pm_lines_of(call).are_rows,
                                .conjugate = call->options.op_a == PORTMATH_CONJ_TRANS};
}

static void substitute(pm_job *job, const pm_level2 *call)
{
    pm_kernel *const kernel = pm_job_helper(job, "lines/substitute", call->a.type);
    if (!kernel)
        return;
    const pm_problem *const p = &call->options;
    const pm_lines whole = pm_lines_of(call);
    const int64_t iterations = (whole.before + whole.after) / kernel->spec.group + 4;
    const int64_t steps = pm_max(1, (job->device->loop_limit > 0 ? job->device->loop_limit : 1 << 20) / iterations);
    const int64_t systems =
        pm_tasks_per_launch(job->device, p->batch, 64 * (double)(pm_min(steps, p->n) * iterations * kernel->spec.group),
                            kernel->spec.group);
    for (int64_t first = 0; first < p->batch; first += systems)
        for (int64_t step = 0; step < p->n; step += steps) {
            const pm_level2 part = pm_level2_part(call, first, systems);
            pm_launch_substitute(
                job, kernel, part.x.batch,
                &(pm_substitute_arguments){pm_lines_arguments_of(&part), steps_of(&part, step, steps)});
        }
}

PM_DECLARE_LAUNCH(solve_cpu, SOLVE_CPU_ARGUMENTS)

/* Cores share a solve only if its lines have SHARED_BYTES, so that a BLOCK of unknowns repays its launch. */
enum { BLOCK = 512, SHARED_BYTES = 8 << 10 };

/* Below these lengths of a line, the plain loops of lines/substitute are as fast. */
enum { SHORT_ROW = 16, SHORT_COLUMN = 1024 };

static int64_t longest_line(const pm_level2 *call)
{
    const pm_lines lines = pm_lines_of(call);
    return lines.before + lines.after;
}

static bool is_shared_by_cores(const pm_device *device, const pm_level2 *call)
{
    return call->x.batch < device->compute_units && longest_line(call) * pm_type_size(call->a.type) >= SHARED_BYTES;
}

static bool cpu_suits(const pm_job *job, const pm_level2 *call)
{
    return pm_job_family(job) == PM_FAMILY_CPU && job->device->loop_limit == 0 && call->x.row_stride == 1 &&
           (call->options.storage == PORTMATH_FULL
                ? is_shared_by_cores(job->device, call)
                : longest_line(call) >= (pm_lines_of(call).are_rows ? SHORT_ROW : SHORT_COLUMN));
}

static void record_on_cpu(pm_job *job, const pm_level2 *call)
{
    const pm_device *const device = job->device;
    const int64_t n = call->options.n;
    const bool shared = is_shared_by_cores(device, call);
    const int64_t block = shared ? BLOCK : n, parts = shared ? 2 * device->compute_units / call->x.batch - 1 : 0;
    const int64_t systems =
        pm_tasks_per_launch(device, call->x.batch, 64 * (double)block * (double)longest_line(call), 1 + parts);
    pm_kernel_spec spec = pm_vector_spec(device, "lines/solve_cpu", call->a.type, device->vector_bytes);
    pm_define(&spec, "STREAMS", pm_lines_streams(device, call->a.type));
    pm_define(&spec, "ARE_ROWS", pm_lines_of(call).are_rows);
    pm_kernel *const kernel = pm_job_kernel(job, &spec);
    for (int64_t first = 0; first < call->x.batch; first += systems)
        for (int64_t step = 0; step < n; step += block) {
            const pm_level2 part = pm_level2_part(call, first, systems);
            const int64_t tasks = part.x.batch * (1 + parts), workers = pm_min(tasks, device->compute_units);
            pm_launch_solve_cpu(job, kernel, workers,
                                &(pm_solve_cpu_arguments){pm_lines_arguments_of(&part), steps_of(&part, step, block),
                                                          pm_job_tickets(job, workers), tasks, parts, block});
        }
}

/* False if the device refuses the kernel. */
static bool try_on_cpu(pm_job *job, const pm_level2 *call)
{
    const pm_job_mark start = pm_job_tell(job);
    record_on_cpu(job, call);
    if (!job->refused)
        return true;
    pm_log(PORTMATH_LOG_INFO, "stepping down from lines/solve_cpu: %s", pm_error_message());
    pm_job_rewind(job, &start);
    return false;
}

void pm_cl_trsv(pm_job *job, const pm_call *call)
{
    const pm_level2 *const solve = call->arguments;
    const pm_trsm trsm = pm_trsm_of_trsv(solve);
    if (job->status != PORTMATH_OK || (cpu_suits(job, solve) && try_on_cpu(job, solve)))
        return;
    if (solve->options.storage == PORTMATH_FULL)
        pm_trsm_record(job, &trsm);
    else
        substitute(job, solve);
}
