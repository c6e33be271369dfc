/* portmath compare */
#include "bench/report/report.h"
#include "cli/reports.h"

#include <string.h>

/* A column is held against the first file's column for the same device, or against its only one. */
static const pm_column *baseline_of(const pm_results *results, size_t baselines, const pm_column *column)
{
    const pm_column *found = baselines == 1 ? &results->columns.items[0] : NULL;
    for (size_t i = 0; i < baselines; i++) {
        const pm_column *const candidate = &results->columns.items[i];
        if (strcmp(candidate->name, column->name) == 0 &&
            (!found || strcmp(candidate->selector, column->selector) == 0))
            found = candidate;
    }
    return found;
}

typedef struct {
    int compared, regressions;
} tally;

static void check_column(const pm_column *baseline, const pm_column *column, const char *label, double threshold,
                         tally *t)
{
    for (size_t i = 0; i < column->results.count; i++) {
        const pm_result *const now = &column->results.items[i], *const then = pm_column_find(baseline, &now->problem);
        if (!then || then->outcome != PM_MEASURED)
            continue;
        t->compared++;
        const double longer = 100 * (now->seconds / then->seconds - 1);
        if (now->outcome == PM_MEASURED && longer <= threshold)
            continue;
        t->regressions++;
        printf("regression on %s: '%s' ", label, pm_problem_format(&now->problem).text);
        if (now->outcome == PM_MEASURED)
            printf("takes %.1f%% longer\n", longer);
        else
            puts("no longer runs");
    }
}

static portmath_status check_regressions(const pm_results *results, size_t baselines, double threshold)
{
    tally t = {0};
    putchar('\n');
    for (size_t i = baselines; i < results->columns.count; i++) {
        const pm_column *const baseline = baseline_of(results, baselines, &results->columns.items[i]);
        if (baseline)
            check_column(baseline, &results->columns.items[i], pm_column_label(results, i).text, threshold, &t);
    }
    if (t.compared == 0)
        return pm_invalid(
            "--threshold has nothing to compare: no later file shares a device and a problem with the first");
    if (t.regressions > 0)
        return pm_fail(PORTMATH_DEVICE_ERROR, "%d of %d results regressed by more than %g%%", t.regressions, t.compared,
                       threshold);
    printf("none of %d results regressed by more than %g%%\n", t.compared, threshold);
    return PORTMATH_OK;
}

static portmath_status compare(const pm_arguments *arguments, pm_results *results)
{
    double threshold = -1;
    size_t baselines = 0;
    PM_TRY(pm_argument_number(arguments, PM_OPTION_THRESHOLD, "--threshold", 0, 1e6, &threshold));
    PM_TRY(pm_reports_check(arguments));
    for (int i = 0; i < arguments->operand_count; i++) {
        PM_TRY(pm_read_json(arguments->operands[i], results));
        baselines = i == 0 ? results->columns.count : baselines;
    }
    PM_TRY(pm_reports_write(arguments, results));
    return threshold < 0 ? PORTMATH_OK : check_regressions(results, baselines, threshold);
}

static portmath_status run(const pm_arguments *arguments)
{
    pm_results results = {0};
    const portmath_status status = compare(arguments, &results);
    pm_results_free(&results);
    return status;
}

const pm_command pm_compare_command = {
    .name = "compare",
    .operands = "RESULT.json...",
    .summary = "Put saved bench results side by side",
    .details = "The first file is the baseline.\n",
    .examples = "  portmath compare laptop.json server.json --html both.html\n  portmath compare before.json "
                "after.json --threshold 10\n",
    .options = {PM_REPORT_OPTIONS,
                {PM_OPTION_THRESHOLD, "--threshold", "PERCENT",
                 "fail if a problem takes this much longer than in the baseline", false}},
    .least_operands = 1,
    .most_operands = PM_ANY_NUMBER,
    .run = run,
};
