/* portmath doctor, which is also a step of a report. */
#ifndef PM_CLI_DOCTOR_H
#define PM_CLI_DOCTOR_H

#include "base/base.h"

/* Prints the findings, and fails if there is a problem. A selector limits the trial calls to that hardware; each counts
 * as hung after `time_limit` seconds. It turns the process's cache and log off. */
portmath_status pm_doctor_run(const char *selector /* or NULL */, double time_limit);

/* The child process in which the doctor observes a driver's side effects. */
#define PM_WITNESS_ROLE "doctor-worker"
portmath_status pm_doctor_witness(char *selector);

#endif
