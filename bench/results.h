/* What a bench measured: on which devices, and how each problem fared on each. */
#ifndef PM_BENCH_RESULTS_H
#define PM_BENCH_RESULTS_H

#include "base/array.h"
#include "base/topology.h"
#include "bench/limits.h"
#include "model/call_facts.h"

typedef enum { PM_MEASURED, PM_SKIPPED_HERE, PM_FAILED } pm_outcome;

/* Where a first call got its kernels. Whether a vendor's library compiles cannot be seen. */
typedef enum {
    PM_KERNELS_UNKNOWN,
    PM_KERNELS_COMPILED,
    PM_KERNELS_LOADED,
    PM_KERNELS_REUSED,
    PM_KERNELS_VENDOR
} pm_kernel_origin;

/* In the order of their enums; each ends with NULL. */
extern const char *const pm_outcome_names[], *const pm_kernel_origin_names[], *const pm_step_down_causes[];

enum { PM_MOST_SAMPLES = 15 };

typedef struct {
    pm_problem problem;
    pm_outcome outcome;
    char note[512];                                    /* the variant and its parameters, or why there is no figure */
    double seconds, spread, first_call_seconds, error; /* spread is the interquartile range over the median */
    bool tuned;
    bool fell_back; /* a vendor's back end passed the call to the generic kernels */
    pm_kernel_origin first_call_kernels;
    pm_step_down step_down;
    char step_down_reason[512];

    /* One for each round, in order. Results with the same start took turns in the same rounds. */
    double samples[PM_MOST_SAMPLES];
    int sample_count;
    int64_t start_microseconds; /* since 1970; 0 if unknown */
} pm_result;

/* A hash table from a problem to its index in an array. */
typedef struct {
    struct pm_index_slot *slots;
    size_t capacity;
} pm_problem_index;

/* One device in one run. */
typedef struct {
    char run[PM_NAME_SIZE]; /* the file that it was read from, if any */
    char stage[32];         /* such as "before tuning", if a run measures a device more than once */
    char date[32], version[32], selector[32], backend[32];
    char hardware[PM_NAME_SIZE]; /* the same for the back ends of one piece of hardware; empty in the oldest files */
    char name[PM_NAME_SIZE], vendor[PM_NAME_SIZE], platform[PM_NAME_SIZE], driver[PM_NAME_SIZE];
    bool automatic; /* a vendor's device whose calls went where "auto" sends them */
    int64_t compute_units, memory_bytes;
    pm_host host;
    pm_limits limits;
    pm_transfer transfer;
    struct {
        pm_result *items;
        size_t count, capacity;
        pm_problem_index index;
    } results;
} pm_column;

typedef struct {
    PM_ARRAY(pm_column) columns;
    struct {
        pm_problem *items; /* those of all columns, without duplicates, in order of appearance */
        size_t count, capacity;
        pm_problem_index index;
    } problems;
} pm_results;

/* *column lasts until the next column is added. */
portmath_status pm_results_add_column(pm_results *results, pm_column **column);
portmath_status pm_results_add(pm_results *results, pm_column *column, const pm_result *result);
void pm_results_free(pm_results *results);

/* Both return NULL if the column lacks the problem. The second also does if it was skipped or failed. */
const pm_result *pm_column_find(const pm_column *column, const pm_problem *problem);
const pm_result *pm_column_measured(const pm_column *column, const pm_problem *problem);

/* Counts the column's results that have this outcome. */
size_t pm_column_count(const pm_column *column, pm_outcome outcome);

static inline double pm_result_gflops(const pm_result *result)
{
    return pm_problem_flops(&result->problem) / result->seconds / 1e9;
}
static inline double pm_result_gbytes(const pm_result *result)
{
    return pm_problem_traffic(&result->problem) / result->seconds / 1e9;
}

/* The speed as a fraction of the roofline bound; 0 if unknown. It can pass 1 in a cache, and on matrix units. */
static inline double pm_result_share(const pm_column *column, const pm_result *result)
{
    return pm_limits_bound(&column->limits, &result->problem).seconds / result->seconds;
}

bool pm_results_took_turns(const pm_result *a, const pm_result *b);

/* Returns the speed relative to `base`: the median ratio if their rounds alternated, else the ratio of medians. */
double pm_result_speedup(const pm_result *result, const pm_result *base);

#endif
