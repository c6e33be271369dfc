#include "opencl/driver/saver.h"

#include "base/children.h"
#include "base/clock.h"
#include "base/forks.h"
#include "base/threads.h"
#include "opencl/driver/compiler.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double poll_seconds = 0.01;

typedef struct {
    cl_event event;
    pm_runtime *runtime; /* NULL once the runtime is destroyed */
    bool holds_children;
} followed_launch;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t progressed = PTHREAD_COND_INITIALIZER;
static pm_runtime *waiting, *current; /* the runtimes to save, and the one being saved */
static PM_ARRAY(followed_launch) followed;
static unsigned idle_polls; /* consecutive polls that found no followed launch under way */
static pthread_t thread;
static enum { ABSENT, WORKING, ENDED } state;
static atomic_uint own_fork_count; /* identifies the process that owns this state */

/* The first kernel that was launched but not saved. With `key`, marks it as saved; the caller then frees the key. */
static const pm_kernel *next_due(pm_runtime *runtime, pm_binary_key **key)
{
    pthread_mutex_lock(&runtime->kernels_lock);
    pm_kernel *kernel = runtime->kernels;
    while (kernel && !(kernel->launched && kernel->unsaved))
        kernel = kernel->next;
    if (kernel && key) {
        *key = kernel->unsaved;
        kernel->unsaved = NULL;
        runtime->unsaved_kernels--;
    }
    pthread_mutex_unlock(&runtime->kernels_lock);
    return kernel;
}

static void save_all(pm_runtime *runtime)
{
    pm_binary_key *key = NULL;
    for (const pm_kernel *kernel = NULL; (kernel = next_due(runtime, &key)); free(key))
        if (pm_binary_cache_writable())
            pm_kernel_save(kernel, &runtime->device, key);
}

/* The functions from here to `save` run with the lock held. */
static pm_runtime **find_waiting(const pm_runtime *runtime)
{
    pm_runtime **link = &waiting;
    while (*link && *link != runtime)
        link = &(*link)->next_to_save;
    return link;
}

static void add_waiting(pm_runtime *runtime)
{
    if (*find_waiting(runtime))
        return;
    runtime->next_to_save = NULL;
    *find_waiting(runtime) = runtime;
}

static void poll_followed(void)
{
    size_t kept = 0;
    idle_polls++;
    for (size_t i = 0; i < followed.count; i++) {
        const followed_launch launch = followed.items[i];
        cl_int stage = CL_COMPLETE;
        clGetEventInfo(launch.event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof stage, &stage, NULL);
        if (stage < CL_QUEUED)
            idle_polls = 0;
        if (stage > CL_COMPLETE) {
            followed.items[kept++] = launch;
            continue;
        }
        clReleaseEvent(launch.event);
        if (launch.holds_children)
            pm_children_release(PM_HOLD_OPEN_ENDED);
        if (launch.runtime && --launch.runtime->followed_launches == 0)
            add_waiting(launch.runtime);
        pm_saver_watch_exit();
    }
    followed.count = kept;
}

static void *work(void *unused)
{
    pthread_mutex_lock(&lock);
    for (poll_followed(); waiting || followed.count > 0; poll_followed()) {
        pm_runtime *const runtime = current = waiting;
        waiting = runtime ? runtime->next_to_save : NULL;
        pthread_cond_broadcast(&progressed);
        pthread_mutex_unlock(&lock);
        if (runtime)
            save_all(runtime);
        else
            pm_sleep(poll_seconds);
        pthread_mutex_lock(&lock);
        current = NULL;
    }
    state = ENDED;
    pthread_cond_broadcast(&progressed);
    pthread_mutex_unlock(&lock);
    return unused;
}

static void reap(void)
{
    if (state == ENDED) {
        pthread_join(thread, NULL);
        state = ABSENT;
    }
}

static bool need_thread(void)
{
    reap();
    if (state == ABSENT && pm_thread_start(&thread, work, NULL))
        state = WORKING;
    return state == WORKING;
}

/* Preserves the error message, since a program that cleans up after a failure may not have read it yet. */
static void save(pm_runtime *runtime, bool in_background)
{
    if (runtime->unsaved_kernels == 0 || runtime->followed_launches > 0 || !next_due(runtime, NULL))
        return;
    char message[PM_MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s", pm_error_message());
    bool handed = false;
    if (in_background && !pm_compiler_is_retired() && pm_binary_cache_writable()) {
        pthread_mutex_lock(&lock);
        handed = need_thread();
        if (handed)
            add_waiting(runtime);
        pthread_mutex_unlock(&lock);
    }
    if (!handed)
        save_all(runtime);
    pm_saver_watch_exit();
    pm_error_set("%s", message);
}

void pm_saver_start(pm_runtime *runtime) { save(runtime, true); }

static void wait_as_thread_ends(void *unused)
{
    (void)unused;
    pm_saver_wait();
}

/* A followed launch may run the compiler for the first time, and its exit handlers would then run before ours. */
void pm_saver_follow(pm_runtime *runtime, const cl_event *events, size_t count)
{
    if (runtime->device.kind == PORTMATH_DEVICE_CPU)
        pm_on_thread_exit(wait_as_thread_ends);
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < count && need_thread() && PM_ARRAY_RESERVE(&followed) == PORTMATH_OK; i++) {
        if (clRetainEvent(events[i]) != CL_SUCCESS)
            continue;
        followed.items[followed.count++] = (followed_launch){events[i], runtime, runtime->device.runs_linker};
        runtime->followed_launches++;
        if (runtime->device.runs_linker)
            pm_children_hold(PM_HOLD_OPEN_ENDED);
    }
    pthread_mutex_unlock(&lock);
}

void pm_saver_finish(pm_runtime *runtime)
{
    pthread_mutex_lock(&lock);
    pm_runtime **const link = find_waiting(runtime);
    if (*link)
        *link = runtime->next_to_save;
    while (current == runtime)
        pthread_cond_wait(&progressed, &lock);
    reap();
    pthread_mutex_unlock(&lock);
    save(runtime, false);
}

void pm_saver_forget(pm_runtime *runtime)
{
    pthread_mutex_lock(&lock);
    poll_followed();
    for (size_t i = 0; i < followed.count; i++)
        if (followed.items[i].runtime == runtime)
            followed.items[i].runtime = NULL;
    pthread_mutex_unlock(&lock);
    pm_saver_finish(runtime);
}

/* Launches that stay queued for several polls are assumed to wait for the program. The saver's own thread does not
 * wait: a driver may call exit or fork there. */
static void wait_until_idle(double seconds)
{
    if (own_fork_count != pm_fork_count())
        return;
    const int cancellation = pm_cancellation_hold();
    pthread_mutex_lock(&lock);
    idle_polls = 0;
    for (const double start = pm_now(); state == WORKING && !pthread_equal(thread, pthread_self()) &&
                                        (waiting || current || idle_polls < 5) && pm_now() - start < seconds;) {
        pthread_mutex_unlock(&lock);
        pm_sleep(poll_seconds / 4);
        pthread_mutex_lock(&lock);
    }
    reap();
    pthread_mutex_unlock(&lock);
    pm_cancellation_restore(cancellation);
}

void pm_saver_wait(void) { wait_until_idle(INFINITY); }

static void at_exit(void)
{
    pm_saver_wait();
    pm_compiler_retire();
}

/* A program that forks is about to wait for children, and must not reap the driver's linker. The timeout avoids a
 * deadlock if a driver forks in a thread that the saver is waiting for. */
static void before_fork(void) { wait_until_idle(30); }

static void start_watching(void)
{
    own_fork_count = pm_fork_count();
    pm_on_fork(before_fork, NULL, NULL);
}

void pm_saver_watch_exit(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_watching);
    if (!pm_compiler_is_retired())
        atexit(at_exit);
}
