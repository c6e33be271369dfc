/* What the C tests share. Each program lists its tests, and reports them in TAP. */
#ifndef PM_TESTS_SUPPORT_H
#define PM_TESTS_SUPPORT_H

#include "api/tools.h"
#include "bench/trials/kinds.h"
#include "bench/workload.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

#ifdef __MINGW32__ /* which holds Check's messages to an older dialect of printf than the one that prints them */
#pragma GCC diagnostic ignored "-Wformat"
#pragma GCC diagnostic ignored "-Wformat-extra-args"
#endif

typedef struct {
    const TTest *const *test;
    int repeats; /* _i counts them */
    bool needs_device;
    bool slow;                        /* runs only if test_runs_slow() */
    const char *(*label)(int repeat); /* what the test's name shows in place of _i; may be NULL */
} test_entry;

/* clang-format off */
#define TEST(name) {&(name), 1, .needs_device = true}
#define TEST_EACH(name, count) {&(name), count, .needs_device = true}
#define SLOW_TEST_EACH(name, count) {&(name), count, .needs_device = true, .slow = true}
#define HOST_TEST(name) {&(name), 1, .needs_device = false}
/* clang-format on */

int test_main(const test_entry *entries, int count);

/* Copies the lists, each of which ends with an entry that has no test, into `tests`, and returns how many it holds. */
enum { TEST_MOST_JOINED = 64 };
int test_join(const test_entry *const *lists, int list_count, test_entry tests[TEST_MOST_JOINED]);

/* Whether PORTMATH_TEST_SLOW is 1. */
bool test_runs_slow(void);

void test_note_skip(const char *reason);

#define SKIP_UNLESS(condition, reason) \
    do {                               \
        if (!(condition)) {            \
            test_note_skip(reason);    \
            return;                    \
        }                              \
    } while (0)

#define ASSERT_OK(call) ck_assert_msg((call) == PORTMATH_OK, "%s: %s", #call, portmath_last_error())

/* The call returns that status, and a message that contains `text`. */
#define ASSERT_FAILS(call, status, text) test_assert_fails(#call, call, status, text)
#define ASSERT_INVALID(call, text) ASSERT_FAILS(call, PORTMATH_INVALID_ARGUMENT, text)
void test_assert_fails(const char *call, portmath_status actual, portmath_status wanted, const char *text);

/* One context for the whole program, put back to the library's own choices before each test. */
portmath_context *test_context(void);
portmath_context *test_context_of(int family);

/* $PORTMATH_TEST_SEED, or a fixed one; it is printed. */
uint64_t test_seed(void);

pm_problem test_problem(const char *format, ...) PM_PRINTF(1, 2);

/* Asserts a right answer, and returns its error. A type that the device lacks is a noted skip. */
double test_run(portmath_context *context, const pm_problem *problem, pm_trial_setup setup);

/* Runs each problem of a case, or of a line with that many awkward layouts. */
void test_case(portmath_context *context, const pm_trial_case *c);
void test_lines(portmath_context *context, int layouts, const char *format, ...) PM_PRINTF(3, 4);

/* Asserts that the operation has a whole trial. */
const pm_trial_kind *test_kind(int operation);

/* The samples of that operation's trial, or with PM_OPERATION_COUNT those of all. They last until the next call. */
const pm_workload *test_samples(int operation);

portmath_buffer *test_buffer(portmath_context *context, const void *data, size_t bytes);

/* The least work that shows order: doubling four floats, as C = 2 C with k = 0, and reading the last. */
extern const float test_four[4];
portmath_status test_double_four(portmath_context *context, portmath_buffer *buffer);
float test_last_of_four(portmath_buffer *buffer);

/* An empty folder of the program's own, and a file of the tests' data. Each lasts until the next call. */
const char *test_folder(void);
const char *test_data(const char *name);

#endif
