#include "opencl/engine/arguments.h"

#include "model/types.h"

#include <string.h>

static pm_launch *latest(pm_job *job) { return &job->launches.items[job->launches.count - 1]; }

/* Every size takes the width of an index; a narrower value is padded. */
static void add_size(pm_job *job, const void *value, size_t size)
{
    pm_launch *const launch = latest(job);
    if (!pm_job_require(job, launch->sizes_bytes + sizeof(cl_long) <= sizeof launch->sizes,
                        "a kernel's sizes fit their buffer"))
        return;
    memcpy(launch->sizes + launch->sizes_bytes, value, size);
    launch->sizes_bytes += job->device->wide_indices ? sizeof(cl_long) : sizeof(cl_int);
}

void pm_put_int(pm_job *job, int64_t value) { add_size(job, &(cl_int){(cl_int)value}, sizeof(cl_int)); }

void pm_put_index_t(pm_job *job, int64_t value)
{
    if (job->device->wide_indices)
        add_size(job, &value, sizeof value);
    else
        pm_put_int(job, value);
}

static void add_scalar(pm_job *job, portmath_scalar value, size_t parts)
{
    if (pm_type_is_double(latest(job)->kernel->spec.type))
        pm_job_add_argument(job, NULL, (const double[]){value.re, value.im}, parts * sizeof(double));
    else
        pm_job_add_argument(job, NULL, (const float[]){(float)value.re, (float)value.im}, parts * sizeof(float));
}

void pm_put_real(pm_job *job, portmath_scalar value) { add_scalar(job, value, 1); }

void pm_put_element(pm_job *job, portmath_scalar value)
{
    add_scalar(job, value, (size_t)pm_type_parts(latest(job)->kernel->spec.type));
}

void pm_put_buffer(pm_job *job, const pm_memory *memory)
{
    if (job->status == PORTMATH_OK)
        pm_job_add_argument(job, memory ? memory : job->arguments.items[latest(job)->first_argument].memory, NULL, 0);
}

/* A negative step means that the batch offsets come from the table, starting at entry -1 - step. */
void pm_put_matrix(pm_job *job, const pm_view *view)
{
    const pm_memory *table = NULL;
    int64_t step = view->batch_stride;
    for (int i = 0; i < job->table_count && view->batch_offsets; i++) {
        const uintptr_t first = ((uintptr_t)view->batch_offsets - (uintptr_t)job->tables[i].offsets) / sizeof(int64_t);
        if (first <= (uintptr_t)(job->tables[i].count - view->batch)) {
            table = job->tables[i].memory;
            step = -1 - (int64_t)first;
        }
    }
    pm_put_buffer(job, view->memory);
    pm_put_buffer(job, table);
    pm_put_index_t(job, view->offset);
    pm_put_index_t(job, view->row_stride);
    pm_put_index_t(job, view->col_stride);
    pm_put_index_t(job, step);
}

void pm_put_integers(pm_job *job, const pm_view *view)
{
    pm_put_matrix(job, view);
    pm_put_int(job, view->memory ? pm_type_size(view->type) / 4 : 0);
}
