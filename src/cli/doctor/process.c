/* Reports a driver's side effects on the program's process that the library cannot undo. */
#include "base/process.h"
#include "api/tools.h"
#include "base/clock.h"
#include "base/machine.h"
#include "base/text.h"
#include "base/witness.h"
#include "bench/trials/trial.h"
#include "cli/doctor.h"
#include "cli/doctor/findings.h"

#include <string.h>

static portmath_status multiply(void *selector)
{
    pm_problem problem;
    portmath_context *context = NULL;
    PM_TRY(pm_problem_parse(PM_DOCTOR_TRIAL, &problem));
    PM_TRY(portmath_context_create(selector, &context));
    const portmath_status status = pm_trial_once(context, &problem, &(pm_trial_setup){.seed = 1}, &(double){0});
    portmath_context_destroy(context);
    return status;
}

portmath_status pm_doctor_witness(char *selector)
{
    FILE *from_parent = NULL, *to_parent = NULL;
    if (!pm_parent_connect(&from_parent, &to_parent))
        return pm_invalid("only 'portmath doctor' starts " PM_WITNESS_ROLE);
    const portmath_status status = pm_witness(multiply, selector, to_parent);
    fclose(to_parent);
    fclose(from_parent);
    return status;
}

static void show_side_effects(const pm_device *device, double time_limit)
{
    pm_child child;
    char lines[4096] = "";
    size_t size = 0;
    if (!pm_child_start(&child, PM_WITNESS_ROLE, device->selector))
        return;
    ptrdiff_t count = 0;
    for (const double start = pm_now(); count >= 0 && pm_now() - start<time_limit; size += count> 0 ? (size_t)count : 0)
        count = pm_child_receive(&child, lines + size, sizeof lines - 1 - size, 0.1);
    pm_child_kill(&child);
    pm_child_has_ended(&child, true);
    for (char *line = lines, *end = NULL; (end = strchr(line, '\n')); line = end + 1)
        pm_doctor_note("%s %.*s", device->selector, (int)(end - line), line);
}

void pm_doctor_check_process(const pm_device *device, double time_limit)
{
    const char *const name = device->selector;
    if (device->runs_linker) {
        pm_doctor_note(
            "%s holds up every kernel in the process while it compiles one; 'portmath cache warm' compiles ahead",
            name);
        pm_doctor_note(
            "%s links in a child process, and aborts if another thread's wait() takes that; wait for children by "
            "their numbers",
            name);
    }
    if (device->kind == PORTMATH_DEVICE_CPU && device->compute_units > pm_usable_cores())
        pm_doctor_note("%s starts %d threads, for the %d that this process may run at once; for PoCL, set "
                       "POCL_MAX_PTHREAD_COUNT",
                       name, (int)device->compute_units, pm_usable_cores());
    show_side_effects(device, time_limit);
}
