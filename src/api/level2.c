/* The public functions on a matrix and vectors. */
#include "model/operations/level2.h"
#include "api/call.h"

portmath_status portmath_gemv(portmath_context *context, portmath_op op, portmath_scalar alpha,
                              const portmath_matrix *a, const portmath_matrix *x, portmath_scalar beta,
                              const portmath_matrix *y)
{
    return pm_call_on_matrices(context, &(pm_problem){PM_GEMV, .op_a = op}, PM_MATRICES(a, x, y),
                               &(pm_gemm){.alpha = alpha, .beta = beta});
}

/* The layout is passed on because it says how a band or a triangle is packed, which the view's strides may not show. */
static portmath_status call(portmath_context *context, const portmath_structure *structure, pm_problem options,
                            pm_level2 arguments, const portmath_matrix *const *matrices)
{
    const portmath_structure s = structure ? *structure : (portmath_structure){.shape = PORTMATH_GENERAL};
    options.shape = s.shape;
    options.storage = s.storage;
    options.triangle = s.triangle;
    options.diagonal = s.diagonal;
    options.lower = s.lower;
    options.upper = s.upper;
    options.layout = matrices[0] ? matrices[0]->layout : PORTMATH_COL_MAJOR;
    return pm_call_on_matrices(context, &options, matrices, &arguments);
}

portmath_status portmath_matvec(portmath_context *context, const portmath_structure *structure, portmath_op op,
                                portmath_scalar alpha, const portmath_matrix *a, const portmath_matrix *x,
                                portmath_scalar beta, const portmath_matrix *y)
{
    return call(context, structure, (pm_problem){PM_MATVEC, .op_a = op}, (pm_level2){.alpha = alpha, .beta = beta},
                PM_MATRICES(a, x, y));
}

portmath_status portmath_rank1(portmath_context *context, const portmath_structure *structure, portmath_op op,
                               portmath_scalar alpha, const portmath_matrix *x, const portmath_matrix *y,
                               const portmath_matrix *a)
{
    return call(context, structure, (pm_problem){PM_UPDATE, .op_a = op}, (pm_level2){.alpha = alpha},
                PM_MATRICES(a, x, y));
}

portmath_status portmath_rank2(portmath_context *context, const portmath_structure *structure, portmath_scalar alpha,
                               const portmath_matrix *x, const portmath_matrix *y, const portmath_matrix *a)
{
    return call(context, structure, (pm_problem){PM_UPDATE, .form = 1}, (pm_level2){.alpha = alpha},
                PM_MATRICES(a, x, y));
}

portmath_status portmath_trsv(portmath_context *context, const portmath_structure *structure, portmath_op op,
                              const portmath_matrix *a, const portmath_matrix *x)
{
    return call(context, structure, (pm_problem){PM_TRSV, .op_a = op}, (pm_level2){.alpha = {1, 0}}, PM_MATRICES(a, x));
}
