/* One self-test case: a checked call in a worker process, which must also run on the intended kernels. */
#ifndef PM_BENCH_SELFTEST_CASE_H
#define PM_BENCH_SELFTEST_CASE_H

#include "bench/subprocess.h"
#include "model/variant.h"

#define PM_SELFTEST_ROLE "selftest-worker"

typedef enum {
    PM_CASE_PASSED,
    PM_CASE_STEPPED_DOWN, /* passed, on a smaller kernel because of a limit of the device */
    PM_CASE_FAILED,       /* also if the answer was right, but a kernel failed and a smaller one ran instead */
    PM_CASE_SKIPPED,
    PM_CASE_NOT_REACHED,
    PM_VERDICT_COUNT
} pm_verdict;

typedef struct {
    const char *problem;
    pm_family family;    /* PM_FAMILY_ANY leaves it to the library */
    const char *variant; /* and so does NULL */
    uint64_t seed;
} pm_selftest_case;

/* The worker has PM_SELFTEST_ROLE. The reply names the variants that ran. If kernels failed to build, the worker's
 * attachment has their options and logs as text. */
pm_verdict pm_selftest_ask(pm_subprocess *worker, double time_limit, const pm_selftest_case *test, pm_reply *reply);

/* Prints build logs, indented to go below their case's line. */
void pm_print_indented(const char *logs);

portmath_status pm_selftest_serve(const char *selector);

#endif
