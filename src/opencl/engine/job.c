#include "opencl/engine/job.h"

#include "base/log.h"
#include "opencl/driver/pacing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool pm_job_ok(pm_job *job, portmath_status status)
{
    if (job->status == PORTMATH_OK)
        job->status = status;
    return job->status == PORTMATH_OK;
}

bool pm_job_require(pm_job *job, bool holds, const char *rule)
{
    if (!holds && job->status == PORTMATH_OK)
        job->status =
            pm_fail(PORTMATH_DEVICE_ERROR, "the library has broken its own rule that %s; please report this", rule);
    return holds;
}

pm_call_facts *pm_job_facts(pm_job *job)
{
    pm_call_facts *const facts = &job->facts;
    if (!job->facts_are_current) {
        facts->used_count = facts->refused_count = facts->compiled = facts->loaded = 0;
        facts->step_down = PM_STEP_DOWN_NONE;
        *facts->reason = '\0';
    }
    job->facts_are_current = true;
    return facts;
}

void pm_job_note_step_down(pm_job *job, pm_step_down cause, const char *reason)
{
    pm_call_facts *const facts = pm_job_facts(job);
    if (cause <= facts->step_down)
        return;
    facts->step_down = cause;
    snprintf(facts->reason, sizeof facts->reason, "%s", reason);
}

void pm_job_refuse(pm_job *job, const char *reason)
{
    if (job->status != PORTMATH_OK)
        return;
    pm_job_note_step_down(job, PM_STEP_DOWN_LIMIT, reason);
    job->status = pm_fail(PORTMATH_DEVICE_ERROR, "%s", reason);
    job->refused = true;
}

static void add_table(pm_job *job, const pm_view *view)
{
    if (!pm_job_require(job, job->table_count < PM_MOST_OPERANDS, "only operands have batch offsets"))
        return;
    const int i = job->table_count++;
    job->tables[i].offsets = view->batch_offsets;
    job->tables[i].count = view->batch;
    pm_job_ok(job, pm_workspace_table(&job->workspace, job->runtime, view->batch_offsets, view->batch,
                                      &job->tables[i].memory));
}

static void start(pm_job *job, const pm_view *const *views)
{
    job->starts++;
    job->device = &job->runtime->device;
    job->table_count = 0;
    job->facts_are_current = false;
    pm_job_rewind(job, &(pm_job_mark){0});
    for (; views && *views; views++)
        if ((*views)->batch_offsets)
            add_table(job, *views);
}

pm_job_mark pm_job_tell(const pm_job *job)
{
    pm_job_mark mark = {.launches = job->launches.count,
                        .arguments = job->arguments.count,
                        .unbuilt = job->unbuilt.count,
                        .used_variants = job->facts_are_current ? job->facts.used_count : 0};
    memcpy(mark.slot_bytes, job->slot_bytes, sizeof mark.slot_bytes);
    return mark;
}

void pm_job_rewind(pm_job *job, const pm_job_mark *mark)
{
    job->status = PORTMATH_OK;
    job->refused = false;
    job->group_limit = 0;
    job->launches.count = mark->launches;
    job->arguments.count = mark->arguments;
    job->unbuilt.count = mark->unbuilt;
    if (job->facts_are_current)
        job->facts.used_count = mark->used_variants;
    memcpy(job->slot_bytes, mark->slot_bytes, sizeof job->slot_bytes);
}

const pm_memory *pm_job_workspace(pm_job *job, pm_slot slot, int64_t bytes)
{
    job->slot_bytes[slot] = pm_max(job->slot_bytes[slot], pm_max(bytes, 1));
    return &job->workspace.slots[slot];
}

const pm_memory *pm_job_tickets(pm_job *job, int64_t workers)
{
    pm_memory *const tickets = &job->workspace.tickets;
    if (workers > 1 && !tickets->handle && job->status == PORTMATH_OK)
        pm_job_ok(job, pm_memory_allocate(job->runtime, PM_MEMORY_COPIED, sizeof(cl_int), &(cl_int){0}, tickets));
    return workers > 1 ? tickets : NULL;
}

const char *pm_group_fault(const pm_device *device, int64_t items, int64_t local_bytes)
{
    if (items > pm_min(device->max_group, 1024))
        return "the work-group is larger than the device allows";
    return local_bytes > pm_local_limit(device) ? "the device has too little local memory" : NULL;
}

static void note_refused(pm_job *job, const char *file, const pm_kernel *kernel)
{
    pm_call_facts *const facts = pm_job_facts(job);
    pm_job_note_step_down(job, kernel->cause, kernel->refusal);
    for (int i = 0; i < facts->refused_count; i++)
        if (facts->refused[i].reason == kernel->refusal)
            return;
    if (facts->refused_count < PM_MOST_REFUSED_KERNELS)
        facts->refused[facts->refused_count++] = (pm_refused_kernel){kernel->cause, file, kernel->spec.options,
                                                                     kernel->refusal, kernel->log ? kernel->log : ""};
}

static void note_unbuilt(pm_job *job, pm_kernel *kernel)
{
    for (size_t i = 0; i < job->unbuilt.count; i++)
        if (job->unbuilt.items[i] == kernel)
            return;
    if (pm_job_ok(job, PM_ARRAY_RESERVE(&job->unbuilt)))
        job->unbuilt.items[job->unbuilt.count++] = kernel;
}

pm_kernel *pm_job_kernel(pm_job *job, const pm_kernel_spec *spec)
{
    pm_kernel *kernel = NULL;
    pm_job_require(job, strlen(spec->options) < sizeof spec->options - 1, "a kernel's options fit their buffer");
    if (job->status != PORTMATH_OK || !pm_job_ok(job, pm_runtime_kernel(job->runtime, spec, &kernel)))
        return NULL;
    pm_job_facts(job);
    if (kernel->state != PM_BUILT) {
        note_unbuilt(job, kernel);
        return job->status == PORTMATH_OK ? kernel : NULL;
    }
    if (kernel->handle)
        return kernel;
    if (kernel->failure != PORTMATH_OK) {
        pm_job_ok(job, pm_fail(kernel->failure, "%s", kernel->refusal));
        return NULL;
    }
    note_refused(job, spec->file, kernel);
    pm_job_refuse(job, kernel->refusal);
    job->group_limit = kernel->group_limit;
    return NULL;
}

void pm_job_launch(pm_job *job, pm_kernel *kernel, int64_t groups)
{
    pm_job_require(job, groups > 0, "a launch has work");
    if (job->status != PORTMATH_OK || !pm_job_ok(job, PM_ARRAY_RESERVE(&job->launches)))
        return;
    job->launches.items[job->launches.count++] =
        (pm_launch){.kernel = kernel, .groups = groups, .first_argument = job->arguments.count};
}

void pm_job_add_argument(pm_job *job, const pm_memory *memory, const void *value, size_t size)
{
    if (job->status != PORTMATH_OK || !pm_job_ok(job, PM_ARRAY_RESERVE(&job->arguments)))
        return;
    pm_argument *const argument = &job->arguments.items[job->arguments.count++];
    *argument = (pm_argument){.memory = memory, .size = size};
    if (!memory)
        memcpy(argument->value, value, size);
}

static portmath_status enqueue(const pm_job *job, size_t index)
{
    const pm_launch *const launch = &job->launches.items[index];
    const size_t end = index + 1 < job->launches.count ? launch[1].first_argument : job->arguments.count;
    pm_kernel *const kernel = launch->kernel;
    for (size_t i = launch->first_argument; i < end; i++) {
        const pm_argument *const argument = &job->arguments.items[i];
        const size_t place = i - launch->first_argument;
        PM_TRY(argument->memory ? pm_memory_set_argument(argument->memory, kernel, place)
                                : pm_kernel_set_argument(kernel, place, argument->value, argument->size));
    }
    if (launch->sizes_bytes > 0)
        PM_TRY(pm_kernel_set_argument(kernel, end - launch->first_argument, launch->sizes, launch->sizes_bytes));
    pm_kernel_announce_launch(kernel);
    PM_TRY(pm_queue_launch(job->queue, kernel, launch->groups));
    pm_outputs_touch();
    return PORTMATH_OK;
}

static portmath_status launch_all(void *data)
{
    pm_job *const job = data;
    portmath_status status = PORTMATH_OK;
    pthread_mutex_lock(&job->runtime->launch_lock);
    for (size_t i = 0; i < job->launches.count && status == PORTMATH_OK; i++) {
        status = enqueue(job, i);
        if (status != PORTMATH_OK)
            pm_error_set("launching %s: %s", job->launches.items[i].kernel->spec.file, pm_error_message());
    }
    pthread_mutex_unlock(&job->runtime->launch_lock);
    PM_TRY(status);
    return pm_queue_flush(job->queue);
}

static portmath_status enqueue_all(pm_job *job)
{
    PM_TRY(job->status);
    if (job->launches.count == 0 || job->builds_only)
        return PORTMATH_OK;
    pm_queue_limit_backlog(job->queue);
    for (pm_slot slot = 0; slot < PM_SLOT_COUNT; slot++)
        PM_TRY(pm_workspace_reserve(&job->workspace, job->runtime, slot, job->slot_bytes[slot]));
    pm_novelty most = PM_NOTHING_NEW;
    for (const pm_launch *launch = job->launches.items; launch < job->launches.items + job->launches.count; launch++)
        most = (pm_novelty)pm_max(most, pm_kernel_novelty(launch->kernel, launch->groups));
    return most == PM_NOTHING_NEW ? launch_all(job)
                                  : pm_queue_launch_first(job->queue, most, job->launches.count, launch_all, job);
}

/* Unlocks the queue during the build. False if the call must be recorded again. */
static bool build_unbuilt(pm_job *job, pm_build_counts *counts)
{
    pm_kernel **const kernels = job->unbuilt.items;
    const size_t count = job->unbuilt.count;
    const uint64_t starts = job->starts;
    memset(&job->unbuilt, 0, sizeof job->unbuilt);
    pthread_mutex_unlock(&job->queue->lock);
    pm_runtime_build(job->runtime, kernels, count, counts);
    pthread_mutex_lock(&job->queue->lock);

    /* Choices are logged only once their kernels are known to be good. */
    bool stands = job->starts == starts && !pm_log_enabled(PORTMATH_LOG_INFO);
    portmath_status status = PORTMATH_OK;
    for (size_t i = 0; i < count && status == PORTMATH_OK; i++) {
        stands = stands && kernels[i]->handle;
        if (kernels[i]->failure != PORTMATH_OK)
            status = pm_fail(kernels[i]->failure, "%s", kernels[i]->refusal);
    }
    free((void *)kernels);
    if (status != PORTMATH_OK) {
        job->status = status;
        job->refused = false;
        job->starts++;
    }
    return stands || status != PORTMATH_OK;
}

portmath_status pm_job_run(pm_job *job, const pm_view *const *views, pm_recorder *record, const void *data)
{
    pm_build_counts counts = {0};
    pthread_mutex_lock(&job->queue->lock);
    do {
        start(job, views);
        record(job, data);
    } while (job->status == PORTMATH_OK && job->unbuilt.count > 0 && !build_unbuilt(job, &counts));
    if (job->facts_are_current) {
        job->facts.compiled = counts.compiled;
        job->facts.loaded = counts.loaded;
    }
    const portmath_status status = enqueue_all(job);
    if (status != PORTMATH_OK && !pm_outputs_are_touched())
        pm_error_set("%.*s; nothing was launched", PM_MESSAGE_SIZE - 32, pm_error_message());
    if (job->refused)
        pm_runtime_forget_refusals(job->runtime);
    pthread_mutex_unlock(&job->queue->lock);
    return status;
}

void pm_job_free(pm_job *job)
{
    free((void *)job->unbuilt.items);
    free(job->launches.items);
    free(job->arguments.items);
    pm_workspace_free(&job->workspace);
}

double pm_launch_flops_limit(const pm_device *device)
{
    /* No watchdog resets a CPU, and each launch ends with idle cores. */
    if (pm_device_is_cpu(device))
        return 1e13;
    return (device->has_fast_f64_units ? 5e10 : 2e9) * (double)device->compute_units;
}

int64_t pm_tasks_per_launch(const pm_device *device, int64_t count, double flops_each, int64_t items_each)
{
    const double by_time = fmin(pm_launch_flops_limit(device) / fmax(flops_each, 1), (double)count);
    return pm_clamp((int64_t)by_time, 1, pm_max(1, PM_LAUNCH_ITEMS_LIMIT / items_each));
}
