#include "compat/clfft/planners.h"

#include <pthread.h>

enum { MOST_KEPT = 4 };

/* `open` retains the queue and the context, so no other object can take their addresses. */
typedef struct {
    cl_context context;
    cl_device_id device;
    cl_command_queue queue;
    portmath_context *open;
} cache_entry;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cache_entry kept[MOST_KEPT];
static int oldest;

static clfftStatus find_queue(cl_context context, cl_device_id device, cl_command_queue *queue)
{
    for (const cache_entry *k = kept; k < kept + MOST_KEPT; k++)
        if (k->context == context && k->device == device) {
            *queue = k->queue;
            return CLFFT_SUCCESS;
        }
    cl_int error = CL_SUCCESS;
    cache_entry fresh = {context, device, clCreateCommandQueue(context, device, 0, &error), NULL};
    PM_CLFFT_TRY(pm_clfft_cl_status("clCreateCommandQueue", error));
    const portmath_status adopted = portmath_opencl_adopt_queue(fresh.queue, &fresh.open);
    clReleaseCommandQueue(fresh.queue);
    PM_CLFFT_TRY(pm_clfft_status(adopted, CLFFT_INVALID_VALUE));
    portmath_context_destroy(kept[oldest].open);
    kept[oldest] = fresh;
    oldest = (oldest + 1) % MOST_KEPT;
    *queue = fresh.queue;
    return CLFFT_SUCCESS;
}

clfftStatus pm_clfft_planner_open(cl_context context, cl_device_id device, portmath_context **planner)
{
    cl_command_queue queue = NULL;
    pthread_mutex_lock(&lock);
    clfftStatus status = find_queue(context, device, &queue);
    if (status == CLFFT_SUCCESS)
        status = pm_clfft_status(portmath_opencl_adopt_queue(queue, planner), CLFFT_INVALID_VALUE);
    pthread_mutex_unlock(&lock);
    return status;
}

void pm_clfft_planners_close(void)
{
    pthread_mutex_lock(&lock);
    for (cache_entry *k = kept; k < kept + MOST_KEPT; k++) {
        portmath_context_destroy(k->open);
        *k = (cache_entry){0};
    }
    pthread_mutex_unlock(&lock);
}
