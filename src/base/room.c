#include "base/room.h"

#include "base/error.h"
#include "base/threads.h"

#include <stdlib.h>

static void *wait_for_the_rest(void *lock)
{
    pthread_mutex_lock(lock);
    pthread_mutex_unlock(lock);
    return NULL;
}

/* A container's limit shows only when the threads are really started. */
portmath_status pm_room_for_threads(int count, const char *user)
{
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_t *const threads = calloc((size_t)count + 1, sizeof *threads);
    if (!threads)
        return pm_no_memory();
    int started = 0;
    pthread_mutex_lock(&lock);
    while (started < count && pm_thread_start(&threads[started], wait_for_the_rest, &lock))
        started++;
    pthread_mutex_unlock(&lock);
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    free(threads);
    if (started < count)
        return pm_fail(PORTMATH_DEVICE_ERROR,
                       "%s may start %d threads or processes, and there is room for %d; see 'ulimit -u'", user, count,
                       started);
    return PORTMATH_OK;
}
