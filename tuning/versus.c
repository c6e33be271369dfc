#include "tuning/versus.h"

#include "api/tools.h"
#include "base/error.h"
#include "bench/timing.h"
#include "tuning/load.h"

enum { ROUNDS = 5, FEWEST_ROUNDS = 2 };
static const double least_gain = 1.05, obvious_ratio = 1.5;

static portmath_status open_context(const pm_device *vendor, portmath_context **context)
{
    if (!*context)
        PM_TRY(portmath_context_create(vendor->selector, context));
    return portmath_context_allow_staging(*context, 0);
}

portmath_status pm_versus_prepare(pm_versus *v, pm_trial *generic)
{
    const pm_device *vendor = NULL;
    pm_choice choice;
    pm_versus_clear(v);
    PM_TRY(pm_vendor_device(pm_context_device(generic->context), &vendor));
    PM_TRY(open_context(vendor, &v->contexts[0]));
    PM_TRY(pm_trial_create(v->contexts[0], &generic->problem, &generic->setup, &v->trial));
    v->vendor = (pm_contender){.trial = &v->trial, .context = v->contexts[0]};
    PM_TRY(pm_contender_warm_up(&v->vendor));
    pm_last_choice(v->vendor.context, &choice);
    if (choice.variant)
        return pm_fail(PORTMATH_UNSUPPORTED, "the vendor leaves it to the generic kernels");
    if (vendor->kind != PORTMATH_DEVICE_CPU) {
        v->generic = (pm_contender){.trial = generic, .context = generic->context};
        return pm_contender_build(&v->generic);
    }
    /* On the host the kernels run as "auto" would run them, over the vendor's memory and with a wait after each call.
     */
    PM_TRY(open_context(vendor, &v->contexts[1]));
    pm_force_generic(v->contexts[1], true);
    v->generic = (pm_contender){.trial = &v->trial, .context = v->contexts[1]};
    return PORTMATH_OK;
}

static double unsteadiness(double *samples, int count)
{
    return pm_quantile(samples, count, 0.5) / pm_quantile(samples, count, 0);
}

portmath_status pm_versus_measure(pm_versus *v, pm_verdict *verdict)
{
    if (!v->generic.trial)
        return pm_invalid("the comparison has not been prepared");
    const pm_device *const device = pm_context_device(v->vendor.context);
    const bool on_host = device->kind == PORTMATH_DEVICE_CPU;
    double theirs[ROUNDS] = {0}, ours[ROUNDS] = {0}, ratios[ROUNDS] = {0}, worst = INFINITY, best = 0;
    int done = 0;
    PM_TRY(pm_contender_warm_up(&v->generic));
    const pm_load start = pm_load_now();
    /* On the host each round waits for the library's threads to go idle, so a clear result stops early. */
    for (; done < ROUNDS && (!on_host || done < FEWEST_ROUNDS || (worst < obvious_ratio && best > 1)); done++) {
        PM_TRY(pm_contender_sample(&v->vendor, &theirs[done]));
        if (on_host)
            pm_let_threads_rest();
        PM_TRY(pm_contender_sample(&v->generic, &ours[done]));
        ratios[done] = theirs[done] / ours[done];
        worst = fmin(worst, ratios[done]);
        best = fmax(best, ratios[done]);
    }
    const pm_load end = pm_load_to_judge(device, &start);
    const double ratio = pm_quantile(ratios, done, 0.5);
    *verdict = (pm_verdict){
        .percent = pm_max(1, llround(100 * (worst > 1 && ratio >= least_gain ? ratio : fmin(ratio, 1)))),
        .vendor_seconds = pm_quantile(theirs, done, 0.5),
        .busy = pm_was_busy(device, &start, &end, fmax(unsteadiness(theirs, done), unsteadiness(ours, done)))};
    return PORTMATH_OK;
}

void pm_versus_clear(pm_versus *v)
{
    pm_contender_forget_plan(&v->vendor);
    pm_contender_forget_plan(&v->generic);
    pm_trial_destroy(&v->trial);
    v->vendor = v->generic = (pm_contender){0};
}

void pm_versus_destroy(pm_versus *v)
{
    pm_versus_clear(v);
    for (int i = 0; i < PM_COUNT(v->contexts); i++)
        portmath_context_destroy(v->contexts[i]);
}
