/* FFTs, checked against a reference in long double. Every operand but a convolution's kernel is an array of reals. */
#include "api/tools.h"
#include "bench/trials/fft_expected.h"
#include "bench/trials/fft_plan.h"
#include "bench/trials/kinds.h"

#include <float.h>
#include <stdlib.h>

/* An input or output element's index in its buffers, counted in reals, and in the dense reference. */
typedef struct {
    int64_t re, im, dense;
} place;

typedef struct {
    const pm_trial *trial;
    pm_fft_side side;
    int64_t index[PM_FFT_MAX_DIMS], extent[PM_FFT_MAX_DIMS];
    int64_t parts, dense_strides[PM_FFT_MAX_DIMS];
    const pm_data *re, *im; /* im is NULL on a real side */
    place at;
    int64_t left; /* elements, counting this one */
} walk;

/* Returns the shape's dimension that is the i-th fastest in the reference. */
static int from_fastest(const pm_fft_shape *shape, int i)
{
    return (shape->rank - 1 - i + pm_fft_dim_count(shape)) % pm_fft_dim_count(shape);
}

/* `i` counts dimensions from the fastest. */
static void move(walk *w, int i, int64_t steps)
{
    const pm_fft_shape *const shape = &w->trial->problem.fft;
    const int64_t reals = steps == 0 ? 0 : steps * pm_fft_stride(shape, w->side, from_fastest(shape, i)) * w->parts;
    w->index[i] += steps;
    w->at = (place){w->at.re + reals, w->at.im + reals, w->at.dense + steps * w->dense_strides[i]};
}

/* A parallel job over the elements of the input or of the output. */
typedef struct {
    const pm_trial *trial;
    pm_fft_side side;
    pm_number *expected;
} side_job;

static walk start_walk(const side_job *job, const pm_share *share)
{
    const pm_trial *const trial = job->trial;
    const pm_fft_side side = job->side;
    const pm_fft_shape *const shape = &trial->problem.fft;
    const int which = side == PM_FFT_OUTPUT && !pm_fft_is_in_place(shape) ? PM_B : PM_A;
    walk w = {.trial = trial,
              .side = side,
              .parts = pm_type_parts(pm_fft_element_type(shape, side)),
              .re = &trial->data[which],
              .left = share->end - share->first};
    w.im = pm_fft_side_is_real(shape, side) ? NULL : pm_fft_side_is_split(shape, side) ? w.re + PM_A_IM : w.re;
    w.at.re = trial->fft_offsets[side] * w.parts;
    w.at.im = w.at.re + w.parts - 1;
    int64_t stride = 1, rest = share->first;
    for (int i = 0; i < pm_fft_dim_count(shape); i++) {
        const int d = from_fastest(shape, i);
        w.extent[i] = pm_fft_extent(shape, side, d);
        w.dense_strides[i] = stride;
        w.at.dense += side == PM_FFT_OUTPUT ? stride * pm_expected_start(shape, d) : 0;
        stride *= pm_expected_length(shape, d);
        move(&w, i, rest % w.extent[i]);
        rest /= w.extent[i];
    }
    return w;
}

static void step(walk *w)
{
    if (--w->left == 0)
        return;
    int i = 0;
    for (; w->index[i] + 1 == w->extent[i]; i++)
        move(w, i, -w->index[i]);
    move(w, i, 1);
}

#define FOR_SIDE(w, job, share) for (walk w = start_walk(job, share); (w).left > 0; step(&(w)))

static int64_t elements_of(const pm_fft_shape *shape, pm_fft_side side)
{
    int64_t count = 1;
    for (int d = 0; d < pm_fft_dim_count(shape); d++)
        count *= pm_fft_extent(shape, side, d);
    return count;
}

/* An input's elements may coincide, and then one thread must write them all. */
static void for_side(side_job job, pm_share_worker work, pm_totals *totals)
{
    const pm_fft_shape *const shape = &job.trial->problem.fft;
    const pm_footprint footprint = pm_fft_footprint(shape, job.side, 0);
    pm_parallel(&job, work, elements_of(shape, job.side), !pm_footprint_overlaps_itself(&footprint), totals);
}

static pm_number value_at(const walk *w, bool after)
{
    const long double im = w->im ? pm_element(after ? w->im->after : w->im->before, w->im->type, w->at.im).re : 0;
    return (pm_number){pm_element(after ? w->re->after : w->re->before, w->re->type, w->at.re).re, im};
}

static int64_t reals_needed(const pm_trial *trial, pm_fft_side side)
{
    const pm_fft_shape *const shape = &trial->problem.fft;
    return (2 * trial->fft_offsets[side] + pm_fft_span(shape, side)) * pm_type_parts(pm_fft_element_type(shape, side));
}

static portmath_status add_buffers(pm_trial *trial, pm_fft_side side, int64_t reals, bool output)
{
    const pm_fft_shape *const shape = &trial->problem.fft;
    const portmath_type type = pm_fft_side_is_half(shape, side) ? PORTMATH_F16 : shape->precision;
    PM_TRY(pm_data_create(trial->context, side == PM_FFT_INPUT ? "in" : "out", type, reals, output,
                          &trial->data[PM_A + (int)side]));
    if (pm_fft_side_is_split(shape, side))
        PM_TRY(pm_data_create(trial->context, side == PM_FFT_INPUT ? "in_im" : "out_im", type, reals, output,
                              &trial->data[PM_A_IM + (int)side]));
    return PORTMATH_OK;
}

static portmath_status allow_writes(const void *job, pm_share *share)
{
    FOR_SIDE (w, job, share) {
        w.re->writable[w.at.re] = true;
        if (w.im)
            w.im->writable[w.at.im] = true;
    }
    return PORTMATH_OK;
}

static int64_t input_parts(const pm_fft_shape *shape) { return pm_fft_side_is_real(shape, PM_FFT_INPUT) ? 1 : 2; }

static portmath_status fill_input(const void *job, pm_share *share)
{
    const pm_trial *const trial = ((const side_job *)job)->trial;
    uint64_t random = pm_random_after(trial->random, share->first * input_parts(&trial->problem.fft));
    FOR_SIDE (w, job, share) {
        pm_element_set(w.re->before, w.re->type, w.at.re, pm_random_number(&random, false));
        if (w.im)
            pm_element_set(w.im->before, w.im->type, w.at.im, pm_random_number(&random, false));
    }
    return PORTMATH_OK;
}

static portmath_status add_kernel(pm_trial *trial)
{
    const pm_fft_shape shape = pm_fft_kernel_shape(&trial->problem.fft);
    const portmath_type type = pm_fft_element_type(&shape, PM_FFT_INPUT);
    const int64_t count = pm_fft_span(&shape, PM_FFT_INPUT);
    pm_data *const kernel = &trial->data[PM_KERNEL];
    PM_TRY(pm_data_create(trial->context, "kernel", type, count, false, kernel));
    for (int64_t i = 0; i < count; i++)
        pm_element_set(kernel->before, type, i, pm_random_number(&trial->random, pm_type_is_complex(type)));
    return PORTMATH_OK;
}

static portmath_status prepare(pm_trial *trial)
{
    const pm_fft_shape *const shape = &trial->problem.fft;
    const bool in_place = pm_fft_is_in_place(shape);
    trial->alpha = pm_trial_scalar(trial, 1);
    trial->repeatable = !in_place;
    const int64_t shared = pm_random_between(&trial->random, 1, 4);
    for (pm_fft_side side = PM_FFT_INPUT; side <= PM_FFT_OUTPUT && trial->setup.awkward; side++)
        trial->fft_offsets[side] = in_place ? 2 * shared / pm_type_parts(pm_fft_element_type(shape, side))
                                            : pm_random_between(&trial->random, 1, 8);
    PM_TRY(add_buffers(trial, PM_FFT_INPUT,
                       pm_max(reals_needed(trial, PM_FFT_INPUT), in_place ? reals_needed(trial, PM_FFT_OUTPUT) : 0),
                       in_place));
    trial->fft_offsets[PM_FFT_INPUT] += pm_fft_reach_back(shape, PM_FFT_INPUT);
    if (in_place)
        for_side((side_job){trial, PM_FFT_INPUT, NULL}, allow_writes, NULL);
    else
        PM_TRY(add_buffers(trial, PM_FFT_OUTPUT, reals_needed(trial, PM_FFT_OUTPUT), true));
    for_side((side_job){trial, PM_FFT_OUTPUT, NULL}, allow_writes, NULL);
    for_side((side_job){trial, PM_FFT_INPUT, NULL}, fill_input, NULL);
    trial->random = pm_random_after(trial->random, elements_of(shape, PM_FFT_INPUT) * input_parts(shape));
    return pm_fft_is_convolution(shape) ? add_kernel(trial) : PORTMATH_OK;
}

static int callback_factor(const pm_trial *trial) { return trial->setup.awkward ? -2 : 1; }

/* A build-only run does not compute the spectrum, so the next run must. */
static portmath_status prepare_spectrum(pm_trial *trial)
{
    if (!trial->spectrum)
        PM_TRY(portmath_buffer_create(trial->context, portmath_fft_plan_spectrum(trial->plan, NULL), &trial->spectrum));
    PM_TRY(portmath_fft_prepare(trial->context, trial->plan, trial->data[PM_KERNEL].buffer, 0, trial->spectrum));
    trial->has_spectrum = !pm_builds_only(trial->context);
    return PORTMATH_OK;
}

static portmath_status run(pm_trial *trial)
{
    const pm_fft_shape *const shape = &trial->problem.fft;
    if (!trial->plan)
        PM_TRY(pm_plan_shape(trial->context, shape, callback_factor(trial), &trial->plan));
    if (pm_fft_is_convolution(shape) && !trial->has_spectrum)
        PM_TRY(prepare_spectrum(trial));
    const pm_data *const in = &trial->data[PM_A], *const out = &trial->data[pm_fft_is_in_place(shape) ? PM_A : PM_B];
    const int64_t *const offsets = trial->fft_offsets;
    if (pm_fft_extra(shape))
        return portmath_fft_execute_with(trial->context, trial->plan, trial->alpha.re,
                                         &(portmath_fft_operands){in->buffer, out->buffer, offsets[0], offsets[1],
                                                                  in[PM_A_IM].buffer, out[PM_A_IM].buffer,
                                                                  .spectrum = trial->spectrum});
    if (in[PM_A_IM].buffer || out[PM_A_IM].buffer)
        return portmath_fft_execute_split(trial->context, trial->plan, trial->alpha.re, in->buffer, in[PM_A_IM].buffer,
                                          offsets[0], out->buffer, out[PM_A_IM].buffer, offsets[1]);
    return portmath_fft_execute(trial->context, trial->plan, trial->alpha.re, in->buffer, offsets[0], out->buffer,
                                offsets[1]);
}

static long double factor_of(const pm_trial *trial)
{
    const pm_fft_shape *const shape = &trial->problem.fft;
    return trial->alpha.re * (pm_fft_side_has_callback(shape, PM_FFT_INPUT) ? callback_factor(trial) : 1) *
           (pm_fft_side_has_callback(shape, PM_FFT_OUTPUT) ? callback_factor(trial) : 1);
}

static portmath_status gather_input(const void *job, pm_share *share)
{
    FOR_SIDE (w, job, share)
        ((const side_job *)job)->expected[w.at.dense] = value_at(&w, false);
    return PORTMATH_OK;
}

/* Sums the squares of the errors, and of the expected values. */
static portmath_status compare_output(const void *job, pm_share *share)
{
    const long double factor = factor_of(((const side_job *)job)->trial);
    FOR_SIDE (w, job, share) {
        pm_number wanted = pm_scaled(w.trial->expected[w.at.dense], factor);
        wanted.im = w.im ? wanted.im : 0;
        share->totals.sums[0] += pm_square(pm_minus(value_at(&w, true), wanted));
        share->totals.sums[1] += pm_square(wanted);
    }
    return PORTMATH_OK;
}

static portmath_status compute_expected(pm_trial *trial)
{
    const pm_fft_shape *const shape = &trial->problem.fft;
    pm_number *const expected = calloc((size_t)pm_expected_count(shape), sizeof *expected);
    if (!expected)
        return pm_no_memory();
    for_side((side_job){trial, PM_FFT_INPUT, expected}, gather_input, NULL);
    const portmath_status status = pm_expected_compute(shape, &trial->data[PM_KERNEL], expected);
    if (status == PORTMATH_OK)
        trial->expected = expected;
    else
        free(expected);
    return status;
}

/* A cropped output may happen to be small while its errors are not. So they are measured against the sum of squares of
 * the whole result, scaled to the cropped size. */
static long double usual_squares(const pm_trial *trial)
{
    const pm_fft_shape *const shape = &trial->problem.fft;
    const int64_t count = pm_expected_count(shape), stored = elements_of(shape, PM_FFT_OUTPUT);
    const long double factor = factor_of(trial);
    long double sum = 0;
    for (int64_t i = 0; i < count && stored < count && pm_fft_extra(shape); i++)
        sum += pm_square(trial->expected[i]);
    return factor * factor * sum * (long double)stored / (long double)count;
}

static portmath_status verify(pm_trial *trial, double *error)
{
    const pm_problem *const p = &trial->problem;
    if (!trial->expected)
        PM_TRY(compute_expected(trial));
    pm_totals totals = {0};
    for_side((side_job){trial, PM_FFT_OUTPUT, NULL}, compare_output, &totals);
    *error = (double)sqrtl(totals.sums[0] / fmaxl(totals.sums[1], usual_squares(trial)));
    const double transforms = pm_fft_is_convolution(&p->fft) ? 3 : 1,
                 weighings = p->fft.kind == PORTMATH_FFT_R2R ? p->fft.rank : 0;
    return pm_trial_judge("the relative error", *error,
                          (pm_roundoff(p->type) + LDBL_EPSILON) * sqrt(transforms) *
                                  (3 + weighings + log2((double)p->n) / 2) +
                              (pm_fft_side_is_half(&p->fft, PM_FFT_OUTPUT) ? pm_roundoff(PORTMATH_F16) : 0));
}

/* The reference, and its workspace. */
static pm_extra_bytes extra_bytes(const pm_problem *p)
{
    const int64_t arrays = p->fft.kind > PORTMATH_FFT_C2R ? 4 : 2;
    return (pm_extra_bytes){.host = pm_size_mul(pm_expected_count(&p->fft), arrays * (int64_t)sizeof(pm_number))};
}

static void draw(pm_dice *d, pm_drawn *drawn) { drawn->problem = pm_draw_fft(d, drawn->problem.type); }

static int64_t points_on(const pm_fft_shape *shape, pm_fft_side side)
{
    return elements_of(shape, side) / pm_fft_transforms(shape);
}

/* Walks from `point` to the end of the transform that holds the planted value. */
static walk walk_transform(const pm_experiment *e, pm_fft_side side, int64_t point)
{
    const int64_t points = points_on(&e->trial->problem.fft, side);
    return start_walk(&(side_job){e->trial, side, NULL},
                      &(pm_share){.first = e->matrix * points + point, .end = (e->matrix + 1) * points});
}

static pm_operand_name name_of(const walk *w, const pm_data *data) { return (pm_operand_name)(data - w->trial->data); }

static pm_reached excuse_transform(const pm_experiment *e, pm_fft_side side)
{
    pm_reached reached = {0};
    for (walk w = walk_transform(e, side, 0); w.left > 0; step(&w), reached.all++) {
        const bool im = w.im && pm_excuse(e, name_of(&w, w.im), w.at.im);
        reached.nonfinite += pm_excuse(e, name_of(&w, w.re), w.at.re) || im;
    }
    return reached;
}

/* A C2R ignores the imaginary part of the constant term. In a C2R, DCT or DST, an input may also have weight 0 in some
 * outputs, which can then stay finite. */
static portmath_status plant(pm_experiment *e)
{
    const pm_fft_shape *const shape = &e->trial->problem.fft;
    const bool c2r = shape->kind == PORTMATH_FFT_C2R,
               ignored = c2r && shape->rank == 1 && !pm_fft_extra(shape) && pm_one_in(e->random, 3);
    const int64_t points = points_on(shape, PM_FFT_INPUT);
    e->matrix = pm_draw_index(e->random, pm_fft_transforms(shape));
    const walk w = walk_transform(e, PM_FFT_INPUT, ignored ? 0 : pm_draw_index(e->random, points));
    e->operand = name_of(&w, ignored ? w.im : w.re);
    e->index = ignored ? w.at.im : w.at.re;
    PM_TRY(pm_run_planted(e));
    if (ignored) {
        if (pm_fft_is_in_place(shape)) /* what is left of the input, past the output's end */
            for (int64_t k = shape->dims[0].n; k < 2 * points; k++)
                pm_excuse(e, PM_A, w.at.re + k);
        return PORTMATH_OK;
    }
    if (pm_fft_is_in_place(shape))
        excuse_transform(e, PM_FFT_INPUT);
    const pm_reached reached = excuse_transform(e, PM_FFT_OUTPUT);
    const bool is_cropped = reached.all < pm_fft_points(shape);
    return pm_demand(reached, c2r || shape->kind == PORTMATH_FFT_R2R ? !is_cropped : reached.all, "its transform");
}

/* A kernel for each length would take an hour to compile. */
#define QUICK "fft quick=yes kind={forward,backward,r2c,c2r} "
#define EVERY_R2R "r2r={dct1,dct2,dct3,dct4,dst1,dst2,dst3,dst4}"

/* These broke other libraries. A C2R's input has imaginary parts even where symmetry requires 0. */
#define TRAPS                                \
    "fft type={f32 n=44x52x4,"               \
    "f32 n=5x1,"                             \
    "f32 kind=r2c n=5x6x9 istride=60x10x1,"  \
    "f32 kind=r2c n=5x5x10 istride=60x12x1," \
    "f32 kind=r2c n=2x3x1,"                  \
    "f32 kind=c2r n=1x3x1,"                  \
    "f64 n=67 batch=9,"                      \
    "f64 kind=r2c n=166 batch=9,"            \
    "f32 kind=r2c n=8 batch=5 inplace=yes istride=10 ostride=5 idist=2 odist=1}"

static const pm_trial_case cases[] = {
    {TRAPS " quick=yes", .layouts = 1},
    {"fft type=f32 {n=3 batch=2 ostride=2 odist=3,n=16 batch=3 idist=0} quick=yes", .layouts = 1},
    {"fft type=f32 kind={r2c,c2r} n=11x22", .layouts = 1},
    {QUICK "type={f32,f64 inplace=yes} n=1..64+1 batch=3", .layouts = 1},
    {QUICK "type=f32 n=1009/12288/20011 batch=2", .layouts = 1},
    {"fft type=f32 {kind=r2c n=75x400 inplace=yes,kind=c2r n=256 batch=131,kind=backward n=36000}", .layouts = 1},
    {"fft type=f32 r2r={dct2,dst3} n=1..9+1 batch=3 quick=yes", .layouts = 1},
    {"fft type=f32 {r2r=dct4xdst1 n=10x15,kind=convolve_real n=30x40 kernel=5x4 mode=same}", .layouts = 1},
    /* The kernel needs no padding, so a vendor makes its spectrum, and is not given the axis of length 1. */
    {.line = "fft type=f32 kind={convolve,convolve_real} n=1x6 kernel=1x6 quick=yes"},
    {"fft type=f32 n=100 batch=3 ilength=37 ostart=5 olength=90 istride=-1 half=both quick=yes", .layouts = 1},

    {"fft type={f32,f64} " EVERY_R2R
     " {n=2..40+1 batch=19,n=67/134/1009 batch=19,n=20000/20001 batch=2} quick=yes inplace={no,yes}",
     .layouts = 1, .slow = true},
    {"fft type=f32 " EVERY_R2R " n={256 batch=67,64x48}", .slow = true},
    {"fft type=f32 kind={convolve,convolve_real} mode={circular,full,same,valid} correlate={no,yes} quick=yes "
     "{n=1 kernel=1,n=101 kernel=14 batch=19,n=30000 kernel=301,n=20x33 kernel=4x7 batch=3,n=9x8x7 kernel=3}",
     .layouts = 1, .slow = true},
    {"fft type=f64 kind={convolve,convolve_real} mode={circular,full} {n=256x256 kernel=33,n=32x32x32 kernel=32}",
     .slow = true},
    {QUICK "type=f32 {n=50000 ilength=9001 ostart=77,n=20x30 ilength=7x9 olength=11x5 batch=3} half={no,both}",
     .layouts = 1, .slow = true},
    {"fft type={f32,f64} kind={forward,backward,r2c,c2r} {n=16/64/200/1024 batch=4099/1027/259/67,n=22x20x76,n=131072} "
     "inplace={no,yes}",
     .layouts = 1, .slow = true},
    {"fft type=f32 kind=backward n=4096/64 batch=601/40001", .slow = true},
    {TRAPS, .layouts = 1, .slow = true},
    {"fft type=f32 kind=c2r n=96x96x96", .slow = true},
    {"fft type=f64 n=4096 batch=1024 istride=1028 ostride=1028 idist=1 odist=1", .slow = true},
    {QUICK "type=f32 n=2310/15625/40022", .layouts = 1, .slow = true},
    {QUICK "type={f32,f64} n=1..512+1 batch=3 inplace={no,yes}", .layouts = 1, .slow = true},
    {QUICK "type={f32,f64} n={1..512+16,2..512+16,3..512+16,16..512+16} batch=19 inplace={no,yes}", .layouts = 1,
     .slow = true},
    {QUICK "type=f64 n=14641/55296/7919 inplace=yes", .slow = true},
    {"fft type=f32 n=1048576 quick=yes", .slow = true},
    {0},
};

static const char *const samples[] = {
    "fft type=f32 n=60 batch=5 quick=yes",
    "fft type=f32 kind=c2r n=6x10x12 quick=yes",
    "fft type=f32 kind=r2c n=6x10 batch=3 inplace=yes quick=yes",
    "fft type=f32 n=12 batch=3 split=both ostride=7 odist=2 quick=yes",
    NULL,
};

static const char *const selftest[] = {
    "fft type=f32 n=60 batch=19",
    "fft type=f32 kind=r2c n=11x22 inplace=yes",
    "fft type=f32 kind=c2r n=11x22",
    "fft type=f64 kind=backward n=67 batch=3 split=both quick=yes",
    "fft type=f64 kind=r2c n=5x63 quick=yes",
    "fft type=f64 kind=c2r n=83 batch=2 quick=yes",
    "fft type=f64 n=2048 quick=yes",
    "fft type=f32 n=60x192",
    "fft type=f32 r2r=dct2xdst3 n=10x12 ilength=7x12 half=out quick=yes",
    "fft type=f32 kind=convolve n=50 batch=3 kernel=9 mode=same istride=-1",
    NULL,
};

static const char *const forced[] = {
    "fft type=f32 n=91 batch=19",
    "fft type=f32 n=256 batch=5",
    "fft type=f64 kind={r2c,c2r} n=10x192",
    "fft type=f64 kind=c2r n=63 batch=5",
    "fft type={f32 kind=backward,f64 kind=r2c,f32 kind=c2r} n=77/134/257/4800/9001 batch=19/3/3/2/1 quick=yes",
    NULL,
};

static const char *const edges[] = {
    "fft n=77 batch=19",
    "fft kind=r2c n=5x6x9 inplace=yes",
    "fft kind=c2r n=134 batch=3",
    "fft kind=backward n=20000",
    "fft kind=c2r n=75x400",
    "fft r2r=dct2 n=64 batch=19 ilength=50",
    NULL,
};

const pm_trial_kind pm_fft_trial = {
    .prepare = prepare,
    .run = run,
    .verify = verify,
    .extra_bytes = extra_bytes,
    .cases = cases,
    .samples = samples,
    .selftest = selftest,
    .forced = forced,
    .edges = edges,
    .draw = draw,
    .extra_turns = 3,
    .plant = plant,
};
