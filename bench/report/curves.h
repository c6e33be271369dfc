/* Finding the sweeps among a report's problems: sets that differ in one respect, and so make a curve. */
#ifndef PM_BENCH_REPORT_CURVES_H
#define PM_BENCH_REPORT_CURVES_H

#include "bench/report/report.h"

typedef struct {
    const pm_problem *problem;
    double x;
} pm_curve_point;

typedef struct {
    pm_problem_text title;
    const char *x_label;
    bool is_sweep;                /* if false, the problems only share a kind, and no line joins them */
    const pm_curve_point *points; /* by rising x */
    size_t count;
} pm_curve;

typedef portmath_status (*pm_curve_writer)(FILE *stream, const pm_results *results, const pm_curve *curve);

/* Calls `write` for each curve, and counts them. */
portmath_status pm_write_curves(FILE *stream, const pm_results *results, pm_curve_writer write, size_t *count);

#endif
