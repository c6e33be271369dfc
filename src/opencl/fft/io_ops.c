#include "opencl/fft/io_ops.h"

#include "base/text.h"
#include "opencl/engine/choose.h"

/* The kernel needs the flag for the element's kind only on a side that has another I/O op. */
static int io_ops_of(const pm_line_side *side)
{
    if (side->io_ops == 0)
        return 0;
    return side->io_ops | (side->is_pairs                 ? PM_IO_PAIRS
                           : side->layout == PM_REAL_ONLY ? PM_IO_REALS
                           : side->layout == PM_SPLIT     ? PM_IO_SPLIT
                                                          : 0);
}

static void define(const pm_plan *plan, int load_ops, int store_ops, pm_kernel_spec *spec)
{
    if (load_ops)
        pm_define(spec, "LOAD_OPS", load_ops);
    if (store_ops)
        pm_define(spec, "STORE_OPS", store_ops);
    if ((load_ops | store_ops) & PM_IO_CALLBACK)
        spec->callers_source = plan->callback_text;
}

void pm_define_io_ops(const pm_planner *planner, const pm_pass *pass, pm_kernel_spec *spec)
{
    define(planner->plan, io_ops_of(&pass->in), io_ops_of(&pass->out), spec);
    if (pm_pass_has_io_op(pass, PM_IO_R2R))
        pm_define(spec, "R2R_KIND", pass->r2r);
}

void pm_define_fixed_io_ops(const pm_planner *planner, const pm_pass *pass, pm_kernel_spec *spec)
{
    pm_define_io_ops(planner, pass, spec);
    if (pm_pass_has_io_op(pass, PM_IO_R2R))
        pm_define(spec, "R2R_LENGTH", pass->r2r_length);
}

/* The kernel's own names are hidden from the caller's source, so the adapter uses only OpenCL's built-in ones. */
static void write_adapter(FILE *text, const pm_fft_shape *shape, pm_fft_side side)
{
    const bool input = side == PM_FFT_INPUT, is_real = pm_fft_side_is_real(shape, side),
               split = pm_fft_side_is_split(shape, side);
    const char *const type = shape->precision == PORTMATH_F64 ? "double" : "float", *const buffers =
                                                                                        split ? "pm_re, pm_im"
                                                                                              : "pm_re";
    fprintf(text, "#if PM_CALLS_%s\n", input ? "LOAD" : "STORE");
    if (input)
        fprintf(text,
                "static inline %s2 pm_call_load(global void *pm_re, global void *pm_im, long pm_i, global void "
                "*pm_data)\n{ return %s(%s, pm_i, pm_data); }\n",
                type, shape->callbacks->load, buffers);
    else
        fprintf(text,
                "static inline void pm_call_store(global void *pm_re, global void *pm_im, long pm_i, global void "
                "*pm_data, %s2 pm_x)\n{ %s(%s, pm_i, pm_data, %s); }\n",
                type, shape->callbacks->store, buffers,
                is_real ? "pm_x.s0"
                : split ? "pm_x.s0, pm_x.s1"
                        : "pm_x");
    fputs("#endif\n", text);
}

portmath_status pm_callback_text(const pm_fft_shape *shape, char **text)
{
    pm_text_stream stream;
    PM_TRY(pm_text_open(&stream));
    fprintf(stream.stream, "#line 1 \"callback_source\"\n%s\n\n#line 1 \"the call of a callback\"\n",
            shape->callbacks->source);
    for (pm_fft_side side = PM_FFT_INPUT; side <= PM_FFT_OUTPUT; side++)
        if (pm_fft_side_has_callback(shape, side))
            write_adapter(stream.stream, shape, side);
    const portmath_status status = pm_text_close(&stream, PORTMATH_OK);
    *text = stream.data;
    return status;
}

void pm_record_callback_check(pm_job *job, const void *plan)
{
    const pm_fft_shape *const shape = &((const pm_plan *)plan)->shape;
    pm_kernel_spec spec =
        pm_kernel_spec_for(job->device, "fft/check_callbacks", pm_type_complex_of(shape->precision), 1);
    define(plan, pm_fft_side_has_callback(shape, PM_FFT_INPUT) ? PM_IO_CALLBACK : 0,
           pm_fft_side_has_callback(shape, PM_FFT_OUTPUT) ? PM_IO_CALLBACK : 0, &spec);
    pm_job_kernel(job, &spec);
}
