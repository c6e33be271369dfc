/* The execution of FFT plans. */
#include "api/route.h"
#include "model/types.h"
#include "opencl/opencl.h"

#include <inttypes.h>

/* One of an execution's up to four buffers. */
typedef struct {
    const char *name;
    const portmath_buffer *buffer;
    pm_fft_side side;
    int64_t offset;
} part;

enum { IN_RE, IN_IM, OUT_RE, OUT_IM, PARTS };

static portmath_status check_part(const portmath_context *context, const pm_fft_shape *shape, const part *p,
                                  bool wanted)
{
    if (!wanted)
        return p->buffer ? pm_invalid("%s is given, but the plan does not split that side", p->name) : PORTMATH_OK;
    if (!p->buffer)
        return pm_invalid("%s is NULL", p->name);
    PM_TRY(pm_context_check_owner(context, p->buffer->context, p->name));
    if (p->offset < 0)
        return pm_invalid("%s_offset is %" PRId64 "; it must not be negative", p->side == PM_FFT_INPUT ? "in" : "out",
                          p->offset);
    const portmath_type type = pm_fft_side_is_half(shape, p->side) ? PORTMATH_F16 : pm_fft_element_type(shape, p->side);
    PM_TRY(pm_buffer_check_alignment(p->buffer, type, p->name));
    const int64_t size = pm_fft_element_bytes(shape, p->side), back = pm_fft_reach_back(shape, p->side),
                  held = (int64_t)p->buffer->bytes / size;
    if (pm_fft_side_has_callback(shape, p->side))
        return p->offset <= held ? PORTMATH_OK
                                 : pm_invalid("%s has an offset of %" PRId64 " elements, but holds %" PRId64, p->name,
                                              p->offset, held);
    if (p->offset < back)
        return pm_invalid("in_offset is %" PRId64 "; the negative strides reach %" PRId64 " elements before it",
                          p->offset, back);
    const int64_t needed = pm_size_add(p->offset - back, pm_fft_span(shape, p->side));
    if (needed > held)
        return pm_invalid("%s needs %" PRId64 " elements of %s%s with its offset, but holds %" PRId64, p->name, needed,
                          size > pm_type_size(type) ? "complex " : "", pm_type_name(type), held);
    return PORTMATH_OK;
}

static portmath_status check_apart(const pm_fft_shape *shape, const part *output, const part *other)
{
    if (!output->buffer || output->buffer != other->buffer)
        return PORTMATH_OK;
    const pm_footprint ours = pm_fft_footprint(shape, output->side, output->offset),
                       theirs = pm_fft_footprint(shape, other->side, other->offset);
    if (pm_footprints_overlap(&ours, &theirs))
        return pm_invalid("%s overlaps %s%s", output->name, other->name,
                          other->side == PM_FFT_INPUT ? ", and the plan was made without PORTMATH_FFT_IN_PLACE" : "");
    return PORTMATH_OK;
}

static portmath_status check_placement(const pm_fft_shape *shape, const part *parts)
{
    PM_TRY(check_apart(shape, &parts[OUT_IM], &parts[OUT_RE]));
    if (!pm_fft_is_in_place(shape)) {
        for (int out = OUT_RE; out <= OUT_IM; out++)
            for (int in = IN_RE; in <= IN_IM; in++)
                PM_TRY(check_apart(shape, &parts[out], &parts[in]));
        return PORTMATH_OK;
    }
    if (parts[IN_RE].buffer != parts[OUT_RE].buffer || parts[IN_IM].buffer != parts[OUT_IM].buffer)
        return pm_invalid("out is not in; a plan made with PORTMATH_FFT_IN_PLACE needs them equal");
    const int64_t in = pm_fft_footprint(shape, PM_FFT_INPUT, parts[IN_RE].offset).start;
    const int64_t out = pm_fft_footprint(shape, PM_FFT_OUTPUT, parts[OUT_RE].offset).start;
    if (in != out)
        return pm_invalid("in_offset names byte %" PRId64 " and out_offset byte %" PRId64
                          "; in place they must name the same",
                          in, out);
    return PORTMATH_OK;
}

static portmath_status check_spectrum(const portmath_context *context, const portmath_fft_plan *plan,
                                      const portmath_fft_operands *o)
{
    if (!plan->of_kernel)
        return o->spectrum ? pm_invalid("spectrum is given, but the plan is no convolution") : PORTMATH_OK;
    if (!o->spectrum)
        return pm_invalid("plan is a convolution, so portmath_fft_execute_with must give it a spectrum");
    if (o->spectrum == o->out || o->spectrum == o->out_im)
        return pm_invalid("spectrum is the output's buffer; it needs one that is only read");
    return check_part(context, &plan->of_kernel->shape, &(part){"spectrum", o->spectrum, PM_FFT_OUTPUT, 0}, true);
}

/* A callback's data must be aligned: kernels reach misaligned memory through an offset, and the data has none. */
static portmath_status check_data(const portmath_context *context, const pm_fft_shape *shape, pm_fft_side side,
                                  const portmath_buffer *data)
{
    const char *const name = side == PM_FFT_INPUT ? "load_data" : "store_data";
    if (!data)
        return PORTMATH_OK;
    if (!pm_fft_side_has_callback(shape, side))
        return pm_invalid("%s is given, but the plan has no such callback", name);
    PM_TRY(pm_context_check_owner(context, data->context, name));
    return pm_opencl_memory_skew(data->memory) == 0
               ? PORTMATH_OK
               : pm_invalid("%s wraps memory that is not aligned to 16 bytes", name);
}

static const pm_memory *memory_of(const portmath_buffer *buffer) { return buffer ? buffer->memory : NULL; }

static portmath_status execute(portmath_context *context, const portmath_fft_plan *plan, double scale,
                               const portmath_fft_operands *o, const char *const *names)
{
    PM_GUARD;
    PM_TRY(pm_context_check(context));
    PM_REQUIRE(plan);
    PM_TRY(pm_context_check_owner(context, plan->context, "plan"));
    const pm_fft_shape *const shape = &plan->shape;
    if (pm_fft_transforms(shape) == 0)
        return PORTMATH_OK;
    const part parts[] = {{names[0], o->in, PM_FFT_INPUT, o->in_offset},
                          {"in_im", o->in_im, PM_FFT_INPUT, o->in_offset},
                          {names[1], o->out, PM_FFT_OUTPUT, o->out_offset},
                          {"out_im", o->out_im, PM_FFT_OUTPUT, o->out_offset}};
    for (int i = 0; i < PARTS; i++)
        PM_TRY(check_part(context, shape, &parts[i],
                          i == IN_RE || i == OUT_RE || pm_fft_side_is_split(shape, parts[i].side)));
    PM_TRY(check_placement(shape, parts));
    PM_TRY(check_spectrum(context, plan, o));
    PM_TRY(check_data(context, shape, PM_FFT_INPUT, o->load_data));
    PM_TRY(check_data(context, shape, PM_FFT_OUTPUT, o->store_data));
    return pm_route_transform(context, plan,
                              &(pm_transform){.shape = shape,
                                              .scale = scale,
                                              .in = {memory_of(o->in), memory_of(o->in_im), o->in_offset},
                                              .out = {memory_of(o->out), memory_of(o->out_im), o->out_offset},
                                              .spectrum.re = memory_of(o->spectrum),
                                              .load_data = memory_of(o->load_data),
                                              .store_data = memory_of(o->store_data)});
}

portmath_status portmath_fft_execute_with(portmath_context *context, const portmath_fft_plan *plan, double scale,
                                          const portmath_fft_operands *operands)
{
    PM_REQUIRE(operands);
    return execute(context, plan, scale, operands, (const char *const[]){"in", "out"});
}

portmath_status portmath_fft_prepare(portmath_context *context, const portmath_fft_plan *plan, portmath_buffer *kernel,
                                     int64_t kernel_offset, portmath_buffer *spectrum)
{
    PM_REQUIRE(plan);
    if (!plan->of_kernel)
        return pm_invalid("plan is no convolution, so it has no spectrum");
    if (kernel_offset < 0)
        return pm_invalid("kernel_offset is %" PRId64 "; it must not be negative", kernel_offset);
    return execute(context, plan->of_kernel, 1, &(portmath_fft_operands){kernel, spectrum, .in_offset = kernel_offset},
                   (const char *const[]){"kernel", "spectrum"});
}

portmath_status portmath_fft_execute(portmath_context *context, const portmath_fft_plan *plan, double scale,
                                     portmath_buffer *in, int64_t in_offset, portmath_buffer *out, int64_t out_offset)
{
    if (plan && (plan->shape.flags & (PORTMATH_FFT_SPLIT_IN | PORTMATH_FFT_SPLIT_OUT)))
        return pm_invalid("plan has a split side; execute it with portmath_fft_execute_split");
    return portmath_fft_execute_with(context, plan, scale,
                                     &(portmath_fft_operands){in, out, in_offset, .out_offset = out_offset});
}

portmath_status portmath_fft_execute_split(portmath_context *context, const portmath_fft_plan *plan, double scale,
                                           portmath_buffer *in_re, portmath_buffer *in_im, int64_t in_offset,
                                           portmath_buffer *out_re, portmath_buffer *out_im, int64_t out_offset)
{
    return execute(context, plan, scale,
                   &(portmath_fft_operands){in_re, out_re, in_offset, out_offset, in_im, .out_im = out_im},
                   (const char *const[]){"in_re", "out_re"});
}
