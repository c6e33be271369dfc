/* cuSOLVER's double. Every info is on the device. */
#include "tests/support/doubles/arithmetic.h"
#include "vendor/cuda/declarations.h"

// NOLINTBEGIN(bugprone-macro-parentheses,readability-non-const-parameter): the signatures are the vendor's
PM_CUSOLVER(DOUBLE_PROTOTYPE)

#define ENTER DOUBLE_ENTER(DOUBLE_CUDA, CUSOLVER_STATUS_EXECUTION_FAILED)

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *solver)
{
    ENTER;
    return double_create_handle(DOUBLE_CUDA, (double_handle){0}, CUSOLVER_STATUS_INTERNAL_ERROR, solver);
}

cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t solver, cudaStream_t stream)
{
    ENTER;
    ((double_handle *)solver)->stream = stream;
    return 0;
}

cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t solver) { return double_destroy_handle(solver); }
cusolverStatus_t cusolverGetProperty(libraryPropertyType which, int *value) { return *value = 201 + which, 0; }

static int64_t work_elements(int m, int n) { return (int64_t)m * n + 77; }

/* A size past 32 bits wraps round, which some routines notice. */
static cusolverStatus_t report_size(int64_t size, bool notices, int *elements)
{
    *elements = (int)(uint32_t)size;
    return notices && size > INT32_MAX ? CUSOLVER_STATUS_INVALID_VALUE : 0;
}

static cusolverStatus_t submit(cusolverDnHandle_t solver, double_call call)
{
    const int64_t a_columns = call.routine == DOUBLE_ORMQR ? call.k : call.n;
    DOUBLE_DEMAND(call.info && call.a.ld * a_columns <= INT32_MAX);
    call.count = call.listed ? call.count : 1;
    if (call.routine == DOUBLE_GETRF)
        call.work_elements = work_elements(call.m, call.n);
    else if (call.routine != DOUBLE_GETRS && !call.listed)
        DOUBLE_DEMAND(call.work_elements >= work_elements(call.m, call.n) + call.routine);
    return double_submit(solver, call, CUSOLVER_STATUS_INVALID_VALUE);
}

#define ROUTINES(X, P, T)                                                                                        \
    cusolverStatus_t cusolverDn##P##getrf_bufferSize(cusolverDnHandle_t solver, int m, int n, T *a, int lda,     \
                                                     int *elements)                                              \
    {                                                                                                            \
        ENTER;                                                                                                   \
        DOUBLE_DEMAND(solver &&a &&lda >= m);                                                                    \
        return report_size(work_elements(m, n), n > 1, elements);                                                \
    }                                                                                                            \
    cusolverStatus_t cusolverDn##P##getrf(cusolverDnHandle_t solver, int m, int n, T *a, int lda, T *work,       \
                                          int *pivots, int *info)                                                \
    {                                                                                                            \
        ENTER;                                                                                                   \
        return submit(solver, (double_call){DOUBLE_GETRF, double_type_of(*#P), m, n, .a = {a, lda, 0, 0},        \
                                            .pivots = pivots, .info = info, .work = work});                      \
    }                                                                                                            \
    cusolverStatus_t cusolverDn##P##getrs(cusolverDnHandle_t solver, cublasOperation_t op, int n, int columns,   \
                                          const T *a, int lda, const int *pivots, T *b, int ldb, int *info)      \
    {                                                                                                            \
        ENTER;                                                                                                   \
        return submit(solver, (double_call){DOUBLE_GETRS, double_type_of(*#P), n, columns, .a = {a, lda, op, 0}, \
                                            .b = {b, ldb, 0, 0}, .pivots = pivots, .info = info});               \
    }

/* Each of these routines needs a size of its own. */
#define SIZE(routine, m, n, is_valid)        \
    ENTER;                                   \
    DOUBLE_DEMAND(solver &&a && (is_valid)); \
    return report_size(work_elements(m, n) + (routine), true, elements)
#define WITH_WORK(routine, P, ...)                                                                             \
    ENTER;                                                                                                     \
    return submit(solver, (double_call){routine, double_type_of(*#P), __VA_ARGS__, .info = info, .work = work, \
                                        .work_elements = size})

#define FACTORINGS(X, P, T)                                                                                         \
    cusolverStatus_t cusolverDn##P##potrf_bufferSize(cusolverDnHandle_t solver, cublasFillMode_t fill, int n, T *a, \
                                                     int lda, int *elements)                                        \
    {                                                                                                               \
        SIZE(DOUBLE_POTRF, n, n, lda >= n && fill <= CUBLAS_FILL_MODE_UPPER);                                       \
    }                                                                                                               \
    cusolverStatus_t cusolverDn##P##potrf(cusolverDnHandle_t solver, cublasFillMode_t fill, int n, T *a, int lda,   \
                                          T *work, int size, int *info)                                             \
    {                                                                                                               \
        WITH_WORK(DOUBLE_POTRF, P, n, n, .upper = fill == CUBLAS_FILL_MODE_UPPER, .a = {a, lda, 0, 0});             \
    }                                                                                                               \
    cusolverStatus_t cusolverDn##P##potrfBatched(cusolverDnHandle_t solver, cublasFillMode_t fill, int n, T **a,    \
                                                 int lda, int *info, int count)                                     \
    {                                                                                                               \
        ENTER;                                                                                                      \
        return submit(solver, (double_call){DOUBLE_POTRF, double_type_of(*#P), n, n, 0, count, true,                \
                                            .upper = fill == CUBLAS_FILL_MODE_UPPER, .a = {a, lda, 0, 0},           \
                                            .info = info, .spoils_other_triangle = true});                          \
    }                                                                                                               \
    cusolverStatus_t cusolverDn##P##geqrf_bufferSize(cusolverDnHandle_t solver, int m, int n, T *a, int lda,        \
                                                     int *elements)                                                 \
    {                                                                                                               \
        SIZE(DOUBLE_GEQRF, m, n, lda >= m);                                                                         \
    }                                                                                                               \
    cusolverStatus_t cusolverDn##P##geqrf(cusolverDnHandle_t solver, int m, int n, T *a, int lda, T *tau, T *work,  \
                                          int size, int *info)                                                      \
    {                                                                                                               \
        WITH_WORK(DOUBLE_GEQRF, P, m, n, .a = {a, lda, 0, 0}, .b = {tau, m, 0, 0});                                 \
    }

#define ORMQR_START(T)                                                                                                \
    cusolverDnHandle_t solver, cublasSideMode_t side, cublasOperation_t op, int m, int n, int k, const T *a, int lda, \
        const T *tau

#define WITH_Q(X, P, T)                                                                                              \
    cusolverStatus_t cusolverDn##P##mqr_bufferSize(ORMQR_START(T), const T *c, int ldc, int *elements)               \
    {                                                                                                                \
        SIZE(DOUBLE_ORMQR, m, n,                                                                                     \
             tau &&c &&k > 0 && op <= CUBLAS_OP_C && ldc >= m && lda >= (side == CUBLAS_SIDE_RIGHT ? n : m));        \
    }                                                                                                                \
    cusolverStatus_t cusolverDn##P##mqr(ORMQR_START(T), T *c, int ldc, T *work, int size, int *info)                 \
    {                                                                                                                \
        WITH_WORK(DOUBLE_ORMQR, P, m, n, k, .right = side == CUBLAS_SIDE_RIGHT, .a = {a, lda, op, 0},                \
                  .b = {tau, k, 0, 0}, .c = {c, ldc, 0, 0});                                                         \
    }                                                                                                                \
    cusolverStatus_t cusolverDn##P##gqr_bufferSize(cusolverDnHandle_t solver, int m, int n, int k, const T *a,       \
                                                   int lda, const T *tau, int *elements)                             \
    {                                                                                                                \
        SIZE(DOUBLE_ORGQR, m, n, tau &&k <= n && lda >= m);                                                          \
    }                                                                                                                \
    cusolverStatus_t cusolverDn##P##gqr(cusolverDnHandle_t solver, int m, int n, int k, T *a, int lda, const T *tau, \
                                        T *work, int size, int *info)                                                \
    {                                                                                                                \
        WITH_WORK(DOUBLE_ORGQR, P, m, n, k, .b = {tau, k, 0, 0}, .c = {a, lda, 0, 0});                               \
    }

static size_t mixed_bytes(char letter, int n, int columns)
{
    return (size_t)((work_elements(n, columns) + DOUBLE_GESV_MIXED) * pm_type_size(double_type_of(letter)));
}

#define GESV_START(T) \
    cusolverDnHandle_t solver, int n, int columns, T *a, int lda, int *pivots, T *b, int ldb, T *x, int ldx, void *work

/* It waits, to see convergence. */
#define MIXED(X, P, T)                                                                                               \
    cusolverStatus_t cusolverDn##P##gesv_bufferSize(GESV_START(T), size_t *bytes)                                    \
    {                                                                                                                \
        ENTER;                                                                                                       \
        (void)pivots, (void)work;                                                                                    \
        DOUBLE_DEMAND(solver &&a &&b &&x &&lda >= n && ldb >= n && ldx >= n);                                        \
        return *bytes = mixed_bytes(*#P, n, columns), 0;                                                             \
    }                                                                                                                \
    cusolverStatus_t cusolverDn##P##gesv(GESV_START(T), size_t bytes, int *iterations, int *info)                    \
    {                                                                                                                \
        ENTER;                                                                                                       \
        const portmath_type type = double_type_of(*#P);                                                              \
        const cusolverStatus_t status = submit(                                                                      \
            solver, (double_call){DOUBLE_GESV_MIXED, type, n, columns, .a = {a, lda, 0, 0}, .b = {b, ldb, 0, 0},     \
                                  .c = {x, ldx, 0, 0}, .pivots = pivots, .info = info, .work = work,                 \
                                  .work_elements = (int64_t)bytes / pm_type_size(type), .iterations = iterations});  \
        return double_finish(DOUBLE_CUDA, ((double_handle *)solver)->stream) != 0 ? CUSOLVER_STATUS_EXECUTION_FAILED \
                                                                                  : status;                          \
    }

PM_CUDA_FOR_PAIRS(MIXED, _)
PM_CUDA_FOR_Q(WITH_Q, _)
PM_CUDA_FOR_REALS(FACTORINGS, _)
PM_CUDA_FOR_COMPLEXES(FACTORINGS, _)
PM_CUDA_FOR_REALS(ROUTINES, _)
PM_CUDA_FOR_COMPLEXES(ROUTINES, _)
// NOLINTEND(bugprone-macro-parentheses,readability-non-const-parameter)
