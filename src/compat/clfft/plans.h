/* Plans, and the handles that name them. */
#ifndef PM_COMPAT_CLFFT_PLANS_H
#define PM_COMPAT_CLFFT_PLANS_H

#include "compat/clfft/lanes.h"
#include "compat/clfft/shape.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    cl_context context; /* retained by the plan */
    pm_clfft_shape shape;
    double scales[2]; /* forward, backward */
} pm_clfft_settings;

/* What baking has made. It survives setters, and is rebuilt only if the shape or the device has changed. */
typedef struct {
    pm_clfft_shape shape;
    cl_device_id device;
    portmath_context *planner;
    pm_clfft_recipe recipes[2][2]; /* indexed [backward][in_place]; each is made when first needed */
    pm_clfft_lanes lanes;
} pm_clfft_products;

typedef struct {
    atomic_int users; /* a reference count: the handle, and each call in progress */
    pthread_mutex_t lock;
    pm_clfft_settings settings;
    pm_clfft_callback callbacks[PM_CLFFT_SIDES]; /* as in clFFT, a copy of the plan has none */
    bool baked;
    cl_device_id baked_for; /* NULL if it was baked with no queue */
    pm_clfft_products made;
} pm_clfft_plan;

/* The plan lasts until it is unlocked, even if another thread destroys it. */
clfftStatus pm_clfft_plan_lock(clfftPlanHandle handle, pm_clfft_plan **plan);
void pm_clfft_plan_unlock(pm_clfft_plan *plan);

/* Copies the settings, without retaining their context. */
clfftStatus pm_clfft_plan_read(clfftPlanHandle handle, pm_clfft_settings *settings);

/* Retains the settings' context. */
clfftStatus pm_clfft_plan_add(const pm_clfft_settings *settings, clfftPlanHandle *handle);
clfftStatus pm_clfft_plan_remove(clfftPlanHandle handle);
void pm_clfft_plans_remove_all(void);

void pm_clfft_products_clear_recipes(pm_clfft_products *made);
void pm_clfft_products_clear(pm_clfft_products *made);

#endif
