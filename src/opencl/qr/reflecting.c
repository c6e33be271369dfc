/* ormqr's variants: *.columns gives each work-item a column of C, and *.blocked is made of GEMMs. */
#include "opencl/qr/reflecting.h"

#include "kernels/qr/arguments.h"
#include "opencl/engine/arguments.h"
#include "opencl/engine/choose.h"
#include "opencl/gemm/gemm.h"

#include <math.h>

enum { GROUP };
enum { WIDTH };

enum { CPU_RUN = 4096 };

PM_DECLARE_LAUNCH(qr_columns, QR_COLUMNS_ARGUMENTS)
PM_DECLARE_LAUNCH(qr_unit_lower, QR_UNIT_LOWER_ARGUMENTS)
PM_DECLARE_LAUNCH(qr_triangle, QR_TRIANGLE_ARGUMENTS)

static int64_t order_of(const pm_problem *p) { return p->side == PORTMATH_LEFT ? p->m : p->n; }
static int64_t vectors_of(const pm_problem *p) { return p->side == PORTMATH_LEFT ? p->n : p->m; }
static int64_t entries_of(const pm_problem *p) { return order_of(p) * pm_min(order_of(p), p->k); }

/* GEMMs gain nothing on a few short reflectors, or on a CPU with only one or two vectors. */
static bool columns_suits(const pm_device *device, const pm_problem *problem)
{
    return entries_of(problem) <= 1024 ||
           (pm_device_is_cpu(device) && vectors_of(problem) <= 2 && order_of(problem) <= 256);
}

static void columns_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)problem;
    values[GROUP] = pm_plain_group(device);
}

static const char *columns_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    if (entries_of(problem) > 1 << 20)
        return "the reflectors have more than 2^20 elements";
    const char *const fault = pm_loop_fault(device, 3 * entries_of(problem));
    return fault ? fault : pm_group_fault(device, values[GROUP], 0);
}

static void columns_record(pm_job *job, const void *call, const int64_t *values)
{
    const pm_reflection *const r = call;
    const pm_kernel_spec spec = pm_kernel_spec_for(job->device, "qr/columns", r->c.type, values[GROUP]);
    pm_kernel *const kernel = pm_job_kernel(job, &spec);
    /* The kernel is memory-bound, so an element counts as many operations. */
    const int64_t room =
        pm_tasks_per_launch(job->device, r->c.cols * r->c.batch, 64 * (double)(r->v.rows * r->v.cols), 1);
    const int64_t cols = pm_min(r->c.cols, room), matrices = room / cols;
    for (int64_t first = 0; kernel && first < r->c.batch; first += matrices)
        for (int64_t col = 0; col < r->c.cols; col += cols) {
            const pm_view c = pm_view_columns(pm_view_matrices(r->c, first, matrices), col, cols);
            pm_launch_qr_columns(job, kernel, pm_ceil_div(c.cols * c.batch, kernel->spec.group),
                                 &(pm_qr_columns_arguments){.c = c,
                                                            .v = pm_view_matrices(r->v, first, matrices),
                                                            .tau = pm_view_matrices(r->tau, first, matrices),
                                                            .m = c.rows,
                                                            .n = c.cols,
                                                            .k = r->v.cols,
                                                            .batch = c.batch,
                                                            .conjugate = r->v.conjugate,
                                                            .adjoint = r->adjoint});
        }
}

static portmath_status record_gemm(void *context, const pm_gemm *gemm)
{
    pm_job *const job = context;
    pm_gemm_record(job, gemm);
    return job->status;
}

static int64_t elements_in_slot(const pm_device *device, portmath_type type)
{
    return pm_workspace_limit(device) / pm_type_size(type);
}

static pm_block_room make_room(void *context, const pm_reflection *block)
{
    pm_job *const job = context;
    const portmath_type type = block->c.type;
    const int64_t slot = elements_in_slot(job->device, type), w = block->v.cols;
    const int64_t rows = pm_min(block->v.rows, slot / w), cols = pm_min(block->c.cols, slot / (2 * w) - w);
    const int64_t small = 2 * w * (w + cols), batch = pm_min(block->c.batch, slot / pm_max(rows * w, small));
    const pm_memory *const copy = pm_job_workspace(job, PM_SLOT_PANELS, batch * rows * w * pm_type_size(type));
    const pm_memory *const others = pm_job_workspace(job, PM_SLOT_STAGING, batch * small * pm_type_size(type));
    const pm_view all = pm_view_dense(others, type, w, 2 * (w + cols), batch);
    return (pm_block_room){pm_view_dense(copy, type, rows, w, batch), pm_view_columns(all, 0, w),
                           pm_view_columns(all, w, w), pm_view_columns(all, 2 * w, cols),
                           pm_view_columns(all, 2 * w + cols, cols)};
}

static portmath_status write_top(void *context, const pm_view *v, const pm_view *top)
{
    pm_job *const job = context;
    pm_kernel *const kernel = pm_job_helper(job, "qr/unit_lower", v->type);
    if (kernel) {
        const int64_t run = kernel->spec.group == 1 ? CPU_RUN : 4 * kernel->spec.group;
        pm_launch_qr_unit_lower(
            job, kernel, pm_ceil_div(v->rows, run) * v->cols * v->batch,
            &(pm_qr_unit_lower_arguments){.target = *top, .source = *v, .rows = v->rows, .cols = v->cols, .run = run});
    }
    return job->status;
}

static portmath_status write_t(void *context, const pm_view *gram, const pm_view *tau, const pm_view *t)
{
    pm_job *const job = context;
    pm_kernel *const kernel = pm_job_helper(job, "qr/triangle", t->type);
    if (kernel)
        pm_launch_qr_triangle(
            job, kernel, pm_ceil_div(t->rows * t->batch, kernel->spec.group),
            &(pm_qr_triangle_arguments){
                .t = *t, .gram = *gram, .tau = *tau, .n = t->rows, .batch = t->batch, .conjugate = tau->conjugate});
    return job->status;
}

/* Forming a block's T costs as much as applying the block to WIDTH / 2 columns of C. */
static void blocked_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    const int64_t most = (int64_t)sqrt((double)elements_in_slot(device, problem->type)) / 2;
    values[WIDTH] = pm_min(pm_clamp(vectors_of(problem) / 8, 32, 128), most);
}

static const char *blocked_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    return 4 * values[WIDTH] * values[WIDTH] > elements_in_slot(device, problem->type)
               ? "the workspace is too small for a block"
               : pm_loop_fault(device, values[WIDTH] * values[WIDTH]);
}

static void blocked_record(pm_job *job, const void *call, const int64_t *values)
{
    pm_reflect_by_blocks(&(pm_block_routines){job, values[WIDTH], record_gemm, make_room, write_top, write_t}, call);
}

#define COLUMNS(prefix, of_family)                                                                                   \
    &(const pm_variant)                                                                                              \
    {                                                                                                                \
        prefix ".columns", of_family, {PM_PARAMETER(GROUP, 1, 4, 16, 32, 64, 128)}, columns_suits, columns_defaults, \
            columns_check, columns_record                                                                            \
    }
#define BLOCKED(prefix, of_family)                                                                            \
    &(const pm_variant)                                                                                       \
    {                                                                                                         \
        prefix ".blocked", of_family, {PM_PARAMETER(WIDTH, 8, 16, 32, 64, 128, 256)}, NULL, blocked_defaults, \
            blocked_check, blocked_record                                                                     \
    }

const pm_variant *const pm_ormqr_variants[] = {COLUMNS("cpu", PM_FAMILY_CPU),
                                               BLOCKED("cpu", PM_FAMILY_CPU),
                                               COLUMNS("gpu", PM_FAMILY_GPU),
                                               BLOCKED("gpu", PM_FAMILY_GPU),
                                               COLUMNS("basic", PM_FAMILY_BASIC),
                                               BLOCKED("basic", PM_FAMILY_BASIC),
                                               NULL};

void pm_reflection_record(pm_job *job, const pm_reflection *reflection)
{
    const pm_problem problem = pm_problem_of_reflection(reflection);
    if (!pm_view_is_empty(&reflection->v) && !pm_view_is_empty(&reflection->c))
        pm_job_choose(job, &problem, reflection);
}
