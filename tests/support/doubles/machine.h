/* The GPUs behind the doubles of CUDA's and ROCm's libraries. They are stricter than real ones:
 * - device memory faults on the host, and each access to it is checked against a live allocation;
 * - work runs only when something waits for it, and only then reads host memory;
 * - freeing waits for nothing;
 * - whatever the vendor leaves undefined ends the process with a message.
 *
 * DOUBLE_DEVICES is how many GPUs each vendor has, 1 by default. DOUBLE_OLD_DEVICES is a bit mask of those that the
 * newest libraries have no code for. DOUBLE_RELEASE is the runtimes' major version, by default the newest.
 * DOUBLE_SMALL_DEVICES is a mask of those with DOUBLE_FEW_BYTES of memory. DOUBLE_ADDRESSES lists the PCI addresses
 * of ROCm's. With DOUBLE_LOADS_MASKED=1, cuFFT must be loaded while signals are blocked. */
#ifndef PM_TESTS_GPU_VENDORS_MACHINE_H
#define PM_TESTS_GPU_VENDORS_MACHINE_H

#include "vendor/gpu/vendor.h"

#define DOUBLE_API __attribute__((visibility("default")))
#define DOUBLE_PROTOTYPE(result, name, parameters) DOUBLE_API result name parameters;
#define DOUBLE_BYTES (INT64_C(1) << 35)
#define DOUBLE_FEW_BYTES (256 * PM_MIB)

typedef enum { DOUBLE_CUDA, DOUBLE_ROCM } double_vendor;

/* Both runtimes number these alike. */
enum {
    DOUBLE_INVALID_VALUE = 1,
    DOUBLE_OUT_OF_MEMORY = 2,
    DOUBLE_DEINITIALIZED = 4,
    DOUBLE_NO_DEVICE = 100,
    DOUBLE_INVALID_DEVICE = 101,
    DOUBLE_INVALID_HANDLE = 400,
    DOUBLE_NOT_READY = 600,
    DOUBLE_ILLEGAL_ADDRESS = 700,
    DOUBLE_CAPTURING = 900,
    DOUBLE_CAPTURE_IMPLICIT = 906,
    DOUBLE_UNKNOWN = 999
};

typedef struct double_stream double_stream;

/* HIP has just the primary one of each device. */
typedef struct {
    double_vendor vendor;
    int ordinal, retained;
    bool faulted;
    int64_t used; /* bytes of memory */
    double_stream *default_stream;
} double_context;

typedef struct {
    double_stream *stream;
    uint64_t after; /* that many of its jobs */
} double_event;

typedef enum { DOUBLE_ON_DEVICE, DOUBLE_PINNED, DOUBLE_MANAGED } double_kind;

typedef struct {
    double_context *context; /* NULL if the address is none of the machine's */
    double_kind kind;
    char *start, *contents;
    size_t bytes;
} double_block;

DOUBLE_API _Noreturn void double_violation(const char *format, ...) PM_PRINTF(1, 2);
#define DOUBLE_DEMAND(condition) ((condition) ? (void)0 : double_violation("%s needs %s", __func__, #condition))

/* Starts a function that can fail. It counts the call, and returns `failure` if a test has asked for one or the current
 * context has faulted. */
DOUBLE_API int double_enter(double_vendor vendor, const char *function, int failure);
#define DOUBLE_ENTER(vendor, failure)                                \
    do {                                                             \
        const int entered = double_enter(vendor, __func__, failure); \
        if (entered)                                                 \
            return entered;                                          \
    } while (0)

/* HIP keeps a thread's last error until it is fetched, its math libraries' too. CUDA's link a runtime of their own. */
DOUBLE_API int *double_last_error(void);
DOUBLE_API int double_note(double_vendor vendor, int error); /* returns it */

/* Each part registers an exit handler when it is first asked about, and is down once that has run. */
typedef enum { DOUBLE_RUNTIME, DOUBLE_HANDLES, DOUBLE_PLANS, DOUBLE_PARTS } double_part;
DOUBLE_API bool double_is_up(double_part part);

DOUBLE_API int double_setting(const char *name, int otherwise);
DOUBLE_API bool double_is_old(int ordinal);
static inline const char *double_architecture(int ordinal) { return double_is_old(ordinal) ? "gfx90c" : "gfx90a"; }
DOUBLE_API int double_identify(double_vendor vendor, int ordinal, char *text, int size, bool by_address);
DOUBLE_API const char *double_error_name(int error);

/* Objects are counted, so that a test sees a leak. */
DOUBLE_API void *double_new(size_t bytes);
DOUBLE_API int double_delete(void *contents);

/* Grows what the object holds of the current device's memory, if there is room. */
DOUBLE_API bool double_hold(double_vendor vendor, const void *contents, int64_t device_bytes);
DOUBLE_API int64_t double_total_bytes(int ordinal);
DOUBLE_API int64_t double_free_bytes(const double_context *context);

DOUBLE_API double_context *double_primary(double_vendor vendor, int ordinal); /* NULL if there is no such device */
DOUBLE_API double_context **double_current(double_vendor vendor);             /* this thread's */

DOUBLE_API int double_allocate(double_vendor vendor, size_t bytes, double_kind kind, void **memory);
DOUBLE_API int double_free(void *memory, bool pinned);
DOUBLE_API double_block double_find(const void *address);

/* For a running job: where the host may touch these bytes of its device's memory. */
DOUBLE_API void *double_reach(const void *address, int64_t bytes);

/* A NULL stream is the current context's default one. CUDA also calls that 1, on which HIP crashes. */
DOUBLE_API int double_create_stream(double_vendor vendor, bool blocking, void **stream);
DOUBLE_API int double_destroy_stream(void *stream);
DOUBLE_API double_context *double_context_of(double_vendor vendor, void *stream); /* NULL if it is no stream */
DOUBLE_API void double_enqueue(double_vendor vendor, void *stream, void (*run)(const void *), const void *arguments,
                               size_t bytes);
DOUBLE_API int double_query(double_vendor vendor, void *stream);
DOUBLE_API int double_finish(double_vendor vendor, void *stream);
DOUBLE_API int double_finish_context(double_vendor vendor);
DOUBLE_API int double_record(double_vendor vendor, void *stream, double_event *event);
DOUBLE_API int double_await(double_vendor vendor, void *stream, const double_event *event);

/* Captures are in the global mode. Waiting for the stream or its context spoils one. So does allocating, freeing or
 * waiting for another stream, unless the thread's mode is relaxed. A stream keeps the graph of its last capture. */
enum { DOUBLE_RELAXED = 2 };
DOUBLE_API int *double_capture_mode(void);
DOUBLE_API int double_exchange_capture_mode(int *mode);
DOUBLE_API int double_is_capturing(double_vendor vendor, void *stream, int *status);
DOUBLE_API void double_begin_capture(void *stream);
DOUBLE_API bool double_end_capture(void *stream); /* false if it was spoilt */
DOUBLE_API void double_launch_graph(void *stream);

/* With no source, it fills with `byte`. */
DOUBLE_API int double_copy(double_vendor vendor, void *stream, pm_gpu_direction direction, pm_gpu_rows rows, int byte);

/* What tests steer and watch by. */
typedef struct {
    const char *failing; /* part of the names of the functions that are to fail, or NULL */
    int skips, code;     /* calls to let pass first; what to return, or 0 for the library's general error */
    bool fault;          /* the next job faults on the device */
    int64_t taken;       /* of each device's memory, by other processes */
    bool pins_nothing;
    int calls, objects;
    char log[4096]; /* the names of the functions called, while there is room */
} double_controls;

extern DOUBLE_API double_controls double_control;

#endif
