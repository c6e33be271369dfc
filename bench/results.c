#include "bench/results.h"

#include <stdlib.h>

const char *const pm_outcome_names[] = {"measured", "skipped", "failed", NULL};

portmath_status pm_results_add_column(pm_results *results, pm_column **column)
{
    PM_TRY(PM_ARRAY_RESERVE(&results->columns));
    *column = &results->columns.items[results->columns.count++];
    **column = (pm_column){0};
    return PORTMATH_OK;
}

portmath_status pm_results_add(pm_results *results, pm_column *column, const pm_result *result)
{
    PM_TRY(pm_workload_add_problem(&results->problems, &result->problem));
    PM_TRY(PM_ARRAY_RESERVE(&column->results));
    column->results.items[column->results.count++] = *result;
    return PORTMATH_OK;
}

void pm_results_free(pm_results *results)
{
    for (size_t i = 0; i < results->columns.count; i++)
        free(results->columns.items[i].results.items);
    free(results->columns.items);
    free(results->problems.items);
    *results = (pm_results){0};
}

const pm_result *pm_column_find(const pm_column *column, const pm_problem *problem)
{
    for (size_t i = 0; i < column->results.count; i++)
        if (pm_problem_equal(&column->results.items[i].problem, problem))
            return &column->results.items[i];
    return NULL;
}
