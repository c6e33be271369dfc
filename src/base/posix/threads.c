#include "base/threads.h"

void pm_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    pthread_atfork(before, in_parent, in_child);
}

#ifdef __ANDROID__ /* Android has no thread cancellation */
int pm_cancellation_hold(void) { return 0; }
void pm_cancellation_restore(int state) { (void)state; }
#else
int pm_cancellation_hold(void)
{
    int state = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
    return state;
}

void pm_cancellation_restore(int state) { pthread_setcancelstate(state, &state); }
#endif

bool pm_threads_are_gone(void) { return false; }

pm_signal_mask pm_signals_block(void)
{
    static const int own_faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t others, before;
    sigfillset(&others);
    for (size_t i = 0; i < sizeof own_faults / sizeof *own_faults; i++)
        sigdelset(&others, own_faults[i]);
    pthread_sigmask(SIG_BLOCK, &others, &before);
    return before;
}

void pm_signals_restore(const pm_signal_mask *mask) { pthread_sigmask(SIG_SETMASK, mask, NULL); }

#ifdef __APPLE__
void pm_on_thread_exit(void (*function)(void *unused)) { (void)function; }

pm_stack pm_own_stack(void)
{
    const size_t bytes = pthread_get_stacksize_np(pthread_self());
    return (pm_stack){(uintptr_t)pthread_get_stackaddr_np(pthread_self()) - bytes, bytes};
}
#else
/* The C library's hook for C++ thread_local destructors. The last argument is any address in this library. */
int pm_register_thread_destructor(void (*function)(void *), void *data, void *owner) __asm__("__cxa_thread_atexit_impl")
    __attribute__((weak, visibility("default")));

void pm_on_thread_exit(void (*function)(void *unused))
{
    if (pm_register_thread_destructor)
        pm_register_thread_destructor(function, NULL, (void *)function);
}

pm_stack pm_own_stack(void)
{
    void *bottom = NULL;
    size_t bytes = 0;
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &bottom, &bytes);
        pthread_attr_destroy(&attributes);
    }
    return (pm_stack){(uintptr_t)bottom, bytes};
}
#endif

bool pm_thread_start(pthread_t *thread, void *(*run)(void *data), void *data)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, PM_STACK_BYTES);
    const pm_signal_mask mask = pm_signals_block();
    const bool started = pthread_create(thread, &attributes, run, data) == 0;
    pm_signals_restore(&mask);
    pthread_attr_destroy(&attributes);
    return started;
}
