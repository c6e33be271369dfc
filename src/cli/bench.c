/* portmath bench */
#include "api/tools.h"
#include "base/environment.h"
#include "bench/measure.h"
#include "cli/reports.h"

#include <stdlib.h>

typedef struct {
    const char *items[PM_MOST_DEVICES];
    int count;
} selectors;

/* Uses --device, else PORTMATH_DEVICE, else all devices: only those of OpenCL if a kernel family is forced. */
static portmath_status choose_devices(const pm_arguments *arguments, pm_family family, selectors *list)
{
    for (const char *const *selector = arguments->values[PM_OPTION_DEVICE]; *selector; selector++)
        list->items[list->count++] = *selector;
    if (list->count == 0 && pm_variable("PORTMATH_DEVICE"))
        list->items[list->count++] = NULL;
    if (list->count > 0)
        return PORTMATH_OK;
    pm_device_list devices;
    PM_TRY(family == PM_FAMILY_ANY ? pm_all_devices(&devices) : pm_backend_devices(PM_OPENCL, &devices));
    pm_note_missing_opencl();
    for (; list->count < devices.count; list->count++)
        list->items[list->count] = devices.items[list->count]->selector;
    return PORTMATH_OK;
}

static size_t count_results(const pm_results *results, pm_outcome outcome)
{
    size_t count = 0;
    for (size_t i = 0; i < results->columns.count; i++)
        count += pm_column_count(&results->columns.items[i], outcome);
    return count;
}

static portmath_status bench(const pm_arguments *arguments, pm_workload *workload, pm_results *results)
{
    const bool quick = pm_argument(arguments, PM_OPTION_QUICK);
    pm_family family = PM_FAMILY_ANY;
    selectors list = {0};
    PM_TRY(pm_argument_problems(arguments, workload));
    if (workload->count == 0)
        PM_TRY(pm_workload_add_lines(workload, quick ? pm_quick_problems : pm_standard_problems));
    PM_TRY(pm_reports_check(arguments));
    PM_TRY(pm_family_from_environment(&family));
    PM_TRY(choose_devices(arguments, family, &list));
    PM_TRY(pm_measure(list.items, list.count, workload, quick, results));
    PM_TRY(pm_reports_write(arguments, results));
    if (count_results(results, PM_FAILED) > 0)
        return pm_fail(PORTMATH_DEVICE_ERROR, "%zu of the results are failures", count_results(results, PM_FAILED));
    return count_results(results, PM_MEASURED) > 0
               ? PORTMATH_OK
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
    .details =
        "A size may be a sweep: 256..4096 doubles each time, 100..500+100 goes up by 100, and 140/210 is a list.\n"
        "A shape may be swept too, as in n=64x64..512x512.\n",
    .examples =
        "  portmath bench --quick\n  portmath bench --json mine.json --html mine.html\n"
        "  portmath bench --device opencl:gpu 'getrf type=f64 n=256..4096' 'fft type=f32 kind=r2c n=96x96x96'\n",
    .options = {{PM_OPTION_DEVICE, "--device", "D", "a selector; the default is all devices and back ends", true},
                {PM_OPTION_QUICK, "--quick", NULL, "take fewer samples, and fewer problems if none is given", false},
                PM_WORKLOAD_OPTION,
                PM_REPORT_OPTIONS},
    .most_operands = PM_ANY_NUMBER,
    .run = run,
};
