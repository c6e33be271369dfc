/* Times and checks problems. The back ends of one piece of hardware are timed in alternating rounds, so that a drift in
 * its speed affects them equally. */
#ifndef PM_BENCH_MEASURE_H
#define PM_BENCH_MEASURE_H

#include "bench/results.h"
#include "bench/workload.h"

/* Adds a column for each selector, and reports progress on standard error. With "auto", each call goes where "auto"
 * sends it. A problem that cannot run, or runs wrongly, is a result like any other. */
portmath_status pm_measure(const char *const *selectors, int count, const pm_workload *workload, bool quick,
                           pm_results *results);

/* The rest are pm_measure's steps, for a caller that orders them itself. An entrant is one device to time. */

typedef struct {
    const char *selector;
    portmath_context *context; /* opened when it is needed, and again after a failure; the caller destroys the last */
} pm_entrant;

/* Fills in all of the column but its measurements. `hardware` is the device whose name stands for all the back ends of
 * this hardware. */
void pm_column_describe(const pm_device *device, const pm_device *hardware, pm_column *column);

/* Fills one result for each entrant. They are timed in alternating rounds if all their operands fit in memory. */
void pm_measure_problem(pm_entrant *entrants, int count, const pm_problem *problem, bool quick, pm_result *results);

/* Lines for pm_workload_add_lines. */
extern const char *const pm_quick_problems[];
extern const char *const pm_standard_problems[];

#endif
