#include "bench/trials/fft_expected.h"

#include "base/error.h"
#include "bench/trials/reference_fft.h"

#include <stdlib.h>

static bool is_linear(const pm_fft_shape *shape) { return shape->mode != PORTMATH_CIRCULAR; }

int64_t pm_expected_length(const pm_fft_shape *shape, int dim)
{
    return shape->dims[dim].n + (is_linear(shape) && dim < shape->rank ? shape->axes[dim].kernel_length - 1 : 0);
}

int64_t pm_expected_start(const pm_fft_shape *shape, int dim)
{
    const int64_t tail = dim < shape->rank ? shape->axes[dim].kernel_length - 1 : 0;
    return shape->mode == PORTMATH_LINEAR_VALID  ? tail
           : shape->mode == PORTMATH_LINEAR_SAME ? tail / 2
                                                 : shape->axes[dim].out_start;
}

static int64_t product(const pm_fft_shape *shape, int first, int end)
{
    int64_t result = 1;
    for (int d = first; d < end; d++)
        result = pm_size_mul(result, pm_expected_length(shape, d));
    return result;
}

int64_t pm_expected_count(const pm_fft_shape *shape) { return product(shape, 0, pm_fft_dim_count(shape)); }

/* As in FFTW, a C2R's symmetry is imposed last, on each line of the real axis. Taking the real part of the result
 * then drops the imaginary parts that symmetry forbids. */
static void mirror_lines(pm_number *array, int64_t lines, int64_t n)
{
    for (pm_number *line = array; line < array + lines * n; line += n)
        for (int64_t k = n / 2 + 1; k < n; k++)
            line[k] = pm_conjugate(line[n - k]);
}

/* Output k is the sum of 2 x[j] cos(pi (j + a / 2) (k + b / 2) / (n + extra)), or the same with sines. An end point on
 * an axis of symmetry has weight 1 instead of 2. */
static const struct {
    int a, b, extra;
    bool first_once, last_once;
} definitions[] = {
    [PORTMATH_DCT_I] = {0, 0, -1, true, true},   [PORTMATH_DCT_II] = {1, 0, 0, false, false},
    [PORTMATH_DCT_III] = {0, 1, 0, true, false}, [PORTMATH_DCT_IV] = {1, 1, 0, false, false},
    [PORTMATH_DST_I] = {2, 2, 1, false, false},  [PORTMATH_DST_II] = {1, 2, 0, false, false},
    [PORTMATH_DST_III] = {2, 1, 0, false, true}, [PORTMATH_DST_IV] = {1, 1, 0, false, false},
};

static portmath_status cosines_or_sines(pm_number *array, int64_t outer, int64_t n, int64_t inner,
                                        portmath_r2r_kind kind)
{
    const int64_t a = definitions[kind].a, b = definitions[kind].b, period = 2 * (n + definitions[kind].extra);
    pm_number *const padded = calloc((size_t)(outer * period * inner), sizeof *padded);
    if (!padded)
        return pm_no_memory();
    for (int64_t j = 0; j < n; j++) {
        const bool once = (j == 0 && definitions[kind].first_once) || (j == n - 1 && definitions[kind].last_once);
        const pm_number weight = pm_scaled(pm_reference_turn(j * b, 2 * period), once ? 1 : 2);
        for (int64_t o = 0; o < outer; o++)
            for (int64_t i = 0; i < inner; i++)
                padded[(o * period + j) * inner + i] = pm_scaled(weight, array[(o * n + j) * inner + i].re);
    }
    const portmath_status status = pm_reference_fft(padded, outer, period, inner, false);
    for (int64_t k = 0; k < n; k++) {
        const pm_number weight = pm_reference_turn(a * (2 * k + b), 4 * period);
        for (int64_t o = 0; o < outer; o++)
            for (int64_t i = 0; i < inner; i++) {
                const pm_number sum = pm_times(weight, padded[(o * period + k) * inner + i]);
                array[(o * n + k) * inner + i] = pm_real(kind < PORTMATH_DST_I ? sum.re : -sum.im);
            }
    }
    free(padded);
    return status;
}

static portmath_status transform(const pm_fft_shape *shape, pm_number *array, int64_t batch, bool backward)
{
    for (int d = 0; d < shape->rank; d++) {
        const int64_t outer = batch * product(shape, 0, d), n = pm_expected_length(shape, d),
                      inner = product(shape, d + 1, shape->rank);
        if (shape->kind == PORTMATH_FFT_C2R && d == shape->rank - 1)
            mirror_lines(array, outer, n);
        PM_TRY(shape->kind == PORTMATH_FFT_R2R ? cosines_or_sines(array, outer, n, inner, shape->axes[d].r2r)
                                               : pm_reference_fft(array, outer, n, inner, backward));
    }
    return PORTMATH_OK;
}

/* A correlation reverses the kernel about its middle, or if circular about 0. */
static void spread_kernel(const pm_fft_shape *shape, const pm_data *kernel, pm_number *filter)
{
    const bool correlates = shape->flags & PORTMATH_FFT_CORRELATE;
    for (int64_t element = 0; element < kernel->count; element++) {
        int64_t at = 0, rest = element, stride = 1;
        for (int d = shape->rank - 1; d >= 0; d--) {
            const int64_t m = shape->axes[d].kernel_length, n = pm_expected_length(shape, d), j = rest % m;
            at += stride * (!correlates ? j : is_linear(shape) ? m - 1 - j : (n - j) % n);
            stride *= n;
            rest /= m;
        }
        const pm_number value = pm_element(kernel->before, kernel->type, element);
        filter[at] = correlates ? pm_conjugate(value) : value;
    }
}

static portmath_status convolve(const pm_fft_shape *shape, pm_number *filter, pm_number *array)
{
    const int64_t points = product(shape, 0, shape->rank), batch = pm_fft_transforms(shape);
    PM_TRY(transform(shape, filter, 1, false));
    PM_TRY(transform(shape, array, batch, false));
    for (int64_t i = 0; i < points * batch; i++)
        array[i] = pm_scaled(pm_times(array[i], filter[i % points]), 1 / (long double)points);
    return transform(shape, array, batch, true);
}

portmath_status pm_expected_compute(const pm_fft_shape *shape, const pm_data *kernel, pm_number *array)
{
    if (!pm_fft_is_convolution(shape))
        return transform(shape, array, pm_fft_transforms(shape),
                         shape->kind == PORTMATH_FFT_BACKWARD || shape->kind == PORTMATH_FFT_C2R);
    pm_number *const filter = calloc((size_t)product(shape, 0, shape->rank), sizeof *filter);
    if (!filter)
        return pm_no_memory();
    spread_kernel(shape, kernel, filter);
    const portmath_status status = convolve(shape, filter, array);
    free(filter);
    return status;
}
