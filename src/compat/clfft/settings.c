/* The entry points that make, describe and change plans. */
#include "compat/clfft/plans.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LOCAL_BYTES = 32768 };

/* For the enums that count from 1. */
static clfftStatus check_enum(const char *name, int value, int end, clfftStatus code)
{
    if (value < 1 || value >= end)
        return pm_clfft_fail(code, "%s is %d; it must be from 1 to %d", name, value, end - 1);
    return CLFFT_SUCCESS;
}

static clfftStatus check_dim(clfftDim dim) { return check_enum("dim", (int)dim, ENDDIMENSION, CLFFT_NOTIMPLEMENTED); }

static clfftStatus check_lengths(clfftDim dim, const size_t *lengths)
{
    PM_CLFFT_REQUIRE(lengths);
    PM_CLFFT_TRY(check_dim(dim));
    for (size_t axis = 0; axis < dim; axis++)
        if (lengths[axis] == 0)
            return pm_clfft_fail(CLFFT_INVALID_ARG_VALUE, "lengths[%zu] is 0; it must be at least 1", axis);
    return CLFFT_SUCCESS;
}

static clfftStatus get_axes(const pm_clfft_axes *axes, clfftDim dim, size_t *values)
{
    PM_CLFFT_REQUIRE(values);
    PM_CLFFT_TRY(check_dim(dim));
    if (dim > axes->count)
        return pm_clfft_fail(CLFFT_INVALID_ARG_INDEX, "dim is %d, but the plan has %zu values", (int)dim, axes->count);
    memcpy(values, axes->values, dim * sizeof *values);
    return CLFFT_SUCCESS;
}

static void set_axes(pm_clfft_axes *axes, clfftDim dim, const size_t *values)
{
    axes->count = dim;
    memcpy(axes->values, values, dim * sizeof *values);
}

static void resize_axes(pm_clfft_axes *axes, clfftDim dim)
{
    while (axes->count < dim)
        axes->values[axes->count++] = 0;
    axes->count = dim;
}

/* Ends a setter. */
static clfftStatus unlock_changed(pm_clfft_plan *plan)
{
    plan->baked = false;
    plan->baked_for = NULL;
    pm_clfft_plan_unlock(plan);
    return CLFFT_SUCCESS;
}

clfftStatus clfftCreateDefaultPlan(clfftPlanHandle *handle, cl_context context, clfftDim dim, const size_t *lengths)
{
    PM_CLFFT_REQUIRE(handle);
    PM_CLFFT_TRY(check_lengths(dim, lengths));
    pm_clfft_axes packed = {.count = dim};
    size_t points = 1;
    for (size_t axis = 0; axis < dim; axis++) {
        packed.values[axis] = points;
        points *= lengths[axis];
    }
    pm_clfft_settings settings = {.context = context,
                                  .shape = {.strides = {packed, packed},
                                            .batch = 1,
                                            .distances = {points, points},
                                            .layouts = {CLFFT_COMPLEX_INTERLEAVED, CLFFT_COMPLEX_INTERLEAVED},
                                            .precision = CLFFT_SINGLE,
                                            .location = CLFFT_INPLACE,
                                            .transposed = CLFFT_NOTRANSPOSE},
                                  .scales = {1, 1 / (double)points}};
    set_axes(&settings.shape.lengths, dim, lengths);
    return pm_clfft_plan_add(&settings, handle);
}

clfftStatus clfftCopyPlan(clfftPlanHandle *copy, cl_context context, clfftPlanHandle handle)
{
    pm_clfft_settings settings;
    PM_CLFFT_REQUIRE(copy);
    PM_CLFFT_TRY(pm_clfft_plan_read(handle, &settings));
    settings.context = context;
    return pm_clfft_plan_add(&settings, copy);
}

clfftStatus clfftDestroyPlan(clfftPlanHandle *handle)
{
    PM_CLFFT_REQUIRE(handle);
    PM_CLFFT_TRY(pm_clfft_plan_remove(*handle));
    *handle = 0;
    return CLFFT_SUCCESS;
}

/* The body of a getter for one field of the settings. */
#define RETURN_FIELD(handle, field, result)                  \
    do {                                                     \
        pm_clfft_settings settings;                          \
        PM_CLFFT_TRY(pm_clfft_plan_read(handle, &settings)); \
        PM_CLFFT_REQUIRE(result);                            \
        *(result) = settings.field;                          \
        return CLFFT_SUCCESS;                                \
    } while (0)

/* The same for a field with an input and an output value. */
#define RETURN_SIDES(handle, field, in, out)                 \
    do {                                                     \
        pm_clfft_settings settings;                          \
        PM_CLFFT_TRY(pm_clfft_plan_read(handle, &settings)); \
        PM_CLFFT_REQUIRE(in);                                \
        PM_CLFFT_REQUIRE(out);                               \
        *(in) = settings.field[PM_CLFFT_IN];                 \
        *(out) = settings.field[PM_CLFFT_OUT];               \
        return CLFFT_SUCCESS;                                \
    } while (0)

/* The body of a setter, after its value is checked. */
#define RETURN_CHANGED(handle, field, value)             \
    do {                                                 \
        pm_clfft_plan *plan = NULL;                      \
        PM_CLFFT_TRY(pm_clfft_plan_lock(handle, &plan)); \
        plan->settings.field = (value);                  \
        return unlock_changed(plan);                     \
    } while (0)

clfftStatus clfftGetPlanContext(clfftPlanHandle handle, cl_context *context) { RETURN_FIELD(handle, context, context); }

clfftStatus clfftLocalMemSize(clfftPlanHandle handle, cl_ulong *bytes)
{
    cl_context context = NULL;
    size_t size = 0;
    PM_CLFFT_TRY(clfftGetPlanContext(handle, &context));
    PM_CLFFT_REQUIRE(bytes);
    PM_CLFFT_TRY(PM_CLFFT_CL(clGetContextInfo, context, CL_CONTEXT_DEVICES, 0, NULL, &size));
    cl_device_id *const devices = malloc(size);
    if (!devices)
        return pm_clfft_fail(CLFFT_OUT_OF_HOST_MEMORY, "there is no memory for a list of devices");
    clfftStatus status = PM_CLFFT_CL(clGetContextInfo, context, CL_CONTEXT_DEVICES, size, devices, NULL);
    *bytes = MOST_LOCAL_BYTES;
    for (size_t i = 0; i < size / sizeof(cl_device_id) && status == CLFFT_SUCCESS; i++) {
        cl_ulong local = 0;
        status = PM_CLFFT_CL(clGetDeviceInfo, devices[i], CL_DEVICE_LOCAL_MEM_SIZE, sizeof local, &local, NULL);
        *bytes = local < *bytes ? local : *bytes;
    }
    free(devices);
    return status;
}

clfftStatus clfftGetPlanPrecision(clfftPlanHandle handle, clfftPrecision *precision)
{
    RETURN_FIELD(handle, shape.precision, precision);
}

clfftStatus clfftSetPlanPrecision(clfftPlanHandle handle, clfftPrecision precision)
{
    PM_CLFFT_TRY(check_enum("precision", (int)precision, ENDPRECISION, CLFFT_INVALID_ARG_VALUE));
    RETURN_CHANGED(handle, shape.precision, precision);
}

clfftStatus clfftGetPlanScale(clfftPlanHandle handle, clfftDirection direction, cl_float *scale)
{
    pm_clfft_settings settings;
    PM_CLFFT_TRY(pm_clfft_plan_read(handle, &settings));
    PM_CLFFT_TRY(pm_clfft_direction_check(direction));
    PM_CLFFT_REQUIRE(scale);
    *scale = (cl_float)settings.scales[direction == CLFFT_BACKWARD];
    return CLFFT_SUCCESS;
}

clfftStatus clfftSetPlanScale(clfftPlanHandle handle, clfftDirection direction, cl_float scale)
{
    PM_CLFFT_TRY(pm_clfft_direction_check(direction));
    RETURN_CHANGED(handle, scales[direction == CLFFT_BACKWARD], scale);
}

clfftStatus clfftGetPlanBatchSize(clfftPlanHandle handle, size_t *batch) { RETURN_FIELD(handle, shape.batch, batch); }
clfftStatus clfftSetPlanBatchSize(clfftPlanHandle handle, size_t batch) { RETURN_CHANGED(handle, shape.batch, batch); }

clfftStatus clfftGetResultLocation(clfftPlanHandle handle, clfftResultLocation *location)
{
    RETURN_FIELD(handle, shape.location, location);
}

clfftStatus clfftSetResultLocation(clfftPlanHandle handle, clfftResultLocation location)
{
    PM_CLFFT_TRY(check_enum("location", (int)location, ENDPLACE, CLFFT_INVALID_ARG_VALUE));
    RETURN_CHANGED(handle, shape.location, location);
}

clfftStatus clfftGetPlanTransposeResult(clfftPlanHandle handle, clfftResultTransposed *transposed)
{
    RETURN_FIELD(handle, shape.transposed, transposed);
}

clfftStatus clfftSetPlanTransposeResult(clfftPlanHandle handle, clfftResultTransposed transposed)
{
    PM_CLFFT_TRY(check_enum("transposed", (int)transposed, ENDTRANSPOSED, CLFFT_INVALID_ARG_VALUE));
    RETURN_CHANGED(handle, shape.transposed, transposed);
}

clfftStatus clfftGetPlanDim(clfftPlanHandle handle, clfftDim *dim, cl_uint *count)
{
    pm_clfft_settings settings;
    PM_CLFFT_TRY(pm_clfft_plan_read(handle, &settings));
    PM_CLFFT_REQUIRE(dim);
    PM_CLFFT_REQUIRE(count);
    *dim = (clfftDim)settings.shape.lengths.count;
    *count = *dim;
    return CLFFT_SUCCESS;
}

clfftStatus clfftSetPlanDim(clfftPlanHandle handle, clfftDim dim)
{
    pm_clfft_plan *plan = NULL;
    PM_CLFFT_TRY(check_dim(dim));
    PM_CLFFT_TRY(pm_clfft_plan_lock(handle, &plan));
    resize_axes(&plan->settings.shape.lengths, dim);
    for (int side = 0; side < PM_CLFFT_SIDES; side++)
        resize_axes(&plan->settings.shape.strides[side], dim);
    return unlock_changed(plan);
}

clfftStatus clfftGetPlanLength(clfftPlanHandle handle, clfftDim dim, size_t *lengths)
{
    pm_clfft_settings settings;
    PM_CLFFT_TRY(pm_clfft_plan_read(handle, &settings));
    return get_axes(&settings.shape.lengths, dim, lengths);
}

clfftStatus clfftSetPlanLength(clfftPlanHandle handle, clfftDim dim, const size_t *lengths)
{
    pm_clfft_plan *plan = NULL;
    PM_CLFFT_TRY(check_lengths(dim, lengths));
    PM_CLFFT_TRY(pm_clfft_plan_lock(handle, &plan));
    set_axes(&plan->settings.shape.lengths, dim, lengths);
    return unlock_changed(plan);
}

static clfftStatus get_strides(clfftPlanHandle handle, int side, clfftDim dim, size_t *strides)
{
    pm_clfft_settings settings;
    PM_CLFFT_TRY(pm_clfft_plan_read(handle, &settings));
    return get_axes(&settings.shape.strides[side], dim, strides);
}

static clfftStatus set_strides(clfftPlanHandle handle, int side, clfftDim dim, const size_t *strides)
{
    pm_clfft_plan *plan = NULL;
    PM_CLFFT_REQUIRE(strides);
    PM_CLFFT_TRY(check_dim(dim));
    PM_CLFFT_TRY(pm_clfft_plan_lock(handle, &plan));
    set_axes(&plan->settings.shape.strides[side], dim, strides);
    return unlock_changed(plan);
}

clfftStatus clfftGetPlanInStride(clfftPlanHandle handle, clfftDim dim, size_t *strides)
{
    return get_strides(handle, PM_CLFFT_IN, dim, strides);
}

clfftStatus clfftSetPlanInStride(clfftPlanHandle handle, clfftDim dim, size_t *strides)
{
    return set_strides(handle, PM_CLFFT_IN, dim, strides);
}

clfftStatus clfftGetPlanOutStride(clfftPlanHandle handle, clfftDim dim, size_t *strides)
{
    return get_strides(handle, PM_CLFFT_OUT, dim, strides);
}

clfftStatus clfftSetPlanOutStride(clfftPlanHandle handle, clfftDim dim, size_t *strides)
{
    return set_strides(handle, PM_CLFFT_OUT, dim, strides);
}

clfftStatus clfftGetPlanDistance(clfftPlanHandle handle, size_t *in, size_t *out)
{
    RETURN_SIDES(handle, shape.distances, in, out);
}

clfftStatus clfftSetPlanDistance(clfftPlanHandle handle, size_t in, size_t out)
{
    pm_clfft_plan *plan = NULL;
    PM_CLFFT_TRY(pm_clfft_plan_lock(handle, &plan));
    plan->settings.shape.distances[PM_CLFFT_IN] = in;
    plan->settings.shape.distances[PM_CLFFT_OUT] = out;
    return unlock_changed(plan);
}

clfftStatus clfftGetLayout(clfftPlanHandle handle, clfftLayout *in, clfftLayout *out)
{
    RETURN_SIDES(handle, shape.layouts, in, out);
}

clfftStatus clfftSetLayout(clfftPlanHandle handle, clfftLayout in, clfftLayout out)
{
    pm_clfft_plan *plan = NULL;
    PM_CLFFT_TRY(check_enum("the input's layout", (int)in, ENDLAYOUT, CLFFT_INVALID_ARG_VALUE));
    PM_CLFFT_TRY(check_enum("the output's layout", (int)out, ENDLAYOUT, CLFFT_INVALID_ARG_VALUE));
    if ((in == CLFFT_REAL) != pm_clfft_is_hermitian(out) || (out == CLFFT_REAL) != pm_clfft_is_hermitian(in))
        return pm_clfft_fail(CLFFT_NOTIMPLEMENTED,
                             "the layouts are %d and %d; complex goes with complex, and real with Hermitian", (int)in,
                             (int)out);
    PM_CLFFT_TRY(pm_clfft_plan_lock(handle, &plan));
    plan->settings.shape.layouts[PM_CLFFT_IN] = in;
    plan->settings.shape.layouts[PM_CLFFT_OUT] = out;
    return unlock_changed(plan);
}

clfftStatus clfftSetPlanCallback(clfftPlanHandle handle, const char *name, const char *source, int local_bytes,
                                 clfftCallbackType type, cl_mem *buffers, int buffer_count)
{
    pm_clfft_plan *plan = NULL;
    if (!name || !source || (buffer_count == 1 && !buffers) || buffer_count < 0 || local_bytes < 0)
        return pm_clfft_fail(CLFFT_INVALID_ARG_VALUE, "name, source or buffers is NULL, or a count is negative");
    if (type != PRECALLBACK && type != POSTCALLBACK)
        return pm_clfft_fail(CLFFT_INVALID_ARG_VALUE, "type is %d, which is no clfftCallbackType", (int)type);
    if (buffer_count > 1)
        return pm_clfft_fail(CLFFT_NOTIMPLEMENTED, "%d buffers are given; a callback has one", buffer_count);
    if (local_bytes > 0)
        return pm_clfft_fail(CLFFT_NOTIMPLEMENTED, "local_bytes is %d; a callback has no local memory", local_bytes);
    PM_CLFFT_TRY(pm_clfft_plan_lock(handle, &plan));
    const clfftStatus status = pm_clfft_callback_set(&plan->callbacks[type == PRECALLBACK ? PM_CLFFT_IN : PM_CLFFT_OUT],
                                                     name, source, buffer_count ? *buffers : NULL);
    if (status != CLFFT_SUCCESS) {
        pm_clfft_plan_unlock(plan);
        return status;
    }
    pm_clfft_products_clear_recipes(&plan->made);
    return unlock_changed(plan);
}
