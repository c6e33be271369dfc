/* The findings of portmath doctor. */
#ifndef PM_CLI_DOCTOR_H
#define PM_CLI_DOCTOR_H

#include "core/base.h"

typedef struct {
    int problems;
} pm_doctor;

void pm_doctor_fine(const char *format, ...) PM_PRINTF(1, 2);
void pm_doctor_problem(pm_doctor *doctor, const char *remedy, const char *format, ...) PM_PRINTF(3, 4);

/* The loader, the ICD files, and drivers that no ICD file names. */
void pm_doctor_check_drivers(pm_doctor *doctor);

#endif
