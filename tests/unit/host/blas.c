/* The calls that go to the BLAS and LAPACK. */
#include "tests/unit/host/parts.h"
#include "vendor/host/blas_library.h"

#include <stdio.h>

#define NEED_LAPACK() SKIP_UNLESS(host &&*pm_host_blas()->lapack.path, "there is no BLAS and LAPACK")

/* Runs a problem in awkward layouts, of which some must be taken, and the others declined with the one excuse. */
static void try_layouts(pm_problem problem, pm_trial_setup setup, const char *excuse)
{
    int taken = 0;
    setup.awkward = true;
    for (uint64_t i = 0; taken < 4; i++) {
        setup.seed = test_seed() + i;
        const portmath_status status = pm_trial_once(host, &problem, &setup, &(double){0});
        const bool excused = status == PORTMATH_UNSUPPORTED && strstr(portmath_last_error(), excuse) && i < 100;
        ck_assert_msg(status == PORTMATH_OK || excused, "%s: %s", pm_problem_format(&problem).text,
                      portmath_last_error());
        taken += status == PORTMATH_OK;
    }
}

static const char conjugate[] = "a conjugate without a transpose";

#define TRIANGLES "triangle={lower,upper} layout={col,row}"

/* _i is the type. */
START_TEST(every_call_reaches_the_library)
{
    NEED_LAPACK();
    const char *const type = pm_types[_i].name;
    for (int i = 0; i < 9; i++) {
        test_lines(host, 0, "gemm type=%s m=1/7/33/9 n=5/1/31/8 k=3/9/1/70 batch=3 transa=%c transb=%c layout=%s", type,
                   "ntc"[i / 3], "ntc"[i % 3], i % 2 ? "row" : "col");
        try_layouts(test_problem("gemm type=%s m=%d n=6 k=11 batch=3 transa=%c transb=%c", type, 1 + i, "ntc"[i / 3],
                                 "ntc"[i % 3]),
                    (pm_trial_setup){0}, conjugate);
    }
    for (int i = 0; i < 48; i++)
        test_lines(host, 0, "trsm type=%s m=1/9/21 n=7/1/19 batch=2 side=%s triangle=%s diagonal=%s layout=%s trans=%c",
                   type, i & 1 ? "right" : "left", i & 2 ? "upper" : "lower", i & 4 ? "unit" : "nonunit",
                   i & 8 ? "row" : "col", "ntc"[i / 16]);
    test_lines(host, 3, "getrf type=%s m=1/1/9/3/64/200 n=1/9/1/40/21/200 batch=3", type);
    test_lines(host, 6, "gesv type=%s n=1/5/70 nrhs=3/1/4 batch=3", type);
    test_lines(host, 6, "getri type=%s n=1/5/70 batch=3", type);
    test_lines(host, 4, "geqrf type=%s m=1/9/70 n=1/40/21 batch=3 layout={col,row}", type);
    test_lines(host, 4, "ormqr type=%s m=1/9/70 n=1/40/21 k=1/12/19 batch=3 side={left,right} trans={n,t,c}", type);
    test_lines(host, 4, "orgqr type=%s m=1/9/70 n=1/5/21 k=1/12/19 batch=3 layout={col,row}", type);
    test_lines(host, 4, "gels type=%s m=1/9/70 n=1/40/21 nrhs=3 batch=3 trans={n,t,c} layout={col,row}", type);
    for (int op = 0; op < 3; op++)
        for (int n = 1; n < 60; n += 29)
            try_layouts(test_problem("getrs type=%s n=%d nrhs=%d batch=2 trans=%c", type, n, 1 + n % 4, "ntc"[op]),
                        (pm_trial_setup){0}, "none");
    test_lines(host, 4, "{getrf,gesv,getri} type=%s n=1/2/17/70 batch=3 layout=row", type);
    test_lines(host, 4, "getrs type=%s n=2/33 nrhs=1/5 batch=2 trans={n,t,c} layout=row", type);
    test_lines(host, 2, "getrf type=%s m=1/9/40 n=9/1/21 layout=row", type);
    test_lines(host, 2, "getrs type=%s n=40 lower=3 upper=5 nrhs=2", type);
}
END_TEST

START_TEST(level_3_and_gemv_reach_the_library)
{
    static const char *const lines[] = {"symm type=%s m=7 n=5 batch=2 hermitian=yes side=right",
                                        "symm type=%s m=7 n=1 triangle=upper layout=row",
                                        "syrk type=%s n=7 k=5 batch=2 hermitian=yes factors=2 layout=row",
                                        "syrk type=%s n=7 k=1 trans=t triangle=upper"};
    NEED_LAPACK();
    const char *const type = pm_types[_i].name;
    test_lines(host, 0, "symm type=%s m=1/9/40 n=7/1/33 batch=2 hermitian={no,yes} side={left,right} " TRIANGLES, type);
    test_lines(host, 0,
               "syrk type=%s n=1/9/40 k=7/1/33 batch=2 hermitian={no,yes} factors={1,2} trans={n,t} " TRIANGLES, type);
    test_lines(host, 0,
               "trmm type=%s m=1/9/40 n=7/1/33 side={left,right} {trans=n,trans=t diagonal=unit,trans=c} " TRIANGLES,
               type);
    test_lines(host, 6, "gemv type=%s m=1/9/40 n=7/1/33 batch=2 trans={n,t,c} layout={col,row}", type);
    for (int i = 0; i < PM_COUNT(lines); i++)
        try_layouts(test_problem(lines[i], type), (pm_trial_setup){0}, "these layouts");
}
END_TEST

START_TEST(level_2_reaches_the_library)
{
    NEED_LAPACK();
    const char *const type = pm_types[_i].name;
    test_lines(host, 2,
               "matvec type=%s shape={hermitian,triangular,triangular diagonal=unit} n=1/9/70 batch=2 trans={n,t,c} "
               "storage={full,packed,banded lower=2 upper=11} " TRIANGLES,
               type);
    test_lines(host, 2,
               "matvec type=%s m=1/9/70 n=7/1/33 storage={full,banded lower=2 upper=11} trans={n,t,c} layout={col,row}",
               type);
    test_lines(host, 2, "update type=%s shape=hermitian n=1/9/70 batch=2 rank={1,2} storage={full,packed} " TRIANGLES,
               type);
    test_lines(host, 2, "update type=%s m=1/9/70 n=7/1/33 batch=2 trans={t,c} layout={col,row}", type);
    test_lines(host, 2, "trsv type=%s n=1/9/70 batch=2 trans={n,t,c} diagonal={unit,nonunit} " TRIANGLES, type);
    test_lines(host, 1, "{matvec,update,trsv} type=%s n=20 batch=2003", type);
}
END_TEST

/* The largest shapes are shared among threads, and are reduced in parts. */
START_TEST(elements_and_reductions_need_no_kernels)
{
    static const char *const calls[] = {"fill",
                                        "swap",
                                        "add {terms=1,inplace=yes,transa=c,transb=t}",
                                        "{multiply,divide} real={no,a,b,both}",
                                        "copy trans={n,c}",
                                        "dot conjugate={no,yes}",
                                        "sum",
                                        "norm kind={two,one,max}"};
    SKIP_UNLESS(host, "there is no host back end");
    const char *const type = pm_types[_i].name;
    for (int i = 0; i < PM_COUNT(calls); i++)
        test_lines(host, 8, "%s type=%s m=1/7/531/3 n=50/9/1/70 batch=3/70/2/1 layout={col,row}", calls[i], type);
    test_lines(host, 4, "index type=%s m=1/531/40001 batch=70/3/2 of={maxabs,minabs,max,min}", type);
    test_lines(host, 1, "{add,dot,norm} type=%s m=300007/33001 batch=1/33", type);
    test_lines(host, 1, "add type=%s m=531 n=470 batch=2 transa=c", type);
    test_lines(host, 2, "copy type=%s btype={cf32,cf64} m=300 n=5 batch=2", type);
    test_lines(host, 4, "copy type=%s m=531 n=257 batch=2 trans={t,c} layout={col,row}", type);
    test_lines(host, 2, "{copy btype=cf64 trans=t,add transa=t transb=c} type=%s m=259 n=300", type);
    test_lines(host, 2, "copy type={i32,i64} btype={i32,i64} m=7 n=5 batch=3 trans=%s", _i % 2 ? "n" : "t");
    test_lines(host, 3, "{multiply,add terms=1 inplace=yes,add inplace=yes} type=%s m=300007", type);
}
END_TEST

/* A search passes over the strips in which nothing beats the best so far. */
START_TEST(a_search_finds_a_late_nan_and_the_first_of_equals)
{
    enum { LENGTH = 3000 };
    static const struct {
        portmath_extreme extreme;
        float early, late;
        int32_t wanted;
    } cases[] = {{PORTMATH_LARGEST_MAGNITUDE, 5, -5, 700},
                 {PORTMATH_LARGEST_MAGNITUDE, 5, -6, 2900},
                 {PORTMATH_SMALLEST_MAGNITUDE, -1, 1, 700},
                 {PORTMATH_SMALLEST_MAGNITUDE, -1, 0, 2900},
                 {PORTMATH_LARGEST_MAGNITUDE, 5, NAN, 2900},
                 {PORTMATH_SMALLEST_MAGNITUDE, NAN, NAN, 700},
                 {PORTMATH_LARGEST, 5, -6, 700},
                 {PORTMATH_SMALLEST, -1, -6, 2900}};
    SKIP_UNLESS(host, "there is no host back end");
    const portmath_type type = (portmath_type)_i;
    const int parts = pm_type_parts(type);
    for (int c = 0; c < PM_COUNT(cases) - (parts == 2 ? 2 : 0); c++) {
        static double doubles[2 * LENGTH];
        static float floats[2 * LENGTH];
        for (int i = 0; i < parts * LENGTH; i++) {
            const double value = i / parts == 700 ? cases[c].early : i / parts == 2900 ? cases[c].late : 2;
            floats[i] = (float)(doubles[i] = i % parts == parts - 1 ? value : 0);
        }
        portmath_buffer *const data = test_buffer(host, pm_type_is_double(type) ? (void *)doubles : floats,
                                                  (size_t)(LENGTH * pm_type_size(type)));
        portmath_buffer *const out = test_buffer(host, &(int32_t){-1}, sizeof(int32_t));
        const portmath_matrix x = portmath_matrix_dense(data, type, LENGTH, 1, 1),
                              result = portmath_matrix_dense(out, PORTMATH_I32, 1, 1, 1);
        int32_t index = -1;
        ASSERT_OK(portmath_index(host, cases[c].extreme, 0, &x, &result));
        ASSERT_OK(portmath_buffer_read(out, 0, sizeof index, &index));
        ck_assert_int_eq(index, cases[c].wanted);
        portmath_buffer_destroy(data);
        portmath_buffer_destroy(out);
    }
}
END_TEST

/* Enough work for several threads, in batches that their chunks do not divide. */
START_TEST(batches_are_shared_among_threads)
{
    NEED_LAPACK();
    const pm_blas_library *const l = pm_host_blas();
    SKIP_UNLESS(l->threads && l->threads() > 1, "the BLAS has one thread");
    const int threads = l->threads();
    try_layouts(test_problem("gemm type=cf32 m=9 n=7 k=8 batch=1003 transa=c"), (pm_trial_setup){0}, conjugate);
    test_lines(host, 2, "{getrf,gesv,getri} type=f64 n=5/70 batch=1501/37");
    test_lines(host, 0, "getrs type=cf64 n=20 batch=1001");
    test_lines(host, 0, "trsm type=f32 m=12 n=9 batch=1201 side=right");
    const pm_problem singular = test_problem("gesv type=f32 n=6 batch=1999"),
                     declined = test_problem("gemm type=f16 m=6 n=6 k=6 batch=1999");
    test_run(host, &singular, (pm_trial_setup){.kind = PM_SINGULAR});
    ASSERT_FAILS(pm_trial_once(host, &declined, &(pm_trial_setup){0}, &(double){0}), PORTMATH_UNSUPPORTED, "no f16");
    ck_assert_int_eq(l->threads(), threads);
}
END_TEST

/* All but the large real ones are past where a library is trusted to divide. */
START_TEST(entries_near_the_ends_of_the_range)
{
    NEED_LAPACK();
    static const int exponents[][2] = {{-121, 105}, {-1005, 970}, {-80, 80}, {-970, 970}};
    for (int end = 0; end < 2; end++) {
        const pm_trial_setup setup = {.thorough = true, .exponent = exponents[_i][end]};
        const char *const type = pm_types[_i].name;
        try_layouts(test_problem("getrf type=%s m=23 n=9 batch=2", type), setup, "none");
        try_layouts(test_problem("getrf type=%s m=9 n=23 batch=2", type), setup, "none");
        try_layouts(test_problem("gesv type=%s n=11 nrhs=3 batch=2", type), setup, "none");
        if (pm_type_is_complex((portmath_type)_i))
            try_layouts(test_problem("getri type=%s n=37 batch=2", type), setup, "none");
        for (int op = 0; op < 3; op++)
            try_layouts(test_problem("getrs type=%s n=11 nrhs=3 trans=%c", type, "ntc"[op]), setup, "none");
        try_layouts(test_problem("gesv type=%s n=11 nrhs=3 layout=row", type), setup, "none");
    }
    for (pm_matrix_kind kind = PM_ILL_CONDITIONED; kind <= PM_SINGULAR; kind++)
        try_layouts(test_problem("gesv type=%s n=45 nrhs=2 batch=4", pm_types[_i].name),
                    (pm_trial_setup){.thorough = true, .kind = kind}, "none");
}
END_TEST

START_TEST(a_matrix_too_large_to_save_is_halved)
{
    NEED_LAPACK();
    test_lines(host, 0, "getrf type=cf64 m=100000 n=43 layout={col,row}");
}
END_TEST

enum { MOST = 100 };

/* One system of f32, in memory that the buffer wraps. */
typedef struct {
    _Alignas(16) float a[MOST * MOST];
    float b[MOST * MOST];
    int64_t pivots[MOST], info;
    portmath_matrix a_view, b_view, pivots_view, info_view;
} small_system;

static small_system *small(int n, int nrhs, const float *a, const float *b)
{
    static small_system s;
    portmath_buffer *buffer = s.a_view.buffer;
    if (!buffer)
        ASSERT_OK(portmath_buffer_wrap_host(host, &s, sizeof s, &buffer));
    s = (small_system){.info = -1,
                       .a_view = portmath_matrix_dense(buffer, PORTMATH_F32, n, n, 1),
                       .b_view = portmath_matrix_dense(buffer, PORTMATH_F32, n, nrhs, 1),
                       .pivots_view = portmath_matrix_dense(buffer, PORTMATH_I64, n, 1, 1),
                       .info_view = portmath_matrix_dense(buffer, PORTMATH_I64, 1, 1, 1)};
    s.b_view.offset = offsetof(small_system, b) / sizeof(float);
    s.pivots_view.offset = offsetof(small_system, pivots) / sizeof(int64_t);
    s.info_view.offset = offsetof(small_system, info) / sizeof(int64_t);
    for (int i = 0; i < n * n; i++)
        s.a[i] = a ? a[i] : 0;
    for (int i = 0; i < n * nrhs; i++)
        s.b[i] = b ? b[i] : 0;
    return &s;
}

static portmath_status getrs(const small_system *s, const portmath_matrix *pivots)
{
    return portmath_getrs(host, PORTMATH_NO_TRANS, &s->a_view, pivots, &s->b_view);
}

/* The reciprocal of each pivot overflows. In the second system, only cancellation makes one so small. */
START_TEST(denormal_pivots)
{
    NEED_LAPACK();
    const float t = 0x1p-140F, u = 0x1p-110F;
    small_system *s = small(2, 1, (const float[]){2 * t, 4 * t, 3 * t, 2 * t}, (const float[]){8 * t, 8 * t});
    ASSERT_OK(portmath_gesv(host, &s->a_view, &s->pivots_view, &s->b_view, &s->info_view));
    ck_assert(s->info == 0 && s->pivots[0] == 2 && s->a[1] == 0.5F && s->b[0] == 1 && s->b[1] == 2);
    s = small(3, 1, (const float[]){u, u, u, u, u + 1024 * t, u + 512 * t, 0, 0, 1}, (const float[]){0, 1024 * t, 1});
    ASSERT_OK(portmath_gesv(host, &s->a_view, &s->pivots_view, &s->b_view, &s->info_view));
    ck_assert(s->info == 0 && s->a[5] == 0.5F && s->b[0] == -1 && s->b[1] == 1 && s->b[2] == 1);
}
END_TEST

START_TEST(constant_matrices)
{
    NEED_LAPACK();
    for (int n = 0; n <= MOST; n++)
        for (int of_nans = 0; of_nans < 2; of_nans++) {
            small_system *const s = small(n, 0, NULL, NULL);
            for (int i = 0; i < n * n; i++)
                s->a[i] = of_nans ? NAN : 0.8909F;
            ASSERT_OK(portmath_getrf(host, &s->a_view, &s->pivots_view, &s->info_view));
            bool sound = s->info >= 0 && s->info <= n;
            for (int i = 0; i < n * n; i++)
                sound &= (of_nans || isfinite(s->a[i])) && s->pivots[i % n] > i % n && s->pivots[i % n] <= n;
            ck_assert_msg(sound, "n is %d, and of_nans %d", n, of_nans);
        }
}
END_TEST

START_TEST(unusual_pivots_and_factors)
{
    NEED_LAPACK();
    static const float identity[] = {1, 0, 0, 0, 1, 0, 0, 0, 1}, b[] = {1, 2, 3};
    static const int64_t wild[] = {0, -5, 4, (INT64_C(1) << 32) + 3};
    for (int i = 0; i < 2 * PM_COUNT(wild); i++) {
        small_system *const s = small(3, i % 2 ? 3 : 1, identity, identity);
        memcpy(s->pivots, (const int64_t[]){1, wild[i / 2], 3}, sizeof(int64_t[3]));
        ASSERT_OK(i % 2 ? portmath_getri(host, &s->a_view, &s->pivots_view, &s->b_view) : getrs(s, &s->pivots_view));
        ck_assert(isnan(s->b[0]) && isnan(s->b[i % 2 ? 8 : 2]) && s->b[i % 2 ? 9 : 3] == 0);
    }
    small_system *s = small(3, 1, identity, b);
    memcpy(s->pivots, (const int64_t[]){3, 1, 1}, sizeof(int64_t[3]));
    ASSERT_OK(getrs(s, &s->pivots_view));
    ck_assert(s->b[0] == 1 && s->b[1] == 3 && s->b[2] == 2);

    s = small(2, 1, (const float[]){2, 3, 1, 4}, (const float[]){4, 20});
    ASSERT_OK(getrs(s, NULL));
    ck_assert(s->b[0] == 1 && s->b[1] == 2);
    s = small(2, 1, (const float[]){2, 0, 1, 0}, (const float[]){4, 0});
    ASSERT_OK(getrs(s, NULL));
    ck_assert(isnan(s->b[0]) && isnan(s->b[1]));
    s = small(2, 2, (const float[]){2, 0, 1, 0}, NULL);
    ASSERT_OK(portmath_getri(host, &s->a_view, NULL, &s->b_view));
    ck_assert(!isfinite(s->b[2]) && !isfinite(s->b[3]));
}
END_TEST

START_TEST(a_zero_scalar_reads_nothing)
{
    NEED_LAPACK();
    const portmath_scalar zero = {0, 0}, two = {2, 0};
    small_system *const s = small(1, 1, &(float){NAN}, &(float){3});
    portmath_matrix no_cols = s->a_view, no_rows = s->a_view;
    no_cols.cols = no_rows.rows = 0;
    ASSERT_OK(portmath_gemm(host, PORTMATH_NO_TRANS, PORTMATH_NO_TRANS, zero, &s->a_view, &s->a_view, two, &s->b_view));
    ASSERT_OK(portmath_gemm(host, PORTMATH_NO_TRANS, PORTMATH_NO_TRANS, two, &no_cols, &no_rows, two, &s->b_view));
    ck_assert(s->b[0] == 12);
    ASSERT_OK(portmath_gemm(host, PORTMATH_NO_TRANS, PORTMATH_NO_TRANS, two, &s->b_view, &s->b_view, zero, &s->a_view));
    ck_assert(s->a[0] == 288);
    s->a[0] = s->b[0] = NAN;
    ASSERT_OK(portmath_trsm(host, PORTMATH_LEFT, PORTMATH_LOWER, PORTMATH_NO_TRANS, PORTMATH_NON_UNIT, zero, &s->a_view,
                            &s->b_view));
    ck_assert(s->b[0] == 0);
}
END_TEST

START_TEST(a_beta_of_1_does_not_multiply)
{
    NEED_LAPACK();
    for (int n = 1; n <= 49; n += 8) {
        small_system *const s = small(2 * n, 2 * n, NULL, NULL);
        portmath_matrix a = portmath_matrix_dense(s->a_view.buffer, PORTMATH_CF32, n, n, 1), c = a;
        c.offset = s->b_view.offset / 2;
        s->a[0] = s->a[1] = 1;
        s->b[0] = INFINITY;
        const portmath_scalar one = {1, 0};
        ASSERT_OK(portmath_gemm(host, PORTMATH_NO_TRANS, PORTMATH_NO_TRANS, one, &a, &a, one, &c));
        ck_assert(s->b[0] == INFINITY && s->b[1] == 2);
    }
}
END_TEST

START_TEST(bandwidths_are_measured)
{
    NEED_LAPACK();
    small_system *const s = small(9, 0, NULL, NULL);
    int64_t lower = 0, upper = 0;
    s->a[2 + 9 * 7] = s->a[6 + 9 * 3] = s->a[1] = 1;
    ASSERT_OK(portmath_bandwidths(host, &s->a_view, &lower, &upper));
    ck_assert(lower == 3 && upper == 5);
    s->a_view.layout = PORTMATH_ROW_MAJOR;
    ASSERT_OK(portmath_bandwidths(host, &s->a_view, &lower, &upper));
    ck_assert(lower == 5 && upper == 3);
}
END_TEST

START_TEST(what_is_declined_changes_nothing)
{
    NEED_LAPACK();
    small_system *const s = small(2, 1, (const float[]){1, 2, 3, 4}, NULL);
    ASSERT_FAILS(portmath_getrf(host, &s->a_view, NULL, &s->info_view), PORTMATH_UNSUPPORTED, "without pivoting");
    ASSERT_FAILS(portmath_gesv(host, &s->a_view, NULL, &s->b_view, &s->info_view), PORTMATH_UNSUPPORTED,
                 "without pivoting");
    ck_assert(s->a[0] == 1 && s->a[1] == 2 && s->pivots[0] == 0 && s->info == -1);
}
END_TEST

/* Only two pages of the buffer are ever touched. */
START_TEST(an_ld_past_32_bits)
{
    NEED_LAPACK();
    const int64_t ld = INT64_C(1) << 31;
    portmath_buffer *buffer = NULL;
    SKIP_UNLESS(sizeof(size_t) == 8 && portmath_buffer_create(host, (size_t)(ld + 2) * 4, &buffer) == PORTMATH_OK,
                "there is no room for 8 GiB");
    ASSERT_OK(portmath_buffer_write(buffer, 0, 8, (const float[]){2, 1}));
    ASSERT_OK(portmath_buffer_write(buffer, (size_t)ld * 4, 8, (const float[]){0, 1}));
    const portmath_matrix a = {buffer, PORTMATH_F32, PORTMATH_COL_MAJOR, 2, 2, ld, .batch = 1};
    const small_system *const s = small(2, 1, NULL, (const float[]){2, 5});
    const portmath_status status = portmath_getrs(host, PORTMATH_NO_TRANS, &a, NULL, &s->b_view);
    if (pm_host_blas()->blas.integer_bits == 64)
        ck_assert(status == PORTMATH_OK && s->b[0] == 1 && s->b[1] == 3);
    else
        ASSERT_FAILS(status, PORTMATH_UNSUPPORTED, "past the library's integers");
    portmath_buffer_destroy(buffer);
}
END_TEST

static void *accumulate(void *argument)
{
    const small_system *const s = argument;
    const portmath_scalar one = {1, 0};
    for (int turn = 0; turn < TURNS; turn++)
        if (portmath_gemm(host, PORTMATH_NO_TRANS, PORTMATH_NO_TRANS, one, &s->a_view, &s->a_view, one, &s->b_view))
            return argument;
    return NULL;
}

START_TEST(calls_on_one_context_do_not_mix)
{
    NEED_LAPACK();
    small_system *const s = small(40, 40, NULL, NULL);
    for (int i = 0; i < 40 * 40; i++)
        s->a[i] = 1;
    in_threads(accumulate, s);
    for (int i = 0; i < 40 * 40; i++)
        ck_assert_float_eq(s->b[i], 40 * THREADS * TURNS);
}
END_TEST

const test_entry host_blas_tests[] = {{&every_call_reaches_the_library, 4, .needs_device = false},
                                      {&level_3_and_gemv_reach_the_library, 4, .needs_device = false},
                                      {&a_search_finds_a_late_nan_and_the_first_of_equals, 4, .needs_device = false},
                                      {&level_2_reaches_the_library, 4, .needs_device = false},
                                      {&elements_and_reductions_need_no_kernels, 4, .needs_device = false},
                                      {&entries_near_the_ends_of_the_range, 4, .needs_device = false},
                                      HOST_TEST(a_matrix_too_large_to_save_is_halved),
                                      HOST_TEST(batches_are_shared_among_threads),
                                      HOST_TEST(denormal_pivots),
                                      HOST_TEST(constant_matrices),
                                      HOST_TEST(unusual_pivots_and_factors),
                                      HOST_TEST(a_zero_scalar_reads_nothing),
                                      HOST_TEST(a_beta_of_1_does_not_multiply),
                                      HOST_TEST(bandwidths_are_measured),
                                      HOST_TEST(what_is_declined_changes_nothing),
                                      HOST_TEST(an_ld_past_32_bits),
                                      HOST_TEST(calls_on_one_context_do_not_mix),
                                      {0}};
