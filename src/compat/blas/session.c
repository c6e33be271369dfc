#include "compat/blas/session.h"

#include "base/environment.h"
#include "base/threads.h"
#include "compat/blas/messages.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_SESSIONS = 8,           /* each holds workspace, and more would not keep a device busier */
    LARGEST_KEPT_COPY = 32 << 20 /* filling a larger copy takes far longer than allocating it */
};

static struct pool {
    pthread_mutex_t lock;
    pthread_cond_t has_room;
    pm_dropin_session *idle;
    int in_use;
    bool has_no_device;
    pm_dropin_reason why;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER, .has_room = PTHREAD_COND_INITIALIZER};

static atomic_bool suspect;

bool pm_dropin_driver_is_suspect(void) { return suspect; }
static void distrust_driver(void) { suspect = true; }

/* After a fork, the threads that held the lock or the sessions are gone. */
static void start_child(void)
{
    distrust_driver();
    pool = (struct pool){.lock = PTHREAD_MUTEX_INITIALIZER, .has_room = PTHREAD_COND_INITIALIZER};
}

/* Registered at load time, since the program may start the driver without this library. */
__attribute__((constructor)) static void watch_for_fork(void) { pm_on_fork(NULL, NULL, start_child); }

/* Registered after the driver's own handlers, so it runs before them. */
static void watch_for_exit(void) { atexit(distrust_driver); }

void pm_dropin_explain(pm_dropin_reason *reason, const char *text)
{
    snprintf(reason->text, sizeof reason->text, "%s", text);
}

/* A driver that shares host memory may still copy a poorly aligned array, gaps included, and packed copies are then
 * cheaper. This probe cannot detect every such driver, so results are fetched in either case. */
static bool works_in_place(portmath_context *context)
{
    _Alignas(64) int32_t memory[8] = {0};
    int32_t *const wrapped = &memory[4], seen = 0;
    portmath_buffer *buffer = NULL;
    if (!portmath_context_shares_host_memory(context) ||
        portmath_buffer_wrap_host(context, wrapped, sizeof *wrapped, &buffer) != PORTMATH_OK)
        return false;
    const bool written = portmath_buffer_write(buffer, 0, sizeof seen, &(int32_t){1}) == PORTMATH_OK && *wrapped == 1;
    *wrapped = 2;
    const bool read = portmath_buffer_read(buffer, 0, sizeof seen, &seen) == PORTMATH_OK && seen == 2;
    portmath_buffer_destroy(buffer);
    return written && read;
}

static void drop_copies_above(pm_dropin_session *session, int64_t bytes)
{
    for (pm_dropin_slot slot = 0; slot < PM_DROPIN_SLOT_COUNT; slot++)
        if (session->copies[slot].bytes > bytes) {
            portmath_buffer_destroy(session->copies[slot].buffer);
            session->copies[slot].buffer = NULL;
            session->copies[slot].bytes = 0;
        }
}

static void close_session(pm_dropin_session *session)
{
    drop_copies_above(session, 0);
    portmath_context_destroy(session->context);
    free(session);
}

/* Remembers that there is no device. If PORTMATH_DEVICE named one, the reason is printed once. */
static void note_no_device(const pm_dropin_reason *reason)
{
    const char *const selector = pm_variable("PORTMATH_DEVICE");
    pthread_mutex_lock(&pool.lock);
    if (!pool.has_no_device && selector && !suspect)
        pm_dropin_say("%s", reason->text);
    pool.has_no_device = true;
    pool.why = *reason;
    pthread_mutex_unlock(&pool.lock);
}

static pm_dropin_session *open_session(pm_dropin_reason *reason)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pm_dropin_session *const session = malloc(sizeof *session + PM_DROPIN_STAGE_BYTES);
    if (!session) {
        pm_dropin_explain(reason, "out of host memory");
        return NULL;
    }
    *session = (pm_dropin_session){.stage = (char *)(session + 1)};
    portmath_status status = portmath_context_create_without_host(NULL, &session->context);
    if (status == PORTMATH_OK)
        status = portmath_context_device(session->context, &session->device);
    if (status == PORTMATH_OK) {
        session->works_in_place = works_in_place(session->context);
        if (pm_compat_logs(PORTMATH_LOG_INFO))
            pm_dropin_say("%s works on %s", session->device.selector,
                          session->works_in_place ? "the arrays in place" : "copies of the arrays");
        pthread_once(&once, watch_for_exit);
        return session;
    }
    pm_dropin_explain(reason, portmath_last_error());
    if (status != PORTMATH_OUT_OF_MEMORY && status != PORTMATH_DEVICE_ERROR)
        note_no_device(reason);
    close_session(session);
    return NULL;
}

static void release_pool_slot(pm_dropin_session *reusable)
{
    pthread_mutex_lock(&pool.lock);
    if (reusable) {
        reusable->next_idle = pool.idle;
        pool.idle = reusable;
    }
    pool.in_use--;
    pthread_cond_signal(&pool.has_room);
    pthread_mutex_unlock(&pool.lock);
}

pm_dropin_session *pm_dropin_session_take(pm_dropin_reason *reason)
{
    pthread_mutex_lock(&pool.lock);
    while (pool.in_use == MOST_SESSIONS)
        pthread_cond_wait(&pool.has_room, &pool.lock);
    pool.in_use++;
    pm_dropin_session *session = pool.idle;
    const bool hopeless = pool.has_no_device;
    if (session)
        pool.idle = session->next_idle;
    else if (hopeless)
        *reason = pool.why;
    pthread_mutex_unlock(&pool.lock);
    if (!session && !hopeless)
        session = open_session(reason);
    if (!session)
        release_pool_slot(NULL);
    return session;
}

void pm_dropin_session_return(pm_dropin_session *session)
{
    const bool usable = portmath_synchronize(session->context) == PORTMATH_OK;
    if (usable)
        drop_copies_above(session, pm_min(LARGEST_KEPT_COPY, session->device.memory_bytes / 16 / MOST_SESSIONS));
    else
        close_session(session);
    release_pool_slot(usable ? session : NULL);
}

portmath_status pm_dropin_session_buffer(pm_dropin_session *session, pm_dropin_slot slot, int64_t bytes,
                                         portmath_buffer **buffer)
{
    if (session->copies[slot].bytes < bytes) {
        portmath_buffer *larger = NULL;
        PM_TRY(portmath_buffer_create(session->context, (size_t)bytes, &larger));
        portmath_buffer_destroy(session->copies[slot].buffer);
        session->copies[slot].buffer = larger;
        session->copies[slot].bytes = bytes;
    }
    *buffer = session->copies[slot].buffer;
    return PORTMATH_OK;
}
