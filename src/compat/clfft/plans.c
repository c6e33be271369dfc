#include "compat/clfft/plans.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    clfftPlanHandle handle;
    pm_clfft_plan *plan;
} entry;

/* No handle is given out twice, so a stale one is refused, and appending keeps the table sorted. */
static pthread_mutex_t table_lock = PTHREAD_MUTEX_INITIALIZER;
static entry *table;
static size_t count, capacity;
static clfftPlanHandle last_handle;

void pm_clfft_products_clear_recipes(pm_clfft_products *made)
{
    for (int i = 0; i < 4; i++)
        pm_clfft_recipe_clear(&made->recipes[i / 2][i % 2]);
}

void pm_clfft_products_clear(pm_clfft_products *made)
{
    pm_clfft_lanes_clear(&made->lanes);
    pm_clfft_products_clear_recipes(made);
    /* A planner has no pending work. This saves the compiled kernels, in case clfftTeardown is never called. */
    if (made->planner)
        portmath_synchronize(made->planner);
    portmath_context_destroy(made->planner);
    *made = (pm_clfft_products){0};
}

static void release(pm_clfft_plan *plan)
{
    if (--plan->users > 0)
        return;
    pm_clfft_products_clear(&plan->made);
    for (int side = 0; side < PM_CLFFT_SIDES; side++)
        pm_clfft_callback_clear(&plan->callbacks[side]);
    clReleaseContext(plan->settings.context);
    pthread_mutex_destroy(&plan->lock);
    free(plan);
}

static int by_handle(const void *key, const void *member)
{
    const clfftPlanHandle wanted = *(const clfftPlanHandle *)key, held = ((const entry *)member)->handle;
    return (wanted > held) - (wanted < held);
}

/* Gives the caller a reference to the plan: a new one, or the handle's own if `removing`. */
static clfftStatus take(clfftPlanHandle handle, bool removing, pm_clfft_plan **plan)
{
    pthread_mutex_lock(&table_lock);
    entry *const found = table ? bsearch(&handle, table, count, sizeof *table, by_handle) : NULL;
    if (found) {
        *plan = found->plan;
        if (removing)
            memmove(found, found + 1, (--count - (size_t)(found - table)) * sizeof *table);
        else
            found->plan->users++;
    }
    pthread_mutex_unlock(&table_lock);
    return found ? CLFFT_SUCCESS : pm_clfft_fail(CLFFT_INVALID_PLAN, "the handle %zu names no plan", handle);
}

clfftStatus pm_clfft_plan_lock(clfftPlanHandle handle, pm_clfft_plan **plan)
{
    PM_CLFFT_TRY(take(handle, false, plan));
    pthread_mutex_lock(&(*plan)->lock);
    return CLFFT_SUCCESS;
}

void pm_clfft_plan_unlock(pm_clfft_plan *plan)
{
    pthread_mutex_unlock(&plan->lock);
    release(plan);
}

clfftStatus pm_clfft_plan_read(clfftPlanHandle handle, pm_clfft_settings *settings)
{
    pm_clfft_plan *plan = NULL;
    PM_CLFFT_TRY(pm_clfft_plan_lock(handle, &plan));
    *settings = plan->settings;
    pm_clfft_plan_unlock(plan);
    return CLFFT_SUCCESS;
}

static bool append(pm_clfft_plan *plan, clfftPlanHandle *handle)
{
    if (count == capacity) {
        entry *const larger = realloc(table, (2 * capacity + 16) * sizeof *table);
        if (!larger)
            return false;
        table = larger;
        capacity = 2 * capacity + 16;
    }
    *handle = ++last_handle;
    table[count++] = (entry){*handle, plan};
    return true;
}

clfftStatus pm_clfft_plan_add(const pm_clfft_settings *settings, clfftPlanHandle *handle)
{
    if (!settings->context)
        return pm_clfft_fail(CLFFT_INVALID_CONTEXT, "context is NULL");
    PM_CLFFT_TRY(PM_CLFFT_CL(clRetainContext, settings->context));
    pm_clfft_plan *const plan = malloc(sizeof *plan);
    if (plan) {
        *plan = (pm_clfft_plan){.users = 1, .lock = PTHREAD_MUTEX_INITIALIZER, .settings = *settings};
        pthread_mutex_lock(&table_lock);
        const bool added = append(plan, handle);
        pthread_mutex_unlock(&table_lock);
        if (added)
            return CLFFT_SUCCESS;
    }
    free(plan);
    clReleaseContext(settings->context);
    return pm_clfft_fail(CLFFT_OUT_OF_HOST_MEMORY, "there is no memory for another plan");
}

clfftStatus pm_clfft_plan_remove(clfftPlanHandle handle)
{
    pm_clfft_plan *plan = NULL;
    PM_CLFFT_TRY(take(handle, true, &plan));
    release(plan);
    return CLFFT_SUCCESS;
}

void pm_clfft_plans_remove_all(void)
{
    pthread_mutex_lock(&table_lock);
    entry *const removed = table;
    const size_t removed_count = count;
    table = NULL;
    count = capacity = 0;
    pthread_mutex_unlock(&table_lock);
    for (size_t i = 0; i < removed_count; i++)
        release(removed[i].plan);
    free(removed);
}
