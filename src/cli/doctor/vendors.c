#include "api/hardware.h"
#include "base/environment.h"
#include "base/error.h"
#include "cli/doctor/findings.h"

#include <stdio.h>

/* A vendor's library is optional, so a missing one is no problem. */
static void show_library(const char *backend, const pm_library_facts *library)
{
    char width[32] = "";
    if (library->integer_bits > 0)
        snprintf(width, sizeof width, ", %d-bit integers", library->integer_bits);
    if (*library->path)
        pm_doctor_fine("%s: %s is %s, version %s%s", backend, library->role, library->path,
                       *library->version ? library->version : "unknown", width);
    else
        pm_doctor_say("absent", "%s: %s: %s", backend, library->role, library->fault);
}

static void check_backend(pm_doctor *doctor, pm_backend_id id)
{
    const pm_backend *const backend = pm_backend_of(id);
    const pm_library_facts *libraries = NULL;
    const int count = backend->libraries(&libraries);
    bool any = false; /* if none loaded, the back end's own error is enough */
    for (int i = 0; i < count; i++)
        any |= *libraries[i].path != '\0';
    for (int i = 0; i < count && any; i++)
        show_library(backend->name, &libraries[i]);
    pm_device_list devices;
    const char *const chosen = id == PM_HOST ? pm_variable("PORTMATH_HOST_BLAS") : NULL;
    const portmath_status status = pm_backend_devices(id, &devices);
    if (status != PORTMATH_OK && chosen)
        pm_doctor_problem(doctor, "fix or unset PORTMATH_HOST_BLAS", "%s", pm_error_message());
    else if (status != PORTMATH_OK)
        pm_doctor_say("absent", "%s has no device: %s", backend->name, pm_error_message());
    for (int i = 0; i < devices.count; i++) {
        const pm_device *generic = NULL;
        if (pm_generic_device(devices.items[i], &generic) == PORTMATH_OK)
            pm_doctor_fine("%s falls back to %s", devices.items[i]->selector, generic->selector);
        else
            pm_doctor_say("absent", "what the vendor lacks will fail: %s", pm_error_message());
    }
}

void pm_doctor_check_vendors(pm_doctor *doctor)
{
    for (pm_backend_id id = PM_CUDA; id < PM_BACKEND_COUNT; id++)
        if (pm_backend_of(id))
            check_backend(doctor, id);
}
