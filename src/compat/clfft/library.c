/* The entry points that concern no single plan. */
#include "compat/clfft/planners.h"
#include "compat/clfft/plans.h"

clfftStatus clfftGetVersion(cl_uint *major, cl_uint *minor, cl_uint *patch)
{
    PM_CLFFT_REQUIRE(major);
    PM_CLFFT_REQUIRE(minor);
    PM_CLFFT_REQUIRE(patch);
    *major = clfftVersionMajor;
    *minor = clfftVersionMinor;
    *patch = clfftVersionPatch;
    return CLFFT_SUCCESS;
}

/* clFFT's header defines this inline, but an unoptimised C program still needs the symbol. */
clfftStatus clfftInitSetupData(clfftSetupData *data)
{
    PM_CLFFT_REQUIRE(data);
    data->debugFlags = 0;
    return clfftGetVersion(&data->major, &data->minor, &data->patch);
}

/* Nothing needs preparing, and clFFT too accepts any version. */
clfftStatus clfftSetup(const clfftSetupData *data)
{
    (void)data;
    return CLFFT_SUCCESS;
}

clfftStatus clfftTeardown(void)
{
    pm_clfft_plans_remove_all();
    pm_clfft_planners_close();
    return CLFFT_SUCCESS;
}
