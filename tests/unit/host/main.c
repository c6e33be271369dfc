/* The host back end alone: OpenCL is hidden, so a call that succeeds has not fallen back. */
#include "tests/unit/host/parts.h"

#include <pthread.h>
#include <stdio.h>

portmath_context *host;

void in_threads(void *(*work)(void *), void *argument)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, work, argument), 0);
    int failures = 0;
    for (int i = 0; i < THREADS; i++) {
        void *failure = NULL;
        pthread_join(threads[i], &failure);
        failures += failure != NULL;
    }
    ck_assert_int_eq(failures, 0);
}

int main(void)
{
    setenv("OCL_ICD_VENDORS", "/nonexistent", 1);
    unsetenv("OCL_ICD_FILENAMES");
    unsetenv("OMP_NUM_THREADS");
    if (portmath_context_create("host", &host) != PORTMATH_OK)
        printf("# %s\n", portmath_last_error());
    const test_entry *const parts[] = {host_blas_tests, host_fftw_tests};
    test_entry tests[TEST_MOST_JOINED];
    return test_main(tests, test_join(parts, PM_COUNT(parts), tests));
}
