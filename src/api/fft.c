/* FFT plans. */
#include "api/route.h"
#include "model/types.h"
#include "opencl/opencl.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static portmath_status check_ranks(int rank, int batch_rank)
{
    if (rank < 1 || rank > PM_FFT_MAX_DIMS)
        return pm_invalid("rank is %d; it must be from 1 to %d", rank, PM_FFT_MAX_DIMS);
    if (batch_rank < 0 || batch_rank > PM_FFT_MAX_DIMS - rank)
        return pm_invalid("batch_rank is %d; with rank %d it must be from 0 to %d", batch_rank, rank,
                          PM_FFT_MAX_DIMS - rank);
    return PORTMATH_OK;
}

/* Refuses a plan that no buffer is large enough for, since its tables might take minutes to make. */
static portmath_status check_fits(const portmath_context *context, const pm_fft_shape *shape)
{
    const pm_device *const device = pm_context_device(context);
    const pm_problem problem = pm_problem_of_fft(shape);
    const int64_t bytes = pm_problem_largest_operand(&problem);
    if (bytes > device->max_buffer_bytes)
        return pm_fail(PORTMATH_OUT_OF_MEMORY,
                       "dims and batch_dims span %" PRId64 " bytes; the largest buffer on %s has %" PRId64, bytes,
                       device->name, device->max_buffer_bytes);
    return PORTMATH_OK;
}

static portmath_status create(portmath_context *context, const pm_fft_shape *shape, portmath_fft_plan **plan)
{
    PM_GUARD;
    PM_REQUIRE(plan);
    PM_TRY(pm_fft_shape_check(shape));
    PM_TRY(pm_device_check_precision(pm_context_device(context), shape->precision));
    PM_TRY(check_fits(context, shape));
    if (shape->callbacks && context->backend != &pm_opencl_backend)
        return pm_fail(PORTMATH_UNSUPPORTED, "callbacks are OpenCL C, and this context is on %s; select opencl",
                       context->backend->name);
    portmath_fft_plan *const fresh = malloc(sizeof *fresh);
    if (!fresh)
        return pm_no_memory();
    *fresh = (portmath_fft_plan){.context = pm_context_retain(context), .shape = *shape};
    portmath_status status = pm_fft_transforms(shape) == 0 ? PORTMATH_OK : pm_route_plan(fresh);
    fresh->shape.callbacks = NULL;
    if (status == PORTMATH_OK && pm_fft_is_convolution(shape)) {
        const pm_fft_shape kernel = pm_fft_kernel_shape(shape);
        status = create(context, &kernel, &fresh->of_kernel);
    }
    if (status == PORTMATH_OK)
        *plan = fresh;
    else
        portmath_fft_plan_destroy(fresh);
    return status; /* NOLINT(clang-analyzer-unix.Malloc): a lost back end's plans are left allocated on purpose */
}

static portmath_status take_list(const char *name, const int64_t *list, int d, int least, int32_t *value)
{
    if (list && (list[d] < least || list[d] > PM_MAX_EXTENT))
        return pm_invalid("%s[%d] is %" PRId64 "; it must be from %d to %" PRId64, name, d, list[d], least,
                          PM_MAX_EXTENT);
    *value = list ? (int32_t)list[d] : 0;
    return PORTMATH_OK;
}

static portmath_status check_callback_name(const char *field, const char *name, const char *source)
{
    static const char letters[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (name && !source)
        return pm_invalid("%s is given, but callback_source is NULL", field);
    if (name && (strspn(name, letters) != strlen(name) || strspn(name, "0123456789") > 0 || !*name))
        return pm_invalid("%s is '%.100s'; it must be the name of a function", field, name);
    return PORTMATH_OK;
}

/* The shape points at *callbacks if there are any. */
static portmath_status take_options(const portmath_fft_options *o, pm_fft_shape *shape, pm_fft_callbacks *callbacks)
{
    if ((shape->kind == PORTMATH_FFT_R2R) != (o->r2r_kinds != NULL))
        return pm_invalid(o->r2r_kinds
                              ? "r2r_kinds is given, but kind is not PORTMATH_FFT_R2R"
                              : "kind is PORTMATH_FFT_R2R, which needs portmath_fft_plan_with and its r2r_kinds");
    for (int d = 0; d < shape->rank; d++) {
        pm_fft_axis *const axis = &shape->axes[d];
        axis->r2r = o->r2r_kinds ? o->r2r_kinds[d] : axis->r2r;
        PM_TRY(take_list("in_lengths", o->in_lengths, d, 1, &axis->in_length));
        PM_TRY(take_list("out_starts", o->out_starts, d, 0, &axis->out_start));
        PM_TRY(take_list("out_lengths", o->out_lengths, d, 1, &axis->out_length));
        PM_TRY(take_list("kernel_lengths", o->kernel_lengths, d, 1, &axis->kernel_length));
    }
    shape->mode = o->mode;
    PM_TRY(check_callback_name("load_callback", o->load_callback, o->callback_source));
    PM_TRY(check_callback_name("store_callback", o->store_callback, o->callback_source));
    if (o->callback_source && !o->load_callback && !o->store_callback)
        return pm_invalid("callback_source is given, but neither load_callback nor store_callback");
    *callbacks = (pm_fft_callbacks){o->callback_source, o->load_callback, o->store_callback};
    shape->callbacks = o->callback_source ? callbacks : NULL;
    shape->flags |= (o->load_callback ? PM_FFT_LOAD_CALLBACK : 0U) | (o->store_callback ? PM_FFT_STORE_CALLBACK : 0U);
    return PORTMATH_OK;
}

portmath_status portmath_fft_plan_with(portmath_context *context, portmath_fft_kind kind, portmath_type precision,
                                       int rank, const portmath_dim *dims, int batch_rank,
                                       const portmath_dim *batch_dims, unsigned flags,
                                       const portmath_fft_options *options, portmath_fft_plan **plan)
{
    PM_TRY(pm_context_check(context));
    PM_TRY(check_ranks(rank, batch_rank));
    PM_REQUIRE(dims);
    if (batch_rank > 0)
        PM_REQUIRE(batch_dims);
    if (flags & (PM_FFT_LOAD_CALLBACK | PM_FFT_STORE_CALLBACK))
        return pm_invalid("flags is %#x, which has unknown bits", flags);
    pm_fft_shape shape = {.kind = kind,
                          .precision = precision,
                          .flags = flags & ~(unsigned)PORTMATH_FFT_DENSE,
                          .rank = rank,
                          .batch_rank = batch_rank};
    pm_fft_callbacks callbacks;
    for (int d = 0; d < rank + batch_rank; d++)
        shape.dims[d] = d < rank ? dims[d] : batch_dims[d - rank];
    PM_TRY(take_options(options ? options : &(portmath_fft_options){0}, &shape, &callbacks));
    PM_TRY(pm_fft_check_lengths(&shape));
    pm_fft_zero_whole_lengths(&shape);
    if (flags & PORTMATH_FFT_DENSE)
        pm_fft_make_dense(&shape);
    return create(context, &shape, plan);
}

portmath_status portmath_fft_plan_create(portmath_context *context, portmath_fft_kind kind, portmath_type precision,
                                         int rank, const portmath_dim *dims, int batch_rank,
                                         const portmath_dim *batch_dims, unsigned flags, portmath_fft_plan **plan)
{
    return portmath_fft_plan_with(context, kind, precision, rank, dims, batch_rank, batch_dims, flags, NULL, plan);
}

portmath_status portmath_fft_plan_dense(portmath_context *context, portmath_fft_kind kind, portmath_type precision,
                                        int rank, const int64_t *n, int64_t batch, unsigned flags,
                                        portmath_fft_plan **plan)
{
    portmath_dim dims[PM_FFT_MAX_DIMS] = {{0}};
    PM_TRY(pm_context_check(context));
    PM_TRY(check_ranks(rank, batch != 1));
    PM_REQUIRE(n);
    if (batch < 0 || batch > PM_MAX_EXTENT)
        return pm_invalid("batch is %" PRId64 "; it must be from 0 to %" PRId64, batch, PM_MAX_EXTENT);
    for (int d = 0; d < rank; d++) {
        if (n[d] < 1 || n[d] > PM_MAX_EXTENT)
            return pm_invalid("n[%d] is %" PRId64 "; it must be from 1 to %" PRId64, d, n[d], PM_MAX_EXTENT);
        dims[d].n = n[d];
    }
    return portmath_fft_plan_create(context, kind, precision, rank, dims, batch != 1, &(portmath_dim){.n = batch},
                                    flags | PORTMATH_FFT_DENSE, plan);
}

size_t portmath_fft_plan_spectrum(const portmath_fft_plan *plan, int64_t *lengths)
{
    if (!plan || !plan->of_kernel)
        return 0;
    const pm_fft_shape *const shape = &plan->of_kernel->shape;
    for (int d = 0; d < shape->rank && lengths; d++)
        lengths[d] = shape->dims[d].n;
    return (size_t)(pm_fft_span(shape, PM_FFT_OUTPUT) * pm_fft_element_bytes(shape, PM_FFT_OUTPUT));
}

const char *portmath_fft_plan_describe(const portmath_fft_plan *plan)
{
    if (plan && plan->steps)
        return plan->context->backend->plan_describe(plan->steps);
    return plan && plan->generic_steps ? pm_opencl_backend.plan_describe(plan->generic_steps) : "";
}

size_t portmath_fft_plan_workspace(const portmath_fft_plan *plan)
{
    if (plan && plan->steps)
        return (size_t)plan->context->backend->plan_workspace(plan->steps);
    return plan && plan->generic_steps ? (size_t)pm_opencl_backend.plan_workspace(plan->generic_steps) : 0;
}

void portmath_fft_plan_destroy(portmath_fft_plan *plan)
{
    PM_GUARD;
    if (!plan || pm_backend_is_lost(plan->context->backend))
        return;
    if (plan->steps)
        plan->context->backend->plan_destroy(plan->steps);
    if (plan->generic_steps && !pm_backend_is_lost(&pm_opencl_backend))
        pm_opencl_backend.plan_destroy(plan->generic_steps);
    portmath_fft_plan_destroy(plan->of_kernel);
    portmath_context_destroy(plan->context);
    free(plan);
}
