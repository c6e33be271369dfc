#include "opencl/gemm/product.h"

#include "opencl/engine/choose.h"
#include "opencl/gemm/gemm.h"

enum {
    LONGEST_SIDE = 1 << 22, /* with GRANULE, keeps every variant's grid within PM_LAUNCH_ITEMS_LIMIT */
    GRANULE = 32,
    SHORTEST_SLICE = 128,
    ITERATIONS_PER_K = 128, /* a work-item's most loop iterations for each k, without unrolling */
    PIECE_MULTIPLE = 128,   /* keeps whole tiles, and their alignment */
};

static const portmath_scalar zero = {0, 0}, one = {1, 0};

pm_gemm pm_gemm_transposed(const pm_gemm *gemm)
{
    return (pm_gemm){gemm->alpha, gemm->beta, pm_view_transposed(gemm->b), pm_view_transposed(gemm->a),
                     pm_view_transposed(gemm->c)};
}

bool pm_thin_suits(const pm_device *device, const pm_problem *problem)
{
    (void)device;
    return pm_problem_class(problem) == PM_CLASS_THIN;
}

const char *pm_thin_fault(const pm_problem *problem)
{
    return pm_min(problem->m, problem->n) > PM_THIN_LIMIT ? "both m and n are above 4" : NULL;
}

pm_gemm pm_thin_form(const pm_gemm *gemm) { return gemm->c.cols <= gemm->c.rows ? *gemm : pm_gemm_transposed(gemm); }

int64_t pm_product_slices(const pm_device *device, const pm_gemm *gemm, int64_t tasks, int64_t fill)
{
    return pm_clamp(device->compute_units * fill / tasks, 1, pm_max(1, gemm->a.cols / SHORTEST_SLICE));
}

bool pm_halve_larger(int64_t *pair, int64_t least)
{
    int64_t *const larger = pair[0] > pair[1] ? &pair[0] : &pair[1];
    if (*larger <= least)
        return false;
    *larger /= 2;
    return true;
}

void pm_define_directions(pm_kernel_spec *spec, const pm_gemm *gemm)
{
    pm_define(spec, "A_ALONG_K", gemm->a.row_stride != 1);
    pm_define(spec, "B_ALONG_K", gemm->b.row_stride == 1);
}

pm_product_arguments pm_arguments_of(const pm_product *product)
{
    const pm_gemm *const g = &product->gemm;
    return (pm_product_arguments){.a = g->a,
                                  .b = g->b,
                                  .c = g->c,
                                  .alpha = g->alpha,
                                  .beta = g->beta,
                                  .m = g->c.rows,
                                  .n = g->c.cols,
                                  .k = g->a.cols,
                                  .products = g->c.batch,
                                  .slices = product->slices,
                                  .slice_k = product->slice_k,
                                  .conjugate_a = g->a.conjugate,
                                  .conjugate_b = g->b.conjugate};
}

pm_kernel *pm_product_kernel(pm_job *job, pm_kernel_spec *spec, const pm_product *product)
{
    if (product->gemm.c.type != spec->type)
        pm_define_type(spec, "RESULT_TYPE", product->gemm.c.type);
    return pm_job_kernel(job, spec);
}

void pm_product_launch(pm_job *job, pm_kernel_spec *spec, int64_t groups, const pm_product *product)
{
    const pm_product_arguments arguments = pm_arguments_of(product);
    pm_launch_product(job, pm_product_kernel(job, spec, product), groups, &arguments);
}

PM_DECLARE_LAUNCH(gemm_combine, GEMM_COMBINE_ARGUMENTS)

/* `partial` is NULL when there are no slices. */
static void combine(pm_job *job, const pm_gemm *gemm, const pm_memory *partial, int64_t slices)
{
    const pm_view *const c = &gemm->c;
    pm_kernel *const kernel = pm_job_helper(job, "gemm/combine", c->type);
    if (!kernel)
        return;
    const int64_t run = kernel->spec.group == 1 ? 4096 : kernel->spec.group * (slices > 4 ? 1 : 4);
    pm_launch_gemm_combine(job, kernel, pm_ceil_div(c->rows, run) * c->cols * c->batch,
                           &(pm_gemm_combine_arguments){.c = *c,
                                                        .partial = partial,
                                                        .alpha = gemm->alpha,
                                                        .beta = gemm->beta,
                                                        .m = c->rows,
                                                        .n = c->cols,
                                                        .slices = slices,
                                                        .run = run});
}

typedef struct {
    pm_job *job;
    pm_product_launcher launch; /* if NULL, C is only scaled */
    const int64_t *values;
    int64_t slices;
    bool sums_in_c; /* the kernel keeps sums in C between blocks of k */
} cutter;

static double flops_per_k(const pm_view *c)
{
    return (double)(pm_type_is_complex(c->type) ? 8 : 2) * (double)c->rows * (double)c->cols * (double)c->batch;
}

/* How much of k one launch may take without tripping the watchdog. */
static int64_t launch_depth(const cutter *cut, const pm_gemm *gemm)
{
    const int64_t k = gemm->a.cols;
    const pm_device *const device = cut->job->device;
    const int64_t longest = device->loop_limit > 0 ? pm_min(k, device->loop_limit / ITERATIONS_PER_K * cut->slices) : k;
    return pm_min(k, pm_round_up(pm_tasks_per_launch(device, longest, flops_per_k(&gemm->c), 1), PIECE_MULTIPLE));
}

/* Whether sums go to the workspace first, as they must with split-k, or so that C is rounded only once. */
static bool is_staged(const cutter *cut, const pm_gemm *gemm)
{
    const bool is_converted = gemm->c.type != pm_type_computed(gemm->c.type);
    return cut->slices > 1 || (is_converted && (cut->sums_in_c || launch_depth(cut, gemm) < gemm->a.cols));
}

static void record_piece(const cutter *cut, const pm_gemm *gemm)
{
    const int64_t k = gemm->a.cols, step = launch_depth(cut, gemm);
    const bool staged = is_staged(cut, gemm);
    pm_product product = {.gemm = *gemm, .slice_k = pm_round_up(pm_ceil_div(step, cut->slices), 32)};
    product.slices = pm_ceil_div(step, product.slice_k);
    if (staged) {
        const portmath_type type = pm_type_computed(gemm->c.type);
        pm_view *const partial = &product.gemm.c;
        *partial = pm_view_dense(NULL, type, gemm->c.rows, gemm->c.cols, gemm->c.batch * product.slices);
        partial->memory =
            pm_job_workspace(cut->job, PM_SLOT_FIRST, partial->batch_stride * partial->batch * pm_type_size(type));
        product.gemm.alpha = one;
        product.gemm.beta = zero;
    }
    for (int64_t first = 0; first < k; first += step, product.gemm.beta = one) {
        product.gemm.a = pm_view_columns(gemm->a, first, step);
        product.gemm.b = pm_view_rows(gemm->b, first, step);
        if (pm_ceil_div(product.gemm.a.cols, product.slice_k) == product.slices) {
            cut->launch(cut->job, &product, cut->values);
            continue;
        }
        /* The rest of k is too short to reach every slice, so the first slice takes it all. */
        pm_product rest = {product.gemm, 1, product.gemm.a.cols};
        rest.gemm.c.batch = gemm->c.batch;
        rest.gemm.c.batch_stride *= product.slices;
        cut->launch(cut->job, &rest, cut->values);
    }
    if (staged)
        combine(cut->job, gemm, product.gemm.c.memory, product.slices);
}

static bool fits_one_piece(const cutter *cut, const pm_gemm *gemm)
{
    const pm_view *const c = &gemm->c;
    const pm_device *const device = cut->job->device;
    const int64_t products = c->batch * cut->slices;
    const int64_t items = pm_size_mul(pm_round_up(c->rows, GRANULE) * pm_round_up(c->cols, GRANULE), products);
    if (pm_max(c->rows, c->cols) > LONGEST_SIDE || items > PM_LAUNCH_ITEMS_LIMIT)
        return false;
    if (is_staged(cut, gemm) && c->rows * c->cols * products * pm_computed_size(c->type) > pm_workspace_limit(device))
        return false;
    /* Splitting k costs another pass over C, so C is split first, until a piece only just fills the device. */
    return c->rows * c->cols * c->batch <= device->compute_units * 65536 ||
           flops_per_k(c) * (double)gemm->a.cols <= pm_launch_flops_limit(device);
}

int64_t pm_gemm_length(const pm_gemm *gemm)
{
    return gemm->c.batch > 1 ? gemm->c.batch : pm_max(gemm->c.rows, gemm->c.cols);
}

pm_gemm pm_gemm_part(const pm_gemm *gemm, int64_t first, int64_t count)
{
    pm_gemm part = *gemm;
    if (gemm->c.batch > 1) {
        part.a = pm_view_matrices(gemm->a, first, count);
        part.b = pm_view_matrices(gemm->b, first, count);
        part.c = pm_view_matrices(gemm->c, first, count);
    } else if (gemm->c.rows > gemm->c.cols) {
        part.a = pm_view_rows(gemm->a, first, count);
        part.c = pm_view_rows(gemm->c, first, count);
    } else {
        part.b = pm_view_columns(gemm->b, first, count);
        part.c = pm_view_columns(gemm->c, first, count);
    }
    return part;
}

static int64_t first_half(int64_t count)
{
    return count > PIECE_MULTIPLE ? pm_round_up(count / 2, PIECE_MULTIPLE) : count / 2;
}

static void record_pieces(const cutter *cut, const pm_gemm *gemm)
{
    const pm_view *const c = &gemm->c;
    if (fits_one_piece(cut, gemm) || (c->batch == 1 && c->rows == 1 && c->cols == 1)) {
        if (cut->launch)
            record_piece(cut, gemm);
        else
            combine(cut->job, gemm, NULL, 0);
        return;
    }
    const int64_t count = pm_gemm_length(gemm), half = first_half(count);
    const pm_gemm first = pm_gemm_part(gemm, 0, half), second = pm_gemm_part(gemm, half, count - half);
    record_pieces(cut, &first);
    record_pieces(cut, &second);
}

void pm_product_record(pm_job *job, const pm_gemm *gemm, int64_t slices, pm_product_launcher launch,
                       const int64_t *values)
{
    record_pieces(&(cutter){job, launch, values, slices, .sums_in_c = false}, gemm);
}

void pm_product_record_blocks(pm_job *job, const pm_gemm *gemm, int64_t slices, pm_product_launcher launch,
                              const int64_t *values)
{
    record_pieces(&(cutter){job, launch, values, slices, .sums_in_c = true}, gemm);
}

void pm_scale_record(pm_job *job, portmath_scalar factor, const pm_view *c)
{
    if (factor.re == 1 && factor.im == 0)
        return;
    const pm_gemm scaling = {.beta = factor, .c = c->row_stride == 1 ? *c : pm_view_transposed(*c)};
    record_pieces(&(cutter){.job = job, .slices = 1}, &scaling);
}
