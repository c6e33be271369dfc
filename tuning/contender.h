/* A contender is one way to run a trial. Several are timed in alternating rounds. */
#ifndef PM_TUNING_CONTENDER_H
#define PM_TUNING_CONTENDER_H

#include "bench/trials/trial.h"
#include "model/variant.h"

/* Device copies of the operands that a call overwrites. Restoring from them is many times faster than uploading. */
typedef struct {
    portmath_buffer *buffers[PM_OPERANDS];
    bool made;
} pm_spares;

/* Makes none for a CPU, or where the device is short of memory. Call pm_spares_destroy whatever this returns. */
portmath_status pm_spares_create(const pm_trial *trial, pm_spares *spares);
void pm_spares_destroy(pm_spares *spares);

typedef struct {
    pm_trial *trial;
    portmath_context *context;
    pm_choice choice;        /* with no variant, the library chooses */
    const pm_spares *spares; /* may be NULL */
    portmath_fft_plan *plan; /* kept from call to call */
} pm_contender;

/* Plans, and compiles as far as the driver does before a launch. Nothing is launched. */
portmath_status pm_contender_build(pm_contender *contender);

/* Makes one call, without restoring the operands, and waits for it. */
portmath_status pm_contender_run(pm_contender *contender);

/* Makes one call on restored operands, so that later timings include no compiling or waking of the device. */
portmath_status pm_contender_warm_up(pm_contender *contender);

/* Measures the seconds per call, over a few milliseconds of calls. */
portmath_status pm_contender_sample(pm_contender *contender, double *seconds);

void pm_contender_forget_plan(pm_contender *contender);

#endif
