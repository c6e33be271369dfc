#include "base/log.h"

#include "base/environment.h"
#include "base/text.h"
#include "base/threads.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

static const char *const level_names[] = {"off", "warn", "info", "debug", NULL};

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_int threshold = -1; /* -1 until a level is set */
static portmath_log_callback sink;
static void *sink_user;

static void unlock_in_child(void) { pthread_mutex_init(&lock, NULL); }

__attribute__((constructor)) static void watch_for_fork(void) { pm_on_fork(NULL, NULL, unlock_in_child); }

static void read_environment(void)
{
    const char *const value = pm_variable("PORTMATH_LOG");
    if (!value)
        return;
    const int level = pm_word_index(level_names, value);
    if (level < 0)
        fprintf(stderr, "portmath: warn: PORTMATH_LOG is '%s'; it must be off, warn, info or debug\n", value);
    threshold = level < 0 ? PORTMATH_LOG_WARN : level;
}

void pm_log_set(portmath_log_level level, portmath_log_callback callback, void *user)
{
    pthread_once(&once, read_environment);
    pthread_mutex_lock(&lock);
    threshold = (int)level;
    sink = callback;
    sink_user = user;
    pthread_mutex_unlock(&lock);
}

void pm_log_default(portmath_log_level level)
{
    pthread_once(&once, read_environment);
    int unset = -1;
    atomic_compare_exchange_strong(&threshold, &unset, (int)level);
}

bool pm_log_enabled(portmath_log_level level)
{
    pthread_once(&once, read_environment);
    return (int)level <= threshold;
}

void pm_log(portmath_log_level level, const char *format, ...)
{
    if (!pm_log_enabled(level))
        return;
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    pthread_mutex_lock(&lock);
    if (sink)
        sink(level, message, sink_user);
    else
        fprintf(stderr, "portmath: %s: %s\n", level_names[level], message);
    pthread_mutex_unlock(&lock);
}
