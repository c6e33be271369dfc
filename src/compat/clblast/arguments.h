/* The arguments of any of CLBlast's routines, as its C and C++ entry points hand them over. */
#ifndef PM_COMPAT_CLBLAST_ARGUMENTS_H
#define PM_COMPAT_CLBLAST_ARGUMENTS_H

#include "base/base.h"
#include "compat/clblast/clblast_c.h"

#include <portmath.h>

/* Sizes count elements. */
typedef struct {
    cl_mem buffer;
    size_t offset;
    size_t step;           /* a vector's increment, or a matrix's leading dimension */
    size_t stride;         /* from one member of a batch to the next */
    const size_t *offsets; /* or where each member starts */
} pm_clblast_operand;

/* One axis of an image, and how the convolution kernel moves along it. */
typedef struct {
    size_t size, kernel, pad, stride, dilation;
} pm_clblast_axis;

typedef struct {
    const char *name;
    portmath_type type;
    int layout, a_transpose, b_transpose, triangle, diagonal, side, kernel_mode;
    size_t m, n, k, kl, ku, batch_count, channels, num_kernels;
    pm_clblast_axis h, w;
    portmath_scalar alpha, beta;
    const void *alphas, *betas;
    pm_clblast_operand a, b, c, x, y, z, result;
    cl_command_queue *queue;
    cl_event *event;
    size_t *temp_buffer_size;
} pm_clblast_arguments;

/* Valid values, for the arguments that a routine does not have. */
pm_clblast_arguments pm_clblast_defaults(const char *name, portmath_type type);

/* Refuses unknown options, sizes of 0 or past the library's limit, and a missing queue. */
CLBlastStatusCode pm_clblast_check(const pm_clblast_arguments *given);

/* The type of an element's real part. */
portmath_type pm_clblast_real(portmath_type type);
size_t pm_clblast_bytes(portmath_type type);
portmath_scalar pm_clblast_number(portmath_type type, const void *number);

/* Logs why the routine `name` fails. */
void pm_clblast_explain(const char *name, const char *format, ...) PM_PRINTF(2, 3);

#endif
