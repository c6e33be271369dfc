#include "compat/blas/routines.h"

#include "compat/blas/split.h"

/* The reference's block sizes. A workspace query returns what the reference would, since the call may be passed on. */
enum { GETRI_BLOCK = 64, QR_BLOCK = 32 };

#define REQUIRE(position, condition) \
    do {                             \
        if (!(condition))            \
            return position;         \
    } while (0)

/* The index of `letter`, in either case, in the upper-case `choices`; or -1. */
static int option(char letter, const char *choices)
{
    for (int i = 0; choices[i]; i++)
        if (letter == choices[i] || letter == choices[i] - 'A' + 'a')
            return i;
    return -1;
}

static pm_dropin_array array_of(portmath_type type, const void *data, int64_t rows, int64_t cols, int64_t ld)
{
    return (pm_dropin_array){(char *)data, type, rows, cols, ld};
}

/* `rows` and `cols` are those of op(X). */
static pm_dropin_array factor_of(portmath_type type, int op, const void *data, int64_t rows, int64_t cols, int64_t ld)
{
    return op == PORTMATH_NO_TRANS ? array_of(type, data, rows, cols, ld) : array_of(type, data, cols, rows, ld);
}

static pm_dropin_array pivots_of(pm_dropin_naming naming, const void *ipiv, int64_t count)
{
    return array_of(pm_dropin_integers(naming), ipiv, count, 1, count);
}

static bool is_large_enough(int64_t ld, int64_t rows) { return ld >= pm_max(1, rows); }

static void scale(pm_dropin_naming naming, portmath_scalar factor, pm_dropin_array c)
{
    if (pm_dropin_equals(factor, 1))
        return;
    pm_dropin_run(&(pm_dropin_call){.naming = naming,
                                    .routine = PM_DROPIN_GEMM,
                                    .beta = factor,
                                    .a = array_of(c.type, c.data, c.rows, 0, c.ld),
                                    .b = array_of(c.type, c.data, 0, c.cols, 1),
                                    .c = c});
}

int pm_dropin_gemm(pm_dropin_naming naming, portmath_type type, char transa, char transb, int64_t m, int64_t n,
                   int64_t k, const void *alpha, const void *a, int64_t lda, const void *b, int64_t ldb,
                   const void *beta, void *c, int64_t ldc)
{
    const int op_a = option(transa, "NTC"), op_b = option(transb, "NTC");
    REQUIRE(1, op_a >= 0);
    REQUIRE(2, op_b >= 0);
    REQUIRE(3, m >= 0);
    REQUIRE(4, n >= 0);
    REQUIRE(5, k >= 0);
    REQUIRE(8, is_large_enough(lda, op_a == PORTMATH_NO_TRANS ? m : k));
    REQUIRE(10, is_large_enough(ldb, op_b == PORTMATH_NO_TRANS ? k : n));
    REQUIRE(13, is_large_enough(ldc, m));
    if (m == 0 || n == 0)
        return 0;
    const pm_dropin_call call = {.naming = naming,
                                 .routine = PM_DROPIN_GEMM,
                                 .op_a = (portmath_op)op_a,
                                 .op_b = (portmath_op)op_b,
                                 .alpha = pm_dropin_load(type, alpha),
                                 .beta = pm_dropin_load(type, beta),
                                 .a = factor_of(type, op_a, a, m, k, lda),
                                 .b = factor_of(type, op_b, b, k, n, ldb),
                                 .c = array_of(type, c, m, n, ldc)};
    if (k == 0 || pm_dropin_equals(call.alpha, 0))
        scale(naming, call.beta, call.c);
    else
        pm_dropin_run(&call);
    return 0;
}

int pm_dropin_trsm(pm_dropin_naming naming, pm_dropin_routine routine, portmath_type type, char side, char uplo,
                   char transa, char diag, int64_t m, int64_t n, const void *alpha, const void *a, int64_t lda, void *b,
                   int64_t ldb)
{
    const int right = option(side, "LR"), upper = option(uplo, "LU"), op = option(transa, "NTC"),
              unit = option(diag, "NU");
    const int64_t order = right ? n : m;
    REQUIRE(1, right >= 0);
    REQUIRE(2, upper >= 0);
    REQUIRE(3, op >= 0);
    REQUIRE(4, unit >= 0);
    REQUIRE(5, m >= 0);
    REQUIRE(6, n >= 0);
    REQUIRE(9, is_large_enough(lda, order));
    REQUIRE(11, is_large_enough(ldb, m));
    if (m == 0 || n == 0)
        return 0;
    const pm_dropin_call call = {.naming = naming,
                                 .routine = routine,
                                 .op_a = (portmath_op)op,
                                 .side = (portmath_side)right,
                                 .triangle = (portmath_triangle)upper,
                                 .diagonal = (portmath_diagonal)unit,
                                 .alpha = pm_dropin_load(type, alpha),
                                 .a = array_of(type, a, order, order, lda),
                                 .b = array_of(type, b, m, n, ldb)};
    if (pm_dropin_equals(call.alpha, 0))
        scale(naming, call.alpha, call.b);
    else
        pm_dropin_run(&call);
    return 0;
}

int pm_dropin_symm(pm_dropin_naming naming, pm_dropin_routine routine, portmath_type type, char side, char uplo,
                   int64_t m, int64_t n, const void *alpha, const void *a, int64_t lda, const void *b, int64_t ldb,
                   const void *beta, void *c, int64_t ldc)
{
    const int right = option(side, "LR"), upper = option(uplo, "LU");
    const int64_t order = right ? n : m;
    REQUIRE(1, right >= 0);
    REQUIRE(2, upper >= 0);
    REQUIRE(3, m >= 0);
    REQUIRE(4, n >= 0);
    REQUIRE(7, is_large_enough(lda, order));
    REQUIRE(9, is_large_enough(ldb, m));
    REQUIRE(12, is_large_enough(ldc, m));
    if (m == 0 || n == 0)
        return 0;
    const pm_dropin_call call = {.naming = naming,
                                 .routine = routine,
                                 .side = (portmath_side)right,
                                 .triangle = (portmath_triangle)upper,
                                 .alpha = pm_dropin_load(type, alpha),
                                 .beta = pm_dropin_load(type, beta),
                                 .a = array_of(type, a, order, order, lda),
                                 .b = array_of(type, b, m, n, ldb),
                                 .c = array_of(type, c, m, n, ldc)};
    if (pm_dropin_equals(call.alpha, 0))
        scale(naming, call.beta, call.c);
    else
        pm_dropin_run(&call);
    return 0;
}

int pm_dropin_syrk(pm_dropin_naming naming, pm_dropin_routine routine, portmath_type type, char uplo, char trans,
                   int64_t n, int64_t k, const void *alpha, const void *a, int64_t lda, const void *b, int64_t ldb,
                   const void *beta, void *c, int64_t ldc)
{
    const bool hermitian = pm_dropin_is_hermitian(routine), has_b = pm_dropin_is_rank_2k(routine);
    const portmath_type real = pm_dropin_is_double(type) ? PORTMATH_F64 : PORTMATH_F32;
    const int upper = option(uplo, "LU"), op = option(trans, "NTC");
    REQUIRE(1, upper >= 0);
    REQUIRE(2, op >= 0 && (type == real || op != (hermitian ? PORTMATH_TRANS : PORTMATH_CONJ_TRANS)));
    REQUIRE(3, n >= 0);
    REQUIRE(4, k >= 0);
    REQUIRE(7, is_large_enough(lda, op == PORTMATH_NO_TRANS ? n : k));
    REQUIRE(9, !has_b || is_large_enough(ldb, op == PORTMATH_NO_TRANS ? n : k));
    REQUIRE(has_b ? 12 : 10, is_large_enough(ldc, n));
    if (n == 0)
        return 0;
    const portmath_scalar factor = pm_dropin_load(hermitian && !has_b ? real : type, alpha);
    const int64_t depth = pm_dropin_equals(factor, 0) ? 0 : k;
    const pm_dropin_call call = {.naming = naming,
                                 .routine = routine,
                                 .op_a = (portmath_op)op,
                                 .triangle = (portmath_triangle)upper,
                                 .alpha = factor,
                                 .beta = pm_dropin_load(hermitian ? real : type, beta),
                                 .a = factor_of(type, op, a, n, depth, lda),
                                 .b = has_b ? factor_of(type, op, b, n, depth, ldb) : (pm_dropin_array){0},
                                 .c = array_of(type, c, n, n, ldc)};
    if (depth > 0 || !pm_dropin_equals(call.beta, 1))
        pm_dropin_run(&call);
    return 0;
}

int pm_dropin_getrf(pm_dropin_naming naming, portmath_type type, int64_t m, int64_t n, void *a, int64_t lda, void *ipiv,
                    void *info)
{
    REQUIRE(1, m >= 0);
    REQUIRE(2, n >= 0);
    REQUIRE(4, is_large_enough(lda, m));
    pm_dropin_set_integer(naming, info, 0, 0);
    if (m > 0 && n > 0)
        pm_dropin_run(&(pm_dropin_call){.naming = naming,
                                        .routine = PM_DROPIN_GETRF,
                                        .a = array_of(type, a, m, n, lda),
                                        .pivots = pivots_of(naming, ipiv, pm_min(m, n)),
                                        .info = info});
    return 0;
}

int pm_dropin_getrs(pm_dropin_naming naming, portmath_type type, char trans, int64_t n, int64_t nrhs, const void *a,
                    int64_t lda, const void *ipiv, void *b, int64_t ldb, void *info)
{
    const int op = option(trans, "NTC");
    REQUIRE(1, op >= 0);
    REQUIRE(2, n >= 0);
    REQUIRE(3, nrhs >= 0);
    REQUIRE(5, is_large_enough(lda, n));
    REQUIRE(8, is_large_enough(ldb, n));
    pm_dropin_set_integer(naming, info, 0, 0);
    if (n > 0 && nrhs > 0)
        pm_dropin_run(&(pm_dropin_call){.naming = naming,
                                        .routine = PM_DROPIN_GETRS,
                                        .op_a = (portmath_op)op,
                                        .a = array_of(type, a, n, n, lda),
                                        .b = array_of(type, b, n, nrhs, ldb),
                                        .pivots = pivots_of(naming, ipiv, n),
                                        .info = info});
    return 0;
}

static int64_t first_zero_pivot(const pm_dropin_array *lu)
{
    for (int64_t i = 0; i < lu->rows; i++)
        if (pm_dropin_equals(pm_dropin_load(lu->type, pm_dropin_at(lu, i, i)), 0))
            return i + 1;
    return 0;
}

int pm_dropin_trtrs(pm_dropin_naming naming, portmath_type type, char uplo, char trans, char diag, int64_t n,
                    int64_t nrhs, const void *a, int64_t lda, void *b, int64_t ldb, void *info)
{
    const int unit = option(diag, "NU");
    REQUIRE(1, option(uplo, "LU") >= 0);
    REQUIRE(2, option(trans, "NTC") >= 0);
    REQUIRE(3, unit >= 0);
    REQUIRE(4, n >= 0);
    REQUIRE(5, nrhs >= 0);
    REQUIRE(7, is_large_enough(lda, n));
    REQUIRE(9, is_large_enough(ldb, n));
    const pm_dropin_array triangle = array_of(type, a, n, n, lda);
    const int64_t zero = unit ? 0 : first_zero_pivot(&triangle);
    pm_dropin_element one;
    pm_dropin_store(type, (portmath_scalar){1, 0}, &one);
    pm_dropin_set_integer(naming, info, 0, zero);
    return zero > 0
               ? 0
               : pm_dropin_trsm(naming, PM_DROPIN_TRSM, type, 'L', uplo, trans, diag, n, nrhs, &one, a, lda, b, ldb);
}

int pm_dropin_potrf(pm_dropin_naming naming, portmath_type type, char uplo, int64_t n, void *a, int64_t lda, void *info)
{
    REQUIRE(1, option(uplo, "LU") >= 0);
    REQUIRE(2, n >= 0);
    REQUIRE(4, is_large_enough(lda, n));
    return pm_dropin_posv(naming, PM_DROPIN_POSV, type, uplo, n, 0, a, lda, NULL, lda, info);
}

int pm_dropin_posv(pm_dropin_naming naming, pm_dropin_routine routine, portmath_type type, char uplo, int64_t n,
                   int64_t nrhs, void *a, int64_t lda, void *b, int64_t ldb, void *info)
{
    const int upper = option(uplo, "LU");
    REQUIRE(1, upper >= 0);
    REQUIRE(2, n >= 0);
    REQUIRE(3, nrhs >= 0);
    REQUIRE(5, is_large_enough(lda, n));
    REQUIRE(7, is_large_enough(ldb, n));
    pm_dropin_set_integer(naming, info, 0, 0);
    if (n > 0 && (nrhs > 0 || routine == PM_DROPIN_POSV))
        pm_dropin_run(&(pm_dropin_call){.naming = naming,
                                        .routine = nrhs > 0 ? routine : PM_DROPIN_POTRF,
                                        .triangle = (portmath_triangle)upper,
                                        .a = array_of(type, a, n, n, lda),
                                        .b = nrhs > 0 ? array_of(type, b, n, nrhs, ldb) : (pm_dropin_array){0},
                                        .info = info});
    return 0;
}

int pm_dropin_getri(pm_dropin_naming naming, portmath_type type, int64_t n, void *a, int64_t lda, const void *ipiv,
                    void *work, int64_t lwork, void *info)
{
    const bool query = lwork == -1;
    REQUIRE(1, n >= 0);
    REQUIRE(3, is_large_enough(lda, n));
    REQUIRE(6, query || is_large_enough(lwork, n));
    const pm_dropin_array lu = array_of(type, a, n, n, lda);
    pm_dropin_store(type, (portmath_scalar){(double)pm_max(1, pm_size_mul(n, GETRI_BLOCK)), 0}, work);
    const int64_t zero = query ? 0 : first_zero_pivot(&lu);
    pm_dropin_set_integer(naming, info, 0, zero);
    if (!query && n > 0 && zero == 0)
        pm_dropin_run(&(pm_dropin_call){.naming = naming,
                                        .routine = PM_DROPIN_GETRI,
                                        .a = lu,
                                        .c = lu,
                                        .pivots = pivots_of(naming, ipiv, n),
                                        .info = info,
                                        .work = work,
                                        .lwork = lwork});
    return 0;
}

int pm_dropin_geqrf(pm_dropin_naming naming, portmath_type type, int64_t m, int64_t n, void *a, int64_t lda, void *tau,
                    void *work, int64_t lwork, void *info)
{
    const bool query = lwork == -1;
    const int64_t steps = pm_min(m, n);
    REQUIRE(1, m >= 0);
    REQUIRE(2, n >= 0);
    REQUIRE(4, is_large_enough(lda, m));
    REQUIRE(7, query || is_large_enough(lwork, m > 0 ? n : 0));
    pm_dropin_store(type, (portmath_scalar){steps == 0 ? 1 : (double)n * QR_BLOCK, 0}, work);
    pm_dropin_set_integer(naming, info, 0, 0);
    if (!query && steps > 0)
        pm_dropin_run(&(pm_dropin_call){.naming = naming,
                                        .routine = PM_DROPIN_GEQRF,
                                        .a = array_of(type, a, m, n, lda),
                                        .c = array_of(type, tau, steps, 1, steps),
                                        .info = info,
                                        .work = work,
                                        .lwork = lwork});
    return 0;
}

static bool is_all_zero(const pm_dropin_array *array)
{
    for (int64_t col = 0; col < array->cols; col++)
        for (int64_t row = 0; row < array->rows; row++)
            if (!pm_dropin_equals(pm_dropin_load(array->type, pm_dropin_at(array, row, col)), 0))
                return false;
    return true;
}

/* As in the reference, an all-zero A gives a zero solution, and info reports only exact zeros, never a NaN. */
static void run_gels(const pm_dropin_call *call)
{
    if (is_all_zero(&call->a)) {
        for (int64_t col = 0; col < call->b.cols; col++)
            for (int64_t row = 0; row < call->b.rows; row++)
                pm_dropin_store(call->b.type, (portmath_scalar){0, 0}, pm_dropin_at(&call->b, row, col));
        return;
    }
    pm_dropin_run(call);
    const int64_t rank = pm_min(call->a.rows, call->a.cols);
    const pm_dropin_array triangle = pm_dropin_block(call->a, 0, 0, rank, rank);
    if (pm_dropin_integer(call->naming, call->info, 0) > 0)
        pm_dropin_set_integer(call->naming, call->info, 0, first_zero_pivot(&triangle));
}

int pm_dropin_gels(pm_dropin_naming naming, portmath_type type, char trans, int64_t m, int64_t n, int64_t nrhs, void *a,
                   int64_t lda, void *b, int64_t ldb, void *work, int64_t lwork, void *info)
{
    const bool query = lwork == -1;
    const int op = option(trans, "NTC");
    const int64_t rank = pm_min(m, n), widest = pm_max(rank, nrhs);
    REQUIRE(1, op >= 0 && op != (pm_dropin_is_complex(type) ? PORTMATH_TRANS : PORTMATH_CONJ_TRANS));
    REQUIRE(2, m >= 0);
    REQUIRE(3, n >= 0);
    REQUIRE(4, nrhs >= 0);
    REQUIRE(6, is_large_enough(lda, m));
    REQUIRE(8, is_large_enough(ldb, pm_max(m, n)));
    REQUIRE(10, query || is_large_enough(lwork, pm_size_add(rank, widest)));
    pm_dropin_store(type, (portmath_scalar){widest == 0 ? 1 : (double)rank + (double)widest * QR_BLOCK, 0}, work);
    pm_dropin_set_integer(naming, info, 0, 0);
    if (!query && nrhs > 0)
        run_gels(&(pm_dropin_call){.naming = naming,
                                   .routine = PM_DROPIN_GELS,
                                   .op_a = (portmath_op)op,
                                   .a = array_of(type, a, m, n, lda),
                                   .b = array_of(type, b, pm_max(m, n), nrhs, ldb),
                                   .info = info,
                                   .work = work,
                                   .lwork = lwork});
    return 0;
}

int pm_dropin_gesv(pm_dropin_naming naming, portmath_type type, int64_t n, int64_t nrhs, void *a, int64_t lda,
                   void *ipiv, void *b, int64_t ldb, void *info)
{
    REQUIRE(1, n >= 0);
    REQUIRE(2, nrhs >= 0);
    REQUIRE(4, is_large_enough(lda, n));
    REQUIRE(7, is_large_enough(ldb, n));
    if (n == 0 || nrhs == 0)
        return pm_dropin_getrf(naming, type, n, n, a, lda, ipiv, info);
    pm_dropin_run(&(pm_dropin_call){.naming = naming,
                                    .routine = PM_DROPIN_GESV,
                                    .a = array_of(type, a, n, n, lda),
                                    .b = array_of(type, b, n, nrhs, ldb),
                                    .pivots = pivots_of(naming, ipiv, n),
                                    .info = info});
    return 0;
}

int pm_dropin_mixed(pm_dropin_naming naming, portmath_type type, int64_t n, int64_t nrhs, void *a, int64_t lda,
                    void *ipiv, const void *b, int64_t ldb, void *x, int64_t ldx, void *const *work, void *iter,
                    void *info)
{
    pm_dropin_set_integer(naming, iter, 0, 0);
    REQUIRE(1, n >= 0);
    REQUIRE(2, nrhs >= 0);
    REQUIRE(4, is_large_enough(lda, n));
    REQUIRE(7, is_large_enough(ldb, n));
    REQUIRE(9, is_large_enough(ldx, n));
    union {
        int32_t narrow[2];
        int64_t wide[2];
    } results = {.wide = {0, 0}};
    if (n > 0)
        pm_dropin_run(&(pm_dropin_call){.naming = naming,
                                        .routine = PM_DROPIN_MIXED,
                                        .a = array_of(type, a, n, n, lda),
                                        .b = array_of(type, b, n, nrhs, ldb),
                                        .c = array_of(type, x, n, nrhs, ldx),
                                        .pivots = pivots_of(naming, ipiv, n),
                                        .info = &results,
                                        .work = work[0],
                                        .swork = work[1],
                                        .rwork = work[2]});
    pm_dropin_set_integer(naming, info, 0, pm_dropin_integer(naming, &results, 0));
    pm_dropin_set_integer(naming, iter, 0, pm_dropin_integer(naming, &results, 1));
    return 0;
}
