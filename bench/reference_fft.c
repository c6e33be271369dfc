/* Radix 2, and for other lengths a convolution with a chirp. */
#include "bench/reference_fft.h"

#include "core/error.h"

#include <stdlib.h>

typedef struct {
    int64_t n, size;
    pm_number *line, *roots, *chirp, *filter; /* the last two only for a convolution */
} transform;

static pm_number turn(int64_t part, int64_t whole)
{
    const long double angle =
        -2 * acosl(-1) * (long double)(2 * part > whole ? part - whole : part) / (long double)whole;
    return (pm_number){cosl(angle), sinl(angle)};
}

static void radix_2(const transform *t, pm_number *x)
{
    for (int64_t i = 1, reversed = 0; i < t->size; i++) {
        int64_t bit = t->size / 2;
        for (; reversed & bit; bit /= 2)
            reversed ^= bit;
        reversed |= bit;
        const pm_number held = x[i];
        if (i < reversed) {
            x[i] = x[reversed];
            x[reversed] = held;
        }
    }
    for (int64_t half = 1, step = t->size / 2; half < t->size; half *= 2, step /= 2)
        for (pm_number *low = x; low < x + t->size; low += 2 * half)
            for (int64_t k = 0; k < half; k++) {
                const pm_number odd = pm_times(low[half + k], t->roots[k * step]);
                low[half + k] = pm_minus(low[k], odd);
                low[k] = pm_plus(low[k], odd);
            }
}

static void prepare(const transform *t)
{
    for (int64_t k = 0; k < t->size / 2; k++)
        t->roots[k] = turn(k, t->size);
    if (t->size == t->n)
        return;
    for (int64_t j = 0; j < t->n; j++) {
        t->chirp[j] = turn(j * j % (2 * t->n), 2 * t->n);
        t->filter[j] = t->filter[j == 0 ? 0 : t->size - j] =
            pm_scaled(pm_conjugate(t->chirp[j]), 1 / (long double)t->size);
    }
    radix_2(t, t->filter);
}

static void convolve(const transform *t)
{
    for (int64_t j = 0; j < t->size; j++)
        t->line[j] = j < t->n ? pm_times(t->line[j], t->chirp[j]) : pm_real(0);
    radix_2(t, t->line);
    for (int64_t k = 0; k < t->size; k++)
        t->line[k] = pm_conjugate(pm_times(t->line[k], t->filter[k]));
    radix_2(t, t->line);
    for (int64_t k = 0; k < t->n; k++)
        t->line[k] = pm_times(pm_conjugate(t->line[k]), t->chirp[k]);
}

portmath_status pm_reference_fft(pm_number *array, int64_t outer, int64_t n, int64_t inner, bool backward)
{
    const int64_t size = n == pm_floor_pow2(n) ? n : pm_ceil_pow2(2 * n - 1);
    pm_number *const memory = calloc((size_t)(size + size / 2 + (size == n ? 0 : n + size)), sizeof *memory);
    if (!memory)
        return pm_no_memory();
    const transform t = {
        n, size, memory, memory + size, memory + size + size / 2, size == n ? NULL : memory + size + size / 2 + n};
    prepare(&t);
    for (int64_t line = 0; line < outer * inner; line++) {
        pm_number *const first = array + line / inner * n * inner + line % inner;
        for (int64_t j = 0; j < n; j++)
            t.line[j] = first[j * inner];
        if (size == n)
            radix_2(&t, t.line);
        else
            convolve(&t);
        for (int64_t k = 0; k < n; k++)
            first[k * inner] = t.line[backward && k > 0 ? n - k : k];
    }
    free(memory);
    return PORTMATH_OK;
}
