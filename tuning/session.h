/* One run of the tuner. It has a thread for each worker process, and all of its state is under one lock, which a thread
 * gives up only while it waits. Workers compile, make operands and check answers at once, but take turns on the device.
 */
#ifndef PM_TUNING_SESSION_H
#define PM_TUNING_SESSION_H

#include "bench/subprocess.h"
#include "tuning/journal.h"
#include "tuning/progress.h"
#include "tuning/schedule.h"

#include <pthread.h>

typedef struct {
    const pm_device *device, *vendor; /* `vendor` is on the same hardware, or is NULL */
    pm_tune_options options;
    pm_schedule schedule;
    pm_journal journal;
    pm_progress progress;
    double device_seconds; /* the total time for which workers had the device */
    bool was_busy, gave_up_retrying;

    portmath_status status; /* the first failure to save, which ends the run */
    char message[PM_MESSAGE_SIZE];

    pthread_mutex_t lock, device_lock; /* never take device_lock while holding lock */
    pthread_cond_t step_ended;
} pm_session;

typedef struct {
    pm_session *session;
    pm_subprocess process;
} pm_worker;

double pm_session_seconds_left(const pm_session *session);
bool pm_session_goes_on(const pm_session *session);

/* *worker must not move afterwards. No process starts before the first request. */
void pm_worker_open(pm_worker *worker, pm_session *session);

/* Ends the process. The next one has clean memory, and reads the tuning anew. */
void pm_worker_stop(pm_worker *worker);

/* Sends a request of worker.h that launches nothing. */
pm_reply pm_worker_ask(pm_worker *worker, double time_limit, const char *request);

/* Sends a request that needs the device to itself. Waiting for the device does not count towards the limit. */
pm_reply pm_worker_ask_alone(pm_worker *worker, double time_limit, const char *request);

/* Sends the request twice: to be prepared, and then to be run with the device to itself. */
pm_reply pm_worker_do(pm_worker *worker, double preparing_limit, double time_limit, const char *format, ...)
    PM_PRINTF(4, 5);

#endif
