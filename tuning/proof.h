/* Parameters that win at one size will be used at others, so they must first be right at awkward ones. */
#ifndef PM_TUNING_PROOF_H
#define PM_TUNING_PROOF_H

#include "model/variant.h"

/* Checks the choice on each of the trial's `edges` (awkward sizes) that it can run, in random layouts with guard
 * regions. With `build_only`, it only compiles their kernels. */
portmath_status pm_prove(portmath_context *context, const pm_problem *problem, const pm_choice *choice,
                         bool build_only);

#endif
