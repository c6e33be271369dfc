/* Writes and reads results: as a table, JSON, CSV or HTML. */
#ifndef PM_BENCH_REPORT_REPORT_H
#define PM_BENCH_REPORT_REPORT_H

#include "bench/results.h"

#include <jansson.h>
#include <stdio.h>

enum { PM_RESULTS_FORMAT = 1 };

typedef portmath_status (*pm_report_writer)(FILE *stream, const pm_results *results);

/* For a terminal. The table opens with the scores. */
portmath_status pm_write_table(FILE *stream, const pm_results *results);

portmath_status pm_write_json(FILE *stream, const pm_results *results);
portmath_status pm_write_csv(FILE *stream, const pm_results *results);
portmath_status pm_write_html(FILE *stream, const pm_results *results);

/* What pm_write_json writes; NULL if memory runs out. The caller releases it. */
json_t *pm_results_to_json(const pm_results *results);

/* A driver's text may not be valid UTF-8. In that case, non-ASCII bytes become question marks. */
json_t *pm_json_text(const char *text);

/* Adds the columns of a file that pm_write_json wrote. */
portmath_status pm_read_json(const char *path, pm_results *results);

/* Replaces the file only once the whole report is made. */
portmath_status pm_report_save(const char *path, pm_report_writer write, const pm_results *results);

typedef struct {
    char text[3 * PM_NAME_SIZE];
} pm_label;

/* Returns how many bytes of `text` fit in `room` columns, in whole words. The first word is always taken. */
int pm_line_length(const char *text, int room);

/* Uses three significant digits, or more if they come before the decimal point. */
pm_label pm_number_label(double value);

/* As in "1.25 ms". */
pm_label pm_duration_label(double seconds);

/* A whole row has one unit: GB/s if the first column that measured it is memory-bound, and otherwise GFLOP/s. */
pm_label pm_speed_label(const pm_results *results, const pm_result *result);

/* As in "123 GFLOP/s in f32, 61.5 in f64, 20.1 GB/s", and "12.0 GB/s to the device, 11.5 GB/s back". */
pm_label pm_limits_label(const pm_limits *limits);
pm_label pm_transfer_label(const pm_transfer *transfer);

/* A footnote for a figure that did not come from the expected kernels. */
typedef struct {
    char sign;
    const char *meaning;
} pm_mark;

/* NULL for an ordinary result. */
const pm_mark *pm_result_mark(const pm_result *result);

/* Remarks that the HTML page and the terminal's table share. */
extern const char pm_score_remark[], pm_transfer_remark[], pm_first_call_remark[], pm_over_limit_remark[];

#endif
