/* SVG charts with two logarithmic axes. A chart is complete in itself, so it can be cut out of its page. */
#ifndef PM_BENCH_REPORT_CHART_H
#define PM_BENCH_REPORT_CHART_H

#include "bench/report/report.h"

typedef struct {
    double x, y; /* above 0 */
    size_t column;
    const pm_problem *problem; /* NULL for a corner of a line that has no marks */
} pm_chart_point;

typedef struct {
    char title[PM_PROBLEM_TEXT_SIZE];
    const char *x_label, *y_label;
    bool join_marks; /* corners are always joined */
    PM_ARRAY(pm_chart_point) points;
} pm_chart;

portmath_status pm_chart_add(pm_chart *chart, pm_chart_point point);

/* Writes the chart if it has points, and empties it. */
void pm_chart_flush(FILE *stream, pm_chart *chart, const pm_results *results);

const char *pm_chart_colour(size_t column);

/* Escapes text for HTML and SVG, in an element or in a quoted attribute. */
void pm_write_escaped(FILE *stream, const char *text);

#endif
