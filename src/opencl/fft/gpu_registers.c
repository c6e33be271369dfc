/* gpu.registers: a line in the registers of a team of work-items, which exchange its points through local memory. */
#include "base/text.h"
#include "opencl/engine/intrinsics.h"
#include "opencl/fft/io_ops.h"
#include "opencl/fft/register_group.h"
#include "opencl/fft/tables.h"

#include <inttypes.h>

/* The last test excludes Mesa on llvmpipe, which takes too long to compile this kernel. */
static bool suits(const pm_device *device, const pm_problem *problem)
{
    return !(problem->fft.flags & PORTMATH_FFT_QUICK_PLAN) && device->local_bytes >= 16 * PM_KIB &&
           (device->local_is_fast || !device->emulates_gpu);
}

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    pm_fft_gpu_lines.defaults(device, problem, values);
    values[RADER] = 0;
    values[ITEM_BYTES] = 256;
    if (device->kind == PORTMATH_DEVICE_DISCRETE_GPU) {
        values[MAX_RADIX] = pm_max(values[MAX_RADIX], 12);
        /* On Intel's GPUs, 512 bytes would be all of a work-item's registers. */
        values[ITEM_BYTES] = device->instructions == PM_INTEL_SUB_GROUPS ? 256 : 512;
    }
    /* Where exchanges are costly, the stages are as large as the GPU's 64 registers allow. */
    if (pm_exchanges_are_costly(device)) {
        values[ITEM_BYTES] = 128;
        values[SHUFFLE] = 1;
        values[GROUP] = pm_min(256, device->max_group);
        values[MAX_RADIX] = values[POINTS] = problem->type == PORTMATH_F32 ? 16 : 8;
        values[LOCAL_KIB] = pm_min(48 * PM_KIB, device->local_bytes - 256) / PM_KIB;
    }
    if (problem->n <= 64) /* with more points each, a team would read less than two sectors at a time */
        values[MAX_RADIX] = values[POINTS] = 8;
    if (device->extra_local_bytes > 0 && device->takes_any_group) {
        values[GROUP] = 512;
        values[LOCAL_KIB] = 79;
    }
}

static void define_list(pm_kernel_spec *spec, const char *name, const int64_t *values)
{
    pm_define(spec, name, values[0]);
    for (int i = 1; i < PM_MOST_REGISTER_STAGES; i++)
        pm_append(spec->options, PM_OPTIONS_SIZE, ",%" PRId64, values[i]);
}

static void define_stages(pm_kernel_spec *spec, const pm_line *line, const pm_local_layout *local)
{
    static const char *const names[] = {"RADICES", "BUTTERFLIES", "SPANS", "TWIDDLES", "PITCHES", "ROWS", "GAPS"};
    int64_t lists[PM_COUNT(names)][PM_MOST_REGISTER_STAGES];
    for (int i = 0; i < PM_MOST_REGISTER_STAGES; i++) {
        const pm_register_stage stage = pm_line_stage(line, i);
        const pm_exchange_layout after = local->between[i];
        const int64_t fields[] = {stage.radix, stage.butterflies, stage.span, stage.twiddles,
                                  after.pitch, after.row,         after.gap};
        for (int list = 0; list < PM_COUNT(names); list++)
            lists[list][i] = fields[list];
    }
    pm_define(spec, "STAGES", line->stage_count);
    for (int list = 0; list < PM_COUNT(names); list++)
        define_list(spec, names[list], lists[list]);
}

static void define_line(pm_kernel_spec *spec, const pm_line_rules *rules, const pm_line *line)
{
    const pm_weight_places places = pm_weight_places_of(line);
    pm_butterflies butterflies = {0};
    pm_butterflies_add(&butterflies, rules, line);
    pm_define(spec, "FORM", line->form);
    pm_define(spec, "LENGTH", line->length);
    pm_define(spec, "RADIX_MASK", butterflies.mask);
    pm_define(spec, "PAIRS", places.pairs);
    pm_define(spec, "CHIRP", places.chirp);
    pm_define(spec, "SPECTRUM", places.spectrum);
}

static void define_shape(pm_kernel_spec *spec, const pm_line *line, const pm_register_shape *shape)
{
    const pm_register_group *const g = &shape->group;
    const pm_local_layout *const local = &shape->local;
    pm_define(spec, "TEAM", g->team);
    pm_define(spec, "POINTS", pm_points_held(line, g->team));
    pm_define(spec, "ROUNDS", g->rounds);
    pm_define(spec, "IN_WEAVE", g->in_weave);
    pm_define(spec, "WEAVE", g->weave);
    pm_define(spec, "OUT_WEAVE", g->out_weave);
    pm_define(spec, "IN_PITCH", local->in_pitch);
    pm_define(spec, "OUT_PITCH", local->out_pitch);
    pm_define(spec, "MIRROR_PITCH", local->mirror_pitch);
    pm_define(spec, "SLOTS", local->slots);
}

static void define_pass(pm_kernel_spec *spec, const pm_line *line, const pm_pass *pass)
{
    const pm_bluestein_part *const part = &pass->bluestein;
    const bool chirped = part->step == PM_CHIRP_IN || part->step == PM_CHIRP_OUT;
    pm_define(spec, "TWISTED", pass->twist_order != 0);
    pm_define(spec, "BLUESTEIN", line->core == PM_BLUESTEIN ? PM_WHOLE_CONVOLUTION : part->step);
    pm_define(spec, "WHOLE_LENGTH", chirped ? part->length : 0);
    pm_define(spec, "STRIDE", chirped ? part->size / line->size : 1);
}

static const pm_memory *factors_of(pm_planner *planner, const pm_pass *pass)
{
    const pm_bluestein_part *const part = &pass->bluestein;
    if (part->step == PM_CONVOLVE)
        return pm_spectrum_table(planner, part->length, part->backward, part->size, part->size / pass->n);
    return part->step ? pm_chirp_table(planner, part->length, part->backward) : NULL;
}

static pm_kernel_spec spec_for(const pm_planner *planner, const pm_register_shape *shape)
{
    return pm_kernel_spec_for(planner->job->device, "fft/gpu_registers", pm_planner_type(planner),
                              shape->group.lanes * shape->group.team);
}

static bool take_shuffles(pm_planner *planner, const pm_line *line, const pm_pass *pass, pm_register_shape *shape,
                          pm_kernel_spec *spec)
{
    if (!planner->values[SHUFFLE] || !pm_shuffling_shape_of(planner, line, pass, shape))
        return false;
    *spec = spec_for(planner, shape);
    if (pm_define_lanes(planner->job, spec) == 0)
        return false;
    pm_planner_note(planner, "n=%" PRId64 " exchanges by shuffles", pass->n);
    return true;
}

static void finish_step(pm_planner *planner, const pm_line *line, pm_step *step)
{
    if (!line->in_registers) {
        pm_gpu_lines_finish_step(planner, line, step);
        return;
    }
    pm_register_shape shape;
    pm_kernel_spec spec;
    if (!take_shuffles(planner, line, &step->pass, &shape, &spec)) {
        shape = pm_register_shape_of(planner, line, &step->pass);
        spec = spec_for(planner, &shape);
    }
    define_line(&spec, &planner->rules, line);
    define_stages(&spec, line, &shape.local);
    define_shape(&spec, line, &shape);
    define_pass(&spec, line, &step->pass);
    pm_define_fixed_io_ops(planner, &step->pass, &spec);
    if (pm_points_held(line, shape.group.team) * pm_type_size(spec.type) * (line->core == PM_PLAIN ? 1 : 2) >= 256)
        pm_ask_for_many_registers(&spec, planner->job->device);
    step->args.lines.factors = factors_of(planner, &step->pass);
    step->groups = pm_step_tasks(step, shape.group.lanes);
    step->kernel = pm_job_kernel(planner->job, &spec);
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    const pm_plan_request *const request = call;
    const portmath_type precision = request->plan->shape.precision;
    pm_line_rules rules = pm_gpu_lines_rules(precision, values);
    if (!(request->plan->shape.flags & PORTMATH_FFT_QUICK_PLAN)) {
        const int64_t point_bytes = 2 * pm_type_size(precision), held = pm_register_bytes(values, false);
        rules.in_registers = true;
        rules.register_prime = values[ITEM_BYTES] < 512 ? 0 : precision == PORTMATH_F32 ? 31 : 23;
        rules.lone_slots = pm_min(4 * rules.slots, pm_register_bytes(values, true) / point_bytes);
        rules.slots = pm_min(2 * rules.slots, held / point_bytes);
        rules.strided_slots =
            pm_min(pm_clamp(held / values[ROW_BYTES], FEWEST_SLOTS, 2 * rules.strided_slots), rules.slots);
    }
    pm_plan_build(&(pm_planner){.rules = rules, .finish_step = finish_step, .values = values}, job, request);
}

const pm_variant pm_fft_gpu_registers = {
    .name = "gpu.registers",
    .family = PM_FAMILY_GPU,
    .parameters =
        {
            PM_PARAMETER(GROUP, 32, 64, 128, 256, 512, 1024),
            PM_PARAMETER(POINTS, 4, 8, 16, 32),
            PM_PARAMETER(MAX_RADIX, 4, 6, 8, 10, 12, 16),
            PM_PARAMETER(LARGEST_PRIME, 13, 31, 61),
            PM_PARAMETER(RADER, 0, 1),
            PM_PARAMETER(LOCAL_KIB, 7, 11, 15, 23, 31, 39, 47, 63, 79, 111, 159),
            PM_PARAMETER(ROW_BYTES, 16, 32, 64, 128),
            PM_PARAMETER(ITEM_BYTES, 128, 256, 512),
            PM_PARAMETER(SHUFFLE, 0, 1),
        },
    .suits = suits,
    .defaults = defaults,
    .check = pm_gpu_lines_check,
    .record = record,
};
