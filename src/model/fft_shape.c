#include "model/fft_shape.h"

#include "model/types.h"

portmath_type pm_fft_element_type(const pm_fft_shape *shape, pm_fft_side side)
{
    const bool one_part = pm_fft_side_is_real(shape, side) || pm_fft_side_is_split(shape, side);
    return one_part ? shape->precision : pm_type_complex_of(shape->precision);
}

int64_t pm_fft_element_bytes(const pm_fft_shape *shape, pm_fft_side side)
{
    return pm_type_size(pm_fft_element_type(shape, side)) / (pm_fft_side_is_half(shape, side) ? 2 : 1);
}

static bool is_linear(const pm_fft_shape *shape, int dim)
{
    return dim < shape->rank && pm_fft_is_convolution(shape) && shape->mode != PORTMATH_CIRCULAR;
}

/* The part of the full linear convolution that the mode returns. */
static pm_fft_window wanted_part(const pm_fft_shape *shape, int dim)
{
    const int64_t n = shape->dims[dim].n, tail = shape->axes[dim].kernel_length - 1;
    return shape->mode == PORTMATH_LINEAR_FULL   ? (pm_fft_window){0, n + tail}
           : shape->mode == PORTMATH_LINEAR_SAME ? (pm_fft_window){tail / 2, n}
                                                 : (pm_fft_window){tail, n - tail};
}

/* Correlation conjugates the kernel's spectrum, which shifts the result back by kernel_length - 1. The input is placed
 * later to compensate. */
static pm_fft_window linear_window(const pm_fft_shape *shape, pm_fft_side side, int dim)
{
    const pm_fft_window wanted = wanted_part(shape, dim);
    const bool correlates = shape->flags & PORTMATH_FFT_CORRELATE;
    if (side == PM_FFT_INPUT)
        return (pm_fft_window){correlates ? shape->axes[dim].kernel_length - 1 - wanted.first : 0, shape->dims[dim].n};
    return (pm_fft_window){correlates ? 0 : wanted.first, wanted.count};
}

/* A linear convolution is padded only enough to keep the wrap-around out of the part that is returned. */
int64_t pm_fft_length(const pm_fft_shape *shape, int dim)
{
    static const int64_t odd_parts[] = {3, 5, 7, 9, 15, 25};
    const int64_t n = shape->dims[dim].n;
    if (!is_linear(shape, dim))
        return n;
    const pm_fft_window wanted = wanted_part(shape, dim);
    const int64_t m = shape->axes[dim].kernel_length,
                  least = pm_max(pm_max(wanted.first + wanted.count, m), n + m - 1 - wanted.first);
    int64_t best = pm_ceil_pow2(least);
    for (int i = 0; i < PM_COUNT(odd_parts); i++)
        best = pm_min(best, odd_parts[i] * pm_max(2, pm_ceil_pow2(pm_ceil_div(least, odd_parts[i]))));
    return best;
}

int64_t pm_fft_whole_extent(const pm_fft_shape *shape, pm_fft_side side, int dim)
{
    const bool halved = dim == shape->rank - 1 && pm_fft_is_real(shape) && !pm_fft_side_is_real(shape, side);
    return halved ? shape->dims[dim].n / 2 + 1 : pm_fft_length(shape, dim);
}

pm_fft_window pm_fft_window_of(const pm_fft_shape *shape, pm_fft_side side, int dim)
{
    if (is_linear(shape, dim))
        return linear_window(shape, side, dim);
    const pm_fft_axis *const axis = &shape->axes[dim];
    const int64_t first = side == PM_FFT_INPUT ? 0 : axis->out_start,
                  count = side == PM_FFT_INPUT ? axis->in_length : axis->out_length;
    return (pm_fft_window){first, count > 0 ? count : pm_fft_whole_extent(shape, side, dim) - first};
}

/* The distance in elements covered by the positive strides (sign 1) or the negative ones (sign -1). */
static int64_t reach(const pm_fft_shape *shape, pm_fft_side side, int64_t sign)
{
    int64_t sum = 0;
    for (int d = 0; d < pm_fft_dim_count(shape); d++) {
        const int64_t stride = pm_max(pm_fft_stride(shape, side, d), -INT64_MAX) * sign;
        if (stride > 0 && shape->dims[d].n > 0)
            sum = pm_size_add(sum, pm_size_mul(pm_fft_extent(shape, side, d) - 1, stride));
    }
    return sum;
}

int64_t pm_fft_reach_back(const pm_fft_shape *shape, pm_fft_side side) { return reach(shape, side, -1); }

int64_t pm_fft_span(const pm_fft_shape *shape, pm_fft_side side)
{
    return pm_fft_transforms(shape) == 0 ? 0
                                         : pm_size_add(pm_size_add(reach(shape, side, 1), reach(shape, side, -1)), 1);
}

pm_footprint pm_fft_footprint(const pm_fft_shape *shape, pm_fft_side side, int64_t offset)
{
    const int64_t size = pm_fft_element_bytes(shape, side);
    pm_footprint footprint = {.start = (offset - pm_fft_reach_back(shape, side)) * size, .size = size};
    for (int d = 0; d < pm_fft_dim_count(shape); d++) {
        const int64_t stride = pm_max(pm_fft_stride(shape, side, d), -INT64_MAX);
        pm_footprint_add(&footprint, pm_fft_extent(shape, side, d), pm_size_mul(pm_max(stride, -stride), size));
    }
    return footprint;
}

static int64_t product(const pm_fft_shape *shape, int first, int end)
{
    int64_t result = 1;
    for (int d = first; d < end; d++)
        result = pm_size_mul(result, pm_fft_length(shape, d));
    return result;
}

int64_t pm_fft_points(const pm_fft_shape *shape) { return product(shape, 0, shape->rank); }
int64_t pm_fft_transforms(const pm_fft_shape *shape) { return product(shape, shape->rank, pm_fft_dim_count(shape)); }

/* In place, a line must have room for both its input and its output. */
static int64_t dense_extent(const pm_fft_shape *shape, pm_fft_side side, int dim)
{
    const int64_t own = pm_fft_extent(shape, side, dim),
                  other = pm_fft_extent(shape, side == PM_FFT_INPUT ? PM_FFT_OUTPUT : PM_FFT_INPUT, dim);
    if (!pm_fft_is_in_place(shape))
        return own;
    if (dim != shape->rank - 1 || !pm_fft_is_real(shape))
        return pm_max(own, other);
    return pm_fft_side_is_real(shape, side) ? 2 * pm_max(pm_ceil_div(own, 2), other)
                                            : pm_max(own, pm_ceil_div(other, 2));
}

void pm_fft_make_dense(pm_fft_shape *shape)
{
    const int count = pm_fft_dim_count(shape);
    int64_t in = 1, out = 1;
    for (int i = 0; i < count; i++) {
        const int d = (shape->rank - 1 - i + count) % count;
        shape->dims[d].in_stride = in;
        shape->dims[d].out_stride = out;
        in = pm_size_mul(in, dense_extent(shape, PM_FFT_INPUT, d));
        out = pm_size_mul(out, dense_extent(shape, PM_FFT_OUTPUT, d));
    }
}

void pm_fft_zero_whole_lengths(pm_fft_shape *shape)
{
    for (int d = 0; d < shape->rank; d++) {
        pm_fft_axis *const axis = &shape->axes[d];
        axis->in_length = axis->in_length < pm_fft_whole_extent(shape, PM_FFT_INPUT, d) ? axis->in_length : 0;
        axis->out_length = axis->out_length < pm_fft_whole_extent(shape, PM_FFT_OUTPUT, d) ? axis->out_length : 0;
    }
}

pm_fft_shape pm_fft_kernel_shape(const pm_fft_shape *convolution)
{
    pm_fft_shape shape = {.kind = convolution->kind == PORTMATH_FFT_CONVOLVE ? PORTMATH_FFT_FORWARD : PORTMATH_FFT_R2C,
                          .precision = convolution->precision,
                          .flags = convolution->flags & PORTMATH_FFT_QUICK_PLAN,
                          .rank = convolution->rank};
    for (int d = 0; d < shape.rank; d++) {
        shape.dims[d].n = pm_fft_length(convolution, d);
        shape.axes[d].in_length = convolution->axes[d].kernel_length;
    }
    pm_fft_zero_whole_lengths(&shape);
    pm_fft_make_dense(&shape);
    return shape;
}

const char *pm_fft_extra(const pm_fft_shape *shape)
{
    if (shape->kind > PORTMATH_FFT_C2R)
        return shape->kind == PORTMATH_FFT_R2R ? "cosine and sine transforms" : "convolutions";
    for (pm_fft_side side = PM_FFT_INPUT; side <= PM_FFT_OUTPUT; side++) {
        if (pm_fft_side_is_half(shape, side) || pm_fft_side_has_callback(shape, side))
            return pm_fft_side_is_half(shape, side) ? "f16 storage" : "callbacks";
        for (int d = 0; d < shape->rank; d++)
            if (pm_fft_extent(shape, side, d) < pm_fft_whole_extent(shape, side, d))
                return "padding or cropping";
    }
    return pm_fft_reach_back(shape, PM_FFT_INPUT) > 0 ? "negative strides" : NULL;
}
