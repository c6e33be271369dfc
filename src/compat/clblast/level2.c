/* The routines on a matrix and vectors. */
#include "compat/clblast/call.h"

/* A banded triangular or Hermitian matrix has one bandwidth, which is given as kl. */
static portmath_structure structure_of(const pm_clblast_call *call, portmath_shape shape, portmath_storage storage)
{
    const pm_clblast_arguments *const given = call->given;
    const bool general = shape == PORTMATH_GENERAL, real = pm_clblast_real(given->type) == given->type;
    return (portmath_structure){
        .shape = shape == PORTMATH_HERMITIAN && real ? PORTMATH_SYMMETRIC : shape,
        .storage = storage,
        .triangle = call->triangle,
        .diagonal = call->diagonal,
        .lower = general || call->triangle == PORTMATH_LOWER ? (int64_t)given->kl : 0,
        .upper = (int64_t)(general                            ? given->ku
                           : call->triangle == PORTMATH_UPPER ? given->kl
                                                              : 0),
    };
}

/* The view of what is stored of A. */
static portmath_matrix stored(pm_clblast_call *call, const portmath_structure *structure)
{
    const int64_t rows = structure->shape == PORTMATH_GENERAL ? call->m : call->n, cols = call->n;
    const int64_t diagonals = structure->lower + structure->upper + 1;
    const bool by_rows = call->layout == PORTMATH_ROW_MAJOR;
    if (structure->storage == PORTMATH_FULL)
        return pm_clblast_matrix(call, PM_A, rows, cols);
    if (structure->storage == PORTMATH_BANDED)
        return pm_clblast_matrix(call, PM_A, by_rows ? rows : diagonals, by_rows ? diagonals : cols);
    portmath_matrix packed = pm_clblast_array(call, PM_A, call->given->type, cols * (cols + 1) / 2);
    if (by_rows) {
        packed.layout = PORTMATH_ROW_MAJOR;
        packed.cols = packed.rows;
        packed.rows = 1;
    }
    return packed;
}

static void product(pm_clblast_call *call, portmath_shape shape, portmath_storage storage)
{
    const portmath_structure structure = structure_of(call, shape, storage);
    const int64_t rows = shape == PORTMATH_GENERAL ? call->m : call->n;
    const bool plain = call->op_a == PORTMATH_NO_TRANS;
    const portmath_matrix a = stored(call, &structure), x = pm_clblast_vector(call, PM_X, plain ? call->n : rows),
                          y = pm_clblast_vector(call, PM_Y, plain ? rows : call->n);
    if (shape == PORTMATH_GENERAL && storage == PORTMATH_FULL)
        PM_CLBLAST_DO(call, portmath_gemv, call->op_a, call->given->alpha, &a, &x, call->given->beta, &y);
    else
        PM_CLBLAST_DO(call, portmath_matvec, &structure, call->op_a, call->given->alpha, &a, &x, call->given->beta, &y);
}

void pm_clblast_gemv(pm_clblast_call *call) { product(call, PORTMATH_GENERAL, PORTMATH_FULL); }
void pm_clblast_gbmv(pm_clblast_call *call) { product(call, PORTMATH_GENERAL, PORTMATH_BANDED); }
void pm_clblast_hemv(pm_clblast_call *call) { product(call, PORTMATH_HERMITIAN, PORTMATH_FULL); }
void pm_clblast_hbmv(pm_clblast_call *call) { product(call, PORTMATH_HERMITIAN, PORTMATH_BANDED); }
void pm_clblast_hpmv(pm_clblast_call *call) { product(call, PORTMATH_HERMITIAN, PORTMATH_PACKED); }

static void product_in_place(pm_clblast_call *call, portmath_storage storage)
{
    const portmath_structure structure = structure_of(call, PORTMATH_TRIANGULAR, storage);
    const portmath_matrix a = stored(call, &structure), x = pm_clblast_vector(call, PM_X, call->n),
                          copy = pm_clblast_scratch(call, call->n, 1, 1);
    PM_CLBLAST_DO(call, portmath_copy, PORTMATH_NO_TRANS, &x, &copy);
    PM_CLBLAST_DO(call, portmath_matvec, &structure, call->op_a, pm_clblast_one, &a, &copy, pm_clblast_zero, &x);
}

void pm_clblast_trmv(pm_clblast_call *call) { product_in_place(call, PORTMATH_FULL); }
void pm_clblast_tbmv(pm_clblast_call *call) { product_in_place(call, PORTMATH_BANDED); }
void pm_clblast_tpmv(pm_clblast_call *call) { product_in_place(call, PORTMATH_PACKED); }

static void solve(pm_clblast_call *call, portmath_storage storage)
{
    const portmath_structure structure = structure_of(call, PORTMATH_TRIANGULAR, storage);
    const portmath_matrix a = stored(call, &structure), x = pm_clblast_vector(call, PM_X, call->n);
    PM_CLBLAST_DO(call, portmath_trsv, &structure, call->op_a, &a, &x);
}

void pm_clblast_trsv(pm_clblast_call *call) { solve(call, PORTMATH_FULL); }
void pm_clblast_tbsv(pm_clblast_call *call) { solve(call, PORTMATH_BANDED); }
void pm_clblast_tpsv(pm_clblast_call *call) { solve(call, PORTMATH_PACKED); }

static void general_update(pm_clblast_call *call, portmath_op op)
{
    const portmath_matrix a = pm_clblast_matrix(call, PM_A, call->m, call->n),
                          x = pm_clblast_vector(call, PM_X, call->m), y = pm_clblast_vector(call, PM_Y, call->n);
    PM_CLBLAST_DO(call, portmath_rank1, NULL, op, call->given->alpha, &x, &y, &a);
}

void pm_clblast_geru(pm_clblast_call *call) { general_update(call, PORTMATH_TRANS); }
void pm_clblast_gerc(pm_clblast_call *call) { general_update(call, PORTMATH_CONJ_TRANS); }

static void hermitian_update(pm_clblast_call *call, portmath_storage storage, int rank)
{
    const portmath_structure structure = structure_of(call, PORTMATH_HERMITIAN, storage);
    const portmath_matrix a = stored(call, &structure), x = pm_clblast_vector(call, PM_X, call->n);
    if (rank == 1) {
        PM_CLBLAST_DO(call, portmath_rank1, &structure, PORTMATH_CONJ_TRANS, call->given->alpha, &x, NULL, &a);
    } else {
        const portmath_matrix y = pm_clblast_vector(call, PM_Y, call->n);
        PM_CLBLAST_DO(call, portmath_rank2, &structure, call->given->alpha, &x, &y, &a);
    }
}

void pm_clblast_her(pm_clblast_call *call) { hermitian_update(call, PORTMATH_FULL, 1); }
void pm_clblast_hpr(pm_clblast_call *call) { hermitian_update(call, PORTMATH_PACKED, 1); }
void pm_clblast_her2(pm_clblast_call *call) { hermitian_update(call, PORTMATH_FULL, 2); }
void pm_clblast_hpr2(pm_clblast_call *call) { hermitian_update(call, PORTMATH_PACKED, 2); }
