#include "opencl/fft/spectrum.h"

#include "base/machine.h"
#include "base/threads.h"
#include "model/blocked.h"
#include "opencl/fft/line.h"

#include <stdlib.h>

enum { LARGEST_RADIX = 32, MOST_LEVELS = 32 };

/* Long double adds no error of its own, but is several times slower, and a hundred times on some CPUs. So only f64
 * spectra up to LONGEST_EXACT use it, and all others use double. */
enum { LONGEST_EXACT = 1 << 16, SHORTEST_SHARED = 1 << 17 };

/* A level joins `radix` transforms of length `span` into one, whose terms are `step` apart. The last has radix 1. */
typedef struct {
    int64_t radix, span, step;
} level;

typedef struct {
    pm_sequence term;
    const void *data;
    const pm_spectrum_target *target;
    level levels[MOST_LEVELS];
} request;

#define REAL double
#define NAMED(name) name##_in_double
#include "opencl/fft/spectrum_transform.h"

#define REAL long double
#define NAMED(name) name##_in_long_double
#include "opencl/fft/spectrum_transform.h"

bool pm_spectrum(pm_sequence term, const void *data, const pm_spectrum_target *target)
{
    request r = {.term = term, .data = data, .target = target};
    int64_t n = target->size;
    for (int i = 0; i < MOST_LEVELS; i++) {
        const int64_t radix = n % 4 == 0 ? 4 : pm_largest_prime_factor(n);
        r.levels[i] = (level){radix, n / radix, target->size / n};
        n /= radix;
    }
    const int threads = target->size < SHORTEST_SHARED ? 1 : (int)pm_min(pm_usable_cores(), r.levels[0].radix);
    return target->precision == PORTMATH_F64 && target->size <= LONGEST_EXACT ? spectrum_in_long_double(&r, threads)
                                                                              : spectrum_in_double(&r, threads);
}

typedef struct {
    int64_t n, outputs, size;
    bool backward;
    pm_circle circle;
} chirp;

static pm_exact chirp_term(int64_t j, const void *data)
{
    const chirp *const c = data;
    const int64_t distance = j < c->outputs ? j : c->size - j;
    return distance < c->n ? pm_circle_chirp(&c->circle, distance, !c->backward) : (pm_exact){0, 0};
}

bool pm_chirp_spectrum(int64_t n, int64_t outputs, bool backward, const pm_spectrum_target *target)
{
    chirp c = {.n = n, .outputs = outputs, .size = target->size, .backward = backward};
    const bool done = pm_circle_create(2 * n, &c.circle) && pm_spectrum(chirp_term, &c, target);
    free(c.circle.roots);
    return done;
}
