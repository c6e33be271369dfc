/* Which products portmath_context_allow_tf32 reaches. */
#include "bench/trials/trial.h"
#include "model/types.h"
#include "tests/system/intrinsics/instructions.h"

#include <stdio.h>

/* Prints the variant, and asserts that the error is that of single precision, or else that of 11 bits. */
static portmath_status expect(portmath_context *context, const pm_problem *problem, bool rounded)
{
    double error = 0;
    const portmath_status status = pm_trial_once(context, problem, &(pm_trial_setup){.seed = 1}, &error);
    const pm_variant *const variant = pm_last_call(context)->choice.variant;
    printf("%s: %s, error %g\n", pm_problem_format(problem).text, variant ? variant->name : "no variant", error);
    if (!rounded)
        return status;
    if (error > 0x1p-14 && error < 0x1p-9)
        return PORTMATH_OK;
    return pm_fail(PORTMATH_DEVICE_ERROR, "an error of %g is not TF32's", error);
}

static portmath_status compare_contexts(portmath_context *context, portmath_context *other, portmath_type type)
{
    char line[PM_PROBLEM_TEXT_SIZE];
    pm_problem product, solve;
    snprintf(line, sizeof line, "gemm type=%s m=72 n=40 k=50", pm_type_name(type));
    PM_TRY(pm_problem_parse(line, &product));
    snprintf(line, sizeof line, "trsm type=%s m=1100 n=24", pm_type_name(type));
    PM_TRY(pm_problem_parse(line, &solve));

    PM_TRY(expect(context, &product, false));
    PM_TRY(portmath_context_allow_tf32(context, 1));
    PM_TRY(expect(context, &product, pm_context_device(context)->has_tf32_units));
    PM_TRY(expect(other, &product, false));
    PM_TRY(expect(context, &solve, false));
    PM_TRY(portmath_context_allow_tf32(context, 0));
    return expect(context, &product, false);
}

portmath_status test_accuracy(portmath_context *context, portmath_type type)
{
    portmath_context *other = NULL;
    PM_TRY(portmath_context_create("opencl", &other));
    const portmath_status status = compare_contexts(context, other, type);
    portmath_context_destroy(other);
    return status;
}
