#include "opencl/measures/measures.h"

#include "kernels/measures/arguments.h"
#include "model/operations/measures.h"
#include "model/operations/reduction.h"
#include "opencl/engine/choose.h"
#include "opencl/lu/solving.h"

PM_DECLARE_LAUNCH(column_sums, COLUMN_SUMS_ARGUMENTS)
PM_DECLARE_LAUNCH(determinant, DETERMINANT_ARGUMENTS)
PM_DECLARE_LAUNCH(estimate, ESTIMATE_ARGUMENTS)

/* The most elements that a work-item sums (except on a CPU), and the local memory of each work-item in a team. */
enum { LONGEST_SUM = 4096, MEMBER_BYTES = 32 };

/* How a variant shares out the work. */
typedef struct {
    pm_job *job;
    int64_t group, groups; /* the work-group size, and how many groups fill the device */
    bool teams;
    int64_t vector_bytes, run; /* of the cpu family */
} method;

static pm_kernel *kernel_in_teams(const method *how, const char *file, portmath_type type)
{
    pm_kernel_spec spec = pm_kernel_spec_for(how->job->device, file, type, how->group);
    pm_define(&spec, "TEAMS", how->teams);
    return pm_job_kernel(how->job, &spec);
}

/* Each work-item of a team gets at least four elements. */
static int64_t team_for(const method *how, int64_t length, int64_t most)
{
    return how->teams ? pm_clamp(pm_ceil_pow2(pm_ceil_div(length, 4)), 1, pm_max(1, most)) : 1;
}

static int64_t groups_of(const method *how, const pm_column_sums_arguments *s)
{
    return pm_ceil_div(pm_ceil_div(s->cols, s->run) * s->parts * s->batch * s->team, how->group);
}

/* If rows are contiguous, a work-group's teams take adjacent columns, to read whole cache lines. With `cuts`, the rows
 * are split into parts if the columns alone do not fill the device. */
static pm_column_sums_arguments plan_sums(const method *how, pm_view a, int region, bool cuts)
{
    const int64_t abreast = a.row_stride == 1 ? 1 : pm_min(pm_ceil_pow2(a.cols), 32);
    pm_column_sums_arguments s = {.a = a,
                                  .rows = a.rows,
                                  .cols = a.cols,
                                  .batch = a.batch,
                                  .parts = 1,
                                  .team = team_for(how, a.rows, how->group / abreast),
                                  .run = how->run == 0       ? 1
                                         : a.row_stride == 1 ? pm_ceil_div(how->run, 64)
                                                             : how->run,
                                  .region = region};
    const int64_t least = how->run > 0 ? pm_ceil_div(16384, pm_min(s.run, a.cols)) : 16 * s.team,
                  most = how->run > 0 ? INT32_MAX : LONGEST_SUM * s.team;
    s.span = cuts ? pm_clamp(pm_ceil_div(a.rows, pm_ceil_div(how->groups, groups_of(how, &s))), least, most)
                  : pm_max(1, a.rows);
    s.parts = pm_max(1, pm_ceil_div(a.rows, s.span));
    return s;
}

static void launch_sums(const method *how, pm_column_sums_arguments s, pm_view sums)
{
    const pm_kernel_spec spec = pm_vector_spec(how->job->device, "measures/sums_cpu", s.a.type, how->vector_bytes);
    pm_kernel *const kernel =
        how->run > 0 ? pm_job_kernel(how->job, &spec) : kernel_in_teams(how, "measures/sums_teams", s.a.type);
    s.sums = sums;
    if (kernel)
        pm_launch_column_sums(how->job, kernel, groups_of(how, &s), &s);
}

static pm_view staged(pm_job *job, portmath_type type, int64_t rows, int64_t cols, int64_t batch)
{
    const int64_t bytes = pm_max(1, rows * cols * batch) * pm_type_size(type);
    return pm_view_dense(pm_job_workspace(job, PM_SLOT_STAGING, bytes), type, rows, cols, batch);
}

/* A column of a Hermitian matrix is one of the stored triangle, and a row of it. Each part of either gives partial
 * sums, which the same kernel then adds. */
static pm_view record_sums(const method *how, const pm_measure *m)
{
    const bool hermitian = m->operation == PM_LANHE;
    const pm_column_sums_arguments stored = plan_sums(how, m->a, hermitian ? SUM_LOWER : SUM_ALL, true),
                                   mirrored = hermitian ? plan_sums(how, pm_view_transposed(m->a), SUM_ABOVE, true)
                                                        : (pm_column_sums_arguments){.parts = 0};
    const int64_t parts = stored.parts + mirrored.parts;
    const pm_view all = staged(how->job, m->result.type, m->a.cols, parts + (parts > 1), m->a.batch),
                  total = pm_view_columns(all, all.cols - 1, 1);
    launch_sums(how, stored, all);
    if (hermitian)
        launch_sums(how, mirrored, pm_view_columns(all, stored.parts, mirrored.parts));
    if (parts > 1)
        launch_sums(how, plan_sums(how, pm_view_transposed(pm_view_columns(all, 0, parts)), SUM_ALL, false), total);
    return total;
}

static void record_norm(const method *how, const pm_measure *m)
{
    const pm_reduction largest = {PM_NORM, PORTMATH_NORM_MAX, .result = m->result,
                                  .x = pm_view_is_empty(&m->a) ? staged(how->job, m->result.type, 0, 1, m->a.batch)
                                                               : record_sums(how, m)};
    const pm_problem problem = pm_norm_descriptor.problem(&largest);
    pm_job_choose(how->job, &problem, &largest);
}

static void record_determinant(const method *how, const pm_measure *m)
{
    pm_kernel *const kernel = kernel_in_teams(how, "measures/determinant", m->a.type);
    const int64_t team = team_for(how, m->a.rows, how->group);
    if (kernel)
        pm_launch_determinant(how->job, kernel, pm_ceil_div(m->a.batch * team, how->group),
                              &(pm_determinant_arguments){m->result, m->sign, m->a, m->pivots, m->a.rows, m->a.batch,
                                                          team, m->operation == PM_GEDET});
}

/* LU's pivots only permute the columns of the inverse, which leaves its norm as it is. */
static void solve(pm_job *job, const pm_measure *m, pm_view x, bool adjoint)
{
    const bool plain = (m->op == PORTMATH_NO_TRANS) != adjoint;
    const pm_lu lu = {m->a, .b = x, .op = plain ? PORTMATH_NO_TRANS : PORTMATH_CONJ_TRANS, x.rows - 1, x.rows - 1};
    const pm_problem problem = pm_problem_of_lu(PM_GETRS, &lu);
    if (x.rows > 0 && m->operation == PM_GECON)
        pm_job_choose(job, &problem, &lu);
    else if (x.rows > 0)
        pm_potrs_by_triangles(pm_job_routines(job), &(pm_cholesky){m->a, .b = x});
}

/* The number of rounds is fixed, so the host never waits to test for convergence. */
static void record_condition(const method *how, const pm_measure *m)
{
    pm_kernel *const kernel = kernel_in_teams(how, "measures/estimate", m->a.type);
    const pm_view x = staged(how->job, m->a.type, m->a.rows, 2, m->a.batch);
    const int64_t team = team_for(how, x.rows, how->group);
    const int last = 2 * PM_CONDITION_ROUNDS + 1;
    for (int turn = 0; kernel && turn <= last; turn++) {
        const int step = turn == last ? ESTIMATE_END : turn < 2 ? turn : ESTIMATE_UNIT_VECTOR + turn % 2;
        pm_launch_estimate(how->job, kernel, pm_ceil_div(x.batch * team, how->group),
                           &(pm_estimate_arguments){m->result, m->norm, x, x.rows, x.batch, team, step});
        if (turn < last)
            solve(how->job, m, turn == 0 ? x : pm_view_columns(x, 0, 1), turn % 2 == 1);
    }
}

static void record(method how, const pm_measure *whole)
{
    const pm_device *const device = how.job->device;
    const pm_operation operation = whole->operation;
    const int64_t cols = pm_max(1, whole->a.cols), vectors = 3 + 2 * (whole->a.rows / LONGEST_SUM);
    const int64_t most = pm_min(pm_max(1, pm_workspace_limit(device) / (vectors * cols * pm_type_size(whole->a.type))),
                                pm_tasks_per_launch(device, whole->a.batch, 64 * (double)(whole->a.rows * cols),
                                                    cols * team_for(&how, whole->a.rows, how.group)));
    for (int64_t first = 0; first < whole->a.batch; first += most) {
        pm_measure part = *whole;
        pm_views_narrow((pm_view *const[]){&part.a, &part.pivots, &part.norm, &part.sign, &part.result, NULL}, first,
                        most);
        (operation == PM_LANGE || operation == PM_LANHE   ? record_norm
         : operation == PM_GECON || operation == PM_POCON ? record_condition
                                                          : record_determinant)(&how, &part);
    }
}

/* cpu.runs: a core takes RUN adjacent columns of a row-major matrix, or RUN / 64 of a column-major one. */
enum { VECTOR_BYTES, RUN };

static void cpu_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)problem;
    values[VECTOR_BYTES] = device->vector_bytes;
    values[RUN] = 2048;
}

static void record_runs(pm_job *job, const void *call, const int64_t *values)
{
    record((method){job, 1, INT64_C(8) * job->device->compute_units, false, values[VECTOR_BYTES], values[RUN]}, call);
}

/* gpu.teams and basic.items: FILL work-groups for each compute unit. */
enum { GROUP, FILL };

static void gpu_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)problem;
    values[GROUP] = pm_min(pm_min(256, device->max_group), device->local_bytes / MEMBER_BYTES);
    values[FILL] = 8;
}

static const char *check(const pm_device *device, const pm_problem *problem, int64_t group, bool teams)
{
    const bool is_norm = problem->operation == PM_LANGE || problem->operation == PM_LANHE;
    const char *const fault = pm_group_fault(device, group, teams ? group * MEMBER_BYTES : 0);
    return fault ? fault
                 : pm_loop_fault(device, is_norm ? problem->m / LONGEST_SUM : 2 * problem->m / (teams ? group : 1));
}

static const char *gpu_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    return check(device, problem, values[GROUP], true);
}

static void record_teams(pm_job *job, const void *call, const int64_t *values)
{
    record((method){job, values[GROUP], values[FILL] * job->device->compute_units, .teams = true}, call);
}

static void basic_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)problem;
    values[GROUP] = pm_plain_group(device);
}

static const char *basic_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    return check(device, problem, values[GROUP], false);
}

static void record_items(pm_job *job, const void *call, const int64_t *values)
{
    record((method){job, values[GROUP], INT64_C(8) * job->device->compute_units, .teams = false}, call);
}

static const pm_variant cpu_runs = {
    .name = "cpu.runs",
    .family = PM_FAMILY_CPU,
    .parameters = {PM_PARAMETER(VECTOR_BYTES, 16, 32, 64), PM_PARAMETER(RUN, 128, 512, 1024, 2048, 4096, 8192)},
    .defaults = cpu_defaults,
    .record = record_runs,
};

static const pm_variant gpu_teams = {
    .name = "gpu.teams",
    .family = PM_FAMILY_GPU,
    .parameters = {PM_PARAMETER(GROUP, 16, 32, 64, 128, 256, 512), PM_PARAMETER(FILL, 1, 2, 4, 8, 16, 32)},
    .defaults = gpu_defaults,
    .check = gpu_check,
    .record = record_teams,
};

static const pm_variant basic_items = {
    .name = "basic.items",
    .family = PM_FAMILY_BASIC,
    .parameters = {PM_PARAMETER(GROUP, 1, 4, 16, 32, 64)},
    .defaults = basic_defaults,
    .check = basic_check,
    .record = record_items,
};

const pm_variant *const pm_measure_variants[] = {&cpu_runs, &gpu_teams, &basic_items, NULL};
