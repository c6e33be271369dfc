#include "api/selector.h"

#include "core/error.h"
#include "core/text.h"
#include "opencl/opencl.h"

#include <stdlib.h>
#include <string.h>

enum { AUTO, OPENCL };
static const char *const backend_names[] = {"auto", "opencl", "cuda", "rocm", "host", NULL};

typedef enum { GPU, CPU, LOCAL, NAME, INDEX } qualifier_kind;
static const char *const qualifier_names[] = {"gpu", "cpu", "local", "name=PART", NULL};

typedef struct {
    qualifier_kind kind;
    int64_t index;
    const char *part;
} qualifier;

portmath_status pm_all_devices(const pm_device **devices, int *count)
{
    return pm_opencl_backend.devices(devices, count);
}

/* This process's rank on its node, as MPI launchers tell it; -1 without one. */
static int64_t local_rank(void)
{
    static const char *const variables[] = {"OMPI_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_RANK",
                                            "MPI_LOCALRANKID", "PALS_LOCAL_RANKID", "SLURM_LOCALID"};
    for (int i = 0; i < PM_COUNT(variables); i++) {
        const char *const value = getenv(variables[i]);
        int64_t rank = 0;
        if (value && pm_integer_parse(variables[i], value, 0, PM_MAX_EXTENT, &rank) == PORTMATH_OK)
            return rank;
    }
    return -1;
}

/* With no qualifier and no launcher, "local" is the best device. */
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

/* Ranks take turns among the devices of the best kind on one platform, since two platforms may show the same GPU. */
static const pm_device *own_device(const pm_device *devices, int count)
{
    int peers = 1;
    while (peers < count && devices[peers].kind == devices[0].kind &&
           strcmp(devices[peers].platform, devices[0].platform) == 0)
        peers++;
    return &devices[pm_max(local_rank(), 0) % peers];
}

static const pm_device *match(const qualifier *q, const pm_device *devices, int count)
{
    if (q->kind == LOCAL)
        return own_device(devices, count);
    for (int i = 0; i < count; i++) {
        const pm_device *const device = &devices[i];
        if ((q->kind == INDEX && q->index == i) || (q->kind == NAME && pm_contains_word(device->name, q->part)) ||
            (q->kind == CPU && device->kind == PORTMATH_DEVICE_CPU) ||
            (q->kind == GPU && device->kind <= PORTMATH_DEVICE_INTEGRATED_GPU))
            return device;
    }
    return NULL;
}

static portmath_status no_match(const pm_device *devices, int count)
{
    char list[PM_MESSAGE_SIZE] = "";
    for (int i = 0; i < count; i++)
        pm_append(list, sizeof list, "%s%s (%s)", i ? ", " : "", devices[i].selector, devices[i].name);
    return pm_fail(PORTMATH_NO_DEVICE, "no device matches; this machine has %s", list);
}

static portmath_status select_from(const char *selector, const pm_device **device, bool *backend_was_named)
{
    const size_t length = strcspn(selector, ":");
    char name[64] = "";
    pm_append(name, sizeof name, "%.*s", (int)pm_min((int64_t)length, sizeof name), selector);
    int backend = 0, count = 0;
    qualifier q;
    PM_TRY(pm_word_parse("back end", backend_names, name, &backend));
    PM_TRY(parse_qualifier(selector[length] ? selector + length + 1 : NULL, &q));
    if (backend > OPENCL)
        return pm_fail(PORTMATH_UNSUPPORTED, "this version has no %s back end; 'opencl' runs on the same hardware",
                       backend_names[backend]);
    const pm_device *devices = NULL;
    PM_TRY(pm_all_devices(&devices, &count));
    *device = match(&q, devices, count);
    *backend_was_named = backend != AUTO;
    return *device ? PORTMATH_OK : no_match(devices, count);
}

portmath_status pm_select_device(const char *selector, const pm_device **device, bool *backend_was_named)
{
    const char *const variable = getenv("PORTMATH_DEVICE");
    const bool from_variable = !selector && variable && *variable;
    if (!selector)
        selector = from_variable ? variable : "auto";
    const portmath_status status = select_from(selector, device, backend_was_named);
    if (status != PORTMATH_OK)
        pm_error_set("%s '%.100s': %s", from_variable ? "PORTMATH_DEVICE" : "device", selector, pm_error_message());
    return status;
}
