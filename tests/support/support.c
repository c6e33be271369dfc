#include "tests/support/support.h"

#include "base/clock.h"
#include "base/files.h"

#include <ftw.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

enum { HUNG_AFTER_SECONDS = 1800 };

static portmath_context *shared_context;
static const char *skipped; /* why the running test is */
static char root[PM_PATH_SIZE];

bool test_runs_slow(void)
{
    const char *const slow = getenv("PORTMATH_TEST_SLOW");
    return slow && strcmp(slow, "1") == 0;
}

void test_note_skip(const char *reason) { skipped = reason; }

void test_assert_fails(const char *call, portmath_status actual, portmath_status wanted, const char *text)
{
    ck_assert_msg(actual == wanted, "%s gave %s, not %s (%s)", call, portmath_status_name(actual),
                  portmath_status_name(wanted), portmath_last_error());
    ck_assert_msg(strstr(portmath_last_error(), text), "%s said '%s', without '%s'", call, portmath_last_error(), text);
}

portmath_context *test_context(void)
{
    if (!shared_context)
        ASSERT_OK(portmath_context_create(getenv("PORTMATH_DEVICE") ? NULL : "opencl", &shared_context));
    return shared_context;
}

portmath_context *test_context_of(int family)
{
    pm_force_family(test_context(), (pm_family)family);
    return shared_context;
}

uint64_t test_seed(void)
{
    const char *const text = getenv("PORTMATH_TEST_SEED");
    return text ? strtoull(text, NULL, 10) : 2026;
}

#define FORMAT_LINE(line, format)                         \
    do {                                                  \
        va_list arguments;                                \
        va_start(arguments, format);                      \
        vsnprintf(line, sizeof(line), format, arguments); \
        va_end(arguments);                                \
    } while (0)

pm_problem test_problem(const char *format, ...)
{
    char line[PM_PROBLEM_TEXT_SIZE];
    pm_problem problem;
    FORMAT_LINE(line, format);
    ck_assert_msg(pm_problem_parse(line, &problem) == PORTMATH_OK, "%s: %s", line, portmath_last_error());
    return problem;
}

double test_run(portmath_context *context, const pm_problem *problem, pm_trial_setup setup)
{
    if (pm_needs_f64(problem) && !pm_context_device(context)->has_f64) {
        test_note_skip("the device has no f64");
        return 0;
    }
    double error = 0;
    const portmath_status status = pm_trial_once(context, problem, &setup, &error);
    pm_choice choice;
    pm_last_choice(context, &choice);
    ck_assert_msg(status == PORTMATH_OK, "%s, with %s and seed %" PRIu64 ": %s", pm_problem_format(problem).text,
                  choice.variant ? pm_choice_format(&choice).text : "no variant", setup.seed, portmath_last_error());
    return error;
}

void test_case(portmath_context *context, const pm_trial_case *c)
{
    pm_workload workload = {0};
    pm_trial_setup setup = c->setup;
    setup.seed = pm_hash(test_seed(), c->line, strlen(c->line)) >> 16;
    ASSERT_OK(pm_workload_add_pattern(&workload, c->line));
    for (size_t i = 0; i < workload.count; i++)
        for (int layout = 0; layout <= c->layouts; layout++, setup.seed++) {
            setup.awkward = layout > 0;
            test_run(context, &workload.items[i], setup);
        }
    free(workload.items);
}

void test_lines(portmath_context *context, int layouts, const char *format, ...)
{
    char line[PM_PROBLEM_TEXT_SIZE];
    FORMAT_LINE(line, format);
    test_case(context, &(pm_trial_case){line, .layouts = layouts});
}

const pm_trial_kind *test_kind(int operation)
{
    const pm_trial_kind *kind = NULL;
    ASSERT_OK(pm_trial_kind_of((pm_operation)operation, &kind));
    return kind;
}

const pm_workload *test_samples(int operation)
{
    static pm_workload samples;
    samples.count = 0;
    for (int other = 0; other < PM_OPERATION_COUNT; other++)
        if (other == operation || operation == PM_OPERATION_COUNT)
            ASSERT_OK(pm_workload_add_lines(&samples, test_kind(other)->samples));
    return &samples;
}

portmath_buffer *test_buffer(portmath_context *context, const void *data, size_t bytes)
{
    portmath_buffer *buffer = NULL;
    ASSERT_OK(portmath_buffer_create(context, bytes, &buffer));
    ASSERT_OK(portmath_buffer_write(buffer, 0, bytes, data));
    return buffer;
}

portmath_status test_double_four(portmath_context *context, portmath_buffer *buffer)
{
    const portmath_matrix a = portmath_matrix_dense(NULL, PORTMATH_F32, 2, 0, 1),
                          b = portmath_matrix_dense(NULL, PORTMATH_F32, 0, 2, 1);
    const portmath_matrix c = portmath_matrix_dense(buffer, PORTMATH_F32, 2, 2, 1);
    return portmath_gemm(context, PORTMATH_NO_TRANS, PORTMATH_NO_TRANS, (portmath_scalar){1, 0}, &a, &b,
                         (portmath_scalar){2, 0}, &c);
}

float test_last_of_four(portmath_buffer *buffer)
{
    float value = 0;
    ASSERT_OK(portmath_buffer_read(buffer, 3 * sizeof value, sizeof value, &value));
    return value;
}

const float test_four[] = {1, 2, 3, 4};

const char *test_folder(void)
{
    static char path[PM_PATH_SIZE];
    static int serial;
    if (!*root) {
#ifdef _WIN32
        ASSERT_OK(pm_path(root, "%s/portmath-test-%d-%" PRId64, getenv("TEMP"), getpid(), pm_epoch_microseconds()));
#else
        ASSERT_OK(pm_path(root, "%s/portmath-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp"));
        ck_assert_ptr_nonnull(mkdtemp(root));
#endif
    }
    ASSERT_OK(pm_path(path, "%s/%d", root, serial++));
    ASSERT_OK(pm_make_folders(path));
    return path;
}

const char *test_data(const char *name)
{
    static char path[PM_PATH_SIZE];
    snprintf(path, sizeof path, "%s/tests/data/%s", getenv("srcdir") ? getenv("srcdir") : ".", name);
    return path;
}

static void before_each(void)
{
    skipped = NULL;
    if (shared_context) {
        pm_force_family(shared_context, PM_FAMILY_ANY);
        for (pm_operation operation = 0; operation < PM_OPERATION_COUNT; operation++)
            pm_force_choice(shared_context, operation, NULL);
    }
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

/* Ends a program that hangs from now on. Windows has no alarm, and takes a buffer of lines for a full one. */
static void expect_progress(void)
{
#ifdef _WIN32
    fflush(stdout);
#else
    alarm(HUNG_AFTER_SECONDS);
#endif
}

/* Returns the failures. OpenCL does not survive a fork, so all tests run in this process. */
static int run_entry(const test_entry *entry, int repeat, const char *name)
{
    expect_progress();
    Suite *const suite = suite_create("portmath");
    TCase *const tests = tcase_create((*entry->test)->name);
    tcase_add_checked_fixture(tests, before_each, NULL);
    tcase_add_loop_test(tests, *entry->test, repeat, repeat + 1);
    suite_add_tcase(suite, tests);
    SRunner *const runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK);
    srunner_run_all(runner, CK_SILENT);
    const int failures = srunner_ntests_failed(runner);
    const char *const skip = failures ? NULL : skipped;
    printf("%s - %s%s%s\n", failures ? "not ok" : "ok", name, skip ? " # SKIP " : "", skip ? skip : "");
    TestResult **const results = srunner_failures(runner);
    if (failures)
        printf("# %s:%d: %s\n", tr_lfile(results[0]), tr_lno(results[0]), tr_msg(results[0]));
    free(results);
    srunner_free(runner);
    return failures;
}

int test_main(const test_entry *entries, int count)
{
    const char *const only = getenv("PORTMATH_TEST_ONLY");
    int total = 0, failures = 0, devices = -1;
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    expect_progress();
    printf("# PORTMATH_TEST_SEED=%" PRIu64 "\n", test_seed());
    for (const test_entry *entry = entries; entry < entries + count; entry++) {
        pm_device_list list;
        if (entry->needs_device && devices < 0)
            devices = pm_backend_devices(PM_OPENCL, &list) == PORTMATH_OK ? list.count : 0;
        const int repeats = entry->slow && !test_runs_slow() ? 0 : entry->repeats;
        for (int repeat = 0; repeat < repeats; repeat++) {
            char name[256];
            if (entry->label)
                snprintf(name, sizeof name, "%s[%s]", (*entry->test)->name, entry->label(repeat));
            else
                snprintf(name, sizeof name, "%s[%d]", (*entry->test)->name, repeat);
            if (only && !strstr(name, only))
                continue;
            total++;
            if (entry->needs_device && devices == 0)
                printf("ok - %s # SKIP there is no OpenCL device\n", name);
            else
                failures += run_entry(entry, repeat, name);
        }
    }
    printf("1..%d\n", total);
    portmath_context_destroy(shared_context);
    if (*root)
        nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return failures > 0;
}

int test_join(const test_entry *const *lists, int list_count, test_entry tests[TEST_MOST_JOINED])
{
    int count = 0;
    for (int i = 0; i < list_count; i++)
        for (const test_entry *entry = lists[i]; entry->test; entry++) {
            if (count == TEST_MOST_JOINED)
                abort();
            tests[count++] = *entry;
        }
    return count;
}
