#include "bench/selftest.h"

#include "api/tools.h"
#include "base/error.h"
#include "base/machine.h"
#include "base/text.h"
#include "bench/timing.h"
#include "bench/trials/kinds.h"
#include "bench/workload.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A worker takes one part at a time: the cases of one family and type, which share their kernels. Each family has one
 * more part, for its forced variants. */
enum { PARTS_IN_FAMILY = PM_TYPE_COUNT + 1, MOST_WORKERS = 12, MOST_LOGS = 256 };

/* The problems of all operations, from their trials. */
typedef struct {
    pm_workload cases, forced;
} lists;

typedef struct {
    const pm_device *device;
    const pm_selftest_options *options;
    pm_family families[PM_FAMILY_COUNT]; /* in the order of testing */
    int family_count;
    const lists *lists;
    atomic_int next_part;

    pthread_mutex_t lock; /* guards the output and the fields below */
    pm_selftest_counts counts;
    uint64_t printed_logs[MOST_LOGS]; /* their hashes */
    int printed_count;
} device_test;

typedef struct {
    device_test *test;
    pm_subprocess process;
    pthread_t thread;
    pm_family family; /* of the current part */
    bool threaded;
} worker;

static bool has_time(void *test) { return pm_now() < ((const device_test *)test)->options->deadline; }

/* Many cases use the same kernels, and would print the same build logs. */
static void print_logs_once(device_test *test, const char *logs)
{
    const uint64_t hash = pm_hash(PM_HASH_SEED, logs, strlen(logs));
    for (int i = 0; i < test->printed_count; i++)
        if (test->printed_logs[i] == hash)
            return;
    if (test->printed_count < MOST_LOGS)
        test->printed_logs[test->printed_count++] = hash;
    pm_print_indented(logs);
}

static void record(const worker *w, pm_verdict verdict, const char *subject, const char *account, const char *logs)
{
    static const char *const labels[PM_VERDICT_COUNT] = {"ok", "ok", "FAIL", "skip", "late"};
    device_test *const test = w->test;
    pthread_mutex_lock(&test->lock);
    test->counts.cases[verdict]++;
    printf("%-4s %-5s %s: %s\n", labels[verdict],
           pm_is_generic(test->device) ? pm_family_names[w->family] : test->device->backend->name, subject, account);
    if (logs)
        print_logs_once(test, logs);
    fflush(stdout);
    pthread_mutex_unlock(&test->lock);
}

static void run_case(worker *w, const pm_problem *problem, const char *variant)
{
    const pm_problem_text text = pm_problem_format(problem);
    const char *const line = text.text;
    if (!has_time(w->test)) {
        record(w, PM_CASE_NOT_REACHED, line, "not reached", NULL);
        return;
    }
    const pm_selftest_options *const options = w->test->options;
    const pm_selftest_case test = {line, w->family, variant, pm_hash(options->seed, line, strlen(line)) >> 2};
    const double start = pm_now();
    pm_reply reply;
    const pm_verdict verdict = pm_selftest_ask(&w->process, options->time_limit, &test, &reply);
    if (verdict == PM_CASE_NOT_REACHED)
        snprintf(reply.text, sizeof reply.text, "no answer in the %.0f s that were left", pm_now() - start);
    record(w, verdict, line, reply.text, w->process.attachment);
    if (verdict == PM_CASE_FAILED && reply.answer != PM_ANSWERED) /* its context may be of no more use */
        pm_subprocess_stop(&w->process);
}

static void run_variant(worker *w, pm_operation operation, const pm_variant *variant)
{
    const char *fault = "no case suits it";
    const pm_workload *const forced = &w->test->lists->forced;
    for (const pm_problem *problem = forced->items; problem < forced->items + forced->count; problem++) {
        if (problem->operation != operation)
            continue;
        const pm_choice choice = pm_choice_default(variant, w->test->device, problem);
        fault = pm_choice_fault(&choice, w->test->device, problem);
        if (!fault) {
            run_case(w, problem, variant->name);
            return;
        }
    }
    char subject[64];
    snprintf(subject, sizeof subject, "%s %s", pm_operation_of(operation)->name, variant->name);
    record(w, PM_CASE_SKIPPED, subject, fault, NULL);
}

static void run_type(worker *w, portmath_type type)
{
    const pm_workload *const cases = &w->test->lists->cases;
    for (size_t i = 0; i < cases->count; i++)
        if (cases->items[i].type == type)
            run_case(w, &cases->items[i], NULL);
}

static void run_variants(worker *w)
{
    for (pm_operation operation = 0; operation < PM_OPERATION_COUNT; operation++)
        for (const pm_variant *const *v = pm_variants(operation); *v; v++)
            if ((*v)->family == w->family)
                run_variant(w, operation, *v);
}

static void *run_worker(void *argument)
{
    worker *const w = argument;
    device_test *const test = w->test;
    for (int part = 0; (part = test->next_part++) < test->family_count * PARTS_IN_FAMILY;) {
        w->family = test->families[part / PARTS_IN_FAMILY];
        if (part % PARTS_IN_FAMILY < PM_TYPE_COUNT)
            run_type(w, (portmath_type)(part % PARTS_IN_FAMILY));
        else if (test->options->thorough && pm_is_generic(test->device))
            run_variants(w);
    }
    pm_subprocess_stop(&w->process);
    return NULL;
}

static void print_limits(const pm_device *d)
{
    printf("limits:   %" PRId64 " units, groups of %" PRId64 ", %" PRId64
           " bytes of %s local memory, buffers of %" PRId64 " KiB, %" PRId64 "-byte vectors\n",
           d->compute_units, d->max_group, d->local_bytes, d->local_is_fast ? "fast" : "emulated",
           d->max_buffer_bytes / PM_KIB, d->vector_bytes);
    printf("features: %s f64, %s denormals, %d-bit indices\n", d->has_f64 ? "has" : "no",
           d->has_denormals ? "has" : "no", d->wide_indices ? 64 : 32);
}

static void print_header(const pm_device *d, uint64_t seed)
{
    const pm_machine_text host = pm_machine_names();
    printf("portmath %s self-test, seed %" PRIu64 ", on %s %s\n", portmath_version(), seed, host.system,
           host.architecture);
    printf("device:   %s (%s)\nplatform: %s\ndriver:   %s%s%s\n", d->name, d->vendor, d->platform, d->driver,
           *d->versions ? "; " : "", d->versions);
    if (pm_is_generic(d))
        print_limits(d);
    putchar('\n');
    fflush(stdout);
}

pm_selftest_summary pm_selftest_summarise(const pm_selftest_counts *counts)
{
    const int *const n = counts->cases;
    pm_selftest_summary summary = {""};
    pm_append(summary.text, sizeof summary.text, "%d passed, %d failed, %d skipped", pm_selftest_passed(counts),
              n[PM_CASE_FAILED], n[PM_CASE_SKIPPED]);
    if (n[PM_CASE_NOT_REACHED] > 0)
        pm_append(summary.text, sizeof summary.text, ", %d not reached", n[PM_CASE_NOT_REACHED]);
    if (n[PM_CASE_STEPPED_DOWN] > 0)
        pm_append(summary.text, sizeof summary.text, "; %d stepped down for a limit of the device",
                  n[PM_CASE_STEPPED_DOWN]);
    return summary;
}

/* The device's own family goes first and the basic family second, in case time runs out. */
static void order_families(device_test *test)
{
    const bool is_cpu = pm_device_is_cpu(test->device), named = test->options->family != PM_FAMILY_ANY;
    test->families[0] = named ? test->options->family : is_cpu ? PM_FAMILY_CPU : PM_FAMILY_GPU;
    test->families[1] = PM_FAMILY_BASIC;
    test->families[2] = is_cpu ? PM_FAMILY_GPU : PM_FAMILY_CPU;
    test->family_count = named || !pm_is_generic(test->device) ? 1 : PM_FAMILY_COUNT;
}

/* Each worker compiles on a core of its own, and its context takes some of the device's memory. */
static int count_workers(const pm_device *device)
{
    const int64_t by_memory = pm_clamp(device->memory_bytes / (2048 * PM_MIB), 2, MOST_WORKERS);
    return pm_is_generic(device) ? (int)pm_clamp(pm_usable_cores(), 1, by_memory) : 1;
}

/* Adds to the counts. False if a case failed, or all were skipped. */
static bool test_device(const pm_device *device, const lists *problems, const pm_selftest_options *options,
                        pm_selftest_counts *counts)
{
    print_header(device, options->seed);
    device_test test = {.device = device, .options = options, .lists = problems, .lock = PTHREAD_MUTEX_INITIALIZER};
    order_families(&test);
    const int count = count_workers(device);
    worker workers[MOST_WORKERS];
    for (int i = 0; i < count; i++) {
        worker *const w = &workers[i];
        *w = (worker){&test, .process = {PM_SELFTEST_ROLE, device->selector, .keep_waiting = has_time, .user = &test}};
        w->threaded = pthread_create(&w->thread, NULL, run_worker, w) == 0;
        if (!w->threaded)
            run_worker(w);
    }
    for (int i = 0; i < count; i++)
        if (workers[i].threaded)
            pthread_join(workers[i].thread, NULL);
    printf("\nself-test of %s: %s\n", device->selector, pm_selftest_summarise(&test.counts).text);
    const int *const n = test.counts.cases;
    for (int verdict = 0; verdict < PM_VERDICT_COUNT; verdict++)
        counts->cases[verdict] += n[verdict];
    return n[PM_CASE_FAILED] == 0 && pm_selftest_passed(&test.counts) + n[PM_CASE_NOT_REACHED] > 0;
}

static portmath_status test_devices(const pm_selection *selection, const lists *problems,
                                    const pm_selftest_options *options, pm_selftest_counts *counts)
{
    static const double share_for_vendor = 0.3; /* it compiles little; unused time goes to OpenCL */
    const pm_device *generic = NULL, *vendor = NULL;
    bool passed = false;
    if (selection->backend_was_named || options->family != PM_FAMILY_ANY ||
        pm_generic_device(selection->device, &generic) != PORTMATH_OK ||
        pm_vendor_device(selection->device, &vendor) != PORTMATH_OK) {
        passed = test_device(selection->device, problems, options, counts);
    } else {
        pm_selftest_options first = *options;
        first.deadline = pm_now() + share_for_vendor * (options->deadline - pm_now());
        passed = test_device(vendor, problems, &first, counts);
        putchar('\n');
        passed = test_device(generic, problems, options, counts) && passed;
    }
    return passed && pm_selftest_passed(counts) > 0
               ? PORTMATH_OK
               : pm_fail(PORTMATH_DEVICE_ERROR, "%s", pm_selftest_summarise(counts).text);
}

static portmath_status gather(lists *problems)
{
    for (pm_operation operation = 0; operation < PM_OPERATION_COUNT; operation++) {
        const pm_trial_kind *kind = NULL;
        PM_TRY(pm_trial_kind_of(operation, &kind));
        PM_TRY(pm_workload_add_lines(&problems->cases, kind->selftest));
        if (kind->forced)
            PM_TRY(pm_workload_add_lines(&problems->forced, kind->forced));
    }
    return PORTMATH_OK;
}

portmath_status pm_selftest(const pm_selection *selection, const pm_selftest_options *options,
                            pm_selftest_counts *counts)
{
    lists problems = {0};
    *counts = (pm_selftest_counts){0};
    portmath_status status = gather(&problems);
    if (status == PORTMATH_OK)
        status = test_devices(selection, &problems, options, counts);
    free(problems.cases.items);
    free(problems.forced.items);
    return status;
}
