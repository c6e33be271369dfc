#include "api/hardware.h"

#include "api/lifetime.h"
#include "base/error.h"
#include "base/log.h"
#include "opencl/opencl.h"
#include "vendor/cuda/cuda.h"
#include "vendor/host/host.h"
#include "vendor/rocm/rocm.h"

#include <portmath/config.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const pm_backend *pm_backend_of(pm_backend_id id)
{
    static const pm_backend *const built[PM_BACKEND_COUNT] = {
        [PM_OPENCL] = &pm_opencl_backend,
#if PORTMATH_HAVE_CUDA
        [PM_CUDA] = &pm_cuda_backend,
#endif
#if PORTMATH_HAVE_ROCM
        [PM_ROCM] = &pm_rocm_backend,
#endif
#if PORTMATH_HAVE_HOST
        [PM_HOST] = &pm_host_backend,
#endif
    };
    return built[id];
}

bool pm_is_generic(const pm_device *device) { return device->backend == &pm_opencl_backend; }

/* Compares the ends of the PCI addresses, since a driver may leave out the domain. */
static bool addresses_agree(const pm_device *a, const pm_device *b)
{
    const size_t of_a = strlen(a->pci_address), of_b = strlen(b->pci_address), known = of_a < of_b ? of_a : of_b;
    return known > 0 && strcmp(a->pci_address + of_a - known, b->pci_address + of_b - known) == 0;
}

/* The parts of a partitioned GPU share its PCI address, so the UUID decides where both have one. */
bool pm_same_hardware(const pm_device *a, const pm_device *b)
{
    if (a->kind == PORTMATH_DEVICE_CPU || b->kind == PORTMATH_DEVICE_CPU)
        return a->kind == b->kind;
    if (a->backend == b->backend && strcmp(a->platform, b->platform) == 0)
        return a->native == b->native && strcmp(a->selector, b->selector) == 0;
    if (*a->uuid && strcmp(a->uuid, b->uuid) == 0)
        return true;
    return !a->address_is_shared && !b->address_is_shared && addresses_agree(a, b);
}

typedef struct {
    const pm_backend *backend;
    const pm_device *devices;
    int count;
} listing;

static portmath_status ask_for_devices(void *data)
{
    listing *const l = data;
    return l->backend->devices(&l->devices, &l->count);
}

portmath_status pm_backend_devices(pm_backend_id id, pm_device_list *list)
{
    static atomic_bool is_listed[PM_BACKEND_COUNT];
    listing l = {.backend = pm_backend_of(id)};
    list->count = 0;
    if (!l.backend)
        return pm_fail(PORTMATH_UNSUPPORTED, "this back end was left out when the library was configured");
    PM_TRY(pm_backend_check(l.backend));
    PM_TRY(is_listed[id] ? ask_for_devices(&l) : pm_backend_start(l.backend, ask_for_devices, &l));
    is_listed[id] = true;
    for (; list->count < pm_min(l.count, PM_MOST_DEVICES); list->count++)
        list->items[list->count] = &l.devices[list->count];
    return PORTMATH_OK;
}

/* The device goes after the last entry for the same hardware, or else after all hardware that is at least as good. */
static int insertion_index(const pm_device_list *list, const pm_device *device)
{
    int after_own = 0, better = 0;
    for (int i = 0; i < list->count; i++) {
        const bool same = pm_same_hardware(list->items[i], device);
        after_own = same ? i + 1 : after_own;
        if (list->items[i]->kind <= device->kind ||
            (i > 0 && better == i && pm_same_hardware(list->items[i - 1], list->items[i])))
            better = i + 1;
    }
    return after_own > 0 ? after_own : better;
}

static void merge(pm_device_list *list, const pm_device_list *more)
{
    for (int i = 0; i < more->count && list->count < PM_MOST_DEVICES; i++) {
        const int place = insertion_index(list, more->items[i]);
        for (int j = list->count++; j > place; j--)
            list->items[j] = list->items[j - 1];
        list->items[place] = more->items[i];
    }
}

/* OpenCL's drivers load first, since one of them fails once a vendor's library has brought in an older libstdc++. */
static portmath_status list_devices(pm_backend_id last, pm_device_list *list)
{
    pm_device_list generic, vendor;
    char reason[PM_MESSAGE_SIZE];
    const portmath_status status = pm_backend_devices(PM_OPENCL, &generic);
    snprintf(reason, sizeof reason, "%s", pm_error_message());
    list->count = 0;
    for (pm_backend_id id = PM_CUDA; id <= last; id++)
        if (pm_backend_devices(id, &vendor) == PORTMATH_OK)
            merge(list, &vendor);
        else if (pm_backend_of(id))
            pm_log(PORTMATH_LOG_DEBUG, "%s has no device: %s", pm_backend_of(id)->name, pm_error_message());
    merge(list, &generic);
    return list->count > 0 ? PORTMATH_OK : pm_fail(status, "%s", reason);
}

portmath_status pm_all_devices(pm_device_list *list) { return list_devices(PM_HOST, list); }
portmath_status pm_devices_without_host(pm_device_list *list) { return list_devices(PM_ROCM, list); }

/* Prefers a matching UUID to a matching PCI address, and a native CPU runtime to one that emulates a GPU. */
static const pm_device *same_hardware_among(const pm_device_list *list, const pm_device *device)
{
    const pm_device *match = NULL;
    for (int i = list->count - 1; i >= 0; i--) {
        const pm_device *const other = list->items[i];
        if (!pm_same_hardware(other, device))
            continue;
        if (*device->uuid && strcmp(device->uuid, other->uuid) == 0)
            return other;
        match = match && other->emulates_gpu ? match : other;
    }
    return match;
}

/* If a driver omits the PCI domain, devices that differ only in it look the same. Staging is correct on any of them, so
 * the domain picks one, which spreads a job's ranks over them. */
static const pm_device *look_alike_among(const pm_device_list *list, const pm_device *device)
{
    pm_device_list alike = {.count = 0};
    for (int i = 0; i < list->count; i++)
        if (list->items[i]->address_is_shared && addresses_agree(list->items[i], device))
            alike.items[alike.count++] = list->items[i];
    return alike.count > 0 ? alike.items[strtoul(device->pci_address, NULL, 16) % (unsigned)alike.count] : NULL;
}

portmath_status pm_generic_device(const pm_device *device, const pm_device **generic)
{
    pm_device_list list;
    PM_TRY(pm_backend_check(&pm_opencl_backend));
    *generic = pm_is_generic(device) ? device : NULL;
    if (!*generic && pm_backend_devices(PM_OPENCL, &list) == PORTMATH_OK) {
        const pm_device *const match = same_hardware_among(&list, device);
        *generic = match ? match : look_alike_among(&list, device);
    }
    if (*generic)
        return PORTMATH_OK;
    return pm_fail(PORTMATH_UNSUPPORTED, "no OpenCL device is the same hardware as %s (%s); %s", device->selector,
                   device->name,
                   device->kind == PORTMATH_DEVICE_CPU ? "install PoCL (pocl-opencl-icd on Debian and Ubuntu)"
                                                       : "install its OpenCL driver, or see 'portmath doctor'");
}

portmath_status pm_vendor_device(const pm_device *device, const pm_device **vendor)
{
    pm_device_list list;
    *vendor = pm_is_generic(device) ? NULL : device;
    if (!*vendor && device->kind == PORTMATH_DEVICE_CPU) {
        PM_TRY(pm_backend_devices(PM_HOST, &list));
        *vendor = same_hardware_among(&list, device);
    }
    for (pm_backend_id id = PM_CUDA; id <= PM_ROCM && !*vendor; id++)
        if (pm_backend_devices(id, &list) == PORTMATH_OK)
            *vendor = same_hardware_among(&list, device);
    return *vendor ? PORTMATH_OK : pm_fail(PORTMATH_UNSUPPORTED, "no vendor's back end reaches %s", device->name);
}
