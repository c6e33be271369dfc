/* The page in parts, so that a longer one can hold them. It has no script and nothing to fetch. */
#ifndef PM_BENCH_REPORT_HTML_H
#define PM_BENCH_REPORT_HTML_H

#include "bench/report/chart.h"

/* Up to the heading. The style knows the classes failed, warning, note and scroll, and pre and details. */
void pm_html_begin(FILE *stream, const char *title);
void pm_html_end(FILE *stream);

/* The scores, the devices, the charts and all figures, each under its own heading. */
portmath_status pm_html_results(FILE *stream, const pm_results *results);

/* The charts alone. */
portmath_status pm_html_charts(FILE *stream, const pm_results *results);

#endif
