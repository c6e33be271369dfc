#include "bench/measure.h"

#include "api/tools.h"
#include "base/text.h"
#include "bench/timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const pm_quick_problems[] = {"gemm type=f32 m=1024 n=1024 k=1024",
                                         "gemm type=f64 m=1024 n=1024 k=1024",
                                         "getrf type=f32 n=1024",
                                         "getrf type=cf64 n=140 batch=64",
                                         "fft type=f32 n=1024 batch=512",
                                         "fft type=f32 kind=r2c n=64x64x64",
                                         NULL};

const char *const pm_standard_problems[] = {
    "gemm type=f32 m=128..4096 n=128..4096 k=128..4096",
    "gemm type=f64 m=128..2048 n=128..2048 k=128..2048",
    "gemm type=f32 m=1 n=4096 k=4096",
    "gemm type=f32 m=16 n=16 k=16 batch=16384",
    "getrf type=f64 n=256..4096",
    "getrf type=f64 n=8 batch=65536",
    "getrf type=cf64 n=140 batch=384",
    "getrs type=cf64 n=140 batch=384",
    "potrf type=f64 n=256..4096",
    "potrf type=f64 n=8 batch=65536",
    "geqrf type=f64 n=256..2048",
    "geqrf type=f64 m=100000 n=32",
    "gesv_mixed type=f64 n=2048",
    "fft type=f32 n=64/256/1024/4096/65536/1048576 batch=65536/16384/4096/1024/64/4",
    "fft type=f64 n=1024 batch=2048",
    "fft type=f32 kind=r2c n=96x96x96",
    NULL};

enum { QUICK_SAMPLES = 5, FEWEST_SAMPLES = 3, MOST_TOGETHER = 8 };

static const double sample_seconds = 0.02, seconds_per_problem = 3, slow_call_seconds = 0.1;

#define COPY_TEXT(place, text) snprintf(place, sizeof(place), "%.*s", (int)sizeof(place) - 1, text)

/* One entrant on one problem. */
typedef struct {
    pm_entrant *entrant;
    pm_result *result;
    pm_trial trial;
    portmath_status status;
    double call_seconds; /* includes restoring the operands */
} measurement;

/* Records the status, and returns false if it ends this measurement. */
static bool goes_on(measurement *m, portmath_status status)
{
    m->status = status;
    if (status == PORTMATH_OK)
        return true;
    const bool skipped = status == PORTMATH_UNSUPPORTED || status == PORTMATH_OUT_OF_MEMORY;
    *m->result = (pm_result){.problem = m->result->problem, .outcome = skipped ? PM_SKIPPED_HERE : PM_FAILED};
    COPY_TEXT(m->result->note, portmath_last_error());
    pm_make_printable(m->result->note);
    return false;
}

static portmath_status open_context(pm_entrant *entrant)
{
    return entrant->context ? PORTMATH_OK : portmath_context_create(entrant->selector, &entrant->context);
}

/* Waits for a host library's threads to stop spinning, since they would slow the next entrant. */
static void wait_for_host_threads(const pm_entrant *entrant)
{
    if (entrant->context && pm_context_device(entrant->context)->backend == pm_backend_of(PM_HOST))
        pm_let_threads_rest();
}

static portmath_status make_first_calls(measurement *m)
{
    PM_TRY(open_context(m->entrant));
    PM_TRY(pm_trial_create(m->entrant->context, &m->result->problem, &(pm_trial_setup){.seed = 1}, &m->trial));
    const pm_timed timed = pm_trial_timed(&m->trial);
    PM_TRY(pm_time_calls(&timed, 1, &m->result->first_call_seconds));
    const pm_call_facts *const facts = pm_last_call(m->trial.context);
    m->result->first_call_kernels = facts->compiled > 0     ? PM_KERNELS_COMPILED
                                    : facts->loaded > 0     ? PM_KERNELS_LOADED
                                    : facts->choice.variant ? PM_KERNELS_REUSED
                                                            : PM_KERNELS_VENDOR;
    const double start = pm_now();
    double seconds = 0;
    PM_TRY(pm_time_calls(&timed, 1, &seconds));
    m->call_seconds = pm_now() - start;
    return PORTMATH_OK;
}

/* If another entrant ran last, untimed calls first warm the caches, the threads and the clock rate. */
static portmath_status take_sample(measurement *m, bool after_another)
{
    const pm_timed timed = pm_trial_timed(&m->trial);
    const int64_t calls = pm_calls_in(sample_seconds, m->call_seconds);
    double *const sample = &m->result->samples[m->result->sample_count++];
    if (after_another && m->call_seconds < slow_call_seconds)
        PM_TRY(pm_time_calls(&timed, calls, sample));
    return pm_time_calls(&timed, calls, sample);
}

/* Every other round runs backwards, so that none always goes first. */
static void take_turns(measurement *measurements, int count, int rounds)
{
    for (int i = 0; i < count; i++)
        if (measurements[i].status == PORTMATH_OK)
            rounds = (int)fmax(FEWEST_SAMPLES, fmin(rounds, seconds_per_problem / measurements[i].call_seconds));
    const measurement *last = &measurements[count - 1];
    for (int round = 0; round < rounds; round++)
        for (int turn = 0; turn < count; turn++) {
            measurement *const m = &measurements[round % 2 ? count - 1 - turn : turn];
            if (m->status != PORTMATH_OK)
                continue;
            if (m != last)
                wait_for_host_threads(last->entrant);
            goes_on(m, take_sample(m, m != last));
            last = m;
        }
}

static void note_what_ran(const portmath_context *context, pm_result *result)
{
    const pm_call_facts *const facts = pm_last_call(context);
    const pm_device *const device = pm_context_device(context);
    result->tuned = facts->source != PM_SOURCE_DEFAULT;
    result->fell_back = facts->choice.variant && !pm_is_generic(device);
    result->step_down = facts->step_down;
    COPY_TEXT(result->step_down_reason, facts->reason);
    result->step_down_reason[strcspn(result->step_down_reason, "\n")] = '\0'; /* a whole build log may follow */
    pm_make_printable(result->step_down_reason);
    snprintf(result->note, sizeof result->note, "%s%s",
             facts->choice.variant ? pm_choice_format(&facts->choice).text : device->platform,
             result->fell_back ? ", on the generic kernels" : "");
}

/* The last timed call's answer is checked, to catch faults that show only on repetition. A failure in execution leaves
 * a context unusable, so the next problem gets a new one. */
static void finish(measurement *m)
{
    pm_result *const r = m->result;
    if (m->status == PORTMATH_OK && goes_on(m, pm_trial_check(&m->trial, &r->error))) {
        double sorted[PM_MOST_SAMPLES];
        memcpy(sorted, r->samples, sizeof sorted);
        r->seconds = pm_quantile(sorted, r->sample_count, 0.5);
        r->spread =
            (pm_quantile(sorted, r->sample_count, 0.75) - pm_quantile(sorted, r->sample_count, 0.25)) / r->seconds;
        note_what_ran(m->trial.context, r);
    }
    pm_trial_destroy(&m->trial);
    if (r->outcome == PM_FAILED) {
        portmath_context_destroy(m->entrant->context);
        m->entrant->context = NULL;
    }
}

static void measure_together(pm_entrant *entrants, int count, const pm_problem *problem, bool quick, pm_result *results)
{
    const int64_t now = pm_epoch_microseconds();
    measurement measurements[MOST_TOGETHER];
    for (int i = 0; i < count; i++) {
        results[i] = (pm_result){.problem = *problem, .start_microseconds = now};
        measurements[i] = (measurement){.entrant = &entrants[i], .result = &results[i]};
        if (i > 0)
            wait_for_host_threads(&entrants[i - 1]);
        goes_on(&measurements[i], make_first_calls(&measurements[i]));
    }
    take_turns(measurements, count, quick ? QUICK_SAMPLES : PM_MOST_SAMPLES);
    for (int i = 0; i < count; i++)
        finish(&measurements[i]);
    /* An entrant that ran out of memory is retried alone, without the others' operands and workspace. */
    for (int i = 0; i < count && count > 1; i++)
        if (measurements[i].status == PORTMATH_OUT_OF_MEMORY)
            measure_together(&entrants[i], 1, problem, quick, &results[i]);
}

void pm_measure_problem(pm_entrant *entrants, int count, const pm_problem *problem, bool quick, pm_result *results)
{
    portmath_device_info device;
    const bool together = count <= MOST_TOGETHER && open_context(entrants) == PORTMATH_OK &&
                          portmath_context_device(entrants->context, &device) == PORTMATH_OK &&
                          pm_trials_fit(&device, problem, count) == PORTMATH_OK;
    for (int i = 0; i < count; i += together ? count : 1) {
        if (i > 0)
            wait_for_host_threads(&entrants[i - 1]);
        measure_together(&entrants[i], together ? count : 1, problem, quick, &results[i]);
    }
}

void pm_column_describe(const pm_device *device, const pm_device *hardware, pm_column *column)
{
    pm_date_format(column->date, sizeof column->date);
    column->host = *pm_topology();
    COPY_TEXT(column->hardware,
              hardware->kind == PORTMATH_DEVICE_CPU && *pm_topology()->model ? pm_topology()->model : hardware->name);
    COPY_TEXT(column->version, portmath_version());
    COPY_TEXT(column->selector, device->selector);
    COPY_TEXT(column->backend, device->backend->name);
    COPY_TEXT(column->name, device->name);
    COPY_TEXT(column->vendor, device->vendor);
    COPY_TEXT(column->platform, device->platform);
    COPY_TEXT(column->driver, device->driver);
    column->compute_units = device->compute_units;
    column->memory_bytes = device->memory_bytes;
}

/* The entrants on one piece of hardware. */
typedef struct {
    pm_entrant entrants[PM_MOST_DEVICES];
    const pm_device *devices[PM_MOST_DEVICES];
    pm_column *columns[PM_MOST_DEVICES];
    int count;
} group;

/* The hardware's limits are the best that any of its OpenCL drivers reaches. */
static void measure_hardware(group *g)
{
    bool any_generic = false;
    for (int i = 0; i < g->count; i++) {
        any_generic |= pm_is_generic(g->devices[i]) && pm_column_count(g->columns[i], PM_MEASURED) > 0;
        if (g->count > 1)
            wait_for_host_threads(&g->entrants[i]);
    }
    pm_limits best = {0};
    for (int i = 0; i < g->count; i++) {
        if (pm_column_count(g->columns[i], PM_MEASURED) == 0 || open_context(&g->entrants[i]) != PORTMATH_OK)
            continue;
        g->columns[i]->transfer = pm_transfer_measure(g->entrants[i].context);
        bool repeated = false;
        for (int j = 0; j < i; j++)
            repeated |= g->devices[j] == g->devices[i];
        if (repeated || pm_is_generic(g->devices[i]) != any_generic)
            continue;
        const pm_limits limits = pm_limits_measure(g->entrants[i].context);
        best = (pm_limits){fmax(best.f32_flops, limits.f32_flops), fmax(best.f64_flops, limits.f64_flops),
                           fmax(best.bytes, limits.bytes)};
    }
    for (int i = 0; i < g->count; i++)
        g->columns[i]->limits = best;
}

static portmath_status measure_group(group *g, const pm_workload *workload, bool quick, pm_results *results)
{
    pm_result *const row = calloc((size_t)g->count, sizeof *row);
    portmath_status status = row ? PORTMATH_OK : pm_no_memory();
    for (size_t p = 0; p < workload->count && status == PORTMATH_OK; p++) {
        for (int i = 0; i < g->count; i++)
            fprintf(stderr, "%s%s", i ? " and " : "", g->devices[i]->selector);
        fprintf(stderr, " [%zu/%zu] %s\n", p + 1, workload->count, pm_problem_format(&workload->items[p]).text);
        pm_measure_problem(g->entrants, g->count, &workload->items[p], quick, row);
        for (int i = 0; i < g->count && status == PORTMATH_OK; i++)
            status = pm_results_add(results, g->columns[i], &row[i]);
    }
    if (status == PORTMATH_OK)
        measure_hardware(g);
    for (int i = 0; i < g->count; i++)
        portmath_context_destroy(g->entrants[i].context);
    free(row);
    return status;
}

/* The vendor's library gives the product's name, where OpenCL may give the chip's. Identical devices are numbered. */
static void describe_group(const group *g, const pm_column *columns, int count)
{
    const pm_device *named = g->devices[0];
    for (int i = 0; i < g->count; i++)
        named = pm_is_generic(g->devices[i]) ? named : g->devices[i];
    pm_column first = {0};
    pm_column_describe(named, named, &first);
    char name[PM_NAME_SIZE];
    COPY_TEXT(name, first.hardware);
    for (int i = 0, number = 1; i < count; i++)
        if (strcmp(columns[i].hardware, name) == 0)
            snprintf(name, sizeof name, "%.200s #%d", first.hardware, ++number);
    for (int i = 0; i < g->count; i++) {
        pm_column_describe(g->devices[i], named, g->columns[i]);
        COPY_TEXT(g->columns[i]->hardware, name);
    }
}

portmath_status pm_measure(const char *const *selectors, int count, const pm_workload *workload, bool quick,
                           pm_results *results)
{
    pm_selection selections[PM_MOST_DEVICES];
    const size_t first = results->columns.count;
    for (int i = 0; i < count; i++) {
        pm_column *column = NULL;
        PM_TRY(pm_select_device(selectors[i], &selections[i]));
        PM_TRY(pm_results_add_column(results, &column));
        column->automatic = !selections[i].backend_was_named && !pm_is_generic(selections[i].device);
    }
    pm_column *const columns = results->columns.items + first;
    for (int i = 0; i < count; i++) {
        if (*columns[i].selector)
            continue;
        group g = {.count = 0};
        for (int j = i; j < count; j++) {
            if (j > i && (*columns[j].selector || !pm_same_hardware(selections[i].device, selections[j].device)))
                continue;
            g.entrants[g.count].selector = selectors[j];
            g.devices[g.count] = selections[j].device;
            g.columns[g.count++] = &columns[j];
        }
        describe_group(&g, columns, count);
        PM_TRY(measure_group(&g, workload, quick, results));
    }
    return PORTMATH_OK;
}
