/* gpu.lines: a work-group takes several lines through local memory. */
#include "opencl/fft/gpu_lines.h"

#include "base/text.h"
#include "opencl/fft/io_ops.h"

#include <inttypes.h>
#include <stdlib.h>

/* Without local memory, a work-group's scratch should still stay in a cache. */
enum { GLOBAL_SCRATCH_BYTES = 36 * 1024, GROUPS_PER_UNIT = 8 };

static int64_t capacity(portmath_type precision, const int64_t *values)
{
    return (values[LOCAL_KIB] ? values[LOCAL_KIB] * PM_KIB : GLOBAL_SCRATCH_BYTES) / (2 * pm_type_size(precision));
}

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    const bool roomy = device->kind == PORTMATH_DEVICE_DISCRETE_GPU;
    values[GROUP] = pm_min(roomy ? 256 : 64, device->max_group);
    values[MAX_RADIX] = values[POINTS] = roomy && problem->type == PORTMATH_F32 ? 16 : 8;
    values[LARGEST_PRIME] = 31;
    values[RADER] = 1;
    /* Some drivers reserve a few bytes of local memory. */
    values[LOCAL_KIB] = pm_stages_in_local(device) ? pm_min(48 * PM_KIB, device->local_bytes - 256) / PM_KIB : 0;
    values[ROW_BYTES] = 32;
}

const char *pm_gpu_lines_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const char *const fault = pm_loop_fault(device, 128 * capacity(problem->type, values) / values[GROUP]);
    return fault ? fault : pm_group_fault(device, values[GROUP], values[LOCAL_KIB] * PM_KIB);
}

static void fix_shape(pm_kernel_spec *spec, const pm_line *line, const pm_fft_lines_arguments *layout)
{
    char *const text = spec->options;
    pm_append(text, PM_OPTIONS_SIZE, " -DFIXED_LAYOUT=%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64, layout->lanes,
              layout->pitch, layout->reads_along, layout->writes_along);
    pm_line_define(spec, line);
}

pm_neighbours pm_neighbours_of(const pm_pass *pass)
{
    const pm_batch_dim across = pass->dim_count > 0 ? pass->dims[0] : (pm_batch_dim){1, INT64_MAX, INT64_MAX, 0};
    return (pm_neighbours){across.n, llabs(pass->in.stride) <= llabs(across.in_stride),
                           pass->out.stride <= across.out_stride};
}

void pm_gpu_lines_finish_step(pm_planner *planner, const pm_line *line, pm_step *step)
{
    const int64_t *const values = planner->values;
    const pm_device *const device = planner->job->device;
    const bool quick = planner->plan->shape.flags & PORTMATH_FFT_QUICK_PLAN;
    const pm_neighbours beside = pm_neighbours_of(&step->pass);

    /* Takes enough lines to keep the group busy, and on a strided axis to fill whole memory transactions. An odd pitch
     * puts the same point of each line in a different bank. */
    const int64_t room = capacity(planner->plan->shape.precision, values), pitch = line->slots | 1;
    const int64_t team = pm_ceil_pow2(pm_ceil_div(line->size, values[POINTS]));
    const int64_t wanted =
        pm_max(values[GROUP] / team, beside.reads_along && beside.writes_along ? 1 : planner->rules.lanes);
    const int64_t lanes =
        pm_floor_pow2(pm_min(pm_min(wanted, values[GROUP]), pm_min(room / pitch, pm_ceil_pow2(beside.count))));
    const int64_t group = quick ? values[GROUP] : pm_min(values[GROUP], lanes * team);
    step->args.lines.lanes = lanes;
    step->args.lines.pitch = pitch;
    step->args.lines.reads_along = beside.reads_along;
    step->args.lines.writes_along = beside.writes_along;
    step->groups = step->args.lines.tasks = pm_step_tasks(step, lanes);
    if (values[LOCAL_KIB] == 0) {
        const int64_t bytes = lanes * pitch * pm_type_size(pm_planner_type(planner));
        step->groups = pm_looping_groups(device, step->args.lines.tasks, bytes, GROUPS_PER_UNIT);
        step->scratch_bytes = step->groups * bytes;
    }

    pm_kernel_spec spec = pm_kernel_spec_for(device, "fft/gpu_lines", pm_planner_type(planner), group);
    pm_butterflies butterflies = {0};
    pm_butterflies_add(&butterflies, &planner->rules, quick ? NULL : line);
    pm_butterflies_define(&spec, &planner->rules, &butterflies);
    pm_define(&spec, "CAPACITY", values[LOCAL_KIB] == 0 ? 0 : quick ? room : lanes * pitch);
    if (!quick)
        fix_shape(&spec, line, &step->args.lines);
    (quick ? pm_define_io_ops : pm_define_fixed_io_ops)(planner, &step->pass, &spec);
    step->kernel = pm_job_kernel(planner->job, &spec);
}

pm_line_rules pm_gpu_lines_rules(portmath_type precision, const int64_t *values)
{
    const int64_t point_bytes = 2 * pm_type_size(precision), slots = capacity(precision, values) - 1;
    return (pm_line_rules){.max_radix = values[MAX_RADIX],
                           .largest_prime = values[LARGEST_PRIME],
                           .rader = values[RADER],
                           .teams = true,
                           .pad_shift = precision == PORTMATH_F32 ? 4 : 3,
                           .lanes = 128 / point_bytes,
                           .slots = slots,
                           .strided_slots = pm_max(FEWEST_SLOTS, slots * point_bytes / values[ROW_BYTES] - 1),
                           .lonely_length = INT64_MAX};
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    const pm_plan_request *const request = call;
    const pm_line_rules rules = pm_gpu_lines_rules(request->plan->shape.precision, values);
    pm_plan_build(&(pm_planner){.rules = rules, .finish_step = pm_gpu_lines_finish_step, .values = values}, job,
                  request);
}

const pm_variant pm_fft_gpu_lines = {
    .name = "gpu.lines",
    .family = PM_FAMILY_GPU,
    .parameters =
        {
            PM_PARAMETER(GROUP, 1, 16, 32, 64, 128, 256, 512, 1024),
            PM_PARAMETER(POINTS, 2, 4, 8, 16, 32),
            PM_PARAMETER(MAX_RADIX, 4, 6, 8, 10, 12, 16),
            PM_PARAMETER(LARGEST_PRIME, 13, 31, 61),
            PM_PARAMETER(RADER, 0, 1),
            PM_PARAMETER(LOCAL_KIB, 0, 3, 7, 11, 15, 23, 31, 39, 47, 63),
            PM_PARAMETER(ROW_BYTES, 16, 32, 64, 128),
        },
    .defaults = defaults,
    .check = pm_gpu_lines_check,
    .record = record,
};
