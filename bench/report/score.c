#include "bench/report/score.h"

#include "base/text.h"
#include "model/types.h"

#include <math.h>
#include <stdlib.h>

/* How a column fared on a ranking's problems. */
typedef struct {
    size_t column, outcomes[PM_FAILED + 1];
    bool scored;
    double spread; /* the mean */
} record;

typedef struct {
    const pm_results *results;
    size_t *rows, row_count; /* the problems that still count */
    record *records;
    pm_score *scores; /* by column, until they are sorted */
} workspace;

static const pm_result *result_at(const workspace *w, size_t column, size_t row)
{
    return pm_column_find(&w->results->columns.items[column], &w->results->problems.items[w->rows[row]]);
}

static bool has_figures(const pm_result *result) { return result && result->outcome == PM_MEASURED; }

static int most_measured_first(const void *a, const void *b)
{
    const record *const first = a, *const second = b;
    const size_t mine = first->outcomes[PM_MEASURED], theirs = second->outcomes[PM_MEASURED];
    return mine != theirs ? (mine < theirs ? 1 : -1) : first->column < second->column ? -1 : 1;
}

static int best_first(const void *a, const void *b)
{
    const pm_score *const first = a, *const second = b;
    return first->gflops != second->gflops  ? (first->gflops < second->gflops ? 1 : -1)
           : first->column < second->column ? -1
                                            : 1;
}

/* Drops the problems that the column did not measure, unless that would leave none. */
static bool narrow_to(workspace *w, size_t column)
{
    size_t kept = 0;
    for (size_t row = 0; row < w->row_count; row++)
        if (has_figures(result_at(w, column, row)))
            w->rows[kept++] = w->rows[row];
    w->row_count = kept > 0 ? kept : w->row_count;
    return kept > 0;
}

/* A device that failed a problem gets no score, and removes no problem from the others' scores. */
static size_t choose_problems(workspace *w)
{
    const size_t count = w->results->columns.count;
    for (size_t i = 0; i < count; i++) {
        w->records[i] = (record){.column = i};
        for (size_t row = 0; row < w->row_count; row++) {
            const pm_result *const result = result_at(w, i, row);
            if (result)
                w->records[i].outcomes[result->outcome]++;
        }
    }
    qsort(w->records, count, sizeof *w->records, most_measured_first);
    size_t scored = 0;
    for (record *r = w->records; r < w->records + count; r++) {
        r->scored = r->outcomes[PM_FAILED] == 0 && narrow_to(w, r->column);
        scored += r->scored;
    }
    return scored;
}

#define REMARK(score, ...) pm_append((score)->remark.text, sizeof(score)->remark.text, __VA_ARGS__)

static const char *gap(const pm_score *score) { return *score->remark.text ? "; " : ""; }

static pm_label percent(double share)
{
    pm_label label = {"<0.1%"};
    if (share >= 0.001)
        snprintf(label.text, sizeof label.text, "%.*f%%", share < 0.0995, 100 * share);
    return label;
}

static void explain_no_score(const record *r, pm_score *score)
{
    score->alarming = r->outcomes[PM_FAILED] > 0;
    if (score->alarming)
        REMARK(score, "%zu failed", r->outcomes[PM_FAILED]);
    else
        REMARK(score, r->outcomes[PM_MEASURED]       ? "ran other problems"
                      : r->outcomes[PM_SKIPPED_HERE] ? "cannot run these"
                                                     : "not run");
}

static void compute(const workspace *w, record *r, pm_score *score)
{
    enum { KINDS = 3 };
    const pm_mark *marks[KINDS] = {0};
    size_t marked[KINDS] = {0};
    const pm_column *const column = &w->results->columns.items[r->column];
    double logs = 0, share_logs = 0;
    for (size_t row = 0; row < w->row_count; row++) {
        const pm_result *const result = result_at(w, r->column, row);
        logs += log(pm_result_gflops(result));
        share_logs += log(pm_result_share(column, result));
        r->spread += result->spread / (double)w->row_count;
        marks[result->step_down] = pm_result_mark(result) ? pm_result_mark(result) : marks[result->step_down];
        marked[result->step_down] += pm_result_mark(result) != NULL;
    }
    score->gflops = exp(logs / (double)w->row_count);
    if (w->results->columns.count == 1)
        score->share = exp(share_logs / (double)w->row_count);
    if (score->share > 0)
        REMARK(score, "%s of the measured limit", percent(score->share).text);
    score->alarming = marked[PM_STEP_DOWN_FAILURE] > 0;
    for (int kind = KINDS - 1; kind >= 0; kind--)
        if (marks[kind])
            REMARK(score, "%s%zu %s", gap(score), marked[kind], marks[kind]->meaning);
    if (r->outcomes[PM_SKIPPED_HERE] > 0)
        REMARK(score, "%s%zu skipped", gap(score), r->outcomes[PM_SKIPPED_HERE]);
}

static void judge(const workspace *w, size_t scored)
{
    const record *best = w->records, *const end = w->records + w->results->columns.count;
    for (const record *r = w->records; r < end; r++)
        best = w->scores[r->column].gflops > w->scores[best->column].gflops ? r : best;
    for (const record *r = w->records; r < end; r++) {
        pm_score *const score = &w->scores[r->column];
        score->share = r->scored ? score->gflops / w->scores[best->column].gflops : 0;
        if (!r->scored || scored < 2)
            continue;
        score->best = r == best;
        pm_append(score->verdict, sizeof score->verdict, "%s", score->best ? "best" : percent(score->share).text);
        if (!score->best && 1 / score->share - 1 <= r->spread + best->spread)
            REMARK(score, "%swithin the spread of the best", gap(score));
    }
}

static void rank(workspace *w, pm_ranking *ranking)
{
    const size_t problems = w->row_count, scored = choose_problems(w);
    for (record *r = w->records; r < w->records + ranking->count; r++) {
        w->scores[r->column] = (pm_score){.column = r->column};
        if (r->scored)
            compute(w, r, &w->scores[r->column]);
        else
            explain_no_score(r, &w->scores[r->column]);
    }
    if (ranking->count > 1)
        judge(w, scored);
    qsort(w->scores, ranking->count, sizeof *w->scores, best_first);
    if (w->row_count < problems)
        pm_append(ranking->extent.text, sizeof ranking->extent.text, "%zu of ", w->row_count);
    pm_append(ranking->extent.text, sizeof ranking->extent.text, "%zu problem%s", problems, problems > 1 ? "s" : "");
}

static void write_all(FILE *stream, workspace *w, pm_ranking_writer write)
{
    const pm_results *const results = w->results;
    for (pm_operation operation = 0; operation < PM_OPERATION_COUNT; operation++)
        for (int precision = 0; precision < PM_TYPE_COUNT; precision++) {
            w->row_count = 0;
            for (size_t i = 0; i < results->problems.count; i++)
                if (results->problems.items[i].operation == operation &&
                    (int)pm_types[results->problems.items[i].type].real == precision)
                    w->rows[w->row_count++] = i;
            if (w->row_count == 0)
                continue;
            pm_ranking ranking = {.scores = w->scores, .count = results->columns.count};
            pm_append(ranking.title.text, sizeof ranking.title.text, "%s, %s precision",
                      pm_operation_of(operation)->name, pm_types[precision].precision);
            rank(w, &ranking);
            write(stream, results, &ranking);
        }
}

portmath_status pm_write_rankings(FILE *stream, const pm_results *results, pm_ranking_writer write)
{
    if (results->problems.count == 0)
        return PORTMATH_OK;
    workspace w = {.results = results,
                   .rows = calloc(results->problems.count, sizeof(size_t)),
                   .records = calloc(results->columns.count, sizeof(record)),
                   .scores = calloc(results->columns.count, sizeof(pm_score))};
    const bool ready = w.rows && w.records && w.scores;
    if (ready)
        write_all(stream, &w, write);
    free(w.rows);
    free(w.records);
    free(w.scores);
    return ready ? PORTMATH_OK : pm_no_memory();
}
