/* PORTMATH_TRACE: the problems that a program runs, as a workload file. */
#ifndef PM_API_TRACE_H
#define PM_API_TRACE_H

#include "core/problem.h"

/* Appends the problem's line, the first time that this process meets it. */
void pm_trace(pm_problem problem);

#endif
