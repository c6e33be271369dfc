/* Finding the lines of one pass from PASS_ARGUMENTS, and reaching their points. */
#ifndef PASS_CL
#define PASS_CL

#include "common/arguments.cl"
#include "fft/arguments.h"

typedef struct __attribute__((aligned(4 * sizeof(index_t)))) {
    index_t BATCH_DIM_FIELDS;
} batch_dim;

#ifndef LOAD_OPS
#define LOAD_OPS 0
#endif
#ifndef STORE_OPS
#define STORE_OPS 0
#endif
#define HAS_IO_OPS ((LOAD_OPS | STORE_OPS) != 0)

/* For io_ops.cl. */
typedef struct {
    global real *re, *im; /* the buffers */
    index_t origin;
    global char *data;
    int start, first, end; /* the point that the side's pointers are at, and the window of stored elements */
    int length;            /* of a cosine or sine transform, whose weights are the factors */
    global const real2 *factors;
    int step, lane_step; /* strides in a convolution's spectrum */
    real sign;           /* multiplies the spectrum's imaginary parts */
} side_io_ops;

typedef struct {
    global real *re, *im;
    index_t stride, lane_stride; /* along a line, and to the next line in the first batch dimension */
    int layout;
    bool paired; /* every point is a real2 at its natural alignment */
#if HAS_IO_OPS
    side_io_ops io_ops;
#endif
} side;

/* Up to `lanes` neighbouring lines in the first batch dimension. */
typedef struct {
    side in, out;
    int count;
    int twist, lane_twist; /* the first line's multiplier in a four-step twiddle, and its step from line to line */
} lines;

/* A side as the arguments give it. */
typedef struct {
    global real *re, *im;
    index_t re_offset, im_offset, stride;
    int layout;
} side_origin;

INLINE side_origin origin_of(global real *re, global real *im, index_t re_offset, index_t im_offset, index_t stride,
                             int layout)
{
    const side_origin o = {re, im, re_offset, im_offset, stride, layout};
    return o;
}

INLINE side make_side(side_origin o, index_t offset, index_t lane_stride)
{
    const bool even = (((o.re_offset + offset) | o.stride | lane_stride) & 1) == 0,
               paired = even && o.layout == PM_INTERLEAVED;
    const side s = {o.re + (o.re_offset + offset),
                    o.im + (o.im_offset + offset),
                    o.stride,
                    lane_stride,
                    o.layout,
                    .paired = paired};
    return s;
}

INLINE lines locate_lines(side_origin in, side_origin out, global const batch_dim *dims, int dim_count, int task,
                          int lanes)
{
    const batch_dim across = dims[0];
    const int runs = ceil_div((int)across.n, lanes), first = task % runs * lanes;
    index_t in_offset = across.in_stride * first, out_offset = across.out_stride * first, twist = across.twist * first;
    task /= runs;
    NO_UNROLL
    for (int d = 1; d < dim_count; d++) {
        const batch_dim dim = dims[d];
        const int i = task % (int)dim.n;
        in_offset += dim.in_stride * i;
        out_offset += dim.out_stride * i;
        twist += dim.twist * i;
        task /= (int)dim.n;
    }
    const lines found = {make_side(in, in_offset, across.in_stride), make_side(out, out_offset, across.out_stride),
                         min(lanes, (int)across.n - first), (int)twist, (int)across.twist};
    return found;
}

#define SIDE_OF(name)                                                                                 \
    origin_of(name##_re, name##_im, args.name##_re_offset, args.name##_im_offset, args.name##_stride, \
              args.name##_layout)
#define PLAIN_LINES(task, lanes) locate_lines(SIDE_OF(in), SIDE_OF(out), dims, args.dim_count, task, lanes)

#if HAS_IO_OPS
#include "fft/io_ops.cl"

INLINE lines with_io_ops(lines where, side_io_ops in, side_io_ops out)
{
    where.in.io_ops = in;
    where.out.io_ops = out;
    if (STORE_OPS & (PM_IO_FILTER | PM_IO_ROUND_TRIP)) {
        where.out.io_ops.factors += where.twist;
        where.out.io_ops.lane_step = where.lane_twist;
    }
    return where;
}

#ifndef R2R_LENGTH
#define R2R_LENGTH args.r2r_length
#endif
#define IO_OPS_OF(name)                                                                                          \
    ((side_io_ops){name##_re, name##_im, args.name##_origin, name##_data, 0, args.name##_first, args.name##_end, \
                   R2R_LENGTH, io_factors + args.filter_offset, args.filter_step, 0, args.filter_sign})
#define LINES(task, lanes) with_io_ops(PLAIN_LINES(task, lanes), IO_OPS_OF(in), IO_OPS_OF(out))
#else
#define LINES(task, lanes) PLAIN_LINES(task, lanes)
#endif

/* Advances a side by `lane` lines and i points. */
INLINE side side_moved(side s, int lane, int i)
{
    const index_t offset = lane * s.lane_stride + i * s.stride;
    s.re += offset;
    s.im += offset;
#if HAS_IO_OPS
    s.io_ops.start += i;
    s.io_ops.factors += lane * s.io_ops.lane_step;
#endif
    return s;
}

INLINE real2 load_point(side s, int lane, int i)
{
#if LOAD_OPS
    return load_with_ops(s, lane, i);
#else
    const index_t offset = lane * s.lane_stride + i * s.stride;
    if (s.paired)
        return *(global const real2 *)(s.re + offset);
    return (real2)(s.re[offset], s.layout == PM_REAL_ONLY ? 0 : s.im[offset]);
#endif
}

INLINE void store_point(side s, int lane, int i, real2 value)
{
#if STORE_OPS
    store_with_ops(s, lane, i, value);
#else
    const index_t offset = lane * s.lane_stride + i * s.stride;
    if (s.paired) {
        *(global real2 *)(s.re + offset) = value;
        return;
    }
    s.re[offset] = value.x;
    if (s.layout != PM_REAL_ONLY)
        s.im[offset] = value.y;
#endif
}

/* Root of unity number `power`, from two short tables. The fine one holds each root minus 1, which keeps the product as
 * accurate as a single table would be. */
INLINE real2 root_of_unity(global const real2 *roots, int fine_bits, int power)
{
    const real2 coarse = roots[(1 << fine_bits) + (power >> fine_bits)];
    return coarse + multiply(coarse, roots[power & ((1 << fine_bits) - 1)]);
}

#endif
