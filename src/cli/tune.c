/* portmath tune */
#include "base/text.h"
#include "cli/command.h"
#include "tuning/tasks.h"
#include "tuning/tuner.h"

#include <stdlib.h>

static portmath_status tune(const pm_arguments *arguments, pm_workload *given, pm_workload *tasks)
{
    pm_tune_options options = {.budget = 300,
                               .fresh = pm_argument(arguments, PM_OPTION_FRESH) != NULL,
                               .always_time_all = !pm_argument(arguments, PM_OPTION_BUDGET),
                               .even_if_busy = pm_argument(arguments, PM_OPTION_ANYWAY) != NULL};
    int64_t jobs = 0;
    if (pm_argument(arguments, PM_OPTION_JOBS))
        PM_TRY(pm_integer_parse("--jobs", pm_argument(arguments, PM_OPTION_JOBS), 1, PM_MOST_JOBS, &jobs));
    options.jobs = (int)jobs;
    PM_TRY(pm_argument_number(arguments, PM_OPTION_BUDGET, "--budget", 1, 604800, &options.budget));
    PM_TRY(pm_argument_number(arguments, PM_OPTION_LIMIT, "--limit", 1, 86400, &options.time_limit));
    PM_TRY(pm_family_from_environment(&options.family));
    PM_TRY(pm_argument_problems(arguments, given));
    options.evenly = given->count == 0;
    const pm_device *device = NULL;
    PM_TRY(pm_argument_generic_device(arguments, &device));
    PM_TRY(given->count > 0 ? pm_tasks_of(device, given, tasks) : pm_standard_tasks(device, tasks));
    if (tasks->count == 0)
        return pm_invalid("none of the problems has a kernel with parameters, so there is nothing to tune");
    return pm_as_failure(pm_tune(device, tasks, &options));
}

static portmath_status run(const pm_arguments *arguments)
{
    int64_t(*const calls)[PM_MOST_PROBLEMS] = calloc(2, sizeof *calls);
    if (!calls)
        return pm_no_memory();
    pm_workload given = {.calls = calls[0]}, tasks = {.calls = calls[1]};
    const portmath_status status = tune(arguments, &given, &tasks);
    free(calls);
    free(given.items);
    free(tasks.items);
    return status;
}

const pm_command pm_tune_command = {
    .name = "tune",
    .operands = "[PROBLEM]...",
    .summary = "Search for faster kernel parameters, and save them for every program",
    .details = "If no problem is given, it tunes each operation, type and class of shape. With a trace, the problems\n"
               "that take your program longest get the most tuning time. Ctrl-C loses nothing: the next run resumes.\n"
               "It tunes the OpenCL kernels on the selected hardware, and first times every problem against the\n"
               "vendor's library. Run it on an idle machine.\n",
    .examples = "  portmath tune\n  portmath tune --budget 60 'getrf type=cf64 n=140 batch=384'\n"
                "  PORTMATH_TRACE=mine.txt ./my-program && portmath tune --workload mine.txt\n",
    .options = {PM_DEVICE_OPTION,
                {PM_OPTION_BUDGET, "--budget", "SECONDS", "the time to spend; the default is 300", false},
                PM_WORKLOAD_OPTION,
                {PM_OPTION_LIMIT, "--limit", "SECONDS", "the time limit for one candidate; 15 to 60 by default", false},
                {PM_OPTION_FRESH, "--fresh", NULL, "try again what earlier runs have tried", false},
                {PM_OPTION_JOBS, "--jobs", "N", "workers that compile for a GPU; by default up to one for each core",
                 false},
                {PM_OPTION_ANYWAY, "--anyway", NULL, "store comparisons with the vendor even if the machine is busy",
                 false}},
    .most_operands = PM_ANY_NUMBER,
    .run = run,
};
