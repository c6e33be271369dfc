#include "api/lifetime.h"

#include "base/foreign.h"
#include "base/forks.h"
#include "base/threads.h"
#include "opencl/opencl.h"

#include <stdatomic.h>

/* The back ends that have been started, each with the fork count of the process that did so. */
static struct {
    const pm_backend *_Atomic backend;
    atomic_uint fork_count;
} started[8];

static void note_start(const pm_backend *backend)
{
    for (int i = 0; i < PM_COUNT(started) && !backend->survives_fork; i++) {
        const pm_backend *known = started[i].backend;
        if (!known)
            started[i].fork_count = pm_fork_count();
        if (known == backend ||
            (!known && (atomic_compare_exchange_strong(&started[i].backend, &known, backend) || known == backend)))
            return;
    }
}

/* The program may have started the OpenCL driver without this library. */
static void before_fork(void)
{
    if (pm_opencl_is_running())
        note_start(&pm_opencl_backend);
}

__attribute__((constructor)) static void watch_for_fork(void) { pm_on_fork(before_fork, NULL, NULL); }

bool pm_backend_is_lost(const pm_backend *backend)
{
    for (int i = 0; i < PM_COUNT(started) && started[i].backend; i++)
        if (started[i].backend == backend)
            return started[i].fork_count != pm_fork_count();
    return false;
}

portmath_status pm_backend_check(const pm_backend *backend)
{
    if (!pm_backend_is_lost(backend))
        return PORTMATH_OK;
    if (pm_threads_are_gone())
        return pm_fail(PORTMATH_UNSUPPORTED, "the process is exiting, and the threads of the %s back end have ended",
                       backend->name);
    return pm_fail(
        PORTMATH_UNSUPPORTED,
        "this process was forked after the %s back end was started, and device drivers do not survive a fork; "
        "fork first, or exec, or use 'host'",
        backend->name);
}

portmath_status pm_backend_start(const pm_backend *backend, pm_task *task, void *data)
{
    PM_TRY(pm_backend_check(backend));
    note_start(backend);
    return pm_foreign_start(task, data);
}

typedef struct {
    const pm_device *device;
    pm_stream **stream;
} opening;

static portmath_status open_stream(void *data)
{
    const opening *const o = data;
    return o->device->backend->stream_create(o->device, o->stream);
}

portmath_status pm_device_open(const pm_device *device, pm_stream **stream)
{
    return pm_backend_start(device->backend, open_stream, &(opening){device, stream});
}
