/* Lifetimes, wrapped memory, fork and threads. */
#include "tests/conformance/parts.h"

#include <locale.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

static portmath_context *new_context(void)
{
    portmath_context *context = NULL;
    ASSERT_OK(portmath_context_create(pm_context_device(test_context())->selector, &context));
    return context;
}

START_TEST(objects_die_in_any_order)
{
    portmath_context *const context = new_context();
    portmath_buffer *const buffer = test_buffer(context, test_four, sizeof test_four), *const brief = test_buffer(
                                                                                           context, test_four,
                                                                                           sizeof test_four);
    portmath_fft_plan *plan = NULL;
    ASSERT_OK(portmath_fft_plan_dense(context, PORTMATH_FFT_FORWARD, PORTMATH_F32, 1, &(int64_t){2}, 1, 0, &plan));
    ASSERT_OK(portmath_fft_execute(context, plan, 1, brief, 0, buffer, 0));
    portmath_fft_plan_destroy(plan);
    portmath_buffer_destroy(brief);
    portmath_context_destroy(context);
    ck_assert_float_eq(test_last_of_four(buffer), -2);
    portmath_buffer_destroy(buffer);
    portmath_buffer_destroy(NULL);
    portmath_fft_plan_destroy(NULL);
    portmath_context_destroy(NULL);
}
END_TEST

START_TEST(host_memory_is_wrapped)
{
    _Alignas(16) float data[] = {1, 2, 3, 4};
    portmath_buffer *buffer = NULL;
    ASSERT_OK(portmath_buffer_wrap_host(test_context(), data, sizeof data, &buffer));
    ASSERT_OK(test_double_four(test_context(), buffer));
    ASSERT_OK(portmath_buffer_read(buffer, 0, sizeof data, data));
    ck_assert_float_eq(data[3], 8);
    portmath_buffer_destroy(buffer);
}
END_TEST

/* The last run ends the buffer, and the offset is more than a pitch. */
START_TEST(a_strided_read_leaves_the_gaps_alone)
{
    static const struct {
        size_t offset, bytes, pitch, count;
        const char *wanted;
    } cases[] = {{6, 2, 4, 3, "......67..ab..ef"},
                 {3, 2, 4, 2, "...34..78......."},
                 {1, 3, 3, 2, ".123456........."},
                 {2, 3, 99, 1, "..234..........."},
                 {2, 3, 4, 0, "................"}};
    portmath_buffer *const buffer = test_buffer(test_context(), "0123456789abcdef", 16);
    for (int i = 0; i < PM_COUNT(cases); i++) {
        char mirror[] = "................";
        ASSERT_OK(portmath_buffer_read_strided(buffer, cases[i].offset, cases[i].bytes, cases[i].pitch, cases[i].count,
                                               mirror));
        ck_assert_str_eq(mirror, cases[i].wanted);
    }
    portmath_buffer_destroy(buffer);
}
END_TEST

START_TEST(a_forked_child_fails_at_once)
{
    portmath_buffer *const buffer = test_buffer(test_context(), test_four, sizeof test_four);
    const pid_t child = fork();
    if (child == 0) {
        alarm(20);
        const bool refused = test_double_four(test_context(), buffer) != PORTMATH_OK &&
                             strstr(portmath_last_error(), "fork") &&
                             portmath_context_create(NULL, &(portmath_context *){0}) != PORTMATH_OK &&
                             portmath_buffer_read(buffer, 0, 4, &(float){0}) != PORTMATH_OK;
        portmath_buffer_destroy(buffer);
        _exit(!refused);
    }
    int status = -1;
    waitpid(child, &status, 0);
    ck_assert_int_eq(status, 0);
    ck_assert_float_eq(test_last_of_four(buffer), 4);
    portmath_buffer_destroy(buffer);
}
END_TEST

enum { THREADS = 8 };

typedef struct {
    portmath_context *context;
    const portmath_fft_plan *plan;
    pm_problem problems[3];
    atomic_int failures, serial;
} crowd;

/* Half the threads share a context, and half have their own. All run the one plan too. */
static void *join_crowd(void *argument)
{
    crowd *const c = argument;
    const int number = c->serial++;
    portmath_context *own = NULL;
    bool well =
        number % 2 == 0 || portmath_context_create(pm_context_device(c->context)->selector, &own) == PORTMATH_OK;
    portmath_context *const context = own ? own : c->context;
    for (int round = 0; round < 12 && well; round++) {
        float data[] = {1, 2, (float)number, 4};
        portmath_buffer *buffer = NULL;
        well = pm_trial_once(context, &c->problems[round % 3],
                             &(pm_trial_setup){.seed = (uint64_t)number * 99 + (uint64_t)round, .awkward = true},
                             &(double){0}) == PORTMATH_OK &&
               portmath_buffer_create(context, sizeof data, &buffer) == PORTMATH_OK &&
               portmath_buffer_write(buffer, 0, sizeof data, data) == PORTMATH_OK &&
               portmath_fft_execute(context, c->plan, 0.5, buffer, 0, buffer, 0) == PORTMATH_OK &&
               portmath_buffer_read(buffer, 0, sizeof data, data) == PORTMATH_OK &&
               data[0] == 0.5F * (float)(1 + number);
        portmath_buffer_destroy(buffer);
    }
    if (!well)
        fprintf(stderr, "# thread %d: %s\n", number, portmath_last_error());
    c->failures += !well;
    portmath_context_destroy(own);
    return NULL;
}

/* The second run is under a locale with a decimal comma. */
START_TEST(many_threads)
{
    SKIP_UNLESS(_i == 0 || (setlocale(LC_ALL, "de_DE.UTF-8") && *localeconv()->decimal_point == ','),
                "there is no German locale");
    portmath_fft_plan *plan = NULL;
    ASSERT_OK(portmath_fft_plan_dense(test_context(), PORTMATH_FFT_FORWARD, PORTMATH_F32, 1, &(int64_t){2}, 1,
                                      PORTMATH_FFT_IN_PLACE, &plan));
    crowd c = {.context = test_context(),
               .plan = plan,
               .problems = {test_problem("gemm type=f32 m=20 n=30 k=3000 batch=1"),
                            test_problem("gesv type=f32 n=40 nrhs=2 batch=2"),
                            test_problem("fft type=f32 kind=c2r n=%dx8", 12 - 2 * _i)}};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, join_crowd, &c), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    setlocale(LC_ALL, "C");
    portmath_fft_plan_destroy(plan);
    ck_assert_int_eq(c.failures, 0);
}
END_TEST

const test_entry conformance_objects[] = {
    TEST(objects_die_in_any_order),     TEST(host_memory_is_wrapped), TEST(a_strided_read_leaves_the_gaps_alone),
    TEST(a_forked_child_fails_at_once), TEST_EACH(many_threads, 2),   {0}};
