/* Prints the summary of a run on standard output. */
#ifndef PM_TUNING_SUMMARY_H
#define PM_TUNING_SUMMARY_H

#include "tuning/session.h"

/* Fails if a problem failed with the parameters in use. */
portmath_status pm_session_summarise(const pm_session *session, bool interrupted);

#endif
