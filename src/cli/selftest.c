/* portmath selftest */
#include "bench/selftest.h"

#include "cli/command.h"
#include "core/text.h"

static portmath_status run(const pm_arguments *arguments)
{
    pm_selftest_options options = {.thorough = pm_argument(arguments, PM_OPTION_THOROUGH) != NULL};
    int64_t seed = 1;
    if (pm_argument(arguments, PM_OPTION_SEED))
        PM_TRY(pm_integer_parse("--seed", pm_argument(arguments, PM_OPTION_SEED), 0, PM_MAX_EXTENT, &seed));
    options.seed = (uint64_t)seed;
    PM_TRY(pm_family_from_environment(&options.family));
    const pm_device *device = NULL;
    PM_TRY(pm_argument_device(arguments, &device));
    if (pm_selftest(device, &options) > 0)
        return pm_fail(PORTMATH_DEVICE_ERROR, "the self-test failed; please paste all of its output into a bug report");
    return PORTMATH_OK;
}

const pm_command pm_selftest_command = {
    .name = "selftest",
    .operands = "",
    .summary = "Check every operation, type and kernel family on a device",
    .details = "It takes about a minute. PORTMATH_KERNELS limits it to one family.\n",
    .examples = "  portmath selftest\n  portmath selftest --device opencl:1 --thorough > report.txt\n",
    .options = {PM_DEVICE_OPTION,
                {PM_OPTION_THOROUGH, "--thorough", NULL, "also run each variant that the untuned choice passes over",
                 false},
                {PM_OPTION_SEED, "--seed", "N", "other random data and layouts; the default is 1", false}},
    .run = run,
};
