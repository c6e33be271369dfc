/* The CBLAS names. A row-major call is the column-major one on the transposes. */
#include "compat/blas/routines.h"
#include "compat/blas/xerbla.h"

/* Each of CBLAS's enumerations counts up from one of these. */
enum { ROW_MAJOR = 101, COL_MAJOR, NO_TRANS = 111, UPPER = 121, NON_UNIT = 131, LEFT = 141 };
enum { ILLEGAL = '?' };

static char letter_of(int value, int first, const char *letters)
{
    for (int i = 0; letters[i]; i++)
        if (value == first + i)
            return letters[i];
    return ILLEGAL;
}

/* CBLAS has the layout as an extra first argument, so error positions are one more than Fortran's. */
static int shifted(int position) { return position ? position + 1 : 0; }
static int exchanged(int position, int one, int other)
{
    return position == one || position == other ? one + other - position : position;
}

static int gemm(pm_dropin_naming naming, portmath_type type, int layout, int transa, int transb, int64_t m, int64_t n,
                int64_t k, const void *alpha, const void *a, int64_t lda, const void *b, int64_t ldb, const void *beta,
                void *c, int64_t ldc)
{
    const char op_a = letter_of(transa, NO_TRANS, "NTC"), op_b = letter_of(transb, NO_TRANS, "NTC");
    if (layout == COL_MAJOR)
        return shifted(pm_dropin_gemm(naming, type, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc));
    if (layout != ROW_MAJOR)
        return 1;
    if (op_a == ILLEGAL || op_b == ILLEGAL)
        return op_a == ILLEGAL ? 2 : 3;
    const int fault = shifted(pm_dropin_gemm(naming, type, op_b, op_a, n, m, k, alpha, b, ldb, a, lda, beta, c, ldc));
    return exchanged(exchanged(fault, 4, 5), 9, 11);
}

static int trsm(pm_dropin_naming naming, pm_dropin_routine routine, portmath_type type, int layout, int side, int uplo,
                int transa, int diag, int64_t m, int64_t n, const void *alpha, const void *a, int64_t lda, void *b,
                int64_t ldb)
{
    const char op = letter_of(transa, NO_TRANS, "NTC"), unit = letter_of(diag, NON_UNIT, "NU");
    if (layout == COL_MAJOR)
        return shifted(pm_dropin_trsm(naming, routine, type, letter_of(side, LEFT, "LR"), letter_of(uplo, UPPER, "UL"),
                                      op, unit, m, n, alpha, a, lda, b, ldb));
    if (layout != ROW_MAJOR)
        return 1;
    const int fault = shifted(pm_dropin_trsm(naming, routine, type, letter_of(side, LEFT, "RL"),
                                             letter_of(uplo, UPPER, "LU"), op, unit, n, m, alpha, a, lda, b, ldb));
    return exchanged(fault, 6, 7);
}

static int symm(pm_dropin_naming naming, pm_dropin_routine routine, portmath_type type, int layout, int side, int uplo,
                int64_t m, int64_t n, const void *alpha, const void *a, int64_t lda, const void *b, int64_t ldb,
                const void *beta, void *c, int64_t ldc)
{
    if (layout == COL_MAJOR)
        return shifted(pm_dropin_symm(naming, routine, type, letter_of(side, LEFT, "LR"), letter_of(uplo, UPPER, "UL"),
                                      m, n, alpha, a, lda, b, ldb, beta, c, ldc));
    if (layout != ROW_MAJOR)
        return 1;
    const int fault = shifted(pm_dropin_symm(naming, routine, type, letter_of(side, LEFT, "RL"),
                                             letter_of(uplo, UPPER, "LU"), n, m, alpha, a, lda, b, ldb, beta, c, ldc));
    return exchanged(fault, 4, 5);
}

/* The transpose of a Hermitian C is its conjugate, so a row-major her2k conjugates alpha too. */
static int syrk(pm_dropin_naming naming, pm_dropin_routine routine, portmath_type type, int layout, int uplo, int trans,
                int64_t n, int64_t k, const void *alpha, const void *a, int64_t lda, const void *b, int64_t ldb,
                const void *beta, void *c, int64_t ldc)
{
    const bool by_rows = layout == ROW_MAJOR;
    if (!by_rows && layout != COL_MAJOR)
        return 1;
    const char *const ops = !by_rows                          ? "NTC"
                            : pm_dropin_is_hermitian(routine) ? "C?N"
                            : pm_dropin_is_complex(type)      ? "TN"
                                                              : "TNN";
    pm_dropin_element conjugate;
    if (by_rows && routine == PM_DROPIN_HER2K && n > 0) {
        const portmath_scalar given = pm_dropin_load(type, alpha);
        pm_dropin_store(type, (portmath_scalar){given.re, -given.im}, &conjugate);
        alpha = &conjugate;
    }
    return shifted(pm_dropin_syrk(naming, routine, type, letter_of(uplo, UPPER, by_rows ? "LU" : "UL"),
                                  letter_of(trans, NO_TRANS, ops), n, k, alpha, a, lda, b, ldb, beta, c, ldc));
}

/* Real scalars come by value, so `address` is & for them, and empty for complex ones. */
#define TRIANGULAR(name, routine, type, scalar, address, naming, INTEGER, handler)                                  \
    PM_DROPIN_ENTRY(name, int layout, int side, int uplo, int transa, int diag, INTEGER m, INTEGER n, scalar alpha, \
                    const void *a, INTEGER lda, void *b, INTEGER ldb)                                               \
    {                                                                                                               \
        const int fault =                                                                                           \
            trsm(naming, routine, type, layout, side, uplo, transa, diag, m, n, address(alpha), a, lda, b, ldb);    \
        pm_dropin_report_cblas(handler, routine, type, fault);                                                      \
    }

/* Defines `x`mm, `x`rk and `x`r2k, where `x` ends in sy or he. `factor` is the type of the scalars that are real in
 * herk and her2k. */
#define MIRRORED(x, X, type, scalar, address, factor, factor_address, naming, INTEGER, handler, suffix)                \
    PM_DROPIN_ENTRY(x##mm##suffix, int layout, int side, int uplo, INTEGER m, INTEGER n, scalar alpha, const void *a,  \
                    INTEGER lda, const void *b, INTEGER ldb, scalar beta, void *c, INTEGER ldc)                        \
    {                                                                                                                  \
        const int fault = symm(naming, X##MM, type, layout, side, uplo, m, n, address(alpha), a, lda, b, ldb,          \
                               address(beta), c, ldc);                                                                 \
        pm_dropin_report_cblas(handler, X##MM, type, fault);                                                           \
    }                                                                                                                  \
    PM_DROPIN_ENTRY(x##rk##suffix, int layout, int uplo, int trans, INTEGER n, INTEGER k, factor alpha, const void *a, \
                    INTEGER lda, factor beta, void *c, INTEGER ldc)                                                    \
    {                                                                                                                  \
        const int fault = syrk(naming, X##RK, type, layout, uplo, trans, n, k, factor_address(alpha), a, lda, NULL, 1, \
                               factor_address(beta), c, ldc);                                                          \
        pm_dropin_report_cblas(handler, X##RK, type, fault);                                                           \
    }                                                                                                                  \
    PM_DROPIN_ENTRY(x##r2k##suffix, int layout, int uplo, int trans, INTEGER n, INTEGER k, scalar alpha,               \
                    const void *a, INTEGER lda, const void *b, INTEGER ldb, factor beta, void *c, INTEGER ldc)         \
    {                                                                                                                  \
        const int fault = syrk(naming, X##R2K, type, layout, uplo, trans, n, k, address(alpha), a, lda, b, ldb,        \
                               factor_address(beta), c, ldc);                                                          \
        pm_dropin_report_cblas(handler, X##R2K, type, fault);                                                          \
    }

#define ROUTINES(x, type, scalar, address, naming, INTEGER, handler, suffix)                                    \
    PM_DROPIN_ENTRY(x##gemm##suffix, int layout, int transa, int transb, INTEGER m, INTEGER n, INTEGER k,       \
                    scalar alpha, const void *a, INTEGER lda, const void *b, INTEGER ldb, scalar beta, void *c, \
                    INTEGER ldc)                                                                                \
    {                                                                                                           \
        const int fault = gemm(naming, type, layout, transa, transb, m, n, k, address(alpha), a, lda, b, ldb,   \
                               address(beta), c, ldc);                                                          \
        pm_dropin_report_cblas(handler, PM_DROPIN_GEMM, type, fault);                                           \
    }                                                                                                           \
    TRIANGULAR(x##trsm##suffix, PM_DROPIN_TRSM, type, scalar, address, naming, INTEGER, handler)                \
    TRIANGULAR(x##trmm##suffix, PM_DROPIN_TRMM, type, scalar, address, naming, INTEGER, handler)                \
    MIRRORED(x##sy, PM_DROPIN_SY, type, scalar, address, scalar, address, naming, INTEGER, handler, suffix)

#define ALL_TYPES(prefix, ...)                                                                \
    ROUTINES(prefix##s, PORTMATH_F32, float, &, __VA_ARGS__)                                  \
    ROUTINES(prefix##d, PORTMATH_F64, double, &, __VA_ARGS__)                                 \
    ROUTINES(prefix##c, PORTMATH_CF32, const void *, , __VA_ARGS__)                           \
    ROUTINES(prefix##z, PORTMATH_CF64, const void *, , __VA_ARGS__)                           \
    MIRRORED(prefix##che, PM_DROPIN_HE, PORTMATH_CF32, const void *, , float, &, __VA_ARGS__) \
    MIRRORED(prefix##zhe, PM_DROPIN_HE, PORTMATH_CF64, const void *, , double, &, __VA_ARGS__)

ALL_TYPES(cblas_, PM_DROPIN_USUAL, pm_dropin_int, cblas_xerbla, )
#ifdef PM_DROPIN_WIDE
ALL_TYPES(cblas_, PM_DROPIN_USUAL, pm_dropin_int, cblas_xerbla_64, _64) /* the reference's and MKL's */
ALL_TYPES(cblas_, PM_DROPIN_USUAL, pm_dropin_int, cblas_xerbla64_, 64_) /* OpenBLAS's */
#endif
ALL_TYPES(scipy_cblas_, PM_DROPIN_SCIPY, int32_t, NULL, )
ALL_TYPES(scipy_cblas_, PM_DROPIN_SCIPY_64, int64_t, NULL, 64_)
