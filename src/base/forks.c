#include "base/forks.h"

#include "base/threads.h"

static unsigned forks;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int delaying, forking; /* counts of threads */
static _Thread_local int depth, handlers_run;

static void count_fork(void) { forks++; }

unsigned pm_fork_count(void) { return forks + pm_threads_are_gone(); }

void pm_forks_delay(void)
{
    if (depth++ > 0 || pm_threads_are_gone())
        return;
    pthread_mutex_lock(&lock);
    while (forking > 0 && handlers_run == 0)
        pthread_cond_wait(&changed, &lock);
    delaying++;
    pthread_mutex_unlock(&lock);
}

void pm_forks_allow(void)
{
    if (--depth > 0 || pm_threads_are_gone())
        return;
    pthread_mutex_lock(&lock);
    delaying--;
    if (forking > 0)
        pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

static void before_fork(void)
{
    if (handlers_run++ > 0)
        return;
    pthread_mutex_lock(&lock);
    forking++;
    while (delaying > (depth > 0))
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
}

static void in_parent(void)
{
    if (--handlers_run > 0)
        return;
    pthread_mutex_lock(&lock);
    forking--;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

static void in_child(void)
{
    pthread_mutex_init(&lock, NULL);
    pthread_cond_init(&changed, NULL);
    handlers_run = forking = 0;
    delaying = depth > 0;
}

/* Pre-fork handlers run newest first, so registering again puts ours before those of libraries loaded since. */
void pm_forks_watch(void) { pm_on_fork(before_fork, in_parent, in_child); }

__attribute__((constructor)) static void start(void)
{
    pm_on_fork(NULL, NULL, count_fork);
    pm_forks_watch();
}
