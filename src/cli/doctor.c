/* portmath doctor */
#include "cli/doctor.h"

#include "api/tools.h"
#include "base/clock.h"
#include "base/environment.h"
#include "base/files.h"
#include "base/log.h"
#include "bench/selftest_case.h"
#include "cli/command.h"
#include "cli/doctor/findings.h"

/* Turns the library's warnings into findings, with the remedy of the current check. */
typedef struct {
    pm_doctor *doctor;
    const char *remedy;
} listener;

static void on_warning(portmath_log_level level, const char *message, void *user)
{
    (void)level;
    const listener *const l = user;
    pm_doctor_problem(l->doctor, l->remedy, "%s", message);
}

static void check_cache(listener *l, const pm_device *device)
{
    char folder[PM_PATH_SIZE];
    if (pm_cache_path(folder, "") == PORTMATH_OK && pm_make_writable_folder(folder) == PORTMATH_OK)
        pm_doctor_fine("the cache folder %s is writable", folder);
    else
        pm_doctor_problem(l->doctor, "set PORTMATH_CACHE_DIR to a writable folder",
                          "every process compiles its kernels anew, and tuning cannot be saved: %s",
                          pm_error_message());
    pm_tuning_store store;
    l->remedy = "fix or remove that line or file";
    pm_tuning_store_load(&store, device, pm_variants);
    pm_tuning_store_free(&store);
}

static void check_device(pm_doctor *doctor, const pm_device *device, double time_limit)
{
    const pm_selftest_case test = {PM_DOCTOR_TRIAL, PM_FAMILY_ANY, .seed = 1};
    pm_subprocess worker = {.role = PM_SELFTEST_ROLE, .selector = device->selector};
    pm_reply reply;
    const double start = pm_now();
    const pm_verdict verdict = pm_selftest_ask(&worker, time_limit, &test, &reply);
    const bool works = verdict == PM_CASE_PASSED || verdict == PM_CASE_STEPPED_DOWN;
    if (works)
        pm_doctor_fine("%s (%s) %s", device->selector, device->name,
                       pm_is_generic(device) ? "builds and runs a kernel" : "multiplies matrices");
    else
        pm_doctor_problem(doctor,
                          "install or update the driver with its compiler; if that does not help, report a bug "
                          "with the folder that 'portmath report' makes",
                          "%s (%s) fails a trial %s: %s", device->selector, device->name,
                          pm_is_generic(device) ? "build" : "call", reply.text);
    if (worker.attachment)
        pm_print_indented(worker.attachment);
    pm_subprocess_stop(&worker);
    if (works)
        pm_doctor_check_process(device, time_limit - (pm_now() - start));
}

portmath_status pm_doctor_run(const char *selector, double time_limit)
{
    pm_doctor doctor = {0};
    listener l = {&doctor, "update that driver, or remove its ICD file"};
    pm_doctor_check_drivers(&doctor);
    pm_log_set(PORTMATH_LOG_WARN, on_warning, &l);
    pm_device_list devices;
    if (pm_backend_devices(PM_OPENCL, &devices) != PORTMATH_OK)
        pm_doctor_problem(&doctor,
                          "fix any problem above; be in the groups 'render' and 'video'; for Mesa set RUSTICL_ENABLE; "
                          "for PoCL make POCL_CACHE_DIR a writable folder",
                          "no OpenCL driver shows a usable device");
    check_cache(&l, devices.count > 0 ? devices.items[0] : &(pm_device){0});
    pm_log_set(PORTMATH_LOG_OFF, NULL, NULL);
    pm_variable_set("PORTMATH_CACHE_DIR", "off"); /* a saved binary would hide a missing compiler */
    pm_doctor_check_vendors(&doctor);
    pm_all_devices(&devices);
    pm_selection only;
    const bool all = !selector || pm_select_device(selector, &only) != PORTMATH_OK;
    for (int i = 0; i < devices.count; i++)
        if (all || devices.items[i] == only.device || pm_same_hardware(devices.items[i], only.device))
            check_device(&doctor, devices.items[i], time_limit);
    return doctor.problems == 0
               ? PORTMATH_OK
               : pm_fail(PORTMATH_DEVICE_ERROR, "found %d problem%s", doctor.problems, doctor.problems == 1 ? "" : "s");
}

static portmath_status run(const pm_arguments *arguments)
{
    (void)arguments;
    return pm_doctor_run(NULL, 600);
}

const pm_command pm_doctor_command = {
    .name = "doctor",
    .operands = "",
    .summary = "Look for what keeps a device from working, and say how to fix it",
    .details =
        "It checks the loader, the ICD files, drivers that no ICD file names, the cache folder and a trial build.\n"
        "It also shows the path, version and integer width of each vendor's library, and notes what a driver\n"
        "does to a program's process.\n",
    .examples = "  portmath doctor\n",
    .run = run,
};
