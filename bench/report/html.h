/* Writes the page in parts, so that a longer page can include them. It has no script and fetches nothing. */
#ifndef PM_BENCH_REPORT_HTML_H
#define PM_BENCH_REPORT_HTML_H

#include "bench/report/chart.h"

/* Writes all up to the heading. The CSS styles pre, details and the classes failed, warning, note and scroll. */
void pm_html_begin(FILE *stream, const char *title);
void pm_html_end(FILE *stream);

/* The scores, the devices, the charts and all figures, each under its own heading. */
portmath_status pm_html_results(FILE *stream, const pm_results *results);

/* The charts alone. */
portmath_status pm_html_charts(FILE *stream, const pm_results *results);

#endif
