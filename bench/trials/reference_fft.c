/* Powers of two use radix 2, and other lengths use Bluestein's algorithm. */
#include "bench/trials/reference_fft.h"

#include "base/error.h"
#include "bench/trials/parallel.h"

#include <stdlib.h>

enum { LONGEST_OWN_LINE = 1 << 20 };

typedef struct {
    int64_t n, size;
    pm_number *line, *roots, *chirp, *filter; /* the last two only for a convolution */
} transform;

pm_number pm_reference_turn(int64_t part, int64_t whole)
{
    const long double angle =
        -2 * acosl(-1) * (long double)(2 * part > whole ? part - whole : part) / (long double)whole;
    return (pm_number){cosl(angle), sinl(angle)};
}

typedef struct {
    const transform *t;
    pm_number *x;
    int64_t half;
} stage;

static portmath_status butterflies(const void *job, pm_share *share)
{
    const stage *const s = job;
    const int64_t half = s->half, step = s->t->size / 2 / half;
    for (int64_t i = share->first; i < share->end; i++) {
        const int64_t k = i & (half - 1);
        pm_number *const low = s->x + 2 * i - k;
        const pm_number odd = pm_times(low[half], s->t->roots[k * step]);
        low[half] = pm_minus(*low, odd);
        *low = pm_plus(*low, odd);
    }
    return PORTMATH_OK;
}

static portmath_status make_roots(const void *job, pm_share *share)
{
    const transform *const t = job;
    for (int64_t k = share->first; k < share->end; k++)
        t->roots[k] = pm_reference_turn(k, t->size);
    return PORTMATH_OK;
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
    for (int64_t half = 1; half < t->size; half *= 2)
        pm_parallel(&(stage){t, x, half}, butterflies, t->size / 2, 2, NULL);
}

static void prepare(const transform *t)
{
    pm_parallel(t, make_roots, t->size / 2, 8, NULL);
    if (t->size == t->n)
        return;
    for (int64_t j = 0; j < t->n; j++) {
        t->chirp[j] = pm_reference_turn(j * j % (2 * t->n), 2 * t->n);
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

typedef struct {
    transform tables;
    pm_number *array;
    int64_t inner;
    bool backward;
} axis;

static portmath_status transform_lines(const void *job, pm_share *share)
{
    const axis *const a = job;
    transform t = a->tables;
    t.line = calloc((size_t)t.size, sizeof *t.line);
    if (!t.line)
        return pm_no_memory();
    for (int64_t line = share->first; line < share->end; line++) {
        pm_number *const first = a->array + line / a->inner * t.n * a->inner + line % a->inner;
        for (int64_t j = 0; j < t.n; j++)
            t.line[j] = first[j * a->inner];
        if (t.size == t.n)
            radix_2(&t, t.line);
        else
            convolve(&t);
        for (int64_t k = 0; k < t.n; k++)
            first[k * a->inner] = t.line[a->backward && k > 0 ? t.n - k : k];
    }
    free(t.line);
    return PORTMATH_OK;
}

portmath_status pm_reference_fft(pm_number *array, int64_t outer, int64_t n, int64_t inner, bool backward)
{
    const int64_t size = n == pm_floor_pow2(n) ? n : pm_ceil_pow2(2 * n - 1);
    pm_number *const memory = calloc((size_t)(1 + size / 2 + (size == n ? 0 : n + size)), sizeof *memory);
    if (!memory)
        return pm_no_memory();
    const axis a = {
        {n, size, NULL, memory, memory + size / 2, size == n ? NULL : memory + size / 2 + n}, array, inner, backward};
    prepare(&a.tables);
    /* A scratch line for each thread could exhaust memory, so very long lines are threaded within each stage. */
    const portmath_status status =
        pm_parallel(&a, transform_lines, outer * inner, size > LONGEST_OWN_LINE ? 0 : 4 * size, NULL);
    free(memory);
    return status;
}
