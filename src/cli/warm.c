/* Some drivers finish compiling a kernel at its first launch, so each problem is run, and not only built. */
#include "cli/warm.h"

#include "api/tools.h"
#include "bench/trials/trial.h"
#include "store/binary_cache.h"
#include "tuning/progress.h"
#include "tuning/tasks.h"

#include <stdlib.h>

/* Small problems, which a program meets first. The tuner's list supplies the larger ones. */
static const char *const small_problems[] = {"gemm type={f32,f64,cf32,cf64} m=8/100 n=8/100 k=8/100 transa={n,t}",
                                             "gesv type={f32,f64,cf32,cf64} n=8/100",
                                             "fft type={f32,f64} kind={forward,r2c,c2r} n=48", NULL};

static portmath_status list_problems(const pm_arguments *arguments, const pm_device *device, pm_workload *problems)
{
    pm_arguments rest = *arguments;
    rest.operands++;
    rest.operand_count--;
    PM_TRY(pm_argument_problems(&rest, problems));
    if (problems->count > 0)
        return PORTMATH_OK;
    PM_TRY(pm_workload_add_lines(problems, small_problems));
    return pm_standard_tasks(device, problems);
}

static portmath_status run_once(portmath_context *context, const pm_problem *problem)
{
    pm_trial trial;
    portmath_status status = pm_trial_create(context, problem, &(pm_trial_setup){.seed = 1}, &trial);
    if (status == PORTMATH_OK)
        status = pm_trial_run(&trial);
    if (status == PORTMATH_OK)
        status = portmath_synchronize(context);
    pm_trial_destroy(&trial);
    return status;
}

static portmath_status run_all(portmath_context *context, const pm_workload *problems)
{
    pm_progress progress = pm_progress_start(0);
    size_t skipped = 0, failed = 0;
    for (size_t i = 0; i < problems->count; i++) {
        progress.doing = pm_problem_format(&problems->items[i]);
        pm_progress_count(&progress, i, problems->count);
        const portmath_status status = run_once(context, &problems->items[i]);
        if (status != PORTMATH_OK) {
            ++*(status == PORTMATH_UNSUPPORTED ? &skipped : &failed);
            pm_progress_say(&progress, "%s %s: %s", status == PORTMATH_UNSUPPORTED ? "skipped" : "FAILED",
                            progress.doing.text, pm_error_message());
        }
    }
    pm_wait_for_saving();
    pm_progress_end(&progress);
    printf("%zu problems are ready on %s; %zu skipped, %zu failed\n", problems->count - skipped - failed,
           pm_context_device(context)->name, skipped, failed);
    if (failed > 0)
        return pm_fail(PORTMATH_DEVICE_ERROR, "%zu of the problems failed", failed);
    return skipped < problems->count ? PORTMATH_OK
                                     : pm_fail(PORTMATH_UNSUPPORTED, "the device runs none of the problems");
}

portmath_status pm_warm_cache(const pm_arguments *arguments)
{
    const pm_device *device = NULL;
    portmath_context *context = NULL;
    pm_workload problems = {0};
    PM_TRY(pm_argument_generic_device(arguments, &device));
    portmath_status status = list_problems(arguments, device, &problems);
    if (status == PORTMATH_OK && !pm_binary_cache_writable())
        status = pm_fail(PORTMATH_DEVICE_ERROR, "nothing could be kept: %s", pm_error_message());
    if (status == PORTMATH_OK)
        status = portmath_context_create(device->selector, &context);
    if (status == PORTMATH_OK)
        status = run_all(context, &problems);
    portmath_context_destroy(context);
    free(problems.items);
    return status;
}
