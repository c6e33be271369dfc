/* portmath compare */
#include "bench/report/columns.h"
#include "cli/reports.h"

#include <string.h>

/* The baseline is the first file's column with the same back end and hardware. If that file has only one column, the
 * hardware may differ, and so may the back end if the other file has only one column too. */
static const pm_column *baseline_of(const pm_results *results, size_t baselines, size_t index)
{
    const pm_column *const columns = results->columns.items, *const column = &columns[index];
    const pm_column *const like = pm_column_counterpart(results, baselines, column);
    if (like)
        return baselines == 1 || pm_columns_share_hardware(like, column) ? like : NULL;
    for (size_t i = baselines; i < results->columns.count; i++)
        if (i != index && strcmp(columns[i].run, column->run) == 0)
            return NULL;
    return baselines == 1 ? columns : NULL;
}

typedef struct {
    int compared, regressions, unclear;
} tally;

static void check_result(const pm_result *then, const pm_result *now, const char *label, double threshold, tally *t)
{
    const pm_problem_text problem = pm_problem_format(&now->problem);
    t->compared++;
    if (now->outcome != PM_MEASURED) {
        t->regressions++;
        printf("regression on %s:\n  '%s' no longer runs\n", label, problem.text);
        return;
    }
    const double longer = 100 * (now->seconds / then->seconds - 1), spread = 100 * (now->spread + then->spread);
    if (longer <= threshold)
        return;
    ++*(longer > spread ? &t->regressions : &t->unclear);
    printf("%s on %s:\n  '%s' takes %.1f%% longer; the spreads add up to %.0f%%\n",
           longer > spread ? "regression" : "too noisy to tell", label, problem.text, longer, spread);
}

static portmath_status check_regressions(const pm_results *results, size_t baselines, double threshold)
{
    tally t = {0};
    putchar('\n');
    for (size_t i = baselines; i < results->columns.count; i++) {
        const pm_column *const column = &results->columns.items[i];
        const pm_column *const baseline = baseline_of(results, baselines, i);
        const pm_label label = pm_column_label(results, i);
        if (!baseline)
            printf("not checked, since the first file has nothing like it:\n  %s\n", label.text);
        for (size_t j = 0; baseline && j < column->results.count; j++) {
            const pm_result *const then = pm_column_measured(baseline, &column->results.items[j].problem);
            if (then)
                check_result(then, &column->results.items[j], label.text, threshold, &t);
        }
    }
    if (t.compared == 0)
        return pm_invalid(
            "--threshold has nothing to compare: no later file shares a device and a problem with the first");
    if (t.regressions > 0)
        return pm_fail(PORTMATH_DEVICE_ERROR, "%d of %d results regressed by more than %g%%", t.regressions, t.compared,
                       threshold);
    printf("none of %d results regressed by more than %g%%", t.compared, threshold);
    if (t.unclear > 0)
        printf("; %d too noisy to tell", t.unclear);
    putchar('\n');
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
    .details = "The first file is the baseline. Each back end is compared with the same back end in that file.\n",
    .examples = "  portmath compare laptop.json server.json --html both.html\n  portmath compare before.json "
                "after.json --threshold 10\n",
    .options = {PM_REPORT_OPTIONS,
                {PM_OPTION_THRESHOLD, "--threshold", "PERCENT",
                 "fail if a problem slows by more than this, and more than its timing noise", false}},
    .least_operands = 1,
    .most_operands = PM_ANY_NUMBER,
    .run = run,
};
