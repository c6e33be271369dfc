#include "opencl/driver/devices.h"

#include "base/array.h"
#include "base/binding.h"
#include "base/log.h"
#include "base/text.h"
#include "base/topology.h"
#include "opencl/driver/compiler.h"
#include "opencl/driver/instructions.h"
#include "opencl/driver/quirks.h"
#include "opencl/driver/saver.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PLATFORMS = 32, MOST_DEVICES = 64 };

/* From cl_nv_device_attribute_query and cl_amd_device_attribute_query. */
enum { DEVICE_WARP_SIZE_NV = 0x4003, DEVICE_WAVEFRONT_WIDTH_AMD = 0x4043 };

/* From the same two extensions, cl_khr_pci_bus_info and cl_khr_device_uuid. */
enum {
    DEVICE_PCI_BUS_NV = 0x4008,
    DEVICE_PCI_SLOT_NV = 0x4009,
    DEVICE_PCI_DOMAIN_NV = 0x400A,
    DEVICE_TOPOLOGY_AMD = 0x4037,
    DEVICE_PCI_BUS_INFO = 0x410F,
    DEVICE_UUID = 0x106A
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static PM_ARRAY(pm_device) found;

/* Queries on one device. After the first failure, later queries do nothing. */
typedef struct {
    cl_device_id device;
    cl_platform_id platform;
    cl_int error;
} queries;

static void ask(queries *q, cl_device_info what, size_t size, void *value)
{
    if (q->error == CL_SUCCESS)
        q->error = clGetDeviceInfo(q->device, what, size, value, NULL);
}

static int64_t ask_uint(queries *q, cl_device_info what)
{
    cl_uint value = 0;
    ask(q, what, sizeof value, &value);
    return value;
}

static int64_t ask_ulong(queries *q, cl_device_info what)
{
    cl_ulong value = 0;
    ask(q, what, sizeof value, &value);
    return (int64_t)(value & INT64_MAX);
}

typedef enum { OF_DEVICE, OF_PLATFORM } subject;

static cl_int get_text(const queries *q, subject about, cl_uint what, size_t size, char *text, size_t *needed)
{
    return about == OF_DEVICE ? clGetDeviceInfo(q->device, what, size, text, needed)
                              : clGetPlatformInfo(q->platform, what, size, text, needed);
}

/* The caller frees the text. It may be NULL after a failure. */
static char *ask_long_text(queries *q, subject about, cl_uint what)
{
    size_t size = 0;
    if (q->error == CL_SUCCESS)
        q->error = get_text(q, about, what, 0, NULL, &size);
    char *const text = q->error == CL_SUCCESS ? calloc(size + 1, 1) : NULL;
    if (q->error == CL_SUCCESS)
        q->error = text ? get_text(q, about, what, size, text, NULL) : CL_OUT_OF_HOST_MEMORY;
    return text;
}

/* Appends the text as one printable line, with single spaces. */
static void ask_text(queries *q, subject about, cl_uint what, char *place, size_t size)
{
    char *const text = ask_long_text(q, about, what);
    if (!text)
        return;
    pm_make_printable(text);
    char *cursor = text;
    for (const char *word = pm_next_word(&cursor); word; word = pm_next_word(&cursor))
        pm_append(place, size, "%s%s", *place ? " " : "", word);
    free(text);
}

static void describe_names(queries *q, pm_device *device)
{
    ask_text(q, OF_DEVICE, CL_DEVICE_NAME, device->name, sizeof device->name);
    ask_text(q, OF_DEVICE, CL_DEVICE_VENDOR, device->vendor, sizeof device->vendor);
    ask_text(q, OF_DEVICE, CL_DRIVER_VERSION, device->driver, sizeof device->driver);
    ask_text(q, OF_PLATFORM, CL_PLATFORM_NAME, device->platform, sizeof device->platform);
    ask_text(q, OF_DEVICE, CL_DEVICE_VERSION, device->versions, sizeof device->versions);
    ask_text(q, OF_PLATFORM, CL_PLATFORM_VERSION, device->versions, sizeof device->versions);
    if (!*device->name)
        snprintf(device->name, sizeof device->name, "unnamed");
}

static portmath_device_kind ask_kind(queries *q)
{
    const int64_t type = ask_ulong(q, CL_DEVICE_TYPE);
    if (type & CL_DEVICE_TYPE_GPU)
        return ask_uint(q, CL_DEVICE_HOST_UNIFIED_MEMORY) ? PORTMATH_DEVICE_INTEGRATED_GPU
                                                          : PORTMATH_DEVICE_DISCRETE_GPU;
    return type & CL_DEVICE_TYPE_CPU ? PORTMATH_DEVICE_CPU : PORTMATH_DEVICE_ACCELERATOR;
}

/* Finds the PCI address and UUID. A failure only means that other back ends cannot match the device. */
static void describe_place(cl_device_id id, const char *extensions, pm_device *device)
{
    queries q = {.device = id}, optional = q;
    cl_uint place[4] = {0}; /* domain, bus, device and function */
    unsigned char bytes[24] = {0};
    bool has_domain = true;
    if (strstr(extensions, "cl_khr_pci_bus_info")) {
        ask(&q, DEVICE_PCI_BUS_INFO, sizeof place, place);
    } else if (strstr(extensions, "cl_nv_device_attribute_query")) {
        const cl_uint slot = (cl_uint)ask_uint(&q, DEVICE_PCI_SLOT_NV);
        place[0] = (cl_uint)ask_uint(&optional, DEVICE_PCI_DOMAIN_NV);
        place[1] = (cl_uint)ask_uint(&q, DEVICE_PCI_BUS_NV);
        place[2] = slot >> 3;
        place[3] = slot & 7;
    } else if (strstr(extensions, "cl_amd_device_attribute_query")) {
        ask(&q, DEVICE_TOPOLOGY_AMD, sizeof bytes, bytes);
        has_domain = false;
        for (int i = 1; i < 4; i++)
            place[i] = bytes[20 + i];
    } else {
        q.error = CL_INVALID_VALUE;
    }
    if (q.error == CL_SUCCESS && has_domain)
        pm_append(device->pci_address, sizeof device->pci_address, "%04x:", place[0]);
    if (q.error == CL_SUCCESS)
        pm_append(device->pci_address, sizeof device->pci_address, "%02x:%02x.%x", place[1], place[2], place[3]);
    if (strstr(extensions, "cl_khr_device_uuid") && clGetDeviceInfo(id, DEVICE_UUID, 16, bytes, NULL) == CL_SUCCESS)
        for (int i = 0; i < 16; i++)
            pm_append(device->uuid, sizeof device->uuid, "%02x", bytes[i]);
}

static void describe_features(queries *q, pm_device *device)
{
    char profile[PM_NAME_SIZE] = "";
    ask_text(q, OF_DEVICE, CL_DEVICE_PROFILE, profile, sizeof profile);
    char *const extensions = ask_long_text(q, OF_DEVICE, CL_DEVICE_EXTENSIONS);
    if (!extensions)
        return;
    const bool has_int64 = strcmp(profile, "EMBEDDED_PROFILE") != 0 || strstr(extensions, "cles_khr_int64");
    device->wide_indices = has_int64 && ask_uint(q, CL_DEVICE_ADDRESS_BITS) >= 64;
    device->has_f64 = strstr(extensions, "cl_khr_fp64");
    device->has_denormals = ask_ulong(q, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_DENORM;
    if (strstr(extensions, "cl_nv_device_attribute_query"))
        device->warp = ask_uint(q, DEVICE_WARP_SIZE_NV);
    else if (strstr(extensions, "cl_amd_device_attribute_query") && !pm_device_is_cpu(device))
        device->warp = ask_uint(q, DEVICE_WAVEFRONT_WIDTH_AMD);
    device->warp = device->warp > 0 ? pm_floor_pow2(device->warp) : 32;
    pm_cl_describe_instructions(extensions, device);
    if (device->kind != PORTMATH_DEVICE_CPU)
        describe_place(q->device, extensions, device);
    free(extensions);
}

static void describe_limits(queries *q, pm_device *device)
{
    size_t group = 0, pixels = 0, items[16] = {0};
    ask(q, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof group, &group);
    ask(q, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof items, items);
    device->max_group = pm_clamp((int64_t)(group < items[0] ? group : items[0]), 1, PM_MAX_EXTENT);
    device->compute_units = pm_max(1, ask_uint(q, CL_DEVICE_MAX_COMPUTE_UNITS));
    device->local_bytes = ask_ulong(q, CL_DEVICE_LOCAL_MEM_SIZE);
    device->local_is_fast = ask_uint(q, CL_DEVICE_LOCAL_MEM_TYPE) == CL_LOCAL;
    device->memory_bytes = ask_ulong(q, CL_DEVICE_GLOBAL_MEM_SIZE);
    device->max_buffer_bytes = pm_min(ask_ulong(q, CL_DEVICE_MAX_MEM_ALLOC_SIZE), (int64_t)(SIZE_MAX >> 1));
    if (!device->wide_indices) /* so that an index, and the step past it, fit an int */
        device->max_buffer_bytes = pm_min(device->max_buffer_bytes, PM_MAX_EXTENT);
    queries optional = {.device = q->device};
    if (ask_uint(&optional, CL_DEVICE_IMAGE_SUPPORT))
        ask(&optional, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, sizeof pixels, &pixels);
    device->image_pixels = pixels < PM_MAX_EXTENT ? (int64_t)pixels : PM_MAX_EXTENT;
    const int64_t floats = ask_uint(q, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    device->vector_bytes = pm_clamp(pm_floor_pow2(4 * floats), 16, 64);
    device->emulates_gpu = device->kind == PORTMATH_DEVICE_CPU && floats == 1;
}

static int64_t cache_bytes(const pm_device *device, int level, int64_t guess)
{
    const int64_t known = pm_device_is_cpu(device) ? pm_topology()->cache_shares[level - 1] : 0;
    return known > 0 ? known : guess;
}

static portmath_status describe(cl_device_id id, pm_device *device)
{
    *device = (pm_device){.native = id, .selector = "opencl"};
    queries q = {.device = id};
    ask(&q, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &q.platform);
    describe_names(&q, device);
    device->kind = ask_kind(&q);
    device->shares_host_memory = device->kind == PORTMATH_DEVICE_CPU || ask_uint(&q, CL_DEVICE_HOST_UNIFIED_MEMORY);
    describe_features(&q, device);
    describe_limits(&q, device);
    const bool available = ask_uint(&q, CL_DEVICE_AVAILABLE), compiles = ask_uint(&q, CL_DEVICE_COMPILER_AVAILABLE);
    PM_TRY(pm_cl_check("querying the device", q.error));
    if (!available || !compiles)
        return pm_fail(PORTMATH_UNSUPPORTED, "%s %s", device->name,
                       available ? "has no OpenCL compiler" : "is not available");
    pm_cl_quirks_apply(device);
    device->l1_bytes = cache_bytes(device, 1, 32 * PM_KIB);
    device->l2_bytes = cache_bytes(device, 2, 512 * PM_KIB);
    device->l3_bytes = cache_bytes(device, 3, 4 * PM_MIB);
    return PORTMATH_OK;
}

portmath_status pm_cl_device_of_queue(const pm_backend *backend, cl_command_queue queue, cl_context *context,
                                      pm_device *device)
{
    cl_device_id id = NULL;
    PM_TRY(PM_CL(clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT, sizeof(cl_context), context, NULL));
    PM_TRY(PM_CL(clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &id, NULL));
    const pm_device *devices = NULL;
    int count = 0;
    if (pm_cl_devices(backend, &devices, &count) == PORTMATH_OK)
        for (int i = 0; i < count; i++)
            if (devices[i].native == id) {
                *device = devices[i];
                return PORTMATH_OK;
            }
    PM_TRY(describe(id, device));
    device->backend = backend;
    return PORTMATH_OK;
}

/* Keeps the list sorted by kind, and in the loader's order within a kind. */
static portmath_status add_device(cl_device_id id)
{
    pm_device device;
    PM_TRY(describe(id, &device));
    PM_TRY(PM_ARRAY_RESERVE(&found));
    size_t place = found.count++;
    for (; place > 0 && found.items[place - 1].kind > device.kind; place--)
        found.items[place] = found.items[place - 1];
    found.items[place] = device;
    return PORTMATH_OK;
}

static void skip(const char *what, char *last_reason)
{
    snprintf(last_reason, PM_MESSAGE_SIZE, " Skipped %s: %.800s.", what, pm_error_message());
    pm_log(PORTMATH_LOG_WARN, "skipping %s: %s", what, pm_error_message());
}

static void add_platform(cl_platform_id platform, char *last_reason)
{
    cl_device_id ids[MOST_DEVICES];
    cl_uint count = 0;
    const cl_int error = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MOST_DEVICES, ids, &count);
    if (error != CL_DEVICE_NOT_FOUND && pm_cl_check("clGetDeviceIDs", error) != PORTMATH_OK)
        skip("an OpenCL platform", last_reason);
    for (cl_uint i = 0; error == CL_SUCCESS && i < count && i < MOST_DEVICES; i++)
        if (add_device(ids[i]) != PORTMATH_OK)
            skip("an OpenCL device", last_reason);
}

static bool address_is_shared(const pm_device *device)
{
    for (const pm_device *other = found.items; other < found.items + found.count; other++)
        if (other != device && pm_lacks_pci_domain(device) && strcmp(other->pci_address, device->pci_address) == 0 &&
            strcmp(other->platform, device->platform) == 0)
            return true;
    return false;
}

static portmath_status search(const pm_backend *backend)
{
    PM_TRY(pm_compiler_check_start());
    const pm_thread_list threads = pm_cl_driver_is_running() ? (pm_thread_list){0} : pm_threads_now();
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count = 0;
    if (clGetPlatformIDs(MOST_PLATFORMS, platforms, &count) != CL_SUCCESS)
        count = 0;
    char last_reason[PM_MESSAGE_SIZE] = "";
    for (cl_uint i = 0; i < count && i < MOST_PLATFORMS; i++)
        add_platform(platforms[i], last_reason);
    pm_saver_watch_exit();
    for (size_t i = 0; i < found.count; i++) {
        found.items[i].backend = backend;
        found.items[i].address_is_shared = address_is_shared(&found.items[i]);
        snprintf(found.items[i].selector, sizeof found.items[i].selector, "opencl:%zu", i);
        if (pm_cl_wants_bound_threads(&found.items[i]) && pm_bind_new_threads(&threads, found.items[i].compute_units))
            pm_log(PORTMATH_LOG_INFO, "each thread of %s stays on a core of its own", found.items[i].name);
    }
    free(threads.items);
    if (found.count > 0)
        return PORTMATH_OK;
    return pm_fail(
        PORTMATH_NO_DEVICE,
        "no OpenCL device was found on %u platforms. Install the OpenCL driver of your GPU, or PoCL to run on the CPU "
        "(pocl-opencl-icd on Debian and Ubuntu); 'portmath doctor' looks for the cause.%s",
        count, last_reason);
}

portmath_status pm_cl_devices(const pm_backend *backend, const pm_device **devices, int *count)
{
    pthread_mutex_lock(&lock);
    const portmath_status status = found.count > 0 ? PORTMATH_OK : search(backend);
    *devices = found.items;
    *count = (int)found.count;
    pthread_mutex_unlock(&lock);
    return status;
}
