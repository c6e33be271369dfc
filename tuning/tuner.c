#include "api/hardware.h"
#include "base/machine.h"
#include "bench/timing.h"
#include "tuning/saving.h"
#include "tuning/steps.h"
#include "tuning/summary.h"
#include "tuning/tasks.h"

#include <stdlib.h>

static const double seconds_per_earlier_try = 1.5;

static void measure_limits(pm_worker *worker)
{
    pm_session *const session = worker->session;
    pm_limits *const found = &session->schedule.limits;
    snprintf(session->progress.doing.text, sizeof session->progress.doing.text, "measuring the device's limits");
    pm_reply reply = pm_worker_ask_alone(worker, session->options.time_limit, "limits");
    char *cursor = reply.text;
    double *const limits[] = {&found->f32_flops, &found->f64_flops, &found->bytes};
    for (int i = 0; i < PM_COUNT(limits) && reply.answer == PM_ANSWERED; i++)
        *limits[i] = strtod(cursor, &cursor);
}

static void publish(const pm_session *session, const pm_task *task)
{
    if (session->options.results)
        session->options.results[task - session->schedule.tasks] = task->result;
}

static void take_step(pm_worker *worker, pm_turn *turn, pm_tuning_step step)
{
    static portmath_status (*const steps[PM_STEP_KINDS])(pm_worker *, pm_task *) = {pm_task_time, pm_task_search,
                                                                                    pm_task_save, pm_task_follow_up};
    pm_session *const session = worker->session;
    const double start = pm_now();
    session->progress.doing = pm_problem_format(&step.task->result.problem);
    const portmath_status status = steps[step.kind](worker, step.task);
    if (status != PORTMATH_OK && session->status == PORTMATH_OK) {
        session->status = status;
        snprintf(session->message, sizeof session->message, "%s", pm_error_message());
    }
    pm_schedule_end(&session->schedule, turn, step, pm_now() - start);
    publish(session, step.task);
    if (session->options.on_change && step.kind != PM_TO_SEARCH)
        session->options.on_change(session->options.user);
    pthread_cond_broadcast(&session->step_ended);
}

static void work(pm_session *session, bool first)
{
    pm_worker worker;
    pm_turn turn = {0};
    pm_worker_open(&worker, session);
    pthread_mutex_lock(&session->lock);
    bool owes_limits = first && session->options.evenly && session->schedule.count > 1;
    while (pm_session_goes_on(session)) {
        /* Only the search needs the limits, but several workers leave the device idle while they start. */
        if (owes_limits && (session->schedule.workers > 1 || pm_schedule_has_timed_all(&session->schedule))) {
            measure_limits(&worker);
            owes_limits = false;
            continue;
        }
        const pm_tuning_step step = pm_schedule_begin(&session->schedule, &turn, pm_session_seconds_left(session));
        if (step.task)
            take_step(&worker, &turn, step);
        else if (pm_schedule_is_idle(&session->schedule))
            break;
        else
            pthread_cond_wait(&session->step_ended, &session->lock);
    }
    pm_worker_stop(&worker);
    pthread_mutex_unlock(&session->lock);
}

static void *work_beside(void *session)
{
    work(session, false);
    return NULL;
}

/* A thread that cannot be started only means one worker fewer. */
static void run_workers(pm_session *session)
{
    pthread_t threads[PM_MOST_JOBS];
    int started = 0;
    while (started + 1 < session->schedule.workers &&
           pthread_create(&threads[started], NULL, work_beside, session) == 0)
        started++;
    work(session, true);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}

static portmath_status open_tasks(pm_session *session, const pm_workload *workload)
{
    PM_TRY(pm_journal_open(&session->journal, session->device, session->options.fresh));
    size_t recalled = 0;
    for (size_t i = 0; i < workload->count; i++) {
        pm_task *const task = &session->schedule.tasks[i];
        task->result.problem = workload->items[i];
        task->calls = workload->calls ? workload->calls[i] : 1;
        task->search = (pm_search){
            .device = session->device, .problem = workload->items[i], .family = session->options.family, .random = i};
        PM_TRY(pm_journal_recall(&session->journal, &task->search));
        task->earlier = seconds_per_earlier_try * (double)task->search.points.count;
        recalled += task->search.points.count;
        publish(session, task);
    }
    if (recalled > 0)
        pm_progress_say(&session->progress, "resuming, with %zu results from earlier runs", recalled);
    return PORTMATH_OK;
}

static portmath_status run_session(pm_session *session, const pm_workload *workload)
{
    PM_TRY(open_tasks(session, workload));
    pm_interrupts_catch(true);
    run_workers(session);
    const bool interrupted = pm_interrupts_release();
    pm_progress_end(&session->progress);
    if (session->status != PORTMATH_OK)
        return pm_fail(session->status, "%s", session->message);
    return pm_session_summarise(session, interrupted);
}

static int count_workers(const pm_device *device, const pm_workload *tasks, int wanted)
{
    if (wanted > 0 && device->kind != PORTMATH_DEVICE_CPU)
        return (int)pm_min(wanted, PM_MOST_JOBS);
    return pm_workers_for(device, tasks, pm_usable_cores(), pm_machine_memory());
}

portmath_status pm_tune(const pm_device *device, const pm_workload *tasks, const pm_tune_options *options)
{
    const int workers = count_workers(device, tasks, options->jobs);
    fprintf(stderr, "tuning %s: %s (%s), for up to %.0f s, with %d worker%s\n", device->selector, device->name,
            device->platform, options->budget, workers, workers > 1 ? "s" : "");
    if (pm_tuning_save(PM_SOURCE_USER, device, NULL, 0) != PORTMATH_OK)
        return pm_fail(PORTMATH_DEVICE_ERROR, "the results could not be saved, so nothing was tuned: %s",
                       pm_error_message());
    pm_session session = {.device = device,
                          .options = *options,
                          .schedule = {.tasks = calloc(tasks->count + 1, sizeof(pm_task)),
                                       .count = tasks->count,
                                       .workers = workers,
                                       .evenly = options->evenly},
                          .progress = pm_progress_start(options->budget),
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .device_lock = PTHREAD_MUTEX_INITIALIZER,
                          .step_ended = PTHREAD_COND_INITIALIZER};
    if (!session.schedule.tasks)
        return pm_no_memory();
    /* "auto" never uses a forced family or a last-resort library, so comparing them would be useless. */
    const pm_device *vendor = NULL;
    if (options->family == PM_FAMILY_ANY && pm_vendor_device(device, &vendor) == PORTMATH_OK && !vendor->is_last_resort)
        session.vendor = vendor;
    if (options->time_limit == 0)
        session.options.time_limit = fmax(15, fmin(60, options->budget / 8));
    const portmath_status status = run_session(&session, tasks);
    for (size_t i = 0; i < tasks->count; i++)
        free(session.schedule.tasks[i].search.points.items);
    free(session.schedule.tasks);
    free(session.journal.text);
    return status;
}
