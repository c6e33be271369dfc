/* OpenBLAS and MKL. One matrix gets the library's threads. A batch is a threaded loop, or one of MKL's batch calls. */
#include "base/text.h"
#include "bench/peers/blas_calls.h"
#include "bench/peers/libraries.h"
#include "bench/peers/loop.h"

#include <stdlib.h>
#include <string.h>

typedef const int *in;
typedef void gemm_routine(const char *op_a, const char *op_b, in m, in n, in k, const void *alpha, const void *a,
                          in lda, const void *b, in ldb, const void *beta, void *c, in ldc, size_t, size_t);
typedef void trsm_routine(const char *side, const char *triangle, const char *op, const char *diagonal, in m, in n,
                          const void *alpha, const void *a, in lda, void *b, in ldb, size_t, size_t, size_t, size_t);
typedef void getrf_routine(in m, in n, void *a, in lda, int *pivots, int *info);
typedef void getrs_routine(const char *op, in n, in nrhs, const void *a, in lda, in pivots, void *b, in ldb, int *info,
                           size_t);
typedef void getri_routine(in n, void *a, in lda, in pivots, void *work, in lwork, int *info);
typedef void potrf_routine(const char *triangle, in n, void *a, in lda, int *info, size_t);
typedef void mixed_routine(in n, in nrhs, void *a, in lda, int *pivots, const void *b, in ldb, void *x, in ldx,
                           void *work, void *singles, int *iterations, int *info);
typedef void geqrf_routine(in m, in n, void *a, in lda, void *tau, void *work, in lwork, int *info);
typedef void gels_routine(const char *op, in m, in n, in nrhs, void *a, in lda, void *b, in ldb, void *work, in lwork,
                          int *info, size_t);
typedef void gemm_batch(const char *op_a, const char *op_b, in m, in n, in k, const void *alpha, const void *a, in lda,
                        in a_stride, const void *b, in ldb, in b_stride, const void *beta, void *c, in ldc, in c_stride,
                        in batch);
typedef void getrf_batch(in m, in n, void *a, in lda, in a_stride, int *pivots, in pivots_stride, in batch, int *info);
typedef void getrs_batch(const char *op, in n, in nrhs, const void *a, in lda, in a_stride, in pivots, in pivots_stride,
                         void *b, in ldb, in b_stride, in batch, int *info);

enum { TYPES = PORTMATH_CF64 + 1, GETRI_COLUMNS = 64 };

typedef struct {
    const char *files[3];
    bool is_mkl, tried;
    pm_library_facts facts;
    void *handle;
    gemm_routine *gemm[TYPES];
    trsm_routine *trsm[TYPES];
    getrf_routine *getrf[TYPES];
    getrs_routine *getrs[TYPES];
    getri_routine *getri[TYPES];
    potrf_routine *potrf[TYPES];
    mixed_routine *sgesv[TYPES];
    geqrf_routine *geqrf[TYPES];
    gels_routine *gels[TYPES];
    gemm_batch *gemm_batch_strided[TYPES];
    getrf_batch *getrf_batch_strided[TYPES];
    getrs_batch *getrs_batch_strided[TYPES];
    void (*set_threads)(int count);
    const char *(*config)(void);
    void (*write_version)(char *text, int size);
} library;

static library openblas = {.files = {PM_OPENBLAS_FILE}, .facts.role = "OpenBLAS"};
static library mkl = {.files = {PM_MKL_FILES}, .is_mkl = true, .facts.role = "MKL"};

#define ROUTINE(letter, name, type) {#letter #name "_", offsetof(library, name) + (type) * sizeof(void *)},
#define IN_EACH_TYPE(name)          \
    ROUTINE(s, name, PORTMATH_F32)  \
    ROUTINE(d, name, PORTMATH_F64)  \
    ROUTINE(c, name, PORTMATH_CF32) \
    ROUTINE(z, name, PORTMATH_CF64)

static const pm_symbol routines[] = {IN_EACH_TYPE(gemm) IN_EACH_TYPE(trsm) IN_EACH_TYPE(getrf) IN_EACH_TYPE(getrs)
                                         IN_EACH_TYPE(getri) IN_EACH_TYPE(potrf) IN_EACH_TYPE(geqrf) IN_EACH_TYPE(gels)
                                             ROUTINE(d, sgesv, PORTMATH_F64)};
static const pm_symbol batches[] = {IN_EACH_TYPE(gemm_batch_strided) IN_EACH_TYPE(getrf_batch_strided)
                                        IN_EACH_TYPE(getrs_batch_strided)};
static const pm_symbol controls[][2] = {
    {{"openblas_set_num_threads", offsetof(library, set_threads)}, {"openblas_get_config", offsetof(library, config)}},
    {{"MKL_Set_Num_Threads", offsetof(library, set_threads)},
     {"MKL_Get_Version_String", offsetof(library, write_version)}}};

static const pm_library_facts *load(library *l)
{
    void *const handle = l->tried ? NULL : pm_peer_library(l->files, &l->facts);
    l->tried = true;
    if (!handle || !pm_library_bind(handle, "", "", routines, PM_COUNT(routines), l, &l->facts) ||
        (l->is_mkl && !pm_library_bind(handle, "", "", batches, PM_COUNT(batches), l, &l->facts)) ||
        !pm_library_bind(handle, "", "", controls[l->is_mkl], 2, l, &l->facts))
        return &l->facts;
    l->handle = handle;
    if (l->is_mkl)
        l->write_version(l->facts.version, (int)sizeof l->facts.version - 1);
    else
        pm_append(l->facts.version, sizeof l->facts.version, "%s", l->config());
    return &l->facts;
}

static const pm_library_facts *load_openblas(void) { return load(&openblas); }
static const pm_library_facts *load_mkl(void) { return load(&mkl); }

typedef struct {
    const library *library;
    const pm_problem *problem;
    pm_peer_matrices d[PM_OPERANDS];
    int m, n, k, batch;
    const void *one, *zero;
    pm_blas_call listed; /* for an operation that has no function here */
    char *work;          /* LAPACK's workspace, work_bytes for each thread */
    int64_t work_bytes;
} call;

static const char *op_name(portmath_op op) { return &"NTC"[op]; }
static void *at(const call *c, int operand, int64_t i) { return pm_peer_matrix(c->d[operand], i); }

static void gemm(const call *c, int64_t i, int thread)
{
    (void)thread;
    const pm_problem *const p = c->problem;
    c->library->gemm[p->type](op_name(p->op_a), op_name(p->op_b), &c->m, &c->n, &c->k, c->one, at(c, PM_A, i),
                              &c->d[PM_A].ld, at(c, PM_B, i), &c->d[PM_B].ld, c->zero, at(c, PM_C, i), &c->d[PM_C].ld,
                              1, 1);
}

static void trsm(const call *c, int64_t i, int thread)
{
    (void)thread;
    const pm_problem *const p = c->problem;
    c->library->trsm[p->type](p->side == PORTMATH_LEFT ? "L" : "R", p->triangle == PORTMATH_LOWER ? "L" : "U",
                              op_name(p->op_a), p->diagonal == PORTMATH_UNIT ? "U" : "N", &c->m, &c->n, c->one,
                              at(c, PM_A, i), &c->d[PM_A].ld, at(c, PM_B, i), &c->d[PM_B].ld, 1, 1, 1, 1);
}

static void getrf(const call *c, int64_t i, int thread)
{
    (void)thread;
    c->library->getrf[c->problem->type](&c->m, &c->n, at(c, PM_A, i), &c->d[PM_A].ld, at(c, PM_PIVOTS, i),
                                        at(c, PM_INFO, i));
}

static void getrs(const call *c, int64_t i, int thread)
{
    (void)thread;
    c->library->getrs[c->problem->type](op_name(c->problem->op_a), &c->n, &c->k, at(c, PM_FACTORS, i),
                                        &c->d[PM_FACTORS].ld, at(c, PM_PIVOTS, i), at(c, PM_B, i), &c->d[PM_B].ld,
                                        &(int){0}, 1);
}

/* LAPACK inverts in place, so the factors are copied first. */
static void getri(const call *c, int64_t i, int thread)
{
    const portmath_type type = c->problem->type;
    memcpy(at(c, PM_B, i), at(c, PM_FACTORS, i), (size_t)(pm_type_size(type) * c->n * c->n));
    c->library->getri[type](&c->n, at(c, PM_B, i), &c->d[PM_B].ld, at(c, PM_PIVOTS, i),
                            c->work + thread * c->work_bytes, &(int){GETRI_COLUMNS * c->n}, &(int){0});
}

static void potrf(const call *c, int64_t i, int thread)
{
    (void)thread;
    c->library->potrf[c->problem->type](c->problem->triangle == PORTMATH_LOWER ? "L" : "U", &c->n, at(c, PM_A, i),
                                        &c->d[PM_A].ld, at(c, PM_INFO, i), 1);
}

static void gesv_mixed(const call *c, int64_t i, int thread)
{
    char *const work = c->work + thread * c->work_bytes;
    c->library->sgesv[PORTMATH_F64](&c->n, &c->k, at(c, PM_A, i), &c->d[PM_A].ld, at(c, PM_PIVOTS, i), at(c, PM_B, i),
                                    &c->d[PM_B].ld, at(c, PM_C, i), &c->d[PM_C].ld, work,
                                    work + sizeof(double) * (size_t)c->n * (size_t)c->k, at(c, PM_FACTORS, i),
                                    at(c, PM_INFO, i));
}

static int work_elements(const call *c) { return (int)(c->work_bytes / pm_type_size(c->problem->type)); }

static void geqrf(const call *c, int64_t i, int thread)
{
    c->library->geqrf[c->problem->type](&c->m, &c->n, at(c, PM_A, i), &c->d[PM_A].ld, at(c, PM_PIVOTS, i),
                                        c->work + thread * c->work_bytes, &(int){work_elements(c)}, &(int){0});
}

static void gels(const call *c, int64_t i, int thread)
{
    c->library->gels[c->problem->type](op_name(c->problem->op_a), &c->m, &c->n, &c->k, at(c, PM_A, i), &c->d[PM_A].ld,
                                       at(c, PM_B, i), &c->d[PM_B].ld, c->work + thread * c->work_bytes,
                                       &(int){work_elements(c)}, at(c, PM_INFO, i), 1);
}

/* Returns the workspace in elements. For QR, the library is queried while it has all its threads. */
static int64_t work_wanted(const library *l, const pm_problem *p)
{
    const int m = (int)p->m, n = (int)p->n, k = (int)p->k, longest = (int)pm_max(m, n), query = -1;
    double answer[2] = {0}, unused[2] = {0};
    if (p->operation == PM_GESV_MIXED)
        return pm_ceil_div(p->n * (p->n + 3 * p->k), 2);
    if (p->operation == PM_GEQRF)
        l->geqrf[p->type](&m, &n, unused, &m, unused, answer, &query, &(int){0});
    if (p->operation == PM_GELS)
        l->gels[p->type](op_name(p->op_a), &m, &n, &k, unused, &m, unused, &longest, answer, &query, &(int){0}, 1);
    return p->operation == PM_GETRI ? GETRI_COLUMNS * p->n : (int64_t)pm_element(answer, p->type, 0).re;
}

static void (*const singles[PM_OPERATION_COUNT])(const call *c, int64_t i, int thread) = {
    [PM_GEMM] = gemm,   [PM_TRSM] = trsm,   [PM_GETRF] = getrf, [PM_GETRS] = getrs,          [PM_GETRI] = getri,
    [PM_POTRF] = potrf, [PM_GEQRF] = geqrf, [PM_GELS] = gels,   [PM_GESV_MIXED] = gesv_mixed};

static bool runs(const pm_problem *p)
{
    if (p->operation == PM_GELS && p->op_a == (pm_type_is_complex(p->type) ? PORTMATH_TRANS : PORTMATH_CONJ_TRANS))
        return false;
    return PM_LAPACK_TYPES & PM_ONLY(p->type) && p->layout == PORTMATH_COL_MAJOR && !p->no_pivoting &&
           (p->operation != PM_GESV_MIXED || p->type == PORTMATH_F64) && (singles[p->operation] || pm_blas_has_call(p));
}

static bool runs_as_batch(const pm_problem *p) { return runs(p) && p->batch > 1 && p->operation <= PM_GETRS; }

static portmath_status open_call(pm_peer_run *run, const library *l)
{
    static const float single_numbers[] = {1, 0, 0};
    static const double double_numbers[] = {1, 0, 0};
    const pm_problem *const p = &run->trial->problem;
    const bool wide = pm_type_is_double(p->type);
    l->set_threads(run->threads);
    const int64_t work_bytes = pm_round_up(work_wanted(l, p) * pm_type_size(p->type), 128);
    call *const c = run->state = malloc(sizeof *c + (size_t)(run->threads * work_bytes));
    if (!c)
        return pm_no_memory();
    *c = (call){.library = l,
                .problem = p,
                .m = (int)p->m,
                .n = (int)p->n,
                .k = (int)p->k,
                .batch = (int)p->batch,
                .one = wide ? (const void *)double_numbers : single_numbers,
                .zero = wide ? (const void *)(double_numbers + 1) : single_numbers + 1,
                .work = (char *)(c + 1),
                .work_bytes = work_bytes};
    for (int i = 0; i < PM_OPERANDS; i++)
        c->d[i] = pm_peer_matrices_of(&run->trial->data[i]);
    return singles[p->operation] ? PORTMATH_OK : pm_blas_call_open(l->handle, run->trial, &c->listed);
}

static portmath_status open_openblas(pm_peer_run *run) { return open_call(run, &openblas); }
static portmath_status open_mkl(pm_peer_run *run) { return open_call(run, &mkl); }
static void close_call(pm_peer_run *run) { free(run->state); }

static void run_share(void *data, int share, int shares)
{
    const call *const c = data;
    for (int64_t i = (int64_t)c->batch * share / shares; i < (int64_t)c->batch * (share + 1) / shares; i++)
        if (singles[c->problem->operation])
            singles[c->problem->operation](c, i, share);
        else
            pm_blas_call_run(&c->listed);
}

/* The thread count is restored afterwards, since the host back end may be using the same library. */
static portmath_status run_loop(pm_peer_run *run)
{
    const library *const l = ((const call *)run->state)->library;
    l->set_threads(pm_loop_threads(run) > 1 ? 1 : run->threads);
    const portmath_status status = pm_peer_loop(run, run_share);
    l->set_threads(run->threads);
    return status;
}

static portmath_status run_batch(pm_peer_run *run)
{
    const call *const c = run->state;
    const pm_problem *const p = c->problem;
    const pm_peer_matrices *const a = &c->d[p->operation == PM_GETRS ? PM_FACTORS : PM_A], *const b = &c->d[PM_B],
                                  *const out = &c->d[PM_C], *const pivots = &c->d[PM_PIVOTS];
    if (p->operation == PM_GEMM)
        mkl.gemm_batch_strided[p->type](op_name(p->op_a), op_name(p->op_b), &c->m, &c->n, &c->k, c->one, a->first,
                                        &a->ld, &a->stride, b->first, &b->ld, &b->stride, c->zero, out->first, &out->ld,
                                        &out->stride, &c->batch);
    else if (p->operation == PM_GETRF)
        mkl.getrf_batch_strided[p->type](&c->m, &c->n, a->first, &a->ld, &a->stride, at(c, PM_PIVOTS, 0),
                                         &pivots->stride, &c->batch, at(c, PM_INFO, 0));
    else
        mkl.getrs_batch_strided[p->type](op_name(p->op_a), &c->n, &c->k, a->first, &a->ld, &a->stride,
                                         at(c, PM_PIVOTS, 0), &pivots->stride, b->first, &b->ld, &b->stride, &c->batch,
                                         at(c, PM_INFO, 0));
    return PORTMATH_OK;
}

const pm_peer pm_openblas = {"OpenBLAS", true, runs, open_openblas, run_loop, close_call, load_openblas};
const pm_peer pm_mkl = {"MKL", true, runs, open_mkl, run_loop, close_call, load_mkl};
const pm_peer pm_mkl_batch = {"MKL-batch", true, runs_as_batch, open_mkl, run_batch, close_call, load_mkl};
