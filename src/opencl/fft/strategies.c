#include "opencl/fft/strategies.h"

#include "opencl/fft/steps.h"
#include "opencl/fft/tables.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Keeps a launch's task numbers within an int, and its work-items within PM_LAUNCH_ITEMS_LIMIT. */
enum { MOST_LINES = 1 << 22 };

static bool is_strided(const pm_pass *pass)
{
    return pass->dim_count > 0 &&
           (llabs(pass->in.stride) > pm_side_unit(&pass->in) || pass->out.stride > pm_side_unit(&pass->out));
}

static bool fits_alone(const pm_line_rules *rules, const pm_pass *pass, pm_line *line)
{
    return !is_strided(pass) && pm_line_design(rules, pass->kind, pass->n, rules->lone_slots, line) &&
           pm_line_takes_four_rounds(line);
}

bool pm_fits_a_kernel(const pm_planner *planner, const pm_pass *pass, pm_line *line)
{
    const pm_line_rules *const rules = &planner->rules;
    if (!pm_line_design(rules, pass->kind, pass->n, rules->slots, line))
        return fits_alone(rules, pass, line);
    /* A line that fits may still be better cut in two, if it can be. */
    const bool has_halves =
        line->core == PM_PLAIN && pm_largest_prime_factor(line->length) < line->length && !pass->twist_order;
    const bool lonely = 2 * pm_pass_lines(pass) <= rules->lanes && line->length >= rules->lonely_length;
    return !has_halves || !(lonely || (is_strided(pass) && line->need > rules->strided_slots));
}

static bool is_filtered(const pm_pass *pass) { return pass->out.io_ops & (PM_IO_FILTER | PM_IO_ROUND_TRIP); }

/* Whether the output can hold the intermediate result between two passes. */
static bool output_has_room(const pm_planner *planner, const pm_pass *pass)
{
    return !pm_pass_is_in_place(planner, pass) && pass->out.io_ops == 0;
}

static bool round_trip_in_registers(const pm_planner *planner, const pm_pass *pass)
{
    pm_line line;
    return pm_fits_a_kernel(planner, pass, &line) && line.in_registers && line.core == PM_PLAIN &&
           line.need <= planner->rules.slots;
}

/* A pass split in two: the first writes dense lines of `points` to a workspace array, and the second reads them. */
typedef struct {
    pm_pass first, second;
} pass_pair;

static pass_pair through_workspace(pm_planner *planner, const pm_pass *pass, int64_t points)
{
    const pm_line_side work = {.array = pm_planner_take_array(planner, points * pm_pass_lines(pass)),
                               .stride = 2,
                               .layout = PM_INTERLEAVED,
                               .im_offset = 1};
    pass_pair d = {*pass, *pass};
    d.first.out = d.second.in = work;
    d.first.scaled = false;
    int64_t stride = 2 * points;
    for (int i = 0; i < pass->dim_count; i++) {
        d.first.dims[i].out_stride = d.second.dims[i].in_stride = stride;
        d.first.dims[i].twist = is_filtered(pass) ? 0 : pass->dims[i].twist;
        stride *= pass->dims[i].n;
    }
    return d;
}

/* The same for passes that take several lines at a time. Lines that are interleaved in the input stay interleaved. */
static pass_pair through_columns(pm_planner *planner, const pm_pass *pass, int64_t points)
{
    pass_pair d = through_workspace(planner, pass, points);
    int64_t stride = 2;
    for (int inner = 1; inner >= 0; inner--) {
        for (int i = 0; i < pass->dim_count; i++)
            if ((llabs(pass->dims[i].in_stride) < llabs(pass->in.stride)) == inner) {
                d.first.dims[i].out_stride = d.second.dims[i].in_stride = stride;
                stride *= pass->dims[i].n;
            }
        if (inner) {
            d.first.out.stride = d.second.in.stride = stride;
            stride *= points;
        }
    }
    return d;
}

static bool is_too_much_at_once(const pm_planner *planner, const pm_pass *pass)
{
    const pm_device *const device = planner->job->device;
    const int64_t lines = pm_pass_lines(pass);
    if (lines > MOST_LINES || (double)(lines * pass->n) * 100 > pm_launch_flops_limit(device))
        return true;
    pm_line line;
    const bool returns = pass->out.io_ops & PM_IO_ROUND_TRIP;
    if (returns ? round_trip_in_registers(planner, pass) : pm_fits_a_kernel(planner, pass, &line))
        return false;
    const int64_t points = pm_largest_prime_factor(pass->n) > planner->rules.largest_prime ? 3 * pass->n : pass->n;
    return lines * points * pm_type_size(pm_planner_type(planner)) > pm_workspace_limit(device);
}

/* A batch too large for one launch, or for the workspace, is halved along its largest stride. A dimension that indexes
 * twiddle factors is never split. */
static bool halve_batch(pm_planner *planner, const pm_pass *pass)
{
    int widest = -1;
    for (int d = 0; d < pass->dim_count; d++)
        if (pass->dims[d].n > 1 && (!pass->dims[d].twist || is_filtered(pass)) &&
            (widest < 0 || pass->dims[d].out_stride > pass->dims[widest].out_stride))
            widest = d;
    if (widest < 0 || !is_too_much_at_once(planner, pass))
        return false;
    pm_pass first = *pass, second = *pass;
    const int64_t half = first.dims[widest].n /= 2;
    second.dims[widest].n -= half;
    second.in.offset += half * pass->dims[widest].in_stride;
    second.out.offset += half * pass->dims[widest].out_stride;
    second.filter_offset += half * pass->dims[widest].twist;
    pm_plan_pass(planner, &first);
    pm_plan_pass(planner, &second);
    return true;
}

/* Splits a round trip into a forward and a backward pass, since only some kernels can do both. */
static bool split_round_trip(pm_planner *planner, const pm_pass *pass)
{
    if (!(pass->out.io_ops & PM_IO_ROUND_TRIP) || round_trip_in_registers(planner, pass))
        return false;
    pass_pair d = through_columns(planner, pass, pass->n);
    d.first.out.io_ops = PM_IO_FILTER;
    d.second.out.io_ops &= ~PM_IO_ROUND_TRIP;
    d.second.kind = PORTMATH_FFT_BACKWARD;
    for (int i = 0; i < pass->dim_count; i++) {
        d.first.dims[i].twist = pass->dims[i].twist;
        d.second.dims[i].twist = 0;
    }
    pm_plan_pass(planner, &d.first);
    pm_plan_pass(planner, &d.second);
    return true;
}

static bool one_kernel(pm_planner *planner, const pm_pass *pass)
{
    pm_line line;
    if (!pm_fits_a_kernel(planner, pass, &line))
        return false;
    pm_plan_line_step(planner, pass, &line);
    return true;
}

/* The strategies below split a line, and so lose its element indices. A side whose I/O ops need them is copied. */
static bool copy_for_io_ops(pm_planner *planner, const pm_pass *pass)
{
    const int numbered = PM_IO_WINDOW | PM_IO_R2R;
    if (!pm_pass_has_io_op(pass, numbered))
        return false;
    const bool input = pass->in.io_ops & numbered,
               is_real = pass->kind == (input ? PORTMATH_FFT_R2C : PORTMATH_FFT_C2R);
    const bool in_pairs = is_real && pass->n % 2 == 0;
    const int64_t points = in_pairs ? pass->n / 2 : !is_real && pm_pass_is_real(pass) ? pass->n / 2 + 1 : pass->n;
    pass_pair d = is_real ? through_workspace(planner, pass, points) : through_columns(planner, pass, points);
    pm_line_side *const callers = input ? &d.first.in : &d.second.out, *const transformed =
                                                                           input ? &d.second.in : &d.first.out;
    if (in_pairs && !(callers->io_ops & PM_IO_R2R))
        *callers = pm_side_as_pairs(*callers);
    if (is_real)
        *transformed = (pm_line_side){transformed->array, .stride = in_pairs ? 1 : 2, .layout = PM_REAL_ONLY};
    if (!input)
        pm_plan_pass(planner, &d.first);
    pm_plan_pointwise_step(planner, input ? &d.first : &d.second, PM_PAD, points, points, NULL);
    if (input)
        pm_plan_pass(planner, &d.second);
    return true;
}

/* A real transform of even length is a complex one of half the length, plus a step on pairs of points. */
static bool real_as_half_length(pm_planner *planner, const pm_pass *pass)
{
    if (!pm_pass_is_real(pass) || pass->n % 2 != 0)
        return false;
    const int64_t n = pass->n / 2;
    if (pass->kind == PORTMATH_FFT_R2C) {
        pass_pair d = output_has_room(planner, pass) ? (pass_pair){*pass, pm_pass_on_output(pass)}
                                                     : through_workspace(planner, pass, n);
        d.first.kind = PORTMATH_FFT_FORWARD;
        d.first.n = n;
        d.first.in = pm_side_as_pairs(pass->in);
        d.first.scaled = false;
        pm_plan_pass(planner, &d.first);
        pm_plan_pointwise_step(planner, &d.second, PM_SEPARATE, n, n, NULL);
    } else {
        pass_pair d = through_workspace(planner, pass, n);
        d.second.kind = PORTMATH_FFT_BACKWARD;
        d.second.n = n;
        d.second.out = pm_side_as_pairs(pass->out);
        pm_plan_pointwise_step(planner, &d.first, PM_MERGE, n, n, NULL);
        pm_plan_pass(planner, &d.second);
    }
    return true;
}

static bool real_as_complex(pm_planner *planner, const pm_pass *pass)
{
    if (!pm_pass_is_real(pass))
        return false;
    pass_pair d = through_workspace(planner, pass, pass->n);
    if (pass->kind == PORTMATH_FFT_R2C) {
        d.first.kind = PORTMATH_FFT_FORWARD;
        pm_plan_pass(planner, &d.first);
        pm_plan_pointwise_step(planner, &d.second, PM_PAD, pass->n / 2 + 1, pass->n, NULL);
    } else {
        d.second.kind = PORTMATH_FFT_BACKWARD;
        pm_plan_pointwise_step(planner, &d.first, PM_MIRROR, pass->n, pass->n / 2 + 1, NULL);
        pm_plan_pass(planner, &d.second);
    }
    return true;
}

static bool line_fits(const pm_planner *planner, int64_t n, int64_t slots)
{
    pm_line line;
    return pm_line_design(&planner->rules, PORTMATH_FFT_FORWARD, n, slots, &line);
}

/* The first factor when n is split into the fewest and most equal passes; 0 if no factor fits. */
static int64_t first_factor(const pm_planner *planner, int64_t n)
{
    const int64_t slots = planner->rules.strided_slots;
    const double longest = planner->rules.in_registers ? (double)slots + 0.5 : 0.9 * (double)slots; /* for padding */
    const double passes = fmax(2, ceil(log((double)n) / log(longest))), ideal = log((double)n) / passes;
    int64_t best = 0;
    for (int64_t factor = 2; factor <= pm_min(n / 2, planner->rules.slots); factor++)
        if (n % factor == 0 &&
            (best == 0 || fabs(log((double)factor) - ideal) <= fabs(log((double)best) - ideal) + 1e-9) &&
            line_fits(planner, factor, best == 0 ? planner->rules.slots : slots))
            best = factor;
    return best;
}

/* With n = a b: transforms of length a on points b apart, written as rows and twiddled; then transforms of length b
 * down the columns. The rows go straight to the output if that can hold them and is not the input. */
static bool four_step(pm_planner *planner, const pm_pass *pass)
{
    const int64_t a =
        line_fits(planner, pm_largest_prime_factor(pass->n), planner->rules.slots) ? first_factor(planner, pass->n) : 0;
    if (a == 0)
        return false;
    const int64_t b = pass->n / a;
    pm_planner_note(planner, "four-step n=%" PRId64 " as %" PRId64 " x %" PRId64, pass->n, a, b);
    const bool staged = !output_has_room(planner, pass) || pass->out.layout == PM_REAL_ONLY;
    pass_pair d = staged ? through_columns(planner, pass, pass->n) : (pass_pair){*pass, pm_pass_on_output(pass)};
    pm_pass_add_dim(&d.first, (pm_batch_dim){b, d.first.in.stride, a * d.first.out.stride, 1});
    d.first.n = a;
    d.first.in.stride *= b;
    d.first.twist_order = pass->n;
    d.first.scaled = false;
    pm_pass_add_dim(&d.second, (pm_batch_dim){a, d.second.in.stride, d.second.out.stride,
                                              is_filtered(pass) ? pass->filter_step : 0});
    d.second.filter_step *= a;
    d.second.n = b;
    d.second.in.stride *= a;
    d.second.out.stride *= a;
    pm_plan_pass(planner, &d.first);
    pm_plan_pass(planner, &d.second);
    return true;
}

static bool stays_in_registers(const pm_planner *planner, int64_t n, int64_t slots, pm_line *line)
{
    return pm_line_design(&planner->rules, PORTMATH_FFT_FORWARD, n, slots, line) && line->in_registers;
}

/* Treats the convolution as a matrix, in three passes: down the columns, forward and backward along the rows, and down
 * the columns again. The spectrum is never reordered, and the products with the tables are fused in. */
static bool convolve_in_registers(pm_planner *planner, const pm_pass *pass, int64_t size)
{
    pm_line column, row;
    int64_t a = (int64_t)sqrt((double)size);
    while (a > 1 && (size % a != 0 || !stays_in_registers(planner, a, planner->rules.strided_slots, &column)))
        a--;
    const int64_t b = size / a;
    if (a <= 1 || !stays_in_registers(planner, b, planner->rules.slots, &row))
        return false;
    pass_pair d = through_columns(planner, pass, size);
    pm_pass middle = pm_pass_on_output(&d.first);
    pm_pass *const passes[] = {&d.first, &middle, &d.second};
    static const pm_bluestein_step steps[] = {PM_CHIRP_IN, PM_CONVOLVE, PM_CHIRP_OUT};
    for (int i = 0; i < PM_COUNT(passes); i++) {
        pm_pass *const p = passes[i];
        const pm_line *const line = p == &middle ? &row : &column;
        const int64_t line_step = p == &middle ? b : 1, point_step = p == &middle ? 1 : b;
        pm_pass_add_dim(p, (pm_batch_dim){size / line->size, line_step * p->in.stride, line_step * p->out.stride, 1});
        p->kind = PORTMATH_FFT_FORWARD;
        p->n = line->size;
        p->in.stride *= point_step;
        p->out.stride *= point_step;
        p->twist_order = p == &d.second ? 0 : size;
        p->bluestein = (pm_bluestein_part){steps[i], pass->n, size, pass->kind == PORTMATH_FFT_BACKWARD};
        pm_plan_line_step(planner, p, line);
    }
    return true;
}

/* Handles any length, as a convolution whose size has only small factors. */
static bool bluestein(pm_planner *planner, const pm_pass *pass)
{
    const int64_t n = pass->n, size = pm_convolution_size(&planner->rules, 2 * n - 1);
    const bool backward = pass->kind == PORTMATH_FFT_BACKWARD;
    if (size > PM_MAX_EXTENT) {
        pm_job_ok(planner->job, pm_fail(PORTMATH_OUT_OF_MEMORY,
                                        "the length %" PRId64
                                        " has a large prime factor, and its convolution would pass 2^31 - 1 points",
                                        n));
        return true;
    }
    pm_planner_note(planner, "Bluestein n=%" PRId64 " as a convolution of %" PRId64, n, size);
    if (planner->rules.in_registers && !is_filtered(pass) && convolve_in_registers(planner, pass, size))
        return true;
    const pass_pair outer = through_workspace(planner, pass, size);
    pm_pass padded = pm_pass_on_output(&outer.first);
    padded.n = size;
    pass_pair inner = through_workspace(planner, &padded, size);
    inner.first.kind = PORTMATH_FFT_FORWARD;
    inner.second.kind = PORTMATH_FFT_BACKWARD;
    const pm_pass spectrum = pm_pass_on_output(&inner.first);
    pm_plan_pointwise_step(planner, &outer.first, PM_WEIGH, size, n, pm_chirp_table(planner, n, backward));
    pm_plan_pass(planner, &inner.first);
    pm_plan_pointwise_step(planner, &spectrum, PM_WEIGH, size, size, pm_spectrum_table(planner, n, backward, size, 1));
    pm_plan_pass(planner, &inner.second);
    pm_plan_pointwise_step(planner, &outer.second, PM_WEIGH, n, n, pm_chirp_table(planner, n, backward));
    return true;
}

void pm_plan_pass(pm_planner *planner, const pm_pass *pass)
{
    pm_strategy *const strategies[] = {halve_batch,     planner->own_pass, split_round_trip,
                                       one_kernel,      copy_for_io_ops,   real_as_half_length,
                                       real_as_complex, four_step,         bluestein};
    const int arrays = planner->arrays_in_use;
    for (int i = 0; i < PM_COUNT(strategies) && pm_planner_ok(planner); i++)
        if (strategies[i] && strategies[i](planner, pass))
            break;
    planner->arrays_in_use = arrays;
}
