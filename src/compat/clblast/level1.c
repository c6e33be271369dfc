/* The routines on vectors alone. */
#include "compat/clblast/call.h"

static bool x_is_y(const pm_clblast_arguments *given)
{
    return given->x.buffer == given->y.buffer && given->x.offset == given->y.offset &&
           (given->x.step == given->y.step || given->n == 1);
}

/* The cosine and the sine are given as alpha and beta. */
void pm_clblast_rot(pm_clblast_call *call)
{
    const portmath_matrix x = pm_clblast_vector(call, PM_X, call->n), y = pm_clblast_vector(call, PM_Y, call->n);
    const portmath_matrix both = pm_clblast_scratch(call, 1, 1, 2);
    const portmath_matrix cosine = pm_clblast_members(both, 0, 1), sine = pm_clblast_members(both, 1, 1);
    PM_CLBLAST_DO(call, portmath_fill, call->given->alpha, &cosine);
    PM_CLBLAST_DO(call, portmath_fill, call->given->beta, &sine);
    PM_CLBLAST_DO(call, portmath_rot, &cosine, &sine, &x, &y);
}

void pm_clblast_swap(pm_clblast_call *call)
{
    const portmath_matrix x = pm_clblast_vector(call, PM_X, call->n), y = pm_clblast_vector(call, PM_Y, call->n);
    if (!x_is_y(call->given))
        PM_CLBLAST_DO(call, portmath_swap, &x, &y);
}

void pm_clblast_scal(pm_clblast_call *call)
{
    const portmath_matrix x = pm_clblast_vector(call, PM_X, call->n);
    PM_CLBLAST_DO(call, portmath_add, PORTMATH_NO_TRANS, PORTMATH_NO_TRANS, call->given->alpha, &x, pm_clblast_zero,
                  NULL, &x);
}

void pm_clblast_copy(pm_clblast_call *call)
{
    const portmath_matrix x = pm_clblast_vector(call, PM_X, call->n), y = pm_clblast_vector(call, PM_Y, call->n);
    if (!x_is_y(call->given))
        PM_CLBLAST_DO(call, portmath_copy, PORTMATH_NO_TRANS, &x, &y);
}

void pm_clblast_axpy(pm_clblast_call *call)
{
    const portmath_matrix x = pm_clblast_vector(call, PM_X, call->n), y = pm_clblast_vector(call, PM_Y, call->n);
    PM_CLBLAST_DO(call, portmath_add, PORTMATH_NO_TRANS, PORTMATH_NO_TRANS, call->given->alpha, &x, pm_clblast_one, &y,
                  &y);
}

void pm_clblast_had(pm_clblast_call *call)
{
    const portmath_matrix x = pm_clblast_vector(call, PM_X, call->n), y = pm_clblast_vector(call, PM_Y, call->n),
                          z = pm_clblast_vector(call, PM_Z, call->n);
    PM_CLBLAST_DO(call, portmath_multiply, call->given->alpha, &x, &y, call->given->beta, &z);
}

static void dot(pm_clblast_call *call, portmath_op op)
{
    const portmath_matrix x = pm_clblast_vector(call, PM_X, call->n), y = pm_clblast_vector(call, PM_Y, call->n),
                          result = pm_clblast_array(call, PM_RESULT, call->given->type, 1);
    PM_CLBLAST_DO(call, portmath_dot, op, &x, &y, &result);
}

void pm_clblast_dotu(pm_clblast_call *call) { dot(call, PORTMATH_TRANS); }
void pm_clblast_dotc(pm_clblast_call *call) { dot(call, PORTMATH_CONJ_TRANS); }

static portmath_matrix real_parts(portmath_matrix vector)
{
    if (pm_clblast_real(vector.type) != vector.type) {
        vector.type = pm_clblast_real(vector.type);
        vector.layout = PORTMATH_ROW_MAJOR;
        vector.offset *= 2;
        vector.ld *= 2;
    }
    return vector;
}

/* For complex types, the norm is stored in the real part of a complex result. */
static void norm(pm_clblast_call *call, portmath_norm_kind kind)
{
    const portmath_matrix x = pm_clblast_vector(call, PM_X, call->n),
                          result = real_parts(pm_clblast_array(call, PM_RESULT, call->given->type, 1));
    PM_CLBLAST_DO(call, portmath_norm, kind, &x, &result);
}

void pm_clblast_nrm2(pm_clblast_call *call) { norm(call, PORTMATH_NORM_TWO); }
void pm_clblast_asum(pm_clblast_call *call) { norm(call, PORTMATH_NORM_ONE); }

void pm_clblast_sum(pm_clblast_call *call)
{
    const portmath_matrix x = pm_clblast_vector(call, PM_X, call->n),
                          result = pm_clblast_array(call, PM_RESULT, call->given->type, 1);
    PM_CLBLAST_DO(call, portmath_sum, &x, &result);
}

/* max and min compare complex elements by their real parts. */
static void find(pm_clblast_call *call, portmath_extreme extreme)
{
    const portmath_matrix x = pm_clblast_vector(call, PM_X, call->n),
                          result = pm_clblast_array(call, PM_RESULT, PORTMATH_I32, 1);
    const portmath_matrix compared = extreme == PORTMATH_LARGEST || extreme == PORTMATH_SMALLEST ? real_parts(x) : x;
    PM_CLBLAST_DO(call, portmath_index, extreme, 0, &compared, &result);
}

void pm_clblast_amax(pm_clblast_call *call) { find(call, PORTMATH_LARGEST_MAGNITUDE); }
void pm_clblast_amin(pm_clblast_call *call) { find(call, PORTMATH_SMALLEST_MAGNITUDE); }
void pm_clblast_max(pm_clblast_call *call) { find(call, PORTMATH_LARGEST); }
void pm_clblast_min(pm_clblast_call *call) { find(call, PORTMATH_SMALLEST); }
