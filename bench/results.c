#include "bench/results.h"

#include "bench/timing.h"
#include "bench/workload.h"

#include <stdlib.h>
#include <string.h>

const char *const pm_outcome_names[] = {"measured", "skipped", "failed", NULL};
const char *const pm_kernel_origin_names[] = {"unknown", "compiled", "loaded", "reused", "vendor", NULL};
const char *const pm_step_down_causes[] = {"none", "limit", "failure", NULL};

typedef struct pm_index_slot {
    uint64_t hash;
    size_t number; /* the array index plus 1; 0 in a free slot */
} slot;

static uint64_t hash_of(const pm_problem *problem)
{
    const pm_problem_text line = pm_problem_format(problem);
    return pm_hash(PM_HASH_SEED, line.text, strlen(line.text));
}

static void put(pm_problem_index *index, slot entry)
{
    size_t at = (size_t)(entry.hash % index->capacity);
    while (index->slots[at].number)
        at = (at + 1) % index->capacity;
    index->slots[at] = entry;
}

/* Items are added in array order, so their index `place` also bounds the number of entries. */
static portmath_status index_add(pm_problem_index *index, const pm_problem *problem, size_t place)
{
    if (2 * (place + 1) > index->capacity) {
        pm_problem_index larger = {calloc(4 * place + 31, sizeof(slot)), 4 * place + 31};
        if (!larger.slots)
            return pm_no_memory();
        for (size_t i = 0; i < index->capacity; i++)
            if (index->slots[i].number)
                put(&larger, index->slots[i]);
        free(index->slots);
        *index = larger;
    }
    put(index, (slot){hash_of(problem), place + 1});
    return PORTMATH_OK;
}

/* Each item starts with its problem. */
static const void *index_find(const pm_problem_index *index, const void *items, size_t item_size,
                              const pm_problem *problem)
{
    if (index->capacity == 0)
        return NULL;
    const uint64_t hash = hash_of(problem);
    for (size_t at = (size_t)(hash % index->capacity); index->slots[at].number; at = (at + 1) % index->capacity) {
        const void *const item = (const char *)items + (index->slots[at].number - 1) * item_size;
        if (index->slots[at].hash == hash && pm_problem_equal(item, problem))
            return item;
    }
    return NULL;
}

portmath_status pm_results_add_column(pm_results *results, pm_column **column)
{
    PM_TRY(PM_ARRAY_RESERVE(&results->columns));
    *column = &results->columns.items[results->columns.count++];
    **column = (pm_column){0};
    return PORTMATH_OK;
}

static portmath_status add_problem(pm_results *results, const pm_problem *problem)
{
    if (index_find(&results->problems.index, results->problems.items, sizeof *problem, problem))
        return PORTMATH_OK;
    if (results->problems.count == PM_MOST_PROBLEMS)
        return pm_invalid("there are more than %d problems", PM_MOST_PROBLEMS);
    PM_TRY(PM_ARRAY_RESERVE(&results->problems));
    PM_TRY(index_add(&results->problems.index, problem, results->problems.count));
    results->problems.items[results->problems.count++] = *problem;
    return PORTMATH_OK;
}

portmath_status pm_results_add(pm_results *results, pm_column *column, const pm_result *result)
{
    PM_TRY(add_problem(results, &result->problem));
    PM_TRY(PM_ARRAY_RESERVE(&column->results));
    if (!pm_column_find(column, &result->problem))
        PM_TRY(index_add(&column->results.index, &result->problem, column->results.count));
    column->results.items[column->results.count++] = *result;
    return PORTMATH_OK;
}

void pm_results_free(pm_results *results)
{
    for (size_t i = 0; i < results->columns.count; i++) {
        free(results->columns.items[i].results.items);
        free(results->columns.items[i].results.index.slots);
    }
    free(results->columns.items);
    free(results->problems.items);
    free(results->problems.index.slots);
    *results = (pm_results){0};
}

const pm_result *pm_column_find(const pm_column *column, const pm_problem *problem)
{
    return index_find(&column->results.index, column->results.items, sizeof(pm_result), problem);
}

const pm_result *pm_column_measured(const pm_column *column, const pm_problem *problem)
{
    const pm_result *const result = pm_column_find(column, problem);
    return result && result->outcome == PM_MEASURED ? result : NULL;
}

size_t pm_column_count(const pm_column *column, pm_outcome outcome)
{
    size_t count = 0;
    for (size_t i = 0; i < column->results.count; i++)
        count += column->results.items[i].outcome == outcome;
    return count;
}

bool pm_results_took_turns(const pm_result *a, const pm_result *b)
{
    return a->start_microseconds > 0 && a->start_microseconds == b->start_microseconds && a->sample_count > 0 &&
           a->sample_count == b->sample_count;
}

double pm_result_speedup(const pm_result *result, const pm_result *base)
{
    if (!pm_results_took_turns(result, base))
        return base->seconds / result->seconds;
    double ratios[PM_MOST_SAMPLES];
    for (int i = 0; i < result->sample_count; i++)
        ratios[i] = base->samples[i] / result->samples[i];
    return pm_quantile(ratios, result->sample_count, 0.5);
}
