/* Every candidate that was tried, and how it fared, so that the next run resumes. The file is only ever appended to,
 * and a new driver or library version starts a new one. A line is
 *
 *   PROBLEM -> CHOICE -> SECONDS, or a word for the failure and its cause
 */
#ifndef PM_TUNING_JOURNAL_H
#define PM_TUNING_JOURNAL_H

#include "base/files.h"
#include "tuning/search.h"

typedef struct {
    char path[PM_PATH_SIZE];
    char *text; /* the file's contents when it was opened */
    size_t size;
} pm_journal;

/* With `fresh`, earlier runs are forgotten. The caller frees journal->text. */
portmath_status pm_journal_open(pm_journal *journal, const pm_device *device, bool fresh);

/* Adds the journal's results for its problem to the search. Lines that cannot be read are skipped. */
portmath_status pm_journal_recall(const pm_journal *journal, pm_search *search);

portmath_status pm_journal_append(const pm_journal *journal, const pm_problem *problem, const pm_choice *choice,
                                  const char *result);

#endif
