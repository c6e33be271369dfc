/* A BLAS or LAPACK call whose arguments have been checked: column-major, with something to compute.
 *
 * This folder is compiled once for each integer width. Of the rest of the project it uses the public API, and inline
 * helpers.
 */
#ifndef PM_COMPAT_BLAS_CALL_H
#define PM_COMPAT_BLAS_CALL_H

#include "base/base.h"

#ifdef PM_DROPIN_WIDE
typedef int64_t pm_dropin_int;
#define PM_DROPIN_LIBRARY "portmath_blas64"
#else
typedef int32_t pm_dropin_int;
#define PM_DROPIN_LIBRARY "portmath_blas"
#endif

/* The family of symbol names that a call came through. The usual names have this library's integer width. The OpenBLAS
 * in NumPy's and SciPy's wheels has its own names for each width, so both drop-ins export all of those. */
typedef enum { PM_DROPIN_USUAL, PM_DROPIN_SCIPY, PM_DROPIN_SCIPY_64, PM_DROPIN_NAMING_COUNT } pm_dropin_naming;

static inline portmath_type pm_dropin_integers(pm_dropin_naming naming)
{
    const bool wide = naming == PM_DROPIN_USUAL ? sizeof(pm_dropin_int) == 8 : naming == PM_DROPIN_SCIPY_64;
    return wide ? PORTMATH_I64 : PORTMATH_I32;
}

static inline int pm_dropin_bits(pm_dropin_naming naming)
{
    return pm_dropin_integers(naming) == PORTMATH_I64 ? 64 : 32;
}

/* These read and write an array of integers of the caller's width. */
int64_t pm_dropin_integer(pm_dropin_naming naming, const void *integers, int64_t index);
void pm_dropin_set_integer(pm_dropin_naming naming, void *integers, int64_t index, int64_t value);

typedef enum {
    PM_DROPIN_GEMM,
    PM_DROPIN_TRSM,
    PM_DROPIN_GETRF,
    PM_DROPIN_GETRS,
    PM_DROPIN_GETRI,
    PM_DROPIN_GEQRF,
    PM_DROPIN_GELS,
    PM_DROPIN_GESV,
    PM_DROPIN_MIXED, /* dsgesv and zcgesv */
    PM_DROPIN_POTRF,
    PM_DROPIN_POTRS,
    PM_DROPIN_POSV,
    PM_DROPIN_TRTRS, /* used only in error messages: it runs as a trsm */
    PM_DROPIN_TRMM,
    PM_DROPIN_SYMM,
    PM_DROPIN_HEMM,
    PM_DROPIN_SYRK,
    PM_DROPIN_HERK,
    PM_DROPIN_SYR2K,
    PM_DROPIN_HER2K,
    PM_DROPIN_ROUTINE_COUNT
} pm_dropin_routine;

/* These write one triangle of C. */
static inline bool pm_dropin_is_rank_k(pm_dropin_routine routine) { return routine >= PM_DROPIN_SYRK; }
static inline bool pm_dropin_is_rank_2k(pm_dropin_routine routine) { return routine >= PM_DROPIN_SYR2K; }

static inline bool pm_dropin_is_hermitian(pm_dropin_routine routine)
{
    return routine == PM_DROPIN_HEMM || routine == PM_DROPIN_HERK || routine == PM_DROPIN_HER2K;
}

/* A matrix in the caller's memory. The gaps between its columns are not ours to touch. */
typedef struct {
    char *data;
    portmath_type type;
    int64_t rows, cols, ld;
} pm_dropin_array;

/* An array that the routine lacks is empty. getri's inverse is `c`, the same memory as `a`, and geqrf's tau
 * is `c` too. */
typedef struct {
    pm_dropin_naming naming;
    pm_dropin_routine routine;
    portmath_op op_a, op_b;
    portmath_side side;
    portmath_triangle triangle;
    portmath_diagonal diagonal;
    portmath_scalar alpha, beta;
    pm_dropin_array a, b, c, pivots;
    void *info;          /* for the mixed solve, `iter` follows it */
    void *work;          /* LAPACK's workspace, used only by the next BLAS */
    void *swork, *rwork; /* likewise */
    int64_t lwork;
} pm_dropin_call;

/* One element of any of the four types. */
typedef union {
    float f32[2];
    double f64[2];
} pm_dropin_element;

typedef struct {
    char text[16];
} pm_dropin_name;

/* As in "dgemm". */
pm_dropin_name pm_dropin_name_of(pm_dropin_routine routine, portmath_type type);
double pm_dropin_flops(const pm_dropin_call *call);

portmath_scalar pm_dropin_load(portmath_type type, const void *element);
void pm_dropin_store(portmath_type type, portmath_scalar value, void *element);

static inline bool pm_dropin_equals(portmath_scalar value, double real) { return value.re == real && value.im == 0; }

static inline bool pm_dropin_is_complex(portmath_type type) { return type == PORTMATH_CF32 || type == PORTMATH_CF64; }
static inline bool pm_dropin_is_double(portmath_type type) { return type == PORTMATH_F64 || type == PORTMATH_CF64; }

static inline int64_t pm_dropin_size(portmath_type type)
{
    return (int64_t)(pm_dropin_is_complex(type) ? 2 : 1) * (pm_dropin_is_double(type) || type == PORTMATH_I64 ? 8 : 4);
}

static inline char *pm_dropin_at(const pm_dropin_array *array, int64_t row, int64_t col)
{
    return array->data + (row + col * array->ld) * pm_dropin_size(array->type);
}

/* The size without the gaps between columns. */
static inline int64_t pm_dropin_bytes(const pm_dropin_array *array)
{
    return pm_size_mul(pm_size_mul(array->rows, array->cols), pm_dropin_size(array->type));
}

/* The inner dimension k of a gemm or a rank-k update. */
static inline int64_t pm_dropin_depth(const pm_dropin_call *call)
{
    return call->op_a == PORTMATH_NO_TRANS ? call->a.cols : call->a.rows;
}

/* The block is cut off where the array ends. */
pm_dropin_array pm_dropin_block(pm_dropin_array array, int64_t row, int64_t col, int64_t rows, int64_t cols);

/* An array of the same shape at `data`, with no gaps. */
pm_dropin_array pm_dropin_packed(pm_dropin_array array, char *data);
void pm_dropin_copy(const pm_dropin_array *from, const pm_dropin_array *to);

#endif
