#include "bench/trials/parallel.h"

#include "base/error.h"
#include "base/machine.h"
#include "bench/trials/number.h"

#include <pthread.h>
#include <stdio.h>

enum { MOST_THREADS = 32, LEAST_ELEMENTS = 1 << 18 /* the least work that is worth a thread */ };

static _Thread_local bool inside_share;

typedef struct {
    pm_share share;
    const void *job;
    pm_share_worker work;
    pthread_t thread;
    portmath_status status;
    bool started;
    char message[PM_MESSAGE_SIZE];
} task;

static void *run(void *argument)
{
    task *const t = argument;
    inside_share = true;
    t->status = t->work(t->job, &t->share);
    inside_share = false;
    snprintf(t->message, sizeof t->message, "%s", pm_error_message());
    return NULL;
}

static void add(pm_totals *totals, const pm_totals *more)
{
    if (!totals)
        return;
    totals->worst = pm_worse(totals->worst, more->worst);
    for (int i = 0; i < PM_COUNT(totals->sums); i++)
        totals->sums[i] += more->sums[i];
}

static portmath_status share_out(const void *job, pm_share_worker work, int64_t count, int shares, pm_totals *totals)
{
    task tasks[MOST_THREADS];
    for (int i = 0; i < shares; i++) {
        tasks[i] =
            (task){.share = {.first = count * i / shares, .end = count * (i + 1) / shares}, .job = job, .work = work};
        tasks[i].started = i > 0 && pthread_create(&tasks[i].thread, NULL, run, &tasks[i]) == 0;
    }
    const task *failed = NULL;
    for (task *t = tasks; t < tasks + shares; t++) {
        if (t->started)
            pthread_join(t->thread, NULL);
        else
            run(t);
        add(totals, &t->share.totals);
        failed = failed || t->status == PORTMATH_OK ? failed : t;
    }
    return failed ? pm_fail(failed->status, "%s", failed->message) : PORTMATH_OK;
}

portmath_status pm_parallel(const void *job, pm_share_worker work, int64_t count, int64_t cost, pm_totals *totals)
{
    const int64_t wanted = pm_min(pm_min(count, MOST_THREADS), pm_size_mul(count, cost) / LEAST_ELEMENTS);
    if (wanted > 1 && !inside_share)
        return share_out(job, work, count, (int)pm_min(wanted, pm_usable_cores()), totals);
    pm_share whole = {.end = count};
    const portmath_status status = work(job, &whole);
    add(totals, &whole.totals);
    return status;
}
