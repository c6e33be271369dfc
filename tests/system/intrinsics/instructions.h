/* Holds kernels/common's instructions to references on the host: the emulations under PORTMATH_INTRINSICS=emulate, and
 * otherwise the device's own. */
#ifndef PM_TESTS_INSTRUCTIONS_H
#define PM_TESTS_INSTRUCTIONS_H

#include "api/tools.h"
#include "opencl/engine/intrinsics.h"

/* Runs one group of a kernel whose one argument is the numbers. For the library's common/NAME.cl, it is `test` in
 * tests/system/intrinsics/NAME.cl. */
portmath_status run_kernel(portmath_context *context, const pm_kernel_spec *spec, void *numbers, size_t bytes);

portmath_status test_lanes(portmath_context *context, portmath_type type);
portmath_status test_units(portmath_context *context, portmath_type type, bool tf32);
portmath_status test_units_check(portmath_context *context, portmath_type type, bool tf32);
portmath_status test_accuracy(portmath_context *context, portmath_type type);

#endif
