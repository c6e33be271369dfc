/* Lists of problems, from the command line and from workload files. */
#ifndef PM_BENCH_WORKLOAD_H
#define PM_BENCH_WORKLOAD_H

#include "base/array.h"
#include "model/problem.h"

enum { PM_MOST_PROBLEMS = 10000 };

/* The caller frees `items`. */
typedef struct {
    pm_problem *items;
    size_t count, capacity;
    int64_t *calls; /* NULL, or the caller's array of PM_MOST_PROBLEMS call counts, which start at 0 */
} pm_workload;

/* No function here adds a problem twice. A repeat adds to its count of calls, by 1 unless a number is given. */
portmath_status pm_workload_add_problem(pm_workload *workload, const pm_problem *problem);
portmath_status pm_workload_add_calls(pm_workload *workload, const pm_problem *problem, int64_t calls);

/* Adds one line's problems, which may have sweeps as in sweep.h. calls=N counts each of them N times. */
portmath_status pm_workload_add(pm_workload *workload, const char *line);

/* A mistake is reported with the file and the line. */
portmath_status pm_workload_add_text(pm_workload *workload, const char *name, const char *text, size_t size);
portmath_status pm_workload_add_file(pm_workload *workload, const char *path);

/* A line that may also hold alternatives, as in type={f32,f64}. Every combination of them is added. */
portmath_status pm_workload_add_pattern(pm_workload *workload, const char *pattern);

/* Patterns, in a list that ends with NULL. */
portmath_status pm_workload_add_lines(pm_workload *workload, const char *const *lines);

#endif
