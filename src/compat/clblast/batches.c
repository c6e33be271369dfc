/* Batches with an alpha and a beta for each member. Consecutive members with equal factors share a portmath call. If
 * that would mean many short launches, the factors are uploaded and applied element-wise. */
#include "compat/clblast/call.h"

#include <string.h>

/* A launch is worth its overhead if it has at least this many multiplications. */
#define LAUNCH_WORK (INT64_C(1) << 22)

/* Applying the factors on the device takes about this many launches. */
enum { FEW_RUNS = 4 };

static const void *member(const pm_clblast_call *call, const void *numbers, int64_t index)
{
    return (const char *)numbers + (size_t)index * pm_clblast_bytes(call->given->type);
}

static portmath_scalar factor(const pm_clblast_call *call, const void *numbers, int64_t index)
{
    return pm_clblast_number(call->given->type, member(call, numbers, index));
}

static bool agree(const pm_clblast_call *call, const void *numbers, int64_t i, int64_t j)
{
    return !numbers ||
           memcmp(member(call, numbers, i), member(call, numbers, j), pm_clblast_bytes(call->given->type)) == 0;
}

/* How many consecutive members, from `first` on, have the same factors. */
static int64_t run_length(const pm_clblast_call *call, int64_t first)
{
    int64_t end = first + 1;
    while (end < call->batch && agree(call, call->given->alphas, first, end) &&
           agree(call, call->given->betas, first, end))
        end++;
    return end - first;
}

static int64_t count_zeros(const pm_clblast_call *call, const void *numbers)
{
    int64_t zeros = 0;
    for (int64_t i = 0; numbers && i < call->batch; i++) {
        const portmath_scalar value = factor(call, numbers, i);
        zeros += value.re == 0 && value.im == 0;
    }
    return zeros;
}

/* A zero factor must keep its term from being read, which a multiplication on the device cannot do. */
static bool prefers_factors_on_device(const pm_clblast_call *call)
{
    if (!pm_clblast_goes_on(call))
        return false;
    int64_t runs = 0;
    for (int64_t first = 0; first < call->batch; first += run_length(call, first))
        runs++;
    return runs > FEW_RUNS && pm_size_mul(call->m * call->n, pm_size_mul(call->k, call->batch / runs)) < LAUNCH_WORK &&
           count_zeros(call, call->given->alphas) == 0 && count_zeros(call, call->given->betas) % call->batch == 0;
}

void pm_clblast_axpy_batched(pm_clblast_call *call)
{
    const pm_clblast_arguments *const given = call->given;
    if (!given->alphas || !given->x.offsets || !given->y.offsets)
        PM_CLBLAST_FAIL(call, CLBlastInvalidValue, "the alphas or a list of offsets is NULL");
    const portmath_matrix x = pm_clblast_vector(call, PM_X, call->n), y = pm_clblast_vector(call, PM_Y, call->n);
    if (prefers_factors_on_device(call)) {
        const portmath_matrix alphas = pm_clblast_upload(call, given->alphas);
        PM_CLBLAST_DO(call, portmath_multiply, pm_clblast_one, &x, &alphas, pm_clblast_one, &y);
        return;
    }
    for (int64_t first = 0, count = 0; first < call->batch && pm_clblast_goes_on(call); first += count) {
        count = run_length(call, first);
        const portmath_matrix xs = pm_clblast_members(x, first, count), ys = pm_clblast_members(y, first, count);
        PM_CLBLAST_DO(call, portmath_add, PORTMATH_NO_TRANS, PORTMATH_NO_TRANS, factor(call, given->alphas, first), &xs,
                      pm_clblast_one, &ys, &ys);
    }
}

static void multiply_members(pm_clblast_call *call, const portmath_matrix *a, const portmath_matrix *b, int64_t first,
                             portmath_scalar alpha, portmath_scalar beta, const portmath_matrix *products)
{
    const portmath_matrix as = pm_clblast_members(*a, first, products->batch),
                          bs = pm_clblast_members(*b, first, products->batch);
    PM_CLBLAST_DO(call, portmath_gemm, call->op_a, call->op_b, alpha, &as, &bs, beta, products);
}

static void multiply_then_scale(pm_clblast_call *call, const portmath_matrix *a, const portmath_matrix *b,
                                const portmath_matrix *c)
{
    const int64_t member_bytes = call->m * call->n * (int64_t)pm_clblast_bytes(call->given->type);
    const int64_t most = pm_clamp(PM_CLBLAST_SCRATCH_BYTES / member_bytes, 1, call->batch);
    const bool keeps_c = count_zeros(call, call->given->betas) == 0;
    const portmath_matrix alphas = pm_clblast_upload(call, call->given->alphas),
                          betas = pm_clblast_upload(call, call->given->betas);
    portmath_matrix products = pm_clblast_scratch(call, call->m, call->n, most);
    products.layout = call->layout;
    products.ld = call->layout == PORTMATH_ROW_MAJOR ? call->n : call->m;
    for (int64_t first = 0; first < call->batch; first += most) {
        products.batch = pm_min(most, call->batch - first);
        const portmath_matrix cs = pm_clblast_members(*c, first, products.batch),
                              alpha = pm_clblast_members(alphas, first, products.batch),
                              beta = pm_clblast_members(betas, first, products.batch);
        multiply_members(call, a, b, first, pm_clblast_one, pm_clblast_zero, &products);
        if (keeps_c)
            PM_CLBLAST_DO(call, portmath_multiply, pm_clblast_one, &cs, &beta, pm_clblast_zero, &cs);
        PM_CLBLAST_DO(call, portmath_multiply, pm_clblast_one, &products, &alpha,
                      keeps_c ? pm_clblast_one : pm_clblast_zero, &cs);
    }
}

void pm_clblast_gemm_batched(pm_clblast_call *call)
{
    const pm_clblast_arguments *const given = call->given;
    if (!given->alphas || !given->betas || !given->a.offsets || !given->b.offsets || !given->c.offsets)
        PM_CLBLAST_FAIL(call, CLBlastInvalidValue, "the alphas, the betas or a list of offsets is NULL");
    const portmath_matrix a = pm_clblast_factor(call, PM_A, call->op_a, call->m, call->k),
                          b = pm_clblast_factor(call, PM_B, call->op_b, call->k, call->n),
                          c = pm_clblast_matrix(call, PM_C, call->m, call->n);
    /* In f16, a product could overflow before alpha brings it back into range. */
    if (given->type != PORTMATH_F16 && prefers_factors_on_device(call)) {
        multiply_then_scale(call, &a, &b, &c);
        return;
    }
    for (int64_t first = 0, count = 0; first < call->batch && pm_clblast_goes_on(call); first += count) {
        count = run_length(call, first);
        const portmath_matrix cs = pm_clblast_members(c, first, count);
        multiply_members(call, &a, &b, first, factor(call, given->alphas, first), factor(call, given->betas, first),
                         &cs);
    }
}
