/* What the columns of a report are called, and which are compared with which. */
#ifndef PM_BENCH_REPORT_COLUMNS_H
#define PM_BENCH_REPORT_COLUMNS_H

#include "bench/report/report.h"

const char *pm_column_hardware(const pm_column *column);
bool pm_columns_share_hardware(const pm_column *a, const pm_column *b);

/* The hardware's name if all columns have the same, and otherwise NULL. */
const char *pm_only_hardware(const pm_results *results);

/* Whether they are back ends of one piece of hardware in one run, with one set of limits. */
bool pm_columns_stand_together(const pm_column *a, const pm_column *b);

/* Whether it is the first column of its hardware in its run. */
bool pm_column_leads(const pm_results *results, size_t index);

/* Names the hardware, the library, and whatever else distinguishes the column from the others. */
pm_label pm_column_label(const pm_results *results, size_t index);

/* The same, without the hardware if it is the only one. */
pm_label pm_column_short_label(const pm_results *results, size_t index);

/* Names the column's library, such as "OpenBLAS + FFTW" or "portmath kernels", and its stage. */
pm_label pm_column_library(const pm_column *column);

/* Its selector, platform and driver, and the driver's name for the device where that adds something. */
pm_label pm_column_details(const pm_column *column);

/* A warning if any column is a poor baseline, and otherwise NULL. */
const char *pm_columns_warning(const pm_results *results);

/* Searches the first `count` columns for the same back end on the same hardware, or else on the same kind (CPU or not)
 * in another run. Returns NULL if there is none. */
const pm_column *pm_column_counterpart(const pm_results *results, size_t count, const pm_column *column);

/* The first earlier column of its own run on the same hardware, of another back end if possible; or NULL. */
const pm_column *pm_column_partner(const pm_results *results, size_t index);

/* A column's ratios refer to an earlier counterpart, else its partner, else the first column of its run, else NULL. */
const pm_column *pm_column_baseline(const pm_results *results, size_t index);

/* Applies `choose`, one of the two above, to every column. The caller frees the array; NULL means out of memory. */
const pm_column **pm_column_baselines(const pm_results *results,
                                      const pm_column *(*choose)(const pm_results *results, size_t index));

/* Reports number the columns from 1. */
static inline size_t pm_column_number(const pm_results *results, const pm_column *column)
{
    return (size_t)(column - results->columns.items) + 1;
}

/* How the two were timed, as in "in alternating rounds"; empty if they share no problem. */
pm_label pm_rounds_label(const pm_column *column, const pm_column *baseline);

#endif
