/* The lengths and strides of a transform. */
#ifndef PM_MODEL_FFT_SHAPE_H
#define PM_MODEL_FFT_SHAPE_H

#include "model/overlap.h"

enum { PM_FFT_MAX_DIMS = 8 };

typedef enum { PM_FFT_INPUT, PM_FFT_OUTPUT } pm_fft_side;

/* Internal flags, which share a word with the public ones. */
enum { PM_FFT_LOAD_CALLBACK = 1 << 16, PM_FFT_STORE_CALLBACK = 1 << 17 };

/* What portmath_fft_options says of one axis. A length of 0 means all. */
typedef struct {
    int32_t in_length, out_start, out_length, kernel_length;
    portmath_r2r_kind r2r;
} pm_fft_axis;

typedef struct {
    const char *source, *load, *store;
} pm_fft_callbacks;

typedef struct {
    portmath_fft_kind kind;
    portmath_type precision;
    unsigned flags;
    int rank, batch_rank;
    portmath_dim dims[PM_FFT_MAX_DIMS]; /* the transformed axes, then the batch's */
    pm_fft_axis axes[PM_FFT_MAX_DIMS];
    portmath_convolution_mode mode;
    const pm_fft_callbacks *callbacks; /* only while it is being planned */
} pm_fft_shape;

/* The range along one axis that the input or the output stores. */
typedef struct {
    int64_t first, count;
} pm_fft_window;

static inline int pm_fft_dim_count(const pm_fft_shape *shape) { return shape->rank + shape->batch_rank; }

/* One side is real, and the other has half a spectrum. */
static inline bool pm_fft_is_real(const pm_fft_shape *shape)
{
    return shape->kind == PORTMATH_FFT_R2C || shape->kind == PORTMATH_FFT_C2R;
}
static inline bool pm_fft_is_convolution(const pm_fft_shape *shape)
{
    return shape->kind == PORTMATH_FFT_CONVOLVE || shape->kind == PORTMATH_FFT_CONVOLVE_REAL;
}
static inline bool pm_fft_is_in_place(const pm_fft_shape *shape) { return shape->flags & PORTMATH_FFT_IN_PLACE; }

static inline bool pm_fft_side_is_real(const pm_fft_shape *shape, pm_fft_side side)
{
    return shape->kind == (side == PM_FFT_INPUT ? PORTMATH_FFT_R2C : PORTMATH_FFT_C2R) ||
           shape->kind == PORTMATH_FFT_R2R || shape->kind == PORTMATH_FFT_CONVOLVE_REAL;
}
static inline bool pm_fft_side_is_split(const pm_fft_shape *shape, pm_fft_side side)
{
    return shape->flags & (side == PM_FFT_INPUT ? PORTMATH_FFT_SPLIT_IN : PORTMATH_FFT_SPLIT_OUT);
}
static inline bool pm_fft_side_is_half(const pm_fft_shape *shape, pm_fft_side side)
{
    return shape->flags & (side == PM_FFT_INPUT ? PORTMATH_FFT_F16_IN : PORTMATH_FFT_F16_OUT);
}
static inline bool pm_fft_side_has_callback(const pm_fft_shape *shape, pm_fft_side side)
{
    return shape->flags & (side == PM_FFT_INPUT ? PM_FFT_LOAD_CALLBACK : PM_FFT_STORE_CALLBACK);
}
static inline int64_t pm_fft_stride(const pm_fft_shape *shape, pm_fft_side side, int dim)
{
    return side == PM_FFT_INPUT ? shape->dims[dim].in_stride : shape->dims[dim].out_stride;
}

/* The type that one element in one of the side's buffers is computed in, and the bytes that it is stored in. */
portmath_type pm_fft_element_type(const pm_fft_shape *shape, pm_fft_side side);
int64_t pm_fft_element_bytes(const pm_fft_shape *shape, pm_fft_side side);

/* The transform's length along a dimension: n, or for a linear convolution a length with room for the result. */
int64_t pm_fft_length(const pm_fft_shape *shape, int dim);

/* The elements of a whole line on that side: the length, or n/2 + 1 on the halved axis. */
int64_t pm_fft_whole_extent(const pm_fft_shape *shape, pm_fft_side side, int dim);
pm_fft_window pm_fft_window_of(const pm_fft_shape *shape, pm_fft_side side, int dim);

/* Stored elements along a dimension. */
static inline int64_t pm_fft_extent(const pm_fft_shape *shape, pm_fft_side side, int dim)
{
    return pm_fft_window_of(shape, side, dim).count;
}

/* Elements from the side's lowest address to its highest, inclusive; 0 for an empty batch. Negative strides put
 * pm_fft_reach_back of them before its offset. */
int64_t pm_fft_span(const pm_fft_shape *shape, pm_fft_side side);
int64_t pm_fft_reach_back(const pm_fft_shape *shape, pm_fft_side side);
pm_footprint pm_fft_footprint(const pm_fft_shape *shape, pm_fft_side side, int64_t offset);

/* Stores each length that covers its whole axis as 0. Every plan's shape needs this, since a back end may reorder the
 * `dims` of a plain transform without its `axes`. */
void pm_fft_zero_whole_lengths(pm_fft_shape *shape);

/* The transform that makes a convolution's spectrum from its kernel. */
pm_fft_shape pm_fft_kernel_shape(const pm_fft_shape *convolution);

/* Names a feature of the shape that vendors' libraries lack, for messages; or NULL for a plain transform. */
const char *pm_fft_extra(const pm_fft_shape *shape);

/* Logical points in one transform, and transforms in the batch. */
int64_t pm_fft_points(const pm_fft_shape *shape);
int64_t pm_fft_transforms(const pm_fft_shape *shape);

/* Sets the strides of dense arrays, with the first dimension slowest and the batch slower still. */
void pm_fft_make_dense(pm_fft_shape *shape);

/* Checks the kind, precision, flags and lengths, which the functions above rely on; but not the ranks. */
portmath_status pm_fft_check_lengths(const pm_fft_shape *shape);

/* The same, and the strides too: their range, overlap in the output, and the layout in place. */
portmath_status pm_fft_shape_check(const pm_fft_shape *shape);

#endif
