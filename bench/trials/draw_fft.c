/* Random transforms. */
#include "bench/trials/draw.h"

/* Half of all lengths have only small factors, as users' mostly do. */
static int64_t draw_fft_length(uint64_t *random, int64_t most)
{
    static const int64_t factors[] = {2, 2, 2, 2, 2, 3, 3, 3, 5, 5, 7, 11, 13};
    const int64_t any = pm_draw_length(random, most);
    if (pm_one_in(random, 2))
        return any;
    int64_t smooth = 1;
    while (2 * smooth <= any) {
        const int64_t factor = factors[pm_random(random) % (uint64_t)PM_COUNT(factors)];
        smooth *= smooth * factor <= any ? factor : 2;
    }
    return smooth;
}

/* Mostly in the usual order, with the last axis fastest and the batch slowest. */
static void lay_out(pm_fft_shape *shape, pm_fft_side side, bool usual_order, uint64_t *random)
{
    const int count = pm_fft_dim_count(shape);
    const bool usual = usual_order || !pm_one_in(random, 4), dense = pm_one_in(random, 4);
    const int fastest = usual ? shape->rank - 1 : (int)pm_random_between(random, 0, count - 1);
    int64_t stride = usual_order || dense || !pm_one_in(random, 4) ? 1 : pm_random_between(random, 2, 3);
    for (int i = 0; i < count; i++) {
        const int d = (fastest - i + count) % count;
        *(side == PM_FFT_INPUT ? &shape->dims[d].in_stride : &shape->dims[d].out_stride) = stride;
        stride *= pm_fft_extent(shape, side, d);
        if (!dense && !pm_one_in(random, 3))
            stride += pm_random_between(random, 1, pm_min(stride, pm_one_in(random, 4) ? 32 : 8));
    }
}

/* Draws the complex side's strides. The other side gets the same strides in bytes, except along a real axis. */
static void lay_out_in_place(pm_fft_shape *shape, uint64_t *random)
{
    const bool real = pm_fft_is_real(shape), from_output = shape->kind == PORTMATH_FFT_R2C;
    lay_out(shape, from_output ? PM_FFT_OUTPUT : PM_FFT_INPUT, real, random);
    for (int d = 0; d < pm_fft_dim_count(shape); d++) {
        portmath_dim *const dim = &shape->dims[d];
        const int64_t factor = real && d != shape->rank - 1 ? 2 : 1;
        if (from_output)
            dim->in_stride = factor * dim->out_stride;
        else
            dim->out_stride = factor * dim->in_stride;
    }
}

static unsigned draw_fft_flags(const pm_fft_shape *shape, uint64_t *random)
{
    const bool in_place = pm_one_in(random, 3);
    const unsigned complex_sides = (pm_fft_side_is_real(shape, PM_FFT_INPUT) ? 0U : PORTMATH_FFT_SPLIT_IN) |
                                   (pm_fft_side_is_real(shape, PM_FFT_OUTPUT) ? 0U : PORTMATH_FFT_SPLIT_OUT);
    const bool splits = pm_one_in(random, 8) && !(in_place && pm_fft_is_real(shape));
    return (in_place ? PORTMATH_FFT_IN_PLACE : 0U) | (splits ? complex_sides : 0U) |
           (pm_one_in(random, 8) ? PORTMATH_FFT_QUICK_PLAN : 0U);
}

static int64_t draw_padding(uint64_t *random)
{
    return pm_one_in(random, 3) ? 0 : INT64_C(1) << pm_random_between(random, 0, 3);
}

/* Draws a few long 1-D transforms with padded batch strides. A library divides such a batch among its threads. */
static pm_problem draw_long_lines(pm_dice *d, pm_fft_shape shape)
{
    const int64_t most = pm_min(d->elements / 4, PM_LONGEST_DRAW);
    shape.rank = shape.batch_rank = 1;
    shape.dims[0].n = pm_random_between(&d->shared, most / 6, most);
    shape.dims[1].n = pm_random_between(&d->own, 2, 4);
    pm_fft_make_dense(&shape);
    shape.dims[1].in_stride += draw_padding(&d->own);
    shape.dims[1].out_stride += pm_one_in(&d->own, 2) ? draw_padding(&d->own) : 0;
    return pm_problem_of_fft(&shape);
}

/* Draws a length from 1 to `most`, or 0 for the whole axis. */
static int32_t draw_part(uint64_t *random, int64_t most)
{
    return pm_one_in(random, 3) ? 0 : (int32_t)pm_random_between(random, 1, most);
}

static void draw_axis(pm_fft_shape *shape, int d, bool windows, uint64_t *random)
{
    pm_fft_axis *const axis = &shape->axes[d];
    const int64_t n = shape->dims[d].n, out = pm_fft_whole_extent(shape, PM_FFT_OUTPUT, d);
    if (pm_fft_is_convolution(shape)) {
        const bool may_be_longer = shape->mode == PORTMATH_LINEAR_FULL || shape->mode == PORTMATH_LINEAR_SAME;
        axis->kernel_length = (int32_t)pm_random_between(random, 1, may_be_longer ? n + 2 : n);
    } else if (windows) {
        axis->in_length = draw_part(random, pm_fft_whole_extent(shape, PM_FFT_INPUT, d));
        axis->out_start = pm_one_in(random, 2) ? 0 : (int32_t)pm_random_between(random, 0, out - 1);
        axis->out_length = draw_part(random, out - axis->out_start);
    }
    if (shape->kind == PORTMATH_FFT_R2R)
        axis->r2r = (portmath_r2r_kind)pm_random_between(random, n == 1 ? PORTMATH_DCT_II : 0, PORTMATH_DST_IV);
}

void pm_draw_fft_options(pm_fft_shape *shape, uint64_t *random)
{
    const bool windows = pm_one_in(random, 2);
    if (pm_fft_is_convolution(shape)) {
        shape->mode = (portmath_convolution_mode)pm_random_between(random, 0, PORTMATH_LINEAR_VALID);
        shape->flags |= pm_one_in(random, 3) ? PORTMATH_FFT_CORRELATE : 0U;
    }
    if (shape->precision == PORTMATH_F32 && pm_one_in(random, 4))
        shape->flags |= PORTMATH_FFT_F16_IN * (unsigned)pm_random_between(random, pm_fft_is_in_place(shape) ? 3 : 1, 3);
    for (int d = 0; d < shape->rank; d++)
        draw_axis(shape, d, windows, random);
}

void pm_draw_reversals(pm_fft_shape *shape, uint64_t *random)
{
    const bool reverses = !pm_fft_is_in_place(shape) && pm_one_in(random, 3);
    for (int d = 0; d < pm_fft_dim_count(shape) && reverses; d++)
        shape->dims[d].in_stride *= pm_one_in(random, 2) ? -1 : 1;
}

pm_problem pm_draw_fft(pm_dice *d, portmath_type precision)
{
    pm_fft_shape shape = {.kind = (portmath_fft_kind)pm_random_between(&d->shared, 0, 3), .precision = precision};
    if (pm_one_in(&d->shared, 3))
        return draw_long_lines(d, shape);
    const bool has_options = pm_one_in(&d->shared, 3);
    if (has_options && pm_one_in(&d->shared, 2))
        shape.kind = (portmath_fft_kind)pm_random_between(&d->shared, PORTMATH_FFT_R2R, PORTMATH_FFT_CONVOLVE_REAL);
    shape.flags = draw_fft_flags(&shape, &d->shared);
    shape.rank = pm_one_in(&d->shared, 3) ? (int)pm_random_between(&d->shared, 2, 3) : 1;
    int64_t room = d->elements / (pm_fft_is_convolution(&shape) ? 1 << shape.rank : 1);
    for (int i = 0, first = (int)pm_random_between(&d->shared, 0, 2); i < shape.rank; i++) {
        const int64_t fair = (int64_t)(2 * pow((double)room, 1.0 / (shape.rank - i)));
        room /= shape.dims[(first + i) % shape.rank].n =
            draw_fft_length(&d->shared, pm_one_in(&d->shared, 4) ? room : pm_min(room, fair));
    }
    if (has_options)
        pm_draw_fft_options(&shape, &d->shared);
    shape.batch_rank = pm_one_in(&d->own, 6) ? 0 : pm_one_in(&d->own, 6) ? 2 : 1;
    for (int i = shape.rank; i < pm_fft_dim_count(&shape); i++)
        room /= shape.dims[i].n = pm_min(room, 1 + pm_draw_batch(d, room));
    if (pm_fft_is_in_place(&shape) && has_options) {
        pm_fft_make_dense(&shape);
    } else if (pm_fft_is_in_place(&shape)) {
        lay_out_in_place(&shape, &d->own);
    } else {
        lay_out(&shape, PM_FFT_INPUT, false, &d->own);
        lay_out(&shape, PM_FFT_OUTPUT, false, &d->own);
    }
    if (has_options)
        pm_draw_reversals(&shape, &d->own);
    return pm_problem_of_fft(&shape);
}
