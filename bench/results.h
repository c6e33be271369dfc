/* What a bench measured: on which devices, and how each problem fared on each. */
#ifndef PM_BENCH_RESULTS_H
#define PM_BENCH_RESULTS_H

#include "bench/limits.h"
#include "bench/workload.h"
#include "core/topology.h"
#include "core/variant.h"

typedef enum { PM_MEASURED, PM_SKIPPED_HERE, PM_FAILED } pm_outcome;

/* In the order of pm_outcome; ends with NULL. */
extern const char *const pm_outcome_names[];

typedef struct {
    pm_problem problem;
    pm_outcome outcome;
    char note[512];                                    /* the variant and its parameters, or why there is no figure */
    double seconds, spread, first_call_seconds, error; /* spread is the interquartile range over the median */
    bool tuned;
} pm_result;

/* One device in one run. */
typedef struct {
    char run[PM_NAME_SIZE]; /* the file that it was read from, if any */
    char date[32], version[32], selector[32], backend[32];
    char name[PM_NAME_SIZE], vendor[PM_NAME_SIZE], platform[PM_NAME_SIZE], driver[PM_NAME_SIZE];
    int64_t compute_units, memory_bytes;
    pm_host host;
    pm_limits limits;
    PM_ARRAY(pm_result) results;
} pm_column;

typedef struct {
    PM_ARRAY(pm_column) columns;
    pm_workload problems; /* every column's, once each, as first met */
} pm_results;

/* *column lasts until the next column is added. */
portmath_status pm_results_add_column(pm_results *results, pm_column **column);
portmath_status pm_results_add(pm_results *results, pm_column *column, const pm_result *result);
void pm_results_free(pm_results *results);

/* NULL if the column lacks the problem. */
const pm_result *pm_column_find(const pm_column *column, const pm_problem *problem);

static inline double pm_result_gflops(const pm_result *result)
{
    return pm_problem_flops(&result->problem) / result->seconds / 1e9;
}
static inline double pm_result_gbytes(const pm_result *result)
{
    return pm_problem_traffic(&result->problem) / result->seconds / 1e9;
}

/* Of the limit that binds; 0 if unknown. Data that stays in a cache can pass 1. */
static inline double pm_result_share(const pm_column *column, const pm_result *result)
{
    return pm_limits_bound(&column->limits, &result->problem).seconds / result->seconds;
}

#endif
