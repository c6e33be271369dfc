#include "model/types.h"
#include "tests/system/intrinsics/instructions.h"

#include <math.h>

/* Each row has a number for each work-item: four of inputs, and four of results. */
enum { TERM, SIZE, ROW, LANE, SHUFFLED, SUM, BEST_OF_PART, BEST_OF_GROUP, ROWS };
enum { LARGEST_GROUP = 256 };

/* The halves are added first, so the last addition is of the even terms and the odd ones. */
static double tree_sum(const double *terms, int64_t count, int64_t stride, portmath_type type)
{
    if (count == 1)
        return *terms;
    const double sum =
        tree_sum(terms, count / 2, 2 * stride, type) + tree_sum(terms + stride, count / 2, 2 * stride, type);
    return pm_type_is_double(type) ? sum : (double)(float)sum;
}

static double best_row(const double *sizes, const double *rows, int64_t count)
{
    double largest = -1, row = INFINITY;
    for (int64_t i = 0; i < count; i++)
        largest = fmax(largest, sizes[i]);
    for (int64_t i = 0; i < count; i++)
        if ((isnan(sizes[i]) ? -1 : sizes[i]) == largest)
            row = fmin(row, rows[i]);
    return row;
}

static portmath_status test_shape(portmath_context *context, portmath_type type, int64_t group, int64_t width)
{
    const pm_device *const device = pm_context_device(context);
    double numbers[ROWS * LARGEST_GROUP] = {0}, *at[ROWS];
    for (int row = 0; row < ROWS; row++)
        at[row] = numbers + row * group;
    for (int64_t i = 0; i < group; i++) {
        at[TERM][i] = ldexp((double)(i * i % 997 - 500), (int)(i * 29 % 60));
        at[SIZE][i] = i % 11 == 3 ? (double)NAN : (double)(i * 7 % 13) + (i % 3 == 0 ? 0x1p-20 : 0);
        at[ROW][i] = (double)((i * 37 + 5) % 257);
        at[LANE][i] = (double)((i * i + i / 3) % width);
    }
    pm_kernel_spec spec = pm_kernel_spec_for(device, "common/lanes", type, group);
    pm_define_instructions(&spec, device, pm_lane_width(device, group));
    pm_define(&spec, "WIDTH", width);
    PM_TRY(run_kernel(context, &spec, numbers, sizeof numbers));
    for (int64_t i = 0; i < group; i++) {
        const int64_t first = i / width * width;
        const double wanted[] = {[SHUFFLED] = at[TERM][first + (int64_t)at[LANE][i]],
                                 [SUM] = tree_sum(at[TERM] + first, width, 1, type),
                                 [BEST_OF_PART] = best_row(at[SIZE] + first, at[ROW] + first, width),
                                 [BEST_OF_GROUP] = best_row(at[SIZE], at[ROW], group)};
        for (int row = SHUFFLED; row < ROWS; row++)
            if (at[row][i] != wanted[row])
                return pm_fail(PORTMATH_DEVICE_ERROR, "work-item %d has %.17g in row %d, and should have %.17g", (int)i,
                               at[row][i], row, wanted[row]);
    }
    return PORTMATH_OK;
}

/* Seven times 32 work-items are not whole waves of 64, and are more narrow sub-groups than one of those has lanes. */
portmath_status test_lanes(portmath_context *context, portmath_type type)
{
    const int64_t lanes = pm_context_device(context)->lanes;
    if (lanes == 0)
        return pm_fail(PORTMATH_UNSUPPORTED, "the device has no lanes");
    PM_TRY(test_shape(context, type, 2 * lanes, lanes));
    return test_shape(context, type, 224, 4);
}
