/* The settings that decide a plan's kernels, and the portmath plans that they stand for. */
#ifndef PM_COMPAT_CLFFT_SHAPE_H
#define PM_COMPAT_CLFFT_SHAPE_H

#include "compat/clfft/callbacks.h"

#include <stdbool.h>

enum { PM_CLFFT_IN, PM_CLFFT_OUT, PM_CLFFT_SIDES };
enum { PM_CLFFT_AXES = CLFFT_3D };

/* A value for each axis, fastest first. */
typedef struct {
    size_t count, values[PM_CLFFT_AXES];
} pm_clfft_axes;

/* It has no padding, so that memcmp tells whether it changed. */
typedef struct {
    pm_clfft_axes lengths, strides[PM_CLFFT_SIDES];
    size_t batch, distances[PM_CLFFT_SIDES];
    clfftLayout layouts[PM_CLFFT_SIDES];
    clfftPrecision precision;
    clfftResultLocation location;
    clfftResultTransposed transposed;
    int filler;
} pm_clfft_shape;

static inline bool pm_clfft_is_planar(clfftLayout layout)
{
    return layout == CLFFT_COMPLEX_PLANAR || layout == CLFFT_HERMITIAN_PLANAR;
}

static inline bool pm_clfft_is_hermitian(clfftLayout layout)
{
    return layout == CLFFT_HERMITIAN_INTERLEAVED || layout == CLFFT_HERMITIAN_PLANAR;
}

static inline bool pm_clfft_is_real(const pm_clfft_shape *shape)
{
    return shape->layouts[PM_CLFFT_IN] == CLFFT_REAL || shape->layouts[PM_CLFFT_OUT] == CLFFT_REAL;
}

clfftStatus pm_clfft_direction_check(clfftDirection direction);

/* Checks clFFT's own rules. portmath's are checked when a recipe is made. */
clfftStatus pm_clfft_shape_check(const pm_clfft_shape *shape);

/* The minimum size of each input or output buffer. A recipe must already have been made for the shape. */
uint64_t pm_clfft_side_bytes(const pm_clfft_shape *shape, int side);

/* The size of the staging buffer, which only an in-place transposed result needs; otherwise 0. */
size_t pm_clfft_stage_bytes(const pm_clfft_shape *shape, bool in_place);

typedef struct {
    portmath_fft_plan *to_stage; /* or NULL */
    portmath_fft_plan *to_output;
} pm_clfft_recipe;

/* `in_place` overrides the shape's location. A real shape ignores `backward`. `callbacks` is indexed by side. */
clfftStatus pm_clfft_recipe_make(portmath_context *context, const pm_clfft_shape *shape,
                                 const pm_clfft_callback *callbacks, bool backward, bool in_place,
                                 pm_clfft_recipe *recipe);
void pm_clfft_recipe_clear(pm_clfft_recipe *recipe);

#endif
