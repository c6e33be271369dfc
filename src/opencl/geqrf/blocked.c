/* geqrf's cpu.blocked and gpu.blocked: panels, each by the variant that suits it, between GEMMs. And basic.recursive,
 * which halves each panel until one work-item can take it. */
#include "opencl/engine/choose.h"
#include "opencl/geqrf/factoring.h"
#include "opencl/qr/reflecting.h"

enum { PANEL, GROUP, LEAF };

#define PANEL_PARAMETER PM_PARAMETER(PANEL, PM_GEQRF_NARROWEST_PANEL, 16, 32, 64, 128, 256)

static portmath_status reflect(void *context, const pm_reflection *reflection)
{
    pm_job *const job = context;
    pm_reflection_record(job, reflection);
    return job->status;
}

/* `steps.state` holds the variant's parameter values. */
static void factor(pm_steps steps, const pm_qr *qr)
{
    const pm_blocked_qr blocked = {*qr, reflect};
    pm_by_panels(pm_geqrf_steps(&steps, &blocked), qr->tau.rows);
}

static pm_qr panel_of(const pm_steps *steps, pm_span cols)
{
    return pm_geqrf_panel(&((const pm_blocked_qr *)steps->call)->qr, cols);
}

static int64_t cut_panel(const pm_steps *steps, pm_span cols)
{
    return cols.first + ((const int64_t *)steps->state)[PANEL];
}

static portmath_status choose_for_panel(const pm_steps *steps, pm_span cols)
{
    pm_job *const job = steps->routines.context;
    const pm_qr panel = panel_of(steps, cols);
    pm_geqrf_record(job, &panel);
    return job->status;
}

static void defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    (void)device;
    values[PANEL] = problem->n >= 1024 ? 128 : problem->n > 32 ? 32 : PM_GEQRF_NARROWEST_PANEL;
}

/* Each panel must be narrower than its matrix, or choosing a variant for it would recurse forever. */
static const char *check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    (void)device;
    return problem->n <= values[PANEL] ? "the matrix is no wider than a panel" : NULL;
}

static void record(pm_job *job, const void *call, const int64_t *values)
{
    factor((pm_steps){{.context = job}, .state = values, .cut = cut_panel, .block = choose_for_panel}, call);
}

const pm_variant pm_geqrf_cpu_blocked = {
    .name = "cpu.blocked",
    .family = PM_FAMILY_CPU,
    .parameters = {PANEL_PARAMETER},
    .defaults = defaults,
    .check = check,
    .record = record,
};

const pm_variant pm_geqrf_gpu_blocked = {
    .name = "gpu.blocked",
    .family = PM_FAMILY_GPU,
    .parameters = {PANEL_PARAMETER},
    .defaults = defaults,
    .check = check,
    .record = record,
};

static void basic_defaults(const pm_device *device, const pm_problem *problem, int64_t *values)
{
    values[PANEL] = 64;
    values[GROUP] = pm_plain_group(device);
    values[LEAF] = device->loop_limit > 0 ? 1 : problem->m <= 256 ? 16 : 4;
}

static const char *basic_check(const pm_device *device, const pm_problem *problem, const int64_t *values)
{
    const char *const fault = pm_loop_fault(device, (problem->m + 2) * values[LEAF] * (values[LEAF] + 2));
    return fault ? fault : pm_group_fault(device, values[GROUP], 0);
}

static void basic_launch(pm_job *job, const pm_geqrf_arguments *qr, const int64_t *values)
{
    const pm_kernel_spec spec = pm_kernel_spec_for(job->device, "geqrf/basic_recursive", qr->a.type, values[GROUP]);
    pm_launch_geqrf(job, pm_job_kernel(job, &spec), pm_ceil_div(qr->batch, values[GROUP]), qr);
}

static int64_t cut_leaf(const pm_steps *steps, pm_span cols)
{
    const int64_t *const values = steps->state;
    return cols.end - cols.first > values[PANEL] ? cols.first + values[PANEL] : pm_cut_in_half(cols, values[LEAF]);
}

static portmath_status factor_leaf(const pm_steps *steps, pm_span cols)
{
    pm_job *const job = steps->routines.context;
    const pm_qr leaf = panel_of(steps, cols);
    pm_geqrf_whole(job, &leaf, 1, basic_launch, steps->state);
    return job->status;
}

static void basic_record(pm_job *job, const void *call, const int64_t *values)
{
    factor((pm_steps){{.context = job}, .state = values, .cut = cut_leaf, .block = factor_leaf}, call);
}

const pm_variant pm_geqrf_basic = {
    .name = "basic.recursive",
    .family = PM_FAMILY_BASIC,
    .parameters = {PANEL_PARAMETER, PM_PARAMETER(GROUP, 1, 4, 16, 32, 64, 128), PM_PARAMETER(LEAF, 1, 2, 4, 8, 16)},
    .defaults = basic_defaults,
    .check = basic_check,
    .record = basic_record,
};
