/* The routines, and the paths through them, that CLBlast's own programs leave out. */
#include "compat/clblast/clblast_half.h"
#include "tests/unit/clblast/parts.h"

#define FLOATS(...) floats_make(sizeof((float[]){__VA_ARGS__}) / sizeof(float), (float[]){__VA_ARGS__})
#define BECOMES(f, ...) (memcpy((f).host, (float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__})), floats_check(&(f)))

#define COLS CLBlastLayoutColMajor
#define ROWS CLBlastLayoutRowMajor
#define PLAIN CLBlastTransposeNo

static float bits_of(unsigned index)
{
    float bits = 0;
    memcpy(&bits, &index, sizeof bits);
    return bits;
}

/* The vector is 3 + 4i, -6 + 0i, 4 - 4i and 1 + i, from offset 1 with increment 2. */
START_TEST(results_go_to_their_own_places)
{
    floats x = FLOATS(9, 9, 3, 4, 9, 9, -6, 0, 9, 9, 4, -4, 9, 9, 1, 1), sums = FLOATS(7, 7, 7, 7, 7, 7, 7, 7),
           places = FLOATS(7, 7, 7, 7, 7);
    ASSERT_DONE(CLBlastScnrm2(1, sums.device, 1, x.device, 1, 2, QUEUE, NULL));
    ASSERT_DONE(CLBlastScasum(4, sums.device, 2, x.device, 1, 2, QUEUE, NULL));
    ASSERT_DONE(CLBlastScsum(4, sums.device, 3, x.device, 1, 2, QUEUE, NULL));
    ASSERT_DONE(CLBlastiCamax(4, places.device, 1, x.device, 1, 2, QUEUE, NULL));
    ASSERT_DONE(CLBlastiCamin(4, places.device, 2, x.device, 1, 2, QUEUE, NULL));
    ASSERT_DONE(CLBlastiCmax(4, places.device, 3, x.device, 1, 2, QUEUE, NULL));
    ASSERT_DONE(CLBlastiCmin(4, places.device, 4, x.device, 1, 2, QUEUE, NULL));
    BECOMES(sums, 7, 7, 5, 7, 23, 7, 2, 1);
    BECOMES(places, 7, bits_of(2), bits_of(3), bits_of(2), bits_of(1));
    floats_check(&x);
}
END_TEST

START_TEST(operands_may_share_a_buffer)
{
    floats x = FLOATS(1, 2, 3, 4);
    ASSERT_DONE(CLBlastScopy(4, x.device, 0, 1, x.device, 0, 1, QUEUE, NULL));
    ASSERT_DONE(CLBlastSswap(4, x.device, 0, 1, x.device, 0, 1, QUEUE, NULL));
    ASSERT_DONE(CLBlastSswap(2, x.device, 0, 2, x.device, 1, 2, QUEUE, NULL));
    ASSERT_DONE(CLBlastShad(4, 1, x.device, 0, 1, x.device, 0, 1, 1, x.device, 0, 1, QUEUE, NULL));
    ASSERT_DONE(CLBlastSaxpy(4, 1, x.device, 0, 1, x.device, 0, 1, QUEUE, NULL));
    ASSERT_DONE(CLBlastSomatcopy(ROWS, PLAIN, 2, 2, 1, x.device, 0, 2, x.device, 0, 2, QUEUE, NULL));
    ASSERT_CODE(CLBlastScopy(3, x.device, 0, 1, x.device, 1, 1, QUEUE, NULL), CLBlastInvalidValue);
    BECOMES(x, 12, 4, 40, 24);
}
END_TEST

/* The triangle is (2 0; 1 4), by rows. */
START_TEST(rotations_and_all_solves_work)
{
    floats band = FLOATS(NAN, 2, 1, 4), packed = FLOATS(2, 1, 4), x = FLOATS(8, 52, 1, 3);
    const CLBlastTriangle lower = CLBlastTriangleLower;
    const CLBlastDiagonal diagonal = CLBlastDiagonalNonUnit;
    ASSERT_DONE(CLBlastStbsv(ROWS, lower, PLAIN, diagonal, 2, 1, band.device, 0, 2, x.device, 0, 1, QUEUE, NULL));
    ASSERT_DONE(CLBlastStpsv(ROWS, lower, PLAIN, diagonal, 2, packed.device, 0, x.device, 0, 1, QUEUE, NULL));
    ASSERT_DONE(CLBlastSrot(2, x.device, 0, 1, x.device, 2, 1, 2, 4, QUEUE, NULL));
    ASSERT_CODE(CLBlastSrotg(x.device, 0, x.device, 1, x.device, 2, x.device, 3, QUEUE, NULL), CLBlastNotImplemented);
    BECOMES(x, 8, 17, -6, -4);
    floats_check(&band);
    floats_check(&packed);
}
END_TEST

START_TEST(half_precision_needs_no_extension)
{
    half h[12] = {0};
    for (int i = 0; i < 4; i++)
        h[i] = FloatToHalf((float)i + 0.5F);
    cl_mem m = test_native_buffer(sizeof h, h);
    const half two = FloatToHalf(2), minus_one = FloatToHalf(-1);
    ASSERT_DONE(CLBlastHgemm(COLS, PLAIN, PLAIN, 2, 2, 2, two, m, 0, 2, m, 0, 2, 0, m, 4, 2, QUEUE, NULL));
    ASSERT_DONE(CLBlastHaxpy(4, minus_one, m, 0, 1, m, 4, 1, QUEUE, NULL));
    ASSERT_DONE(CLBlastHdot(4, m, 8, m, 0, 1, m, 0, 1, QUEUE, NULL));
    ASSERT_DONE(CLBlastHgemv(ROWS, PLAIN, 2, 2, two, m, 0, 2, m, 0, 1, 0, m, 9, 1, QUEUE, NULL));
    ASSERT_DONE(clEnqueueReadBuffer(*QUEUE, m, CL_TRUE, 0, sizeof h, h, 0, NULL, NULL));
    const float wanted[] = {7.5F, 10.5F, 17.5F, 28.5F, 21, 5, 13, 0};
    for (int i = 0; i < PM_COUNT(wanted); i++)
        ck_assert_float_eq(HalfToFloat(h[4 + i]), wanted[i]);
    clReleaseMemObject(m);
}
END_TEST

/* A factor is 1 + (i / run) % 3, but 0 for every i that `zero_each` divides. */
static const struct {
    size_t count, run, zero_alpha_each, zero_beta_each;
    CLBlastLayout layout;
    long most_launches;
} batches[] = {
    {50, 50, 0, 0, CLBlastLayoutColMajor, 1}, {50, 20, 0, 0, CLBlastLayoutRowMajor, 3},
    {50, 1, 0, 0, CLBlastLayoutColMajor, 3},  {50, 1, 0, 0, CLBlastLayoutRowMajor, 3},
    {50, 1, 0, 1, CLBlastLayoutColMajor, 2},  {50, 1, 0, 7, CLBlastLayoutColMajor, 50},
    {50, 1, 7, 0, CLBlastLayoutRowMajor, 50},
};

static float factor(size_t i, size_t run, size_t zero_each)
{
    return zero_each && i % zero_each == 0 ? 0 : (float)(1 + i / run % 3);
}

static void poison(floats *f, size_t first, size_t count)
{
    for (size_t i = first; i < first + count; i++)
        f->host[i] = NAN;
    ASSERT_DONE(clEnqueueWriteBuffer(*QUEUE, f->device, CL_TRUE, 0, f->count * sizeof(float), f->host, 0, NULL, NULL));
}

/* A's members are evenly spaced, B's fall, and C's are shuffled. A term whose factor is 0 holds NaN. */
START_TEST(each_member_of_a_batch_has_its_own_factors)
{
    enum { M = 3, N = 2, K = 4, ROOM = 13, MOST = 50 };
    const size_t count = batches[_i].count;
    const bool by_rows = batches[_i].layout == CLBlastLayoutRowMajor;
    floats a = floats_make(count * ROOM, NULL), b = floats_make(count * ROOM, NULL),
           c = floats_make(count * ROOM, NULL), y = floats_make(count * ROOM, NULL);
    size_t at_a[MOST], at_b[MOST], at_c[MOST];
    float alphas[MOST], betas[MOST];
    for (size_t i = 0; i < count; i++) {
        at_a[i] = i * ROOM + 1, at_b[i] = (count - 1 - i) * ROOM, at_c[i] = i * 7 % count * ROOM;
        alphas[i] = factor(i, batches[_i].run, batches[_i].zero_alpha_each);
        betas[i] = -factor(i, batches[_i].run, batches[_i].zero_beta_each);
        poison(&a, at_a[i], alphas[i] == 0 ? (size_t)M * K : 0);
        poison(&c, at_c[i], betas[i] == 0 ? (size_t)M * N : 0);
    }
    shim_reset();
    ASSERT_DONE(CLBlastSgemmBatched(batches[_i].layout, PLAIN, PLAIN, M, N, K, alphas, a.device, at_a, by_rows ? K : M,
                                    b.device, at_b, by_rows ? N : K, betas, c.device, at_c, by_rows ? N : M, count,
                                    QUEUE, NULL));
    ck_assert_int_le(shim.launches, batches[_i].most_launches);
    shim_reset();
    ASSERT_DONE(CLBlastSaxpyBatched(K, alphas, a.device, at_a, 2, y.device, at_c, 3, count, QUEUE, NULL));
    ck_assert_int_le(shim.launches, batches[_i].most_launches);
    for (size_t i = 0; i < count; i++) {
        for (size_t e = 0; e < (size_t)M * N; e++) {
            const size_t row = by_rows ? e / N : e % M, col = by_rows ? e % N : e / M;
            float sum = 0, *const wanted = &c.host[at_c[i] + e];
            for (size_t k = 0; k < K && alphas[i] != 0; k++)
                sum += a.host[at_a[i] + (by_rows ? row * K + k : row + k * M)] *
                       b.host[at_b[i] + (by_rows ? k * N + col : k + col * K)];
            *wanted = alphas[i] * sum + (betas[i] == 0 ? 0 : betas[i] * *wanted);
        }
        for (size_t k = 0; k < K && alphas[i] != 0; k++)
            y.host[at_c[i] + 3 * k] += alphas[i] * a.host[at_a[i] + 2 * k];
    }
    floats_check(&a), floats_check(&b), floats_check(&c), floats_check(&y);
}
END_TEST

/* Square images and kernels. The last one's columns do not fit the scratch at once. */
static const struct {
    size_t channels, size, kernel, pad, stride, images;
} convolutions[] = {
    {2, 7, 3, 1, 1, 2}, {2, 9, 3, 2, 2, 3}, {3, 5, 1, 0, 1, 2}, {1, 1, 1, 1, 3, 2}, {1, 500, 5, 0, 1, 3}};

START_TEST(a_convolution_takes_any_shape)
{
    const size_t channels = convolutions[_i].channels, size = convolutions[_i].size, kernel = convolutions[_i].kernel,
                 pad = convolutions[_i].pad, stride = convolutions[_i].stride, images = convolutions[_i].images;
    const size_t side = (size + 2 * pad - kernel) / stride + 1, kernels = 2, depth = channels * kernel * kernel;
    floats in = floats_make(images * channels * size * size, NULL), weights = floats_make(kernels * depth, NULL),
           out = floats_make(images * kernels * side * side + 1, NULL);
    ASSERT_DONE(CLBlastSconvgemm(CLBlastKernelModeCrossCorrelation, channels, size, size, kernel, kernel, pad, pad,
                                 stride, stride, 1, 1, kernels, images, in.device, 0, weights.device, 0, out.device, 0,
                                 QUEUE, NULL));
    for (size_t e = 0; e + 1 < out.count; e++) {
        const size_t plane = e / side / side;
        out.host[e] = 0;
        for (size_t d = 0; d < depth; d++) {
            const size_t x = e % side * stride + d % kernel - pad,
                         y = e / side % side * stride + d / kernel % kernel - pad;
            if (x < size && y < size)
                out.host[e] += in.host[((plane / kernels * channels + d / kernel / kernel) * size + y) * size + x] *
                               weights.host[plane % kernels * depth + d];
        }
    }
    floats_check(&in), floats_check(&weights), floats_check(&out);
}
END_TEST

/* CLBlast does not check these. */
START_TEST(senseless_arguments_are_refused)
{
    floats x = FLOATS(1, 2, 3, 4), y = FLOATS(5, 6, 7, 8);
    const CLBlastKernelMode mode = CLBlastKernelModeConvolution;
    const size_t most = INT32_MAX;
    cl_event event = NULL;
    ASSERT_CODE(CLBlastSscal(4, 2, x.device, 0, 1, NULL, &event), CLBlastInvalidCommandQueue);
    ASSERT_CODE(CLBlastSscal(most + 1, 2, x.device, 0, 1, QUEUE, &event), CLBlastInvalidDimension);
    ASSERT_CODE(CLBlastSscal(4, 2, x.device, 3, SIZE_MAX, QUEUE, &event), CLBlastInsufficientMemoryX);
    ASSERT_CODE(CLBlastSscal(4, 2, x.device, SIZE_MAX, 1, QUEUE, &event), CLBlastInsufficientMemoryX);
    ASSERT_CODE(CLBlastSomatcopy(0, PLAIN, 2, 2, 1, x.device, 0, 2, y.device, 0, 2, QUEUE, &event),
                CLBlastInvalidValue);
    ASSERT_CODE(CLBlastSaxpyBatched(2, NULL, x.device, NULL, 1, y.device, NULL, 1, 9, QUEUE, &event),
                CLBlastInvalidValue);
    ASSERT_CODE(CLBlastSim2col(mode, 1, 2, 2, 1, 1, 0, 0, 0, 1, 1, 1, x.device, 0, y.device, 0, QUEUE, &event),
                CLBlastInvalidDimension);
    ASSERT_CODE(CLBlastSim2col(mode, 1, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, x.device, 0, y.device, 0, QUEUE, &event),
                CLBlastInsufficientMemoryB);
    ASSERT_CODE(CLBlastSconvgemm(mode, most, most, most, most, most, most, most, 1, 1, most, most, most, most, x.device,
                                 0, x.device, 0, y.device, 0, QUEUE, &event),
                CLBlastInsufficientMemoryA);
    ck_assert_ptr_null(event);
    floats_check(&x), floats_check(&y);
}
END_TEST

static const test_entry tests[] = {TEST(results_go_to_their_own_places),
                                   TEST(operands_may_share_a_buffer),
                                   TEST(rotations_and_all_solves_work),
                                   TEST(half_precision_needs_no_extension),
                                   TEST_EACH(each_member_of_a_batch_has_its_own_factors, PM_COUNT(batches)),
                                   TEST_EACH(a_convolution_takes_any_shape, PM_COUNT(convolutions)),
                                   TEST(senseless_arguments_are_refused)};
const part routine_tests = {tests, PM_COUNT(tests)};
