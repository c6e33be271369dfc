/* The rules of a transform's shape. */
#include "base/error.h"
#include "model/fft_shape.h"
#include "model/types.h"

#include <inttypes.h>
#include <stdio.h>

/* This is far larger than any buffer, but small enough that sums of byte strides cannot overflow. */
#define LARGEST_SPAN (INT64_C(1) << 54)

enum {
    KNOWN_FLAGS = PORTMATH_FFT_IN_PLACE | PORTMATH_FFT_QUICK_PLAN | PORTMATH_FFT_SPLIT_IN | PORTMATH_FFT_SPLIT_OUT |
                  PORTMATH_FFT_F16_IN | PORTMATH_FFT_F16_OUT | PORTMATH_FFT_CORRELATE | PM_FFT_LOAD_CALLBACK |
                  PM_FFT_STORE_CALLBACK
};

typedef struct {
    char text[32];
} dim_name;

static dim_name name_of(const pm_fft_shape *shape, int dim)
{
    dim_name name;
    const bool batch = dim >= shape->rank;
    snprintf(name.text, sizeof name.text, "%sdims[%d]", batch ? "batch_" : "", batch ? dim - shape->rank : dim);
    return name;
}

static portmath_status check_options(const pm_fft_shape *shape)
{
    if ((unsigned)shape->kind > PORTMATH_FFT_CONVOLVE_REAL)
        return pm_invalid("kind is %d, which is no portmath_fft_kind", (int)shape->kind);
    if (shape->precision != PORTMATH_F32 && shape->precision != PORTMATH_F64)
        return pm_invalid("precision is %d; it must be PORTMATH_F32 or PORTMATH_F64", (int)shape->precision);
    if (shape->flags & ~(unsigned)KNOWN_FLAGS)
        return pm_invalid("flags is %#x, which has unknown bits", shape->flags);
    if (!pm_fft_is_convolution(shape) && (shape->flags & PORTMATH_FFT_CORRELATE || shape->mode != PORTMATH_CIRCULAR))
        return pm_invalid("a mode or PORTMATH_FFT_CORRELATE is given, but the kind is no convolution");
    if ((unsigned)shape->mode > PORTMATH_LINEAR_VALID)
        return pm_invalid("mode is %d, which is no portmath_convolution_mode", (int)shape->mode);
    for (pm_fft_side side = PM_FFT_INPUT; side <= PM_FFT_OUTPUT; side++) {
        const char *const name = side == PM_FFT_INPUT ? "input" : "output";
        if (pm_fft_side_is_split(shape, side) && pm_fft_side_is_real(shape, side))
            return pm_invalid("flags splits the %s, which is real", name);
        if (pm_fft_side_is_half(shape, side) && shape->precision != PORTMATH_F32)
            return pm_invalid("flags stores the %s as f16, so precision must be PORTMATH_F32", name);
        if (pm_fft_side_is_half(shape, side) && pm_fft_side_has_callback(shape, side))
            return pm_invalid("flags stores the %s as f16, but a callback converts by itself", name);
    }
    if (pm_fft_is_in_place(shape) &&
        pm_fft_side_is_half(shape, PM_FFT_INPUT) != pm_fft_side_is_half(shape, PM_FFT_OUTPUT))
        return pm_invalid("flags stores one side of a transform in place as f16; store both or neither so");
    if (pm_fft_is_in_place(shape) &&
        pm_fft_side_is_split(shape, PM_FFT_INPUT) != pm_fft_side_is_split(shape, PM_FFT_OUTPUT))
        return pm_invalid("flags splits one side of a transform in place; split both or neither");
    return PORTMATH_OK;
}

static portmath_status check_r2r(const pm_fft_shape *shape, int d)
{
    const portmath_r2r_kind kind = shape->axes[d].r2r;
    const int64_t n = shape->dims[d].n;
    if ((unsigned)kind > PORTMATH_DST_IV)
        return pm_invalid("r2r_kinds[%d] is %d, which is no portmath_r2r_kind", d, (int)kind);
    if (kind == PORTMATH_DCT_I && n < 2)
        return pm_invalid("dims[%d].n is 1; a DCT-I needs at least 2", d);
    if (n >= PM_MAX_EXTENT / 2)
        return pm_invalid("dims[%d].n is %" PRId64 "; a cosine or sine transform takes less than %" PRId64, d, n,
                          PM_MAX_EXTENT / 2);
    return PORTMATH_OK;
}

static portmath_status check_kernel(const pm_fft_shape *shape, int d)
{
    const pm_fft_axis *const axis = &shape->axes[d];
    const bool may_be_longer = shape->mode == PORTMATH_LINEAR_FULL || shape->mode == PORTMATH_LINEAR_SAME;
    if (axis->in_length || axis->out_start || axis->out_length)
        return pm_invalid("a convolution takes no padding or cropping but that of its mode");
    if (axis->kernel_length < 1)
        return pm_invalid("a convolution needs the kernel's lengths");
    if (!may_be_longer && axis->kernel_length > shape->dims[d].n)
        return pm_invalid("the kernel's length %d is above dims[%d].n, which is %" PRId64
                          "; this mode takes no longer one",
                          (int)axis->kernel_length, d, shape->dims[d].n);
    if (pm_fft_points(shape) > PM_MAX_EXTENT)
        return pm_invalid("a convolution's transform has more than 2^31 - 1 points");
    return PORTMATH_OK;
}

static portmath_status check_windows(const pm_fft_shape *shape, int d)
{
    const pm_fft_axis *const axis = &shape->axes[d];
    const int64_t in = pm_fft_whole_extent(shape, PM_FFT_INPUT, d), out = pm_fft_whole_extent(shape, PM_FFT_OUTPUT, d);
    if (axis->kernel_length)
        return pm_invalid("a kernel's lengths are given, but the kind is no convolution");
    if (axis->in_length > in)
        return pm_invalid("the input's length along dims[%d] is %d; the transform takes only %" PRId64, d,
                          (int)axis->in_length, in);
    if (axis->out_start + pm_max(1, axis->out_length) > out)
        return pm_invalid("the output along dims[%d] starts at %d and ends past the %" PRId64
                          " elements that the transform has",
                          d, (int)axis->out_start, out);
    return PORTMATH_OK;
}

portmath_status pm_fft_check_lengths(const pm_fft_shape *shape)
{
    PM_TRY(check_options(shape));
    for (int d = 0; d < pm_fft_dim_count(shape); d++) {
        const int least = d < shape->rank ? 1 : 0;
        if (shape->dims[d].n < least || shape->dims[d].n > PM_MAX_EXTENT)
            return pm_invalid("%s.n is %" PRId64 "; it must be from %d to %" PRId64, name_of(shape, d).text,
                              shape->dims[d].n, least, PM_MAX_EXTENT);
    }
    for (int d = 0; d < shape->rank; d++) {
        if (shape->kind == PORTMATH_FFT_R2R)
            PM_TRY(check_r2r(shape, d));
        PM_TRY(pm_fft_is_convolution(shape) ? check_kernel(shape, d) : check_windows(shape, d));
    }
    return PORTMATH_OK;
}

static portmath_status check_strides(const pm_fft_shape *shape)
{
    for (int d = 0; d < pm_fft_dim_count(shape); d++) {
        const portmath_dim *const dim = &shape->dims[d];
        if (dim->out_stride < 0 || (dim->in_stride < 0 && pm_fft_is_in_place(shape)))
            return pm_invalid("%s has strides %" PRId64 " and %" PRId64
                              "; they must not be negative, but for an input's out of place",
                              name_of(shape, d).text, dim->in_stride, dim->out_stride);
    }
    if (pm_max(pm_fft_span(shape, PM_FFT_INPUT), pm_fft_span(shape, PM_FFT_OUTPUT)) > LARGEST_SPAN ||
        pm_size_mul(pm_fft_points(shape), pm_fft_transforms(shape)) > LARGEST_SPAN)
        return pm_invalid("dims and batch_dims span more than 2^54 elements, which no buffer holds");
    return PORTMATH_OK;
}

static int64_t byte_stride(const pm_fft_shape *shape, pm_fft_side side, int dim)
{
    return pm_size_mul(pm_fft_stride(shape, side, dim), pm_fft_element_bytes(shape, side));
}

static int64_t longer_extent(const pm_fft_shape *shape, int dim)
{
    return pm_max(pm_fft_extent(shape, PM_FFT_INPUT, dim), pm_fft_extent(shape, PM_FFT_OUTPUT, dim));
}

static int64_t line_bytes(const pm_fft_shape *shape, pm_fft_side side, int dim)
{
    return (pm_fft_extent(shape, side, dim) - 1) * byte_stride(shape, side, dim) + pm_fft_element_bytes(shape, side);
}

/* In place, each line along the last axis is transformed separately, so neither its input nor its output may overlap
 * another line. */
static bool lines_collide(const pm_fft_shape *shape)
{
    const int axis = shape->rank - 1;
    pm_footprint lines = {
        .size = pm_max(pm_fft_element_bytes(shape, PM_FFT_INPUT), pm_fft_element_bytes(shape, PM_FFT_OUTPUT))};
    if (byte_stride(shape, PM_FFT_INPUT, axis) == byte_stride(shape, PM_FFT_OUTPUT, axis))
        pm_footprint_add(&lines, longer_extent(shape, axis), byte_stride(shape, PM_FFT_INPUT, axis));
    else
        lines.size = pm_max(line_bytes(shape, PM_FFT_INPUT, axis), line_bytes(shape, PM_FFT_OUTPUT, axis));
    for (int d = 0; d < pm_fft_dim_count(shape); d++)
        if (d != axis)
            pm_footprint_add(&lines, longer_extent(shape, d), byte_stride(shape, PM_FFT_INPUT, d));
    const pm_footprint input = pm_fft_footprint(shape, PM_FFT_INPUT, 0);
    return pm_footprint_overlaps_itself(&lines) || pm_footprint_overlaps_itself(&input);
}

static portmath_status check_in_place(const pm_fft_shape *shape)
{
    for (int d = 0; d < pm_fft_dim_count(shape); d++) {
        const int64_t in = byte_stride(shape, PM_FFT_INPUT, d), out = byte_stride(shape, PM_FFT_OUTPUT, d);
        if (in != out && longer_extent(shape, d) > 1 && !(pm_fft_is_real(shape) && d == shape->rank - 1))
            return pm_invalid("%s steps %" PRId64 " bytes in the input and %" PRId64
                              " in the output; in place they must be equal%s",
                              name_of(shape, d).text, in, out,
                              pm_fft_is_real(shape) ? ", so pad real rows to 2 (n/2 + 1) elements" : "");
    }
    if (lines_collide(shape))
        return pm_invalid("in place, the strides make one row's output overlap another row's input");
    return PORTMATH_OK;
}

portmath_status pm_fft_shape_check(const pm_fft_shape *shape)
{
    PM_TRY(pm_fft_check_lengths(shape));
    PM_TRY(check_strides(shape));
    if (pm_fft_transforms(shape) == 0)
        return PORTMATH_OK;
    const pm_footprint output = pm_fft_footprint(shape, PM_FFT_OUTPUT, 0);
    if (pm_footprint_overlaps_itself(&output))
        return pm_invalid("the out_stride values overlap: two output elements have the same address");
    return pm_fft_is_in_place(shape) ? check_in_place(shape) : PORTMATH_OK;
}
