/* The page in parts, so that a longer one can hold them. It has no script and nothing to fetch. */
#ifndef PM_BENCH_REPORT_HTML_H
#define PM_BENCH_REPORT_HTML_H

#include "bench/report/chart.h"

/* Up to the heading. The style knows the classes failed, warning, note and scroll, and pre and details. */
void pm_html_begin(FILE *stream, const char *title);
void pm_html_end(FILE *stream);

/* Each section has its own heading. */
portmath_status pm_html_scores(FILE *stream, const pm_results *results);
portmath_status pm_html_devices(FILE *stream, const pm_results *results);
portmath_status pm_html_charts(FILE *stream, const pm_results *results);
portmath_status pm_html_figures(FILE *stream, const pm_results *results);

/* All four. */
portmath_status pm_html_results(FILE *stream, const pm_results *results);

#endif
