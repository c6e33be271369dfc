#include "compat/clfft/shape.h"

#include <stdlib.h>
#include <string.h>

clfftStatus pm_clfft_direction_check(clfftDirection direction)
{
    if (direction != CLFFT_FORWARD && direction != CLFFT_BACKWARD)
        return pm_clfft_fail(CLFFT_INVALID_ARG_VALUE, "direction is %d; it must be -1 or 1", (int)direction);
    return CLFFT_SUCCESS;
}

static clfftStatus check_axes(const pm_clfft_shape *shape)
{
    for (size_t axis = 0; axis < shape->lengths.count; axis++) {
        if (shape->lengths.values[axis] == 0)
            return pm_clfft_fail(CLFFT_INVALID_PLAN, "axis %zu has no length; call clfftSetPlanLength", axis);
        for (int side = 0; side < PM_CLFFT_SIDES; side++)
            if (shape->strides[side].values[axis] == 0 && axis >= shape->strides[side].count)
                return pm_clfft_fail(CLFFT_INVALID_PLAN, "axis %zu has no stride; call clfftSetPlan%sStride", axis,
                                     side == PM_CLFFT_IN ? "In" : "Out");
    }
    return CLFFT_SUCCESS;
}

static clfftStatus check_in_place(const pm_clfft_shape *shape)
{
    const clfftLayout in = shape->layouts[PM_CLFFT_IN], out = shape->layouts[PM_CLFFT_OUT];
    if (in == CLFFT_HERMITIAN_PLANAR || out == CLFFT_HERMITIAN_PLANAR)
        return pm_clfft_fail(CLFFT_INVALID_PLAN, "a plan with CLFFT_HERMITIAN_PLANAR data must be out of place");
    if (pm_clfft_is_real(shape))
        return CLFFT_SUCCESS;
    if (shape->distances[PM_CLFFT_IN] != shape->distances[PM_CLFFT_OUT] ||
        memcmp(shape->strides[PM_CLFFT_IN].values, shape->strides[PM_CLFFT_OUT].values,
               shape->lengths.count * sizeof(size_t)) != 0)
        return pm_clfft_fail(CLFFT_INVALID_PLAN,
                             "a complex plan in place needs the same strides and distance on both sides");
    if (in != out)
        return pm_clfft_fail(CLFFT_INVALID_ARG_VALUE, "a plan between planar and interleaved must be out of place");
    return CLFFT_SUCCESS;
}

clfftStatus pm_clfft_shape_check(const pm_clfft_shape *shape)
{
    PM_CLFFT_TRY(check_axes(shape));
    bool wraps = shape->batch > 1 && shape->distances[PM_CLFFT_IN] > PTRDIFF_MAX;
    for (size_t axis = 0; axis < shape->lengths.count; axis++)
        wraps |= shape->strides[PM_CLFFT_IN].values[axis] > PTRDIFF_MAX;
    if (wraps)
        return pm_clfft_fail(CLFFT_INVALID_PLAN, "a stride or the distance of the input is larger than any buffer");
    if (shape->location == CLFFT_INPLACE)
        PM_CLFFT_TRY(check_in_place(shape));
    const size_t *const out = shape->strides[PM_CLFFT_OUT].values;
    if (shape->transposed == CLFFT_TRANSPOSED &&
        (shape->lengths.count != 2 || pm_clfft_is_real(shape) || out[0] != 1 || out[1] != shape->lengths.values[0]))
        return pm_clfft_fail(CLFFT_TRANSPOSED_NOTIMPLEMENTED,
                             "a transposed result needs a complex 2-D plan whose output strides are {1, lengths[0]}");
    return CLFFT_SUCCESS;
}

static bool is_double(const pm_clfft_shape *shape)
{
    return shape->precision == CLFFT_DOUBLE || shape->precision == CLFFT_DOUBLE_FAST;
}

static size_t real_bytes(const pm_clfft_shape *shape) { return is_double(shape) ? sizeof(double) : sizeof(float); }

uint64_t pm_clfft_side_bytes(const pm_clfft_shape *shape, int side)
{
    if (shape->batch == 0)
        return 0;
    const clfftLayout layout = shape->layouts[side];
    uint64_t span = 1 + (uint64_t)(shape->batch - 1) * shape->distances[side];
    for (size_t axis = 0; axis < shape->lengths.count; axis++) {
        const uint64_t n = shape->lengths.values[axis];
        span += (axis == 0 && pm_clfft_is_hermitian(layout) ? n / 2 : n - 1) * shape->strides[side].values[axis];
    }
    return span * real_bytes(shape) * (layout == CLFFT_REAL || pm_clfft_is_planar(layout) ? 1 : 2);
}

size_t pm_clfft_stage_bytes(const pm_clfft_shape *shape, bool in_place)
{
    if (!in_place || shape->transposed != CLFFT_TRANSPOSED)
        return 0;
    return shape->lengths.values[0] * shape->lengths.values[1] * shape->batch * 2 * real_bytes(shape);
}

/* The arguments of a portmath plan. The batch follows the axes, which are listed slowest first. */
typedef struct {
    portmath_fft_kind kind;
    portmath_type precision;
    int rank, count;
    portmath_dim dims[PM_CLFFT_AXES + 1];
    unsigned flags;
    pm_clfft_callback load, store;
} step;

static step step_of(const pm_clfft_shape *shape, bool backward)
{
    const clfftLayout in = shape->layouts[PM_CLFFT_IN], out = shape->layouts[PM_CLFFT_OUT];
    step s = {.kind = in == CLFFT_REAL    ? PORTMATH_FFT_R2C
                      : out == CLFFT_REAL ? PORTMATH_FFT_C2R
                      : backward          ? PORTMATH_FFT_BACKWARD
                                          : PORTMATH_FFT_FORWARD,
              .precision = is_double(shape) ? PORTMATH_F64 : PORTMATH_F32,
              .rank = (int)shape->lengths.count,
              .flags = (pm_clfft_is_planar(in) ? PORTMATH_FFT_SPLIT_IN : 0U) |
                       (pm_clfft_is_planar(out) ? PORTMATH_FFT_SPLIT_OUT : 0U)};
    for (int axis = s.rank - 1; axis >= 0; axis--)
        s.dims[s.count++] =
            (portmath_dim){(int64_t)shape->lengths.values[axis], (int64_t)shape->strides[PM_CLFFT_IN].values[axis],
                           (int64_t)shape->strides[PM_CLFFT_OUT].values[axis]};
    if (shape->batch != 1)
        s.dims[s.count++] = (portmath_dim){(int64_t)shape->batch, (int64_t)shape->distances[PM_CLFFT_IN],
                                           (int64_t)shape->distances[PM_CLFFT_OUT]};
    if (shape->transposed == CLFFT_TRANSPOSED) {
        s.dims[0].out_stride = 1;
        s.dims[1].out_stride = s.dims[0].n;
    }
    return s;
}

static portmath_status plan_with(portmath_context *context, const step *s, const portmath_fft_options *options,
                                 portmath_fft_plan **plan)
{
    return portmath_fft_plan_with(context, s->kind, s->precision, s->rank, s->dims, s->count - s->rank,
                                  s->dims + s->rank, s->flags, options, plan);
}

static bool is_valid_without_callbacks(portmath_context *context, const step *s)
{
    portmath_fft_plan *plain = NULL;
    const portmath_status status = plan_with(context, s, NULL, &plain);
    portmath_fft_plan_destroy(plain);
    return status == PORTMATH_OK;
}

static clfftStatus plan_step(portmath_context *context, const step *s, portmath_fft_plan **plan)
{
    const bool has_callbacks = s->load.name || s->store.name;
    char *const source = has_callbacks ? pm_clfft_callbacks_source(&s->load, &s->store) : NULL;
    if (has_callbacks && !source)
        return pm_clfft_fail(CLFFT_OUT_OF_HOST_MEMORY, "there is no memory for the callbacks' source");
    const portmath_fft_options options = {
        .callback_source = source, .load_callback = s->load.name, .store_callback = s->store.name};
    const portmath_status status = plan_with(context, s, &options, plan);
    free(source);
    const clfftStatus code = pm_clfft_status(status, CLFFT_INVALID_PLAN);
    /* portmath has one status for a bad shape and for callbacks that do not compile. clFFT has two. */
    const bool callbacks_failed =
        status == PORTMATH_INVALID_ARGUMENT && has_callbacks && is_valid_without_callbacks(context, s);
    return status == PORTMATH_DEVICE_ERROR || callbacks_failed ? CLFFT_BUILD_PROGRAM_FAILURE : code;
}

/* Rows go to a packed, interleaved stage, and its columns come back as rows, so the transposition takes no pass. */
static clfftStatus plan_staged(portmath_context *context, const step *whole, pm_clfft_recipe *recipe)
{
    const portmath_dim y = whole->dims[0], x = whole->dims[1], batch = whole->dims[2];
    const int64_t points = (int64_t)((uint64_t)x.n * (uint64_t)y.n);
    step rows = *whole, columns = *whole;
    rows.rank = columns.rank = 1;
    rows.store = columns.load = (pm_clfft_callback){0};
    rows.flags &= PORTMATH_FFT_SPLIT_IN;
    rows.dims[0] = (portmath_dim){x.n, x.in_stride, 1};
    rows.dims[1] = (portmath_dim){y.n, y.in_stride, x.n};
    rows.dims[2] = (portmath_dim){batch.n, batch.in_stride, points};
    columns.flags &= PORTMATH_FFT_SPLIT_OUT;
    columns.dims[0].in_stride = x.n;
    columns.dims[1].in_stride = 1;
    columns.dims[2].in_stride = points;
    PM_CLFFT_TRY(plan_step(context, &rows, &recipe->to_stage));
    const clfftStatus status = plan_step(context, &columns, &recipe->to_output);
    if (status != CLFFT_SUCCESS)
        pm_clfft_recipe_clear(recipe);
    return status;
}

clfftStatus pm_clfft_recipe_make(portmath_context *context, const pm_clfft_shape *shape,
                                 const pm_clfft_callback *callbacks, bool backward, bool in_place,
                                 pm_clfft_recipe *recipe)
{
    portmath_device_info device;
    PM_CLFFT_TRY(pm_clfft_status(portmath_context_device(context, &device), CLFFT_BUGCHECK));
    if (is_double(shape) && !device.has_f64)
        return pm_clfft_fail(CLFFT_DEVICE_NO_DOUBLE, "%s has no double precision", device.name);
    step whole = step_of(shape, backward);
    whole.load = callbacks[PM_CLFFT_IN];
    whole.store = callbacks[PM_CLFFT_OUT];
    if (pm_clfft_stage_bytes(shape, in_place) > 0)
        return plan_staged(context, &whole, recipe);
    whole.flags |= in_place ? PORTMATH_FFT_IN_PLACE : 0U;
    return plan_step(context, &whole, &recipe->to_output);
}

void pm_clfft_recipe_clear(pm_clfft_recipe *recipe)
{
    portmath_fft_plan_destroy(recipe->to_stage);
    portmath_fft_plan_destroy(recipe->to_output);
    *recipe = (pm_clfft_recipe){0};
}
