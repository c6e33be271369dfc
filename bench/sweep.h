/* Sweeps of sizes in a problem's line.
 *
 * FIRST..LAST doubles, FIRST..LAST+STEP adds, and A/B/C lists. Each may stand for one size, as in n=64x16..256, or
 * for whole shapes, as in n=4x4..16x16. Sweeps on one line advance together. */
#ifndef PM_BENCH_SWEEP_H
#define PM_BENCH_SWEEP_H

#include "base/lines.h"

typedef struct {
    char text[PM_LINE_LIMIT + 1];
    int64_t count; /* of the line's instances; 1 if it has no sweep */
} pm_sweep_instance;

/* Replaces each sweep in the line by its size at index `number`. A sweep of more than `most` sizes is refused. */
portmath_status pm_sweep_expand(const char *line, int64_t number, int64_t most, pm_sweep_instance *instance);

#endif
