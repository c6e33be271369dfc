#include "api/selector.h"

#include "base/environment.h"
#include "base/error.h"
#include "base/log.h"
#include "base/text.h"
#include "model/locality.h"
#include "opencl/opencl.h"
#include "store/tuning_store.h"

#include <inttypes.h>
#include <string.h>

/* In the order of pm_backend_id. */
static const char *const backend_names[] = {"opencl", "cuda", "rocm", "host", "auto", NULL};
enum { AUTO = PM_BACKEND_COUNT };

typedef enum { GPU, CPU, LOCAL, NAME, INDEX } qualifier_kind;
static const char *const qualifier_names[] = {"gpu", "cpu", "local", "name=PART", NULL};

typedef struct {
    qualifier_kind kind;
    int64_t index;
    const char *part;
} qualifier;

/* The default qualifier is "local", which means the best device when there is no job launcher. */
static portmath_status parse_qualifier(const char *text, qualifier *q)
{
    *q = (qualifier){.kind = LOCAL};
    if (!text)
        return PORTMATH_OK;
    if (strncmp(text, "name=", 5) == 0) {
        *q = (qualifier){.kind = NAME, .part = text + 5};
        return *q->part ? PORTMATH_OK : pm_invalid("'name=' needs part of a device's name");
    }
    if (*text >= '0' && *text <= '9') {
        q->kind = INDEX;
        return pm_integer_parse("the index", text, 0, PM_MAX_EXTENT, &q->index);
    }
    int kind = 0;
    PM_TRY(pm_word_parse("qualifier", qualifier_names, text, &kind));
    *q = (qualifier){.kind = (qualifier_kind)kind, .part = text};
    return PORTMATH_OK;
}

/* Picks this rank's device among those of the best kind. Only one platform counts, since two may list the same GPU. */
static const pm_device *own_device(const pm_device_list *devices)
{
    const pm_device *const best = devices->items[0];
    pm_device_list peers = {.count = 0};
    for (int i = 0; i < devices->count; i++) {
        const pm_device *const device = devices->items[i];
        if (device->kind == best->kind && device->backend == best->backend &&
            strcmp(device->platform, best->platform) == 0)
            peers.items[peers.count++] = device;
    }
    return peers.items[pm_local_device(peers.items, peers.count)];
}

/* With `by_hardware`, as for "auto", an index counts physical devices rather than list entries. */
static const pm_device *match(const qualifier *q, const pm_device_list *devices, bool by_hardware)
{
    if (q->kind == LOCAL)
        return own_device(devices);
    for (int i = 0, index = 0; i < devices->count; i++) {
        const pm_device *const device = devices->items[i];
        index += i > 0 && !(by_hardware && pm_same_hardware(devices->items[i - 1], device));
        if ((q->kind == INDEX && q->index == index) || (q->kind == NAME && pm_contains_word(device->name, q->part)) ||
            (q->kind == CPU && device->kind == PORTMATH_DEVICE_CPU) ||
            (q->kind == GPU && device->kind <= PORTMATH_DEVICE_INTEGRATED_GPU))
            return device;
    }
    return NULL;
}

static portmath_status find(const qualifier *q, const pm_device_list *devices, bool by_hardware,
                            const pm_device **device)
{
    *device = match(q, devices, by_hardware);
    if (*device)
        return PORTMATH_OK;
    char list[PM_MESSAGE_SIZE] = "";
    for (int i = 0; i < devices->count; i++)
        pm_append(list, sizeof list, "%s%s (%s)", i ? ", " : "", devices->items[i]->selector, devices->items[i]->name);
    return pm_fail(PORTMATH_NO_DEVICE, "no device matches; this machine has %s", list);
}

/* A GPU's memory belongs to one back end, so the choice there is made once for all calls. */
static bool generic_won_overall(const pm_device *generic, const pm_device *vendor)
{
    pm_tuning_store store;
    pm_tuning_store_load(&store, generic, pm_opencl_variants);
    const int64_t percent = pm_tuning_store_versus_overall(&store, vendor);
    pm_tuning_store_free(&store);
    if (percent > 100)
        pm_log(PORTMATH_LOG_INFO, "auto takes %s: tuning measured %" PRId64 "%% of the speed of %s", generic->selector,
               percent, vendor->selector);
    return percent > 100;
}

/* Chooses the back end that "auto" uses on this hardware. Forcing a kernel family implies OpenCL. */
static portmath_status choose_backend(bool with_host, const pm_device **device)
{
    const pm_device *vendor = NULL, *generic = NULL;
    pm_family family = PM_FAMILY_ANY;
    PM_TRY(pm_family_from_environment(&family));
    const bool is_cpu = (*device)->kind == PORTMATH_DEVICE_CPU;
    if (pm_generic_device(*device, &generic) != PORTMATH_OK)
        return PORTMATH_OK;
    const pm_device *const matched = *device;
    *device = generic;
    if (family != PM_FAMILY_ANY || (is_cpu && !with_host))
        return PORTMATH_OK;
    if (pm_vendor_device(matched, &vendor) != PORTMATH_OK)
        pm_log(is_cpu && pm_variable("PORTMATH_HOST_BLAS") ? PORTMATH_LOG_WARN : PORTMATH_LOG_INFO, "auto takes %s: %s",
               generic->selector, pm_error_message());
    else if (vendor->is_last_resort)
        pm_log(PORTMATH_LOG_INFO, "auto takes %s: %s has no optimised library", generic->selector, vendor->selector);
    else if (is_cpu || !generic_won_overall(generic, vendor))
        *device = vendor;
    return PORTMATH_OK;
}

/* The host's libraries start threads when loaded, so devices are first matched without them. */
static portmath_status select_automatically(const qualifier *q, bool with_host, const pm_device **device)
{
    pm_device_list devices;
    portmath_status status = pm_devices_without_host(&devices);
    if (status == PORTMATH_OK)
        status = find(q, &devices, true, device);
    if (status != PORTMATH_OK && with_host) {
        PM_TRY(pm_all_devices(&devices));
        status = find(q, &devices, true, device);
    }
    PM_TRY(status);
    return choose_backend(with_host, device);
}

static portmath_status select_from(const char *selector, bool with_host, pm_selection *selection)
{
    const size_t length = strcspn(selector, ":");
    char name[64] = "";
    pm_append(name, sizeof name, "%.*s", (int)pm_min((int64_t)length, sizeof name), selector);
    int backend = 0;
    qualifier q;
    PM_TRY(pm_word_parse("back end", backend_names, name, &backend));
    PM_TRY(parse_qualifier(selector[length] ? selector + length + 1 : NULL, &q));
    selection->backend_was_named = backend != AUTO;
    if (backend == AUTO)
        return select_automatically(&q, with_host, &selection->device);
    if (backend == PM_HOST && !with_host) {
        backend = PM_OPENCL;
        q.kind = CPU;
    }
    pm_device_list devices;
    PM_TRY(pm_backend_devices((pm_backend_id)backend, &devices));
    return find(&q, &devices, false, &selection->device);
}

static portmath_status select_device(const char *selector, bool with_host, pm_selection *selection)
{
    const char *const variable = pm_variable("PORTMATH_DEVICE");
    const bool from_variable = !selector && variable;
    if (!selector)
        selector = from_variable ? variable : "auto";
    const portmath_status status = select_from(selector, with_host, selection);
    if (status != PORTMATH_OK)
        pm_error_set("%s '%.100s': %s", from_variable ? "PORTMATH_DEVICE" : "device", selector, pm_error_message());
    return status;
}

portmath_status pm_select_device(const char *selector, pm_selection *selection)
{
    return select_device(selector, true, selection);
}

portmath_status pm_select_without_host(const char *selector, pm_selection *selection)
{
    return select_device(selector, false, selection);
}
