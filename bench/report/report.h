/* Results as people and programs read them. */
#ifndef PM_BENCH_REPORT_REPORT_H
#define PM_BENCH_REPORT_REPORT_H

#include "bench/results.h"

#include <jansson.h>
#include <stdio.h>

enum { PM_RESULTS_FORMAT = 1 };

typedef portmath_status (*pm_report_writer)(FILE *stream, const pm_results *results);

portmath_status pm_write_table(FILE *stream, const pm_results *results);
portmath_status pm_write_json(FILE *stream, const pm_results *results);
portmath_status pm_write_csv(FILE *stream, const pm_results *results);
portmath_status pm_write_html(FILE *stream, const pm_results *results);

/* A driver's text need not be UTF-8; if it is not, what is not ASCII becomes question marks. */
json_t *pm_json_text(const char *text);

/* Adds the columns of a file that pm_write_json wrote. */
portmath_status pm_read_json(const char *path, pm_results *results);

/* Replaces the file only once the whole report is made. */
portmath_status pm_report_save(const char *path, pm_report_writer write, const pm_results *results);

typedef struct {
    char text[3 * PM_NAME_SIZE];
} pm_label;

/* The device's name, and whatever else tells it from the other columns. */
pm_label pm_column_label(const pm_results *results, size_t index);

/* As in "1.25 ms". */
pm_label pm_duration_label(double seconds);

/* GB/s where memory binds in the first column that measured the problem, and otherwise GFLOP/s: one unit for a row. */
pm_label pm_speed_label(const pm_results *results, const pm_result *result);

/* The column's speed as a multiple of the first column's; 0 unless both measured the problem. */
double pm_relative_speed(const pm_results *results, size_t index, const pm_problem *problem);

#endif
