/* The instructions D = A B as their makers lay them out: which lane and register holds each element. The sources are
 * the PTX ISA's "Matrix Fragments for mma", AMD's matrix instruction calculator, and the specification of
 * cl_intel_subgroup_matrix_multiply_accumulate. Nothing here comes from the kernels' descriptions. */
#include "bench/trials/data.h"
#include "tests/system/intrinsics/instructions.h"

#include <math.h>
#include <string.h>

enum { MOST_LANES = 64, REGISTERS = 16 };

/* An instruction of 16 rows on NVIDIA takes two of the library's fragments, and gives two blocks: `half` says which. */
typedef struct {
    int lane, element, half;
} place;

typedef struct {
    int m, n, k;
    place (*a)(int row, int k), (*b)(int col, int k), (*d)(int row, int col);
    bool swapped; /* the library passes its B as the instruction's A */
    int repeats;  /* instructions for one fragment, each on the next elements */
    int copies;   /* of A and B, 16 lanes apart; a lane's sums come from its own copy */
} instruction;

static place ptx_half(int line, int k) { return (place){line % 8 * 4 + k % 8 / 2, k / 8 * 2 + k % 2, line / 8}; }
static place ptx_whole(int line, int k) { return (place){line % 8 * 4 + k % 4, k / 4, line / 8}; }
static place ptx_sum(int row, int col) { return (place){row % 8 * 4 + col / 2, col % 2, row / 8}; }

static place mfma_k4(int line, int k) { return (place){line + 16 * k, 0, 0}; }
static place mfma_k8(int line, int k) { return (place){line + 16 * (k / 2), k % 2, 0}; }
static place mfma_k16(int line, int k) { return (place){line + 16 * (k / 4), k % 4, 0}; }
static place mfma_float(int row, int col) { return (place){col + 16 * (row / 4), row % 4, 0}; }
static place mfma_double(int row, int col) { return (place){col + 16 * (row % 4), row / 4, 0}; }

static place whole_line(int line, int k) { return (place){line, k, 0}; }
static place wmma_sum(int row, int col) { return (place){col + 16 * (row % 2), row / 2, 0}; }

static place xmx_8(int row, int k) { return (place){k / 2, 2 * row + k % 2, 0}; }
static place xmx_16(int row, int k) { return (place){k, row, 0}; }
static place xmx_sum(int row, int col) { return (place){col, row, 0}; }

static instruction instruction_of(const pm_device *device, portmath_type type, bool tf32)
{
    const bool half = type == PORTMATH_F16;
    if (device->units == PM_NVIDIA_MMA)
        return half ? (instruction){16, 8, 16, ptx_half, ptx_half, ptx_sum, true, 1, 1}
                    : (instruction){16, 8, tf32 ? 8 : 4, ptx_whole, ptx_whole, ptx_sum, true, 1, 1};
    if (device->units == PM_AMD_WMMA)
        return (instruction){16, 16, 16, whole_line, whole_line, wmma_sum, true, 1, 2};
    if (device->units == PM_INTEL_XMX)
        return (instruction){
            8, (int)device->lanes, 16, device->lanes == 8 ? xmx_8 : xmx_16, whole_line, xmx_sum, false, 1, 1};
    if (half)
        return (instruction){16, 16, 16, mfma_k16, mfma_k16, mfma_float, true, 2, 1};
    if (tf32)
        return (instruction){16, 16, 8, mfma_k8, mfma_k8, mfma_float, true, 2, 1};
    return type == PORTMATH_F64 ? (instruction){16, 16, 4, mfma_k4, mfma_k4, mfma_double, true, 2, 1}
                                : (instruction){16, 16, 4, mfma_k4, mfma_k4, mfma_float, true, 4, 1};
}

typedef struct {
    double at[MOST_LANES][4][REGISTERS]; /* fragments of A, then of B; or blocks, down and then across */
} registers;

static double to_11_bits(double x)
{
    int exponent = 0;
    const double fraction = frexp(x, &exponent);
    return ldexp(round(ldexp(fraction, 11)), exponent - 11);
}

/* The instruction's A and B are the library's fragments `first` and `second`. */
static double documented_sum(const instruction *x, const registers *in, int first, int second, int row, int col,
                             bool tf32)
{
    const int shift = x->copies > 1 ? x->d(row, col).lane / 16 * 16 : 0;
    double sum = 0;
    for (int repeat = 0; repeat < x->repeats; repeat++)
        for (int k = 0; k < x->k; k++) {
            const place a = x->a(row, k), b = x->b(col, k);
            const int earlier = repeat * x->k / 4;
            const double left = in->at[a.lane + shift][first + a.half][earlier + a.element];
            const double right = in->at[b.lane + shift][second][earlier + b.element];
            sum += tf32 ? to_11_bits(left) * to_11_bits(right) : left * right;
        }
    return sum;
}

/* Every register has a number of its own, even in RDNA's second copy. For TF32, those of A have 13 bits, and ties. */
portmath_status test_units(portmath_context *context, portmath_type type, bool tf32)
{
    const pm_device *const device = pm_context_device(context);
    static registers in, out;
    uint64_t random = 1;
    for (int n = 0; n < MOST_LANES * 4 * REGISTERS; n++) {
        const int which = n / REGISTERS % 4;
        const int64_t largest = tf32 && which < 2 ? 8000 : 30;
        in.at[n / (4 * REGISTERS)][which][n % REGISTERS] = (double)pm_random_between(&random, -largest, largest);
    }
    out = in;
    pm_kernel_spec spec = pm_kernel_spec_for(device, "common/matrix_units", type, device->lanes);
    pm_define_units(&spec, device, tf32 ? PM_TF32_UNITS : PM_MATRIX_UNITS);
    PM_TRY(run_kernel(context, &spec, &out.at[0][0][0], sizeof out));

    const instruction x = instruction_of(device, type, tf32);
    const int blocks = device->units == PM_NVIDIA_MMA ? 2 : 4;
    for (int n = 0; n < blocks * x.m * x.n; n++) {
        const int block = n / (x.m * x.n), a = block % 2, b = 2 + block / 2, row = n / x.n % x.m, col = n % x.n;
        const place d = x.d(row, col);
        const double got = out.at[d.lane][block + 2 * d.half][d.element];
        const double wanted = documented_sum(&x, &in, x.swapped ? b : a, x.swapped ? a : b, row, col, tf32);
        if (got != wanted)
            return pm_fail(PORTMATH_DEVICE_ERROR, "D[%d][%d] of block %d is %g, and should be %g", row, col, block, got,
                           wanted);
    }
    return PORTMATH_OK;
}

/* The check at first use can tell lanes apart only if their sums differ. It has two turns of four blocks. */
portmath_status test_units_check(portmath_context *context, portmath_type type, bool tf32)
{
    const pm_device *const device = pm_context_device(context);
    const instruction x = instruction_of(device, type, tf32);
    const int count = (device->units == PM_NVIDIA_MMA ? 2 : 4) * x.m * x.n;
    static union {
        float floats[16384];
        double doubles[8192];
    } sums;
    memset(&sums, 0, sizeof sums);
    pm_kernel_spec spec = pm_kernel_spec_for(device, "checks/matrix_units", type, device->lanes);
    pm_define_units(&spec, device, tf32 ? PM_TF32_UNITS : PM_MATRIX_UNITS);
    PM_TRY(run_kernel(context, &spec, &sums, sizeof sums));
    for (int turn = 0; turn < 2; turn++) {
        int changes = 0;
        for (int i = turn * count + 1; i < (turn + 1) * count; i++)
            changes += type == PORTMATH_F64 ? islessgreater(sums.doubles[i], sums.doubles[i - 1])
                                            : islessgreater(sums.floats[i], sums.floats[i - 1]);
        if (changes < count * 9 / 10)
            return pm_fail(PORTMATH_DEVICE_ERROR, "only %d of %d sums differ from their neighbours", changes, count);
    }
    return PORTMATH_OK;
}
