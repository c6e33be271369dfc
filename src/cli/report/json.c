/* The bench's JSON, which `compare` reads, with everything else under the key "report". */
#include "bench/report/report.h"
#include "cli/report/files.h"
#include "cli/report/steps.h"

/* Takes ownership of both, and returns NULL if either is NULL. */
static json_t *appended(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *text_or_null(const char *text) { return *text ? pm_json_text(text) : json_null(); }
static json_t *figure_or_null(double figure) { return figure > 0 ? json_real(figure) : json_null(); }
static json_t *choice_or_null(const pm_choice *c) { return text_or_null(c->variant ? pm_choice_format(c).text : ""); }

static json_t *steps_of(const pm_report *report)
{
    json_t *steps = json_array();
    for (pm_step_id id = 0; id < PM_STEP_COUNT; id++) {
        const pm_step_record *const record = &report->steps[id];
        steps = appended(steps, json_pack("{ss ss sf so}", "name", pm_steps[id].name, "outcome",
                                          pm_step_outcome_names[record->outcome], "seconds", record->seconds, "summary",
                                          pm_json_text(record->summary)));
    }
    return steps;
}

static json_t *selftest_of(const pm_report *report)
{
    const int *const n = report->selftest.cases;
    return json_pack("{si si si si si}", "passed", pm_selftest_passed(&report->selftest), "failed", n[PM_CASE_FAILED],
                     "skipped", n[PM_CASE_SKIPPED], "not_reached", n[PM_CASE_NOT_REACHED], "stepped_down",
                     n[PM_CASE_STEPPED_DOWN]);
}

static json_t *tuning_of(const pm_report *report)
{
    json_t *tasks = json_array();
    for (const pm_tune_result *r = report->tuned; r < report->tuned + report->task_count; r++)
        if (r->state != PM_NOT_REACHED)
            tasks = appended(
                tasks, json_pack("{ss so so so so so si sb so}", "problem", pm_problem_format(&r->problem).text,
                                 "seconds_before", figure_or_null(r->before), "seconds_after", figure_or_null(r->after),
                                 "vendor_seconds", figure_or_null(r->vendor_seconds), "choice_before",
                                 choice_or_null(&r->first), "choice_after", choice_or_null(&r->incumbent), "candidates",
                                 r->tried, "busy", r->busy, "failure", text_or_null(r->failure)));
    return tasks;
}

static json_t *findings_of(const pm_report_view *view)
{
    const pm_report *const report = view->report;
    json_t *kernels = json_array();
    for (size_t i = 0; i < view->failed_kernels.count; i++)
        kernels = appended(kernels, pm_json_text(view->failed_kernels.items[i].name));
    return json_pack("{ss so ss sf sf sb so so so so so}", "version", portmath_version(), "device",
                     text_or_null(report->has_hardware ? pm_report_device(report)->name : ""), "kernels",
                     report->family == PM_FAMILY_ANY ? "any" : pm_family_names[report->family], "budget",
                     report->budget, "seconds", view->seconds, "finished", report->finished, "steps", steps_of(report),
                     "selftest", selftest_of(report), "tuning", tuning_of(report), "tuning_file",
                     text_or_null(view->profile), "failed_kernels", kernels);
}

portmath_status pm_report_write_json(FILE *stream, const pm_report_view *view)
{
    json_t *const root = pm_results_to_json(&view->results);
    const bool written = json_object_set_new(root, "report", findings_of(view)) == 0 &&
                         json_dumpf(root, stream, JSON_INDENT(1) | JSON_REAL_PRECISION(8)) == 0;
    fputc('\n', stream);
    json_decref(root);
    return written ? PORTMATH_OK : pm_no_memory();
}
