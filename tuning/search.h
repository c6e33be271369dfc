/* Searches one problem's parameters: each variant's defaults first, then neighbours of the best points. */
#ifndef PM_TUNING_SEARCH_H
#define PM_TUNING_SEARCH_H

#include "base/array.h"
#include "model/variant.h"

typedef struct {
    pm_choice choice;
    double seconds; /* infinite for one that failed, or is still being timed */
    bool explored;  /* all its neighbours have been tried */
} pm_point;

typedef struct {
    const pm_device *device;
    pm_problem problem;
    pm_family family; /* or PM_FAMILY_ANY */
    uint64_t random;
    PM_ARRAY(pm_point) points; /* the caller frees the items */
} pm_search;

/* Notes a result, in place of any earlier one for the choice. */
portmath_status pm_search_note(pm_search *search, const pm_choice *choice, double seconds);

/* The first returns the choice's result, or NULL if it is untried. The second returns the fastest result. */
const pm_point *pm_search_find(const pm_search *search, const pm_choice *choice);
const pm_point *pm_search_best(const pm_search *search);

/* Whether the choice is valid, in the family, and not yet tried. */
bool pm_search_is_fresh(const pm_search *search, const pm_choice *choice);

/* Finds a valid, untried choice. Returns false when nothing worth trying is left. */
bool pm_search_next(pm_search *search, pm_choice *choice);

#endif
