/* The transforms, which go to FFTW. */
#include "tests/unit/host/parts.h"
#include "vendor/host/fftw_library.h"

#define NEED_FFTW()                                                                                       \
    SKIP_UNLESS(host &&*pm_host_fftw(PORTMATH_F32)->facts.path &&*pm_host_fftw(PORTMATH_F64)->facts.path, \
                "there is no FFTW")

/* _i is the kind. Awkward offsets take the plans for unaligned data. */
START_TEST(transforms_reach_fftw)
{
    NEED_FFTW();
    static const char *const kinds[] = {"forward", "backward", "r2c", "c2r"};
    static const char *const sizes[] = {"1", "2", "67", "64", "5x1", "1x3x1", "2x3x1", "6x10", "11x4x9", "32x32x24"};
    for (int i = 0; i < 4 * PM_COUNT(sizes); i++)
        test_lines(host, 2, "fft type=%s kind=%s inplace=%s n=%s batch=3", pm_types[i % 2].name, kinds[_i],
                   i & 2 ? "yes" : "no", sizes[i / 4]);
    test_lines(host, 2, "fft type=f32 kind=%s n=5x6x9 batch=2 istride=140x22x2 idist=1 ostride=1x5x31 odist=300",
               kinds[_i]);
    test_lines(host, 2, "fft type=f64 kind=%s n=4x6 batch=3 idist=0", kinds[_i]);
}
END_TEST

/* Each of FFTW's threads takes a part of the batch. Unequal distances bring the two sides of a part closer together
 * than those of the whole, and the planner must still see that they are apart. If it does not, it may never return. */
START_TEST(a_threads_part_of_a_batch_stays_out_of_place)
{
    NEED_FFTW();
    SKIP_UNLESS(pm_context_device(host)->compute_units > 1, "there is one core");
    static const char *const lines[] = {"n=40689 batch=2 idist=40693", "kind=c2r n=28370 batch=3 idist=14187",
                                        "kind=c2r n=18252 batch=4"};
    for (int i = 0; i < PM_COUNT(lines); i++) {
        const pm_problem problem = test_problem("fft type=f64 %s", lines[i]);
        pm_trial trial;
        ASSERT_OK(pm_trial_create(host, &problem, &(pm_trial_setup){.seed = test_seed()}, &trial));
        ASSERT_OK(pm_trial_run(&trial));
        ASSERT_OK(pm_trial_check(&trial, &(double){0}));
        ck_assert_ptr_nonnull(strstr(portmath_fft_plan_describe(trial.plan), "-thr-"));
        pm_trial_destroy(&trial);
    }
    test_lines(host, 1, "fft type=f32 n=40689 batch=2 idist=40697");
}
END_TEST

START_TEST(only_large_plans_take_threads)
{
    NEED_FFTW();
    SKIP_UNLESS(pm_host_fftw(PORTMATH_F32)->plan_with_nthreads, "FFTW has no threads");
    portmath_fft_plan *large = NULL, *tiny = NULL;
    ASSERT_OK(
        portmath_fft_plan_dense(host, PORTMATH_FFT_C2R, PORTMATH_F32, 2, (const int64_t[]){512, 512}, 1, 0, &large));
    ASSERT_OK(portmath_fft_plan_dense(host, PORTMATH_FFT_C2R, PORTMATH_F32, 1, &(int64_t){64}, 9, 0, &tiny));
    ck_assert_uint_eq(portmath_fft_plan_workspace(large), sizeof(float[512][257][2]));
    ck_assert_uint_eq(portmath_fft_plan_workspace(tiny), 0);
    ck_assert(strstr(portmath_fft_plan_describe(tiny), "rdft2") && !strstr(portmath_fft_plan_describe(tiny), "-thr-"));
    ck_assert(pm_context_device(host)->compute_units == 1 || strstr(portmath_fft_plan_describe(large), "-thr-"));
    portmath_fft_plan_destroy(large);
    portmath_fft_plan_destroy(tiny);
}
END_TEST

/* A spectrum of one constant term, which differs with each turn, at offsets of either alignment. */
static void *transform(void *plan)
{
    portmath_context *own = NULL;
    portmath_buffer *buffer = NULL;
    _Alignas(16) float data[16 * 18 + 16 * 16 + 1] = {0};
    bool right = portmath_context_create("host", &own) == PORTMATH_OK &&
                 portmath_buffer_wrap_host(own, data, sizeof data, &buffer) == PORTMATH_OK;
    for (int turn = 0; turn < 10 * TURNS && right; turn++) {
        data[0] = (float)turn;
        right = portmath_fft_execute(own, plan, 2, buffer, 0, buffer, 16 * 18 + turn % 2) == PORTMATH_OK;
        for (int i = 0; i < 16 * 16; i++)
            right &= data[16 * 18 + turn % 2 + i] == 2 * data[0];
    }
    portmath_buffer_destroy(buffer);
    portmath_context_destroy(own);
    return right ? NULL : plan;
}

START_TEST(one_plan_runs_in_many_contexts_at_once)
{
    NEED_FFTW();
    portmath_fft_plan *plan = NULL;
    ASSERT_OK(portmath_fft_plan_dense(host, PORTMATH_FFT_C2R, PORTMATH_F32, 2, (const int64_t[]){16, 16}, 1, 0, &plan));
    in_threads(transform, plan);
    portmath_fft_plan_destroy(plan);
}
END_TEST

const test_entry host_fftw_tests[] = {{&transforms_reach_fftw, 4, .needs_device = false},
                                      HOST_TEST(a_threads_part_of_a_batch_stays_out_of_place),
                                      HOST_TEST(only_large_plans_take_threads),
                                      HOST_TEST(one_plan_runs_in_many_contexts_at_once),
                                      {0}};
