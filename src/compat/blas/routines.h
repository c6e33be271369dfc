/* The routines with the reference's arguments, checks and quick returns, for any type.
 * Each returns 0, or the position of the first illegal argument, and then has changed nothing.
 */
#ifndef PM_COMPAT_BLAS_ROUTINES_H
#define PM_COMPAT_BLAS_ROUTINES_H

#include "compat/blas/call.h"

/* Starts the definition of an exported name. */
#define PM_DROPIN_ENTRY(name, ...)       \
    PORTMATH_API void name(__VA_ARGS__); \
    void name(__VA_ARGS__)

int pm_dropin_gemm(pm_dropin_naming naming, portmath_type type, char transa, char transb, int64_t m, int64_t n,
                   int64_t k, const void *alpha, const void *a, int64_t lda, const void *b, int64_t ldb,
                   const void *beta, void *c, int64_t ldc);

/* In the next three, `routine` picks trsm or trmm; symm or hemm; and a rank-2k update or, without B, a rank-k one. */
int pm_dropin_trsm(pm_dropin_naming naming, pm_dropin_routine routine, portmath_type type, char side, char uplo,
                   char transa, char diag, int64_t m, int64_t n, const void *alpha, const void *a, int64_t lda, void *b,
                   int64_t ldb);
int pm_dropin_symm(pm_dropin_naming naming, pm_dropin_routine routine, portmath_type type, char side, char uplo,
                   int64_t m, int64_t n, const void *alpha, const void *a, int64_t lda, const void *b, int64_t ldb,
                   const void *beta, void *c, int64_t ldc);
int pm_dropin_syrk(pm_dropin_naming naming, pm_dropin_routine routine, portmath_type type, char uplo, char trans,
                   int64_t n, int64_t k, const void *alpha, const void *a, int64_t lda, const void *b, int64_t ldb,
                   const void *beta, void *c, int64_t ldc);

int pm_dropin_getrf(pm_dropin_naming naming, portmath_type type, int64_t m, int64_t n, void *a, int64_t lda, void *ipiv,
                    void *info);
int pm_dropin_getrs(pm_dropin_naming naming, portmath_type type, char trans, int64_t n, int64_t nrhs, const void *a,
                    int64_t lda, const void *ipiv, void *b, int64_t ldb, void *info);
int pm_dropin_getri(pm_dropin_naming naming, portmath_type type, int64_t n, void *a, int64_t lda, const void *ipiv,
                    void *work, int64_t lwork, void *info);
int pm_dropin_geqrf(pm_dropin_naming naming, portmath_type type, int64_t m, int64_t n, void *a, int64_t lda, void *tau,
                    void *work, int64_t lwork, void *info);
int pm_dropin_gels(pm_dropin_naming naming, portmath_type type, char trans, int64_t m, int64_t n, int64_t nrhs, void *a,
                   int64_t lda, void *b, int64_t ldb, void *work, int64_t lwork, void *info);
int pm_dropin_gesv(pm_dropin_naming naming, portmath_type type, int64_t n, int64_t nrhs, void *a, int64_t lda,
                   void *ipiv, void *b, int64_t ldb, void *info);

/* In pm_dropin_posv, `routine` is potrs or posv. */
int pm_dropin_potrf(pm_dropin_naming naming, portmath_type type, char uplo, int64_t n, void *a, int64_t lda,
                    void *info);
int pm_dropin_posv(pm_dropin_naming naming, pm_dropin_routine routine, portmath_type type, char uplo, int64_t n,
                   int64_t nrhs, void *a, int64_t lda, void *b, int64_t ldb, void *info);
int pm_dropin_trtrs(pm_dropin_naming naming, portmath_type type, char uplo, char trans, char diag, int64_t n,
                    int64_t nrhs, const void *a, int64_t lda, void *b, int64_t ldb, void *info);

/* `work` points to LAPACK's work, swork and rwork. The real routine has no rwork. */
int pm_dropin_mixed(pm_dropin_naming naming, portmath_type type, int64_t n, int64_t nrhs, void *a, int64_t lda,
                    void *ipiv, const void *b, int64_t ldb, void *x, int64_t ldx, void *const *work, void *iter,
                    void *info);

#endif
