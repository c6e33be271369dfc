/* The arguments that all FFT kernels share: where the lines of one pass lie. Strides and offsets count reals.
 *
 * A side's view is (offset of re, offset of im, stride along the line, layout). The batch has dim_count dimensions,
 * each (n, input stride, output stride, twist step).
 */
#ifndef PASS_CL
#define PASS_CL

#include "common/element.cl"

#define PASS_ARGUMENTS                                                                                      \
    global real *in_re, global real *in_im, const index4 in_view, global real *out_re, global real *out_im, \
        const index4 out_view, global const index4 *dims, const int dim_count, const real scale

enum { INTERLEAVED, SPLIT, REAL_ONLY };

typedef struct {
    global real *re, *im;
    index_t stride, lane_stride; /* along a line, and to the next line in the first batch dimension */
    int layout;
    bool paired; /* every point is a real2 at its natural alignment */
} side;

/* Up to `lanes` neighbouring lines in the first batch dimension. */
typedef struct {
    side in, out;
    int count;
    int twist, lane_twist; /* the first line's multiplier in a four-step twiddle, and its step from line to line */
} lines;

INLINE side make_side(global real *re, global real *im, index4 view, index_t offset, index_t lane_stride)
{
    const side s = {re + (view.x + offset),
                    im + (view.y + offset),
                    view.z,
                    lane_stride,
                    (int)view.w,
                    view.w == INTERLEAVED && (((view.x + offset) | view.z | lane_stride) & 1) == 0};
    return s;
}

INLINE lines locate_lines(PASS_ARGUMENTS, int task, int lanes)
{
    (void)scale;
    const int runs = ceil_div((int)dims[0].x, lanes), first = task % runs * lanes;
    index4 sum = dims[0] * first;
    task /= runs;
    for (int d = 1; d < dim_count; d++) {
        sum += dims[d] * (task % (int)dims[d].x);
        task /= (int)dims[d].x;
    }
    const lines found = {make_side(in_re, in_im, in_view, sum.y, dims[0].y),
                         make_side(out_re, out_im, out_view, sum.z, dims[0].z), min(lanes, (int)dims[0].x - first),
                         (int)sum.w, (int)dims[0].w};
    return found;
}

#define LINES(task, lanes) \
    locate_lines(in_re, in_im, in_view, out_re, out_im, out_view, dims, dim_count, scale, task, lanes)

INLINE real2 load_point(side s, int lane, int i)
{
    const index_t offset = lane * s.lane_stride + i * s.stride;
    if (s.paired)
        return *(global const real2 *)(s.re + offset);
    return (real2)(s.re[offset], s.layout == REAL_ONLY ? 0 : s.im[offset]);
}

INLINE void store_point(side s, int lane, int i, real2 value)
{
    const index_t offset = lane * s.lane_stride + i * s.stride;
    if (s.paired) {
        *(global real2 *)(s.re + offset) = value;
        return;
    }
    s.re[offset] = value.x;
    if (s.layout != REAL_ONLY)
        s.im[offset] = value.y;
}

/* Root of unity number `power`, from two short tables. The fine one holds each root less 1, which keeps the product as
 * accurate as a single table would be. */
INLINE real2 root_of_unity(global const real2 *roots, int fine_bits, int power)
{
    const real2 coarse = roots[(1 << fine_bits) + (power >> fine_bits)];
    return coarse + multiply(coarse, roots[power & ((1 << fine_bits) - 1)]);
}

#endif
