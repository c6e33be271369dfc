#include "base/foreign.h"

#include "base/binding.h"
#include "base/environment.h"
#include "base/loader.h"
#include "base/threads.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

/* PoCL sets this for its own use of hwloc. No other variable is restored, since the program may have set it. */
static const char stray_variable[] = "HWLOC_PLUGINS_PATH";

/* How many shared objects the process had before this library loaded any. */
static int program_files;

/* Our fork and exit handlers, and the drivers that we start, must outlast a dlclose of the library. */
static void pin_library(void)
{
    if (pm_loader_order((const void *)pin_library) > 0)
        pm_loader_keep((const void *)pin_library);
    for (pm_loaded_file file; pm_loader_file(program_files, &file);)
        program_files++;
}

/* Whether a handler is a driver's. One that another thread of the program sets meanwhile must stay. LLVM's count as a
 * driver's even if the program linked LLVM. */
static bool is_foreign(const struct sigaction *action)
{
    const void *const handler = (const void *)action->sa_handler;
    const char *const path = pm_loader_path_of(handler);
    if (!path)
        return false;
    return pm_loader_order(handler) >= program_files || pm_loader_defines(path, "LLVMContextCreate");
}

static void restore_handlers(const struct sigaction *before)
{
    for (int number = 1; number < NSIG; number++) {
        struct sigaction now;
        if (sigaction(number, NULL, &now) == 0 && now.sa_handler != before[number].sa_handler && is_foreign(&now))
            sigaction(number, &before[number], NULL);
    }
}

typedef struct {
    pm_task *task;
    void *data;
} foreign_call;

/* An OpenMP runtime may bind the thread that loads it, and LLVM gives the thread a signal stack. */
static portmath_status run_in_this_thread(void *data)
{
    const foreign_call *const v = data;
    struct sigaction handlers[NSIG] = {0};
    stack_t stack, stack_now;
    for (int number = 1; number < NSIG; number++)
        sigaction(number, NULL, &handlers[number]);
    sigaltstack(NULL, &stack);
    const pm_core_set cores = pm_own_cores();
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), own = uselocale(plain);

    const portmath_status status = v->task(v->data);

    uselocale(own);
    if (plain)
        freelocale(plain);
    pm_own_cores_restore(&cores);
    if (sigaltstack(NULL, &stack_now) == 0 && stack_now.ss_sp != stack.ss_sp)
        sigaltstack(&stack, NULL);
    restore_handlers(handlers);
    pm_loader_error();
    return status;
}

portmath_status pm_foreign_run(pm_task *task, void *data)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, pin_library);
    return pm_with_deep_stack(run_in_this_thread, &(foreign_call){task, data});
}

/* Process-wide state. When tasks overlap, the first saves it and the last restores it. */
static struct {
    pthread_mutex_t lock;
    int tasks;
    char *locale, *variable;
    size_t stack_bytes;
} shared = {.lock = PTHREAD_MUTEX_INITIALIZER};

static char *copy_of(const char *text) { return text ? strdup(text) : NULL; }

static bool differ(const char *a, const char *b) { return a && b ? strcmp(a, b) != 0 : a != b; }

/* Sets the default stack size of new threads, which follows `ulimit -s`, and returns the old one. 0 only queries it. */
static size_t exchange_default_stack(size_t bytes)
{
    size_t before = 0;
#ifdef __GLIBC__
    pthread_attr_t attributes;
    if (pthread_getattr_default_np(&attributes) != 0)
        return 0;
    pthread_attr_getstacksize(&attributes, &before);
    if (bytes > 0 && bytes != before && pthread_attr_setstacksize(&attributes, bytes) == 0)
        pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
#else
    (void)bytes;
#endif
    return before;
}

static void note_shared(void)
{
    shared.locale = copy_of(setlocale(LC_ALL, NULL));
    shared.variable = copy_of(getenv(stray_variable));
    shared.stack_bytes = exchange_default_stack(0);
    if (shared.stack_bytes < PM_STACK_BYTES)
        exchange_default_stack(PM_STACK_BYTES);
}

static void restore_shared(void)
{
    if (shared.stack_bytes < PM_STACK_BYTES)
        exchange_default_stack(shared.stack_bytes);
    if (differ(shared.variable, getenv(stray_variable)))
        pm_variable_set(stray_variable, shared.variable);
    if (shared.locale && differ(shared.locale, setlocale(LC_ALL, NULL)))
        setlocale(LC_ALL, shared.locale);
    free(shared.variable);
    free(shared.locale);
}

static void forget_tasks(void)
{
    pthread_mutex_init(&shared.lock, NULL);
    shared.tasks = 0;
}

__attribute__((constructor)) static void watch_for_fork(void) { pm_on_fork(NULL, NULL, forget_tasks); }

typedef struct {
    pm_signal_mask mask;
    pthread_mutex_t is_over; /* held until the task ends */
} signal_watcher;

/* While the caller blocks all signals, this thread takes those that have no handler. So Ctrl-C still ends a program
 * whose driver hangs. */
static void *watch_fatal_signals(void *data)
{
    signal_watcher *const v = data;
    pm_signals_restore(&v->mask);
    pthread_mutex_lock(&v->is_over);
    pthread_mutex_unlock(&v->is_over);
    return NULL;
}

static pm_signal_mask all_but_the_fatal(pm_signal_mask mask)
{
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if ((number != SIGINT && number != SIGTERM && number != SIGHUP && number != SIGQUIT && number != SIGALRM) ||
            sigaction(number, NULL, &action) != 0 || action.sa_handler != SIG_DFL)
            sigaddset(&mask, number);
    }
    return mask;
}

static void count_task(int step)
{
    pthread_mutex_lock(&shared.lock);
    if (shared.tasks == 0)
        note_shared();
    shared.tasks += step;
    if (shared.tasks == 0)
        restore_shared();
    pthread_mutex_unlock(&shared.lock);
}

portmath_status pm_foreign_start(pm_task *task, void *data)
{
    const pm_signal_mask mask = pm_signals_block();
    signal_watcher v = {all_but_the_fatal(mask), PTHREAD_MUTEX_INITIALIZER};
    pthread_t thread;
    pthread_mutex_lock(&v.is_over);
    const bool has_watcher = pm_thread_start(&thread, watch_fatal_signals, &v);
    count_task(1);
    const portmath_status status = pm_foreign_run(task, data);
    count_task(-1);
    pthread_mutex_unlock(&v.is_over);
    if (has_watcher)
        pthread_join(thread, NULL);
    pm_signals_restore(&mask);
    return status;
}
