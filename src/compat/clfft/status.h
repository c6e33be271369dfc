/* clFFT's interface returns only codes, so causes go to standard error when PORTMATH_LOG asks for them. */
#ifndef PM_COMPAT_CLFFT_STATUS_H
#define PM_COMPAT_CLFFT_STATUS_H

#include "base/base.h"
#include "compat/clfft/clFFT.h"

#include <portmath/opencl.h>

void pm_clfft_explain(const char *format, ...) PM_PRINTF(1, 2);

#define pm_clfft_fail(code, ...) (pm_clfft_explain(__VA_ARGS__), (code))

/* Converts a portmath status. PORTMATH_INVALID_ARGUMENT becomes `refused`. */
clfftStatus pm_clfft_status(portmath_status status, clfftStatus refused);

/* Converts an OpenCL error code. */
clfftStatus pm_clfft_cl_status(const char *function, cl_int error);

#define PM_CLFFT_CL(function, ...) pm_clfft_cl_status(#function, function(__VA_ARGS__))

#define PM_CLFFT_TRY(call)                \
    do {                                  \
        const clfftStatus tried = (call); \
        if (tried != CLFFT_SUCCESS)       \
            return tried;                 \
    } while (0)

#define PM_CLFFT_REQUIRE(pointer) \
    PM_CLFFT_TRY((pointer) ? CLFFT_SUCCESS : pm_clfft_fail(CLFFT_INVALID_HOST_PTR, #pointer " is NULL"))

#endif
