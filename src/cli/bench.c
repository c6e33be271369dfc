/* portmath bench */
#include "api/tools.h"
#include "bench/measure.h"
#include "cli/reports.h"

#include <stdlib.h>

typedef struct {
    const pm_device *items[PM_MOST_REPEATS];
    int count;
} device_list;

/* Those that are named, else the one in PORTMATH_DEVICE, else all. */
static portmath_status choose_devices(const pm_arguments *arguments, device_list *list)
{
    bool named = false;
    for (const char *const *selector = arguments->values[PM_OPTION_DEVICE]; *selector; selector++)
        PM_TRY(pm_select_device(*selector, &list->items[list->count++], &named));
    const char *const variable = getenv("PORTMATH_DEVICE");
    if (list->count == 0 && variable && *variable)
        return pm_argument_device(arguments, &list->items[list->count++]);
    if (list->count > 0)
        return PORTMATH_OK;
    const pm_device *devices = NULL;
    int count = 0;
    PM_TRY(pm_all_devices(&devices, &count));
    for (; list->count < pm_min(count, PM_MOST_REPEATS); list->count++)
        list->items[list->count] = &devices[list->count];
    return PORTMATH_OK;
}

static bool any_measured(const pm_results *results)
{
    for (size_t i = 0; i < results->columns.count; i++)
        for (size_t j = 0; j < results->columns.items[i].results.count; j++)
            if (results->columns.items[i].results.items[j].outcome == PM_MEASURED)
                return true;
    return false;
}

static portmath_status bench(const pm_arguments *arguments, pm_workload *workload, pm_results *results)
{
    const bool quick = pm_argument(arguments, PM_OPTION_QUICK);
    pm_family family = PM_FAMILY_ANY;
    device_list devices = {0};
    PM_TRY(pm_argument_problems(arguments, workload));
    if (workload->count == 0)
        PM_TRY(pm_workload_add_lines(workload, quick ? pm_quick_problems : pm_standard_problems));
    PM_TRY(pm_reports_check(arguments));
    PM_TRY(pm_family_from_environment(&family));
    PM_TRY(choose_devices(arguments, &devices));
    for (int i = 0; i < devices.count; i++)
        PM_TRY(pm_measure_device(devices.items[i], workload, quick, results));
    PM_TRY(pm_reports_write(arguments, results));
    if (pm_count_failures(results) > 0)
        return pm_fail(PORTMATH_DEVICE_ERROR, "%d of the results are failures", pm_count_failures(results));
    return any_measured(results) ? PORTMATH_OK
                                 : pm_fail(PORTMATH_UNSUPPORTED, "no device could run any of the problems");
}

static portmath_status run(const pm_arguments *arguments)
{
    pm_workload workload = {0};
    pm_results results = {0};
    const portmath_status status = bench(arguments, &workload, &results);
    free(workload.items);
    pm_results_free(&results);
    return status;
}

const pm_command pm_bench_command = {
    .name = "bench",
    .operands = "[PROBLEM]...",
    .summary = "Time and check problems on every device, side by side",
    .details = "A size may be a sweep: 256..4096 doubles, 100..500+100 adds, and 140/210 lists.\n",
    .examples =
        "  portmath bench --quick\n  portmath bench --json mine.json --html mine.html\n"
        "  portmath bench --device opencl:gpu 'getrf type=f64 n=256..4096' 'fft type=f32 kind=r2c n=96x96x96'\n",
    .options = {{PM_OPTION_DEVICE, "--device", "D", "a selector; the default is all devices", true},
                {PM_OPTION_QUICK, "--quick", NULL, "fewer samples, and a short list of problems if none is given",
                 false},
                PM_WORKLOAD_OPTION,
                PM_REPORT_OPTIONS},
    .most_operands = PM_ANY_NUMBER,
    .run = run,
};
