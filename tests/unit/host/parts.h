/* What the tests of the host back end share. */
#ifndef PM_TESTS_UNIT_HOST_PARTS_H
#define PM_TESTS_UNIT_HOST_PARTS_H

#include "tests/support/support.h"

/* NULL if the back end has no device. */
extern portmath_context *host;

/* Each list ends with {0}. */
extern const test_entry host_blas_tests[], host_fftw_tests[];

enum { THREADS = 4, TURNS = 200 };

/* Runs `work` on THREADS threads at once, and asserts that each returns NULL. */
void in_threads(void *(*work)(void *), void *argument);

#endif
