#include "opencl/engine/choose.h"

#include "base/log.h"
#include "base/text.h"
#include "model/problem_class.h"

/* Each refused build costs seconds, so a variant's retries are limited. */
enum { MOST_STEPS_DOWN = 3 };

typedef struct {
    pm_job *job;
    pm_call_facts *facts;
    const pm_problem *problem;
    const void *call;
    pm_job_mark start;
    int refusals;
    const char *fault; /* why the last variant that suited the problem was ruled out, or NULL */
} attempt;

pm_family pm_job_family(const pm_job *job)
{
    if (job->family != PM_FAMILY_ANY)
        return job->family;
    return pm_device_is_cpu(job->device) ? PM_FAMILY_CPU : PM_FAMILY_GPU;
}

static int64_t modest_group(const pm_device *device) { return pm_min(64, pm_floor_pow2(device->max_group)); }
int64_t pm_plain_group(const pm_device *device) { return pm_device_is_cpu(device) ? 1 : modest_group(device); }

static void log_choice(const attempt *a, const pm_choice *choice, pm_source source)
{
    const portmath_log_level level = a->job->depth == 0 ? PORTMATH_LOG_INFO : PORTMATH_LOG_DEBUG;
    if (pm_log_enabled(level))
        pm_log(level, "%s (%s): %s, from %s%s%s", pm_problem_format(a->problem).text,
               pm_class_name(pm_problem_class(a->problem)), pm_choice_format(choice).text, pm_source_name(source),
               a->job->family == PM_FAMILY_ANY ? "" : ", in a forced family",
               a->refusals > 0 ? ", after stepping down" : "");
}

static void note_used(pm_call_facts *facts, pm_operation operation, const pm_variant *variant)
{
    for (int i = 0; i < facts->used_count; i++)
        if (facts->used[i].variant == variant)
            return;
    if (facts->used_count < PM_MOST_USED_VARIANTS)
        facts->used[facts->used_count++] = (pm_used_variant){operation, variant};
}

/* True if the call is recorded, or has failed in a way that no other variant would fix. */
static bool try_choice(attempt *a, const pm_choice *choice, pm_source source, const pm_device *device)
{
    pm_job *const job = a->job;
    const pm_device *const outer = job->device;
    pm_call_facts *const facts = a->facts;
    pm_job_rewind(job, &a->start);
    note_used(facts, a->problem->operation, choice->variant);
    const bool outer_trivial = job->trivial;
    job->device = device;
    job->trivial = pm_problem_is_trivial(a->problem);
    job->depth++;
    choice->variant->record(job, a->call, choice->values);
    job->depth--;
    job->device = outer;
    job->trivial = outer_trivial;
    if (job->refused) {
        a->refusals++;
        pm_log(PORTMATH_LOG_INFO, "stepping down from %s: %s", pm_choice_format(choice).text, pm_error_message());
        return false;
    }
    if (job->status == PORTMATH_OK && job->unbuilt.count == 0)
        log_choice(a, choice, source);
    if (job->depth == 0) {
        facts->choice = *choice;
        facts->source = source;
    }
    return true;
}

/* Stepping down asks for the defaults of a smaller device, so no variant needs a rule of its own. */
static void shrink(pm_device *device, int64_t group_limit)
{
    if (device->extra_local_bytes > 0) {
        device->extra_local_bytes = 0;
        return;
    }
    if (group_limit > 0 && group_limit < device->max_group) {
        device->max_group = group_limit;
        return;
    }
    device->lanes = 0; /* the vendor's instructions may be what the compiler refused */
    device->units = PM_NO_UNITS;
    device->max_group = pm_clamp(device->max_group / 4, 1, 64);
    device->local_bytes /= 4;
    device->vector_bytes = pm_max(16, device->vector_bytes / 2);
}

static bool try_defaults(attempt *a, const pm_variant *variant)
{
    const pm_device *device = a->job->device;
    pm_device smaller;
    for (int step = 0; step <= MOST_STEPS_DOWN; step++) {
        const pm_choice choice = pm_choice_default(variant, device, a->problem);
        a->fault = pm_choice_fault(&choice, device, a->problem);
        if (a->fault)
            return false;
        if (try_choice(a, &choice, PM_SOURCE_DEFAULT, device))
            return true;
        if (step == 0)
            smaller = *device;
        device = &smaller;
        shrink(&smaller, a->job->group_limit);
    }
    return false;
}

static bool try_if_suited(attempt *a, const pm_variant *variant, pm_family family)
{
    return variant->family == family && (!variant->suits || variant->suits(a->job->device, a->problem)) &&
           try_defaults(a, variant);
}

static bool try_family(attempt *a, pm_family family)
{
    for (const pm_variant *const *v = a->job->catalog(a->problem->operation); *v; v++)
        if (try_if_suited(a, *v, family))
            return true;
    return false;
}

/* The tuner's candidate never steps down, since another kernel would then be timed under its name. */
static void try_forced(attempt *a, const pm_choice *forced)
{
    const char *const fault = pm_choice_fault(forced, a->job->device, a->problem);
    if (fault)
        pm_job_ok(a->job, pm_fail(PORTMATH_UNSUPPORTED, "%s does not apply: %s", forced->variant->name, fault));
    else if (!try_choice(a, forced, PM_SOURCE_FORCED, a->job->device))
        a->job->status = PORTMATH_UNSUPPORTED;
}

void pm_job_choose(pm_job *job, const pm_problem *problem, const void *call)
{
    pm_job_choose_preferring(job, problem, call, NULL);
}

void pm_job_choose_preferring(pm_job *job, const pm_problem *problem, const void *call, const pm_variant *preferred)
{
    if (job->status != PORTMATH_OK)
        return;
    pm_problem part;
    if (job->depth > 0) {
        part = *problem;
        part.is_part = true;
        problem = &part;
    }
    attempt a = {.job = job, .facts = pm_job_facts(job), .problem = problem, .call = call, .start = pm_job_tell(job)};
    if (job->forced.variant && job->forced_operation == problem->operation && job->depth == 0) {
        try_forced(&a, &job->forced);
        return;
    }
    const pm_family family = pm_job_family(job);
    if (preferred && try_if_suited(&a, preferred, family))
        return;
    pm_choice stored;
    const pm_source source = pm_tuning_store_find(&job->runtime->tuning, job->device, problem, job->family, &stored);
    if (source != PM_SOURCE_DEFAULT && try_choice(&a, &stored, source, job->device))
        return;
    if (try_family(&a, family))
        return;
    if (a.fault)
        pm_job_note_step_down(job, PM_STEP_DOWN_LIMIT, a.fault);
    if (family != PM_FAMILY_BASIC && try_family(&a, PM_FAMILY_BASIC))
        return;
    if (job->refused)
        pm_error_set("%s runs no kernel for '%s'; the last it refused was %s", job->device->name,
                     pm_problem_format(problem).text, pm_error_message());
    else
        pm_job_ok(job, pm_fail(PORTMATH_UNSUPPORTED, "the limits of %s rule out every kernel for '%s'",
                               job->device->name, pm_problem_format(problem).text));
}

pm_kernel *pm_job_helper(pm_job *job, const char *file, portmath_type type)
{
    return pm_job_helper_like(job, &(pm_kernel_spec){.file = file, .type = type});
}

pm_kernel *pm_job_helper_like(pm_job *job, const pm_kernel_spec *like)
{
    if (job->status != PORTMATH_OK)
        return NULL;
    const pm_job_mark start = pm_job_tell(job);
    for (int64_t group = pm_job_family(job) == PM_FAMILY_GPU ? modest_group(job->device) : pm_plain_group(job->device);
         ;) {
        pm_kernel_spec spec = pm_kernel_spec_for(job->device, like->file, like->type, group);
        pm_append(spec.options, sizeof spec.options, "%s", like->options);
        spec.callers_source = like->callers_source;
        pm_kernel *const kernel = pm_job_kernel(job, &spec);
        if (job->group_limit == 0 || group == 1)
            return kernel;
        group = pm_floor_pow2(job->group_limit);
        pm_job_rewind(job, &start);
    }
}
