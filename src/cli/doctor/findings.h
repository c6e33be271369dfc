/* Printing what the doctor finds, and the checks that have files of their own. */
#ifndef PM_CLI_DOCTOR_FINDINGS_H
#define PM_CLI_DOCTOR_FINDINGS_H

#include "model/device.h"

#define PM_DOCTOR_TRIAL "gemm type=f32 m=33 n=17 k=9"

typedef struct {
    int problems;
} pm_doctor;

void pm_doctor_say(const char *label, const char *format, ...) PM_PRINTF(2, 3);
#define pm_doctor_fine(...) pm_doctor_say("ok", __VA_ARGS__)
#define pm_doctor_note(...) pm_doctor_say("note", __VA_ARGS__)
void pm_doctor_problem(pm_doctor *doctor, const char *remedy, const char *format, ...) PM_PRINTF(3, 4);

/* The loader, the ICD files, and drivers that no ICD file names. */
void pm_doctor_check_drivers(pm_doctor *doctor);

/* The libraries behind each vendor back end, and whether its devices have the generic kernels to fall back on. */
void pm_doctor_check_vendors(pm_doctor *doctor);

/* Prints notes on a working device's side effects on the process. */
void pm_doctor_check_process(const pm_device *device, double time_limit);

#endif
