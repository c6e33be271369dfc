/* cpu.fused: a kernel for each pass, with its shape compiled in. */
#include "opencl/fft/cpu_lines.h"
#include "opencl/fft/io_ops.h"
#include "opencl/fft/steps.h"
#include "opencl/fft/strategies.h"
#include "opencl/fft/tables.h"
#include "opencl/gemm/cpu_tile.h"

enum { PAIRS = PM_CPU_LINES_PARAMETER_COUNT, STREAM_MIB };

/* Below this, a launch takes longer than the arithmetic, so compiling a kernel for the length does not pay. */
static const double fewest_flops = 1 << 19;

/* Prefetching looks a task ahead, so a task of short lines has several runs of them. */
enum { TASK_BYTES = 8 << 10, PAGE_BYTES = 4 << 10, NO_PADDING = 15 };

typedef struct {
    pm_pass pass; /* with real data seen as complex pairs, and dimensions sorted */
    pm_line line; /* with PM_PAIRED, the transforms that follow the leading radix */
    pm_access reads, writes;
} fusion;

static bool suits(const pm_device *device, const pm_problem *problem)
{
    (void)device;
    return !(problem->fft.flags & PORTMATH_FFT_QUICK_PLAN) && pm_problem_flops(problem) >= fewest_flops;
}

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    pm_cpu_lines_defaults(device, problem, values);
    /* Radix 16 spills registers, which pays only in a short line with few stages. */
    for (int d = 0; d < problem->fft.rank; d++)
        if (problem->fft.dims[d].n > 256)
            values[MAX_RADIX] = pm_min(values[MAX_RADIX], 12);
    values[PAIRS] = 1;
    /* Other work shares the cache. A multidimensional FFT gains more from it, as the next axis rereads the output. */
    const int64_t room = device->l3_bytes * device->compute_units / (problem->fft.rank == 1 ? 4 : 2);
    values[STREAM_MIB] = pm_clamp(pm_floor_pow2(pm_max(1, room / PM_MIB)), 2, 256);
}

static bool has_own_butterflies(const pm_line *line)
{
    return line->core == PM_PLAIN && line->stage_count > 0 && line->form < PM_ODD_R2C &&
           line->radices[0] <= PM_LARGEST_USUAL_RADIX;
}

static bool is_contiguous(const pm_line_side *side) { return side->stride == 2; }

/* Puts two lines in each vector, unless the last tile's overlap would cost more than the transposes that this saves. */
static bool as_pairs(const pm_planner *planner, const pm_pass *pass, fusion *f)
{
    const pm_line_rules *const rules = &planner->rules;
    const int64_t lead = rules->lanes / 2, length = pm_pass_is_real(pass) ? pass->n / 2 : pass->n, size = length / lead;
    if (!planner->values[PAIRS] || lead < 2 || length % lead != 0 || 3 * pm_round_up(size, lead) > 4 * size ||
        size < lead || pass->twist_order || pm_pass_has_io_op(pass, PM_IO_R2R | PM_IO_FILTER | PM_IO_ROUND_TRIP) ||
        !is_contiguous(&f->pass.in) || !is_contiguous(&f->pass.out) ||
        (pm_pass_lines(pass) == 1 && length > rules->lonely_length * lead / 2))
        return false;
    f->reads = f->writes = PM_PAIRED;
    pm_order_dims(&f->pass, 2);
    return pm_line_design(rules, pass->kind, pass->n / lead, rules->slots, &f->line);
}

static bool find_access(const pm_line_side *side, int64_t lane_stride, int64_t points, int64_t lanes, pm_access *access)
{
    if (side->io_ops & PM_IO_R2R) {
        *access = lane_stride == 1 ? PM_REALS_ACROSS : PM_ALONG;
        return lane_stride == 1 || side->stride == 1;
    }
    /* With I/O ops, a real side's elements are reals, so a lane stride of 2 does not mean adjacent complex points. */
    if (side->is_pairs && side->io_ops != 0 && lane_stride == 2)
        return false;
    *access = lane_stride == 2 ? PM_ACROSS : PM_ALONG;
    return lane_stride == 2 || (is_contiguous(side) && 2 * points >= lanes);
}

static bool as_lanes(const pm_planner *planner, const pm_pass *pass, fusion *f)
{
    const int64_t lanes = planner->rules.lanes;
    pm_pass ending = *pass; /* a round trip's outputs have the order of its backward transform */
    ending.kind = pass->out.io_ops & PM_IO_ROUND_TRIP ? PORTMATH_FFT_BACKWARD : pass->kind;
    if (pass->dim_count == 0 || !pm_fits_a_kernel(planner, &ending, &f->line))
        return false;
    pm_order_dims(&f->pass, lanes);
    const pm_batch_dim *const across = &f->pass.dims[0];
    if (across->twist > 1)
        return false;
    return find_access(&f->pass.in, across->in_stride, f->line.in_points, lanes, &f->reads) &&
           find_access(&f->pass.out, across->out_stride, f->line.out_points, lanes, &f->writes) &&
           (!pm_pass_is_real(pass) || (f->reads != PM_ACROSS && f->writes != PM_ACROSS));
}

static bool is_reachable(const pm_line_side *side)
{
    return side->layout == PM_INTERLEAVED || side->io_ops & PM_IO_R2R;
}

static bool design(const pm_planner *planner, const pm_pass *pass, fusion *f)
{
    f->pass = pm_pass_as_pairs(pass);
    if (!is_reachable(&f->pass.in) || !is_reachable(&f->pass.out))
        return false;
    return (as_pairs(planner, pass, f) || as_lanes(planner, pass, f)) && has_own_butterflies(&f->line);
}

/* Whether every output vector is aligned if the first one is. */
static bool keeps_alignment(const fusion *f, int64_t lanes)
{
    bool whole = f->writes == PM_ACROSS
                     ? f->pass.out.stride % lanes == 0
                     : f->line.form != PM_EVEN_R2C && (f->writes == PM_PAIRED || 2 * f->line.out_points % lanes == 0);
    if (f->writes != PM_ACROSS && f->pass.dim_count > 0)
        whole &= f->pass.dims[0].out_stride % lanes == 0;
    return whole;
}

/* Whether L2 holds that side of a run of lines, along with the scratch and the other side. Rows a large power of two
 * apart map to only some cache sets; the worst stride is a page. */
static bool stays_cached(const pm_planner *planner, const fusion *f, const pm_line_side *side, pm_access access)
{
    const int64_t stride = side->stride * pm_type_size(planner->plan->shape.precision);
    const int64_t reach = access == PM_ACROSS || access == PM_REALS_ACROSS ? pm_min(stride & -stride, PAGE_BYTES) : 0;
    return 3 * f->line.size * pm_max(reach, 2 * planner->values[VECTOR_BYTES]) <= planner->job->device->l2_bytes;
}

/* Non-temporal stores do not read the memory first. They pay if the output would be evicted anyway, and is not already
 * cached as the input. */
static bool streams(const pm_planner *planner, const fusion *f)
{
    const int64_t points = pm_pass_lines(&f->pass) * (pm_pass_is_real(&f->pass) ? f->pass.n / 2 : f->pass.n),
                  least = planner->values[STREAM_MIB] * PM_MIB;
    return least > 0 && f->pass.out.io_ops == 0 && points * pm_type_size(pm_planner_type(planner)) >= least &&
           keeps_alignment(f, planner->rules.lanes) &&
           !(pm_pass_is_in_place(planner, &f->pass) && stays_cached(planner, f, &f->pass.out, f->writes));
}

/* The kernel prefetches contiguous lines as one block, so the gaps between them must be small. */
static int prefetch_of(const pm_planner *planner, const fusion *f, bool output)
{
    const pm_access access = output ? f->writes : f->reads;
    if (!stays_cached(planner, f, output ? &f->pass.out : &f->pass.in, access))
        return access != PM_ACROSS ? 0 : output ? PM_NEAR_OUTPUT : PM_NEAR_INPUT;
    if (access == PM_ALONG && (output ? f->pass.dims[0].out_stride : f->pass.dims[0].in_stride) > 3 * f->line.size + 2)
        return 0;
    if (output && f->pass.out.io_ops & PM_IO_ROUND_TRIP)
        return access == PM_ACROSS ? PM_NEXT_OUTPUT : 0;
    return !output ? PM_NEXT_INPUT : pm_pass_is_in_place(planner, &f->pass) ? 0 : PM_NEXT_OUTPUT;
}

static void finish_step(pm_planner *planner, const fusion *f, const pm_line_rules *rules, pm_step *step)
{
    const pm_line *const line = &f->line;
    const pm_batch_dim across = f->pass.dim_count > 0 ? f->pass.dims[0] : (pm_batch_dim){.n = 1};
    const int64_t bytes = planner->values[VECTOR_BYTES], lines = f->reads == PM_PAIRED ? 2 : rules->lanes;
    const int64_t runs =
        f->reads == PM_ACROSS || f->reads == PM_REALS_ACROSS ? 1 : pm_ceil_div(TASK_BYTES, 2 * bytes * line->size);
    pm_kernel_spec spec = pm_vector_spec(planner->job->device, "fft/cpu_fused", pm_planner_type(planner), bytes);
    pm_butterflies butterflies = {0};
    pm_butterflies_add(&butterflies, rules, line);
    pm_butterflies_define(&spec, rules, &butterflies);
    pm_line_define(&spec, line);
    pm_define(&spec, "SIZE", line->size);
    pm_define(&spec, "STAGE_COUNT", line->stage_count);
    pm_define(&spec, "READS", f->reads);
    pm_define(&spec, "WRITES", f->writes);
    pm_define(&spec, "BACKWARD", line->backward);
    pm_define(&spec, "TWISTS", f->pass.twist_order ? 1 + (across.twist != 0) : 0);
    pm_define(&spec, "RUNS", runs);
    pm_define(&spec, "RAGGED", across.n % lines != 0);
    pm_define(&spec, "PREFETCHES",
              prefetch_of(planner, f, false) | (streams(planner, f) ? 0 : prefetch_of(planner, f, true)));
    pm_define(&spec, "STREAMS", streams(planner, f));
    pm_define_fixed_io_ops(planner, &f->pass, &spec);
    step->kernel = pm_job_kernel(planner->job, &spec);
    pm_cpu_lines_share_out(planner, line, runs * lines, step);
}

static bool fuse(pm_planner *planner, const pm_pass *pass)
{
    fusion f;
    /* Stored tuning can also choose this variant for plans that must compile quickly. */
    if (planner->rules.few_butterflies || planner->plan->shape.flags & PORTMATH_FFT_QUICK_PLAN ||
        !design(planner, pass, &f))
        return false;
    pm_line_rules rules = planner->rules;
    if (f.line.size != pm_floor_pow2(f.line.size))
        rules.pad_shift = NO_PADDING;
    pm_step step = pm_line_step(planner, &rules, &f.pass, &f.line);
    if (f.reads == PM_PAIRED)
        step.args.lines.lane_roots = pm_pair_roots_table(planner, &f.line);
    else if (pass->twist_order)
        step.args.lines.lane_roots = pm_lane_roots_table(planner, &f.pass);
    finish_step(planner, &f, &rules, &step);
    pm_planner_add_step(planner, &step);
    pm_describe_line(planner, pass, f.reads == PM_PAIRED ? rules.lanes / 2 : 1, &f.line);
    return true;
}

static void record(pm_job *job, const void *call, const int64_t *values) { pm_cpu_lines_plan(job, call, values, fuse); }

const pm_variant pm_fft_cpu_fused = {
    .name = "cpu.fused",
    .family = PM_FAMILY_CPU,
    .parameters = {PM_CPU_LINES_PARAMETERS, PM_PARAMETER(PAIRS, 0, 1),
                   PM_PARAMETER(STREAM_MIB, 0, 2, 4, 8, 16, 32, 64, 128, 256)},
    .suits = suits,
    .defaults = defaults,
    .record = record,
};
