/* The steps of schedule.h. Each fails only if it cannot save. */
#ifndef PM_TUNING_STEPS_H
#define PM_TUNING_STEPS_H

#include "tuning/session.h"

portmath_status pm_task_time(pm_worker *worker, pm_task *task);
portmath_status pm_task_search(pm_worker *worker, pm_task *task);
portmath_status pm_task_save(pm_worker *worker, pm_task *task);
portmath_status pm_task_follow_up(pm_worker *worker, pm_task *task);

#endif
