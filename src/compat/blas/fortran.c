/* The Fortran names. They ignore Fortran's hidden string-length arguments, which C callers omit. */
#include "compat/blas/routines.h"
#include "compat/blas/xerbla.h"

/* The host back end and the search for the next BLAS detect a drop-in by this. It is the integer width in bits. */
PORTMATH_API const int portmath_blas_drop_in = 8 * sizeof(pm_dropin_int);

typedef const char *letter;

// NOLINTBEGIN(bugprone-macro-parentheses): INTEGER is a type
#define TRIANGULAR(name, routine, type, naming, INTEGER, handler)                                                   \
    PM_DROPIN_ENTRY(name, letter side, letter uplo, letter transa, letter diag, const INTEGER *m, const INTEGER *n, \
                    const void *alpha, const void *a, const INTEGER *lda, void *b, const INTEGER *ldb)              \
    {                                                                                                               \
        const int fault =                                                                                           \
            pm_dropin_trsm(naming, routine, type, *side, *uplo, *transa, *diag, *m, *n, alpha, a, *lda, b, *ldb);   \
        pm_dropin_report(naming, handler, routine, type, fault, NULL);                                              \
    }

/* symm and syr2k have the same arguments. */
#define WITH_B(name, function, routine, type, naming, INTEGER, handler)                                              \
    PM_DROPIN_ENTRY(name, letter first, letter second, const INTEGER *m, const INTEGER *n, const void *alpha,        \
                    const void *a, const INTEGER *lda, const void *b, const INTEGER *ldb, const void *beta, void *c, \
                    const INTEGER *ldc)                                                                              \
    {                                                                                                                \
        const int fault =                                                                                            \
            function(naming, routine, type, *first, *second, *m, *n, alpha, a, *lda, b, *ldb, beta, c, *ldc);        \
        pm_dropin_report(naming, handler, routine, type, fault, NULL);                                               \
    }

/* Defines `x`mm, `x`rk and `x`r2k, where `x` ends in sy or he. */
#define MIRRORED(x, X, type, naming, INTEGER, handler, suffix)                                                       \
    WITH_B(x##mm##suffix, pm_dropin_symm, X##MM, type, naming, INTEGER, handler)                                     \
    WITH_B(x##r2k##suffix, pm_dropin_syrk, X##R2K, type, naming, INTEGER, handler)                                   \
    PM_DROPIN_ENTRY(x##rk##suffix, letter uplo, letter trans, const INTEGER *n, const INTEGER *k, const void *alpha, \
                    const void *a, const INTEGER *lda, const void *beta, void *c, const INTEGER *ldc)                \
    {                                                                                                                \
        const int fault =                                                                                            \
            pm_dropin_syrk(naming, X##RK, type, *uplo, *trans, *n, *k, alpha, a, *lda, NULL, 1, beta, c, *ldc);      \
        pm_dropin_report(naming, handler, X##RK, type, fault, NULL);                                                 \
    }

#define POSITIVE_SOLVE(name, routine, type, naming, INTEGER, handler)                                               \
    PM_DROPIN_ENTRY(name, letter uplo, const INTEGER *n, const INTEGER *nrhs, void *a, const INTEGER *lda, void *b, \
                    const INTEGER *ldb, INTEGER *info)                                                              \
    {                                                                                                               \
        const int fault = pm_dropin_posv(naming, routine, type, *uplo, *n, *nrhs, a, *lda, b, *ldb, info);          \
        pm_dropin_report(naming, handler, routine, type, fault, info);                                              \
    }

/* LAPACK's routines on one triangle. */
#define ON_TRIANGLES(x, type, naming, INTEGER, handler, suffix)                                                      \
    PM_DROPIN_ENTRY(x##potrf##suffix, letter uplo, const INTEGER *n, void *a, const INTEGER *lda, INTEGER *info)     \
    {                                                                                                                \
        const int fault = pm_dropin_potrf(naming, type, *uplo, *n, a, *lda, info);                                   \
        pm_dropin_report(naming, handler, PM_DROPIN_POTRF, type, fault, info);                                       \
    }                                                                                                                \
    POSITIVE_SOLVE(x##potrs##suffix, PM_DROPIN_POTRS, type, naming, INTEGER, handler)                                \
    POSITIVE_SOLVE(x##posv##suffix, PM_DROPIN_POSV, type, naming, INTEGER, handler)                                  \
    PM_DROPIN_ENTRY(x##trtrs##suffix, letter uplo, letter trans, letter diag, const INTEGER *n, const INTEGER *nrhs, \
                    const void *a, const INTEGER *lda, void *b, const INTEGER *ldb, INTEGER *info)                   \
    {                                                                                                                \
        const int fault = pm_dropin_trtrs(naming, type, *uplo, *trans, *diag, *n, *nrhs, a, *lda, b, *ldb, info);    \
        pm_dropin_report(naming, handler, PM_DROPIN_TRTRS, type, fault, info);                                       \
    }

#define ROUTINES(x, type, naming, INTEGER, handler, suffix)                                                           \
    PM_DROPIN_ENTRY(x##gemm##suffix, letter transa, letter transb, const INTEGER *m, const INTEGER *n,                \
                    const INTEGER *k, const void *alpha, const void *a, const INTEGER *lda, const void *b,            \
                    const INTEGER *ldb, const void *beta, void *c, const INTEGER *ldc)                                \
    {                                                                                                                 \
        const int fault =                                                                                             \
            pm_dropin_gemm(naming, type, *transa, *transb, *m, *n, *k, alpha, a, *lda, b, *ldb, beta, c, *ldc);       \
        pm_dropin_report(naming, handler, PM_DROPIN_GEMM, type, fault, NULL);                                         \
    }                                                                                                                 \
    TRIANGULAR(x##trsm##suffix, PM_DROPIN_TRSM, type, naming, INTEGER, handler)                                       \
    TRIANGULAR(x##trmm##suffix, PM_DROPIN_TRMM, type, naming, INTEGER, handler)                                       \
    ON_TRIANGLES(x, type, naming, INTEGER, handler, suffix)                                                           \
    MIRRORED(x##sy, PM_DROPIN_SY, type, naming, INTEGER, handler, suffix)                                             \
    PM_DROPIN_ENTRY(x##getrf##suffix, const INTEGER *m, const INTEGER *n, void *a, const INTEGER *lda, INTEGER *ipiv, \
                    INTEGER *info)                                                                                    \
    {                                                                                                                 \
        const int fault = pm_dropin_getrf(naming, type, *m, *n, a, *lda, ipiv, info);                                 \
        pm_dropin_report(naming, handler, PM_DROPIN_GETRF, type, fault, info);                                        \
    }                                                                                                                 \
    PM_DROPIN_ENTRY(x##getrs##suffix, letter trans, const INTEGER *n, const INTEGER *nrhs, const void *a,             \
                    const INTEGER *lda, const INTEGER *ipiv, void *b, const INTEGER *ldb, INTEGER *info)              \
    {                                                                                                                 \
        const int fault = pm_dropin_getrs(naming, type, *trans, *n, *nrhs, a, *lda, ipiv, b, *ldb, info);             \
        pm_dropin_report(naming, handler, PM_DROPIN_GETRS, type, fault, info);                                        \
    }                                                                                                                 \
    PM_DROPIN_ENTRY(x##getri##suffix, const INTEGER *n, void *a, const INTEGER *lda, const INTEGER *ipiv, void *work, \
                    const INTEGER *lwork, INTEGER *info)                                                              \
    {                                                                                                                 \
        const int fault = pm_dropin_getri(naming, type, *n, a, *lda, ipiv, work, *lwork, info);                       \
        pm_dropin_report(naming, handler, PM_DROPIN_GETRI, type, fault, info);                                        \
    }                                                                                                                 \
    PM_DROPIN_ENTRY(x##geqrf##suffix, const INTEGER *m, const INTEGER *n, void *a, const INTEGER *lda, void *tau,     \
                    void *work, const INTEGER *lwork, INTEGER *info)                                                  \
    {                                                                                                                 \
        const int fault = pm_dropin_geqrf(naming, type, *m, *n, a, *lda, tau, work, *lwork, info);                    \
        pm_dropin_report(naming, handler, PM_DROPIN_GEQRF, type, fault, info);                                        \
    }                                                                                                                 \
    PM_DROPIN_ENTRY(x##gels##suffix, letter trans, const INTEGER *m, const INTEGER *n, const INTEGER *nrhs, void *a,  \
                    const INTEGER *lda, void *b, const INTEGER *ldb, void *work, const INTEGER *lwork, INTEGER *info) \
    {                                                                                                                 \
        const int fault = pm_dropin_gels(naming, type, *trans, *m, *n, *nrhs, a, *lda, b, *ldb, work, *lwork, info);  \
        pm_dropin_report(naming, handler, PM_DROPIN_GELS, type, fault, info);                                         \
    }                                                                                                                 \
    PM_DROPIN_ENTRY(x##gesv##suffix, const INTEGER *n, const INTEGER *nrhs, void *a, const INTEGER *lda,              \
                    INTEGER *ipiv, void *b, const INTEGER *ldb, INTEGER *info)                                        \
    {                                                                                                                 \
        const int fault = pm_dropin_gesv(naming, type, *n, *nrhs, a, *lda, ipiv, b, *ldb, info);                      \
        pm_dropin_report(naming, handler, PM_DROPIN_GESV, type, fault, info);                                         \
    }

/* The last arguments are the parameters from `swork` up to `iter`. */
#define MIXED(name, type, rwork, naming, INTEGER, handler, ...)                                              \
    PM_DROPIN_ENTRY(name, const INTEGER *n, const INTEGER *nrhs, void *a, const INTEGER *lda, INTEGER *ipiv, \
                    const void *b, const INTEGER *ldb, void *x, const INTEGER *ldx, void *work, __VA_ARGS__, \
                    INTEGER *iter, INTEGER *info)                                                            \
    {                                                                                                        \
        const int fault = pm_dropin_mixed(naming, type, *n, *nrhs, a, *lda, ipiv, b, *ldb, x, *ldx,          \
                                          (void *const[]){work, swork, rwork}, iter, info);                  \
        pm_dropin_report(naming, handler, PM_DROPIN_MIXED, type, fault, info);                               \
    }
#define BOTH_MIXED(prefix, naming, INTEGER, handler, suffix)                                 \
    MIXED(prefix##dsgesv##suffix, PORTMATH_F64, NULL, naming, INTEGER, handler, void *swork) \
    MIXED(prefix##zcgesv##suffix, PORTMATH_CF64, rwork, naming, INTEGER, handler, void *swork, void *rwork)
// NOLINTEND(bugprone-macro-parentheses)

#define ALL_TYPES(prefix, ...)                                      \
    ROUTINES(prefix##s, PORTMATH_F32, __VA_ARGS__)                  \
    ROUTINES(prefix##d, PORTMATH_F64, __VA_ARGS__)                  \
    ROUTINES(prefix##c, PORTMATH_CF32, __VA_ARGS__)                 \
    ROUTINES(prefix##z, PORTMATH_CF64, __VA_ARGS__)                 \
    BOTH_MIXED(prefix, __VA_ARGS__)                                 \
    MIRRORED(prefix##che, PM_DROPIN_HE, PORTMATH_CF32, __VA_ARGS__) \
    MIRRORED(prefix##zhe, PM_DROPIN_HE, PORTMATH_CF64, __VA_ARGS__)

ALL_TYPES(, PM_DROPIN_USUAL, pm_dropin_int, xerbla_, _)
#ifdef PM_DROPIN_WIDE
ALL_TYPES(, PM_DROPIN_USUAL, pm_dropin_int, xerbla_64_, _64_) /* the reference's and OpenBLAS's */
ALL_TYPES(, PM_DROPIN_USUAL, pm_dropin_int, xerbla_64, _64)   /* MKL's */
#endif
ALL_TYPES(scipy_, PM_DROPIN_SCIPY, int32_t, NULL, _)
ALL_TYPES(scipy_, PM_DROPIN_SCIPY_64, int64_t, NULL, _64_)
