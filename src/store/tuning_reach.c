#include "store/tuning_reach.h"

#include "base/error.h"
#include "base/text.h"
#include "model/problem_class.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_PERCENT = 1000000 };

static bool in_range(pm_range range, int64_t own, int64_t other)
{
    return pm_size_mul(other, 100) >= pm_size_mul(own, range.low) &&
           pm_size_mul(other, 100) <= pm_size_mul(own, range.high);
}

static bool is_near(const pm_reach *reach, const pm_problem *tuned, const pm_problem *problem)
{
    const pm_outline own = pm_problem_outline(tuned), other = pm_problem_outline(problem);
    if (own.is_unique || other.is_unique)
        return pm_problem_equal(tuned, problem);
    for (int i = 0; i < PM_COUNT(own.sizes); i++)
        if (!in_range(reach->sizes, own.sizes[i], other.sizes[i]))
            return false;
    return in_range(reach->batch, tuned->batch, problem->batch) &&
           memcmp(own.options, other.options, sizeof own.options) == 0;
}

bool pm_reach_serves(const pm_reach *reach, const pm_problem *tuned, const pm_problem *problem)
{
    if (!pm_same_class(tuned, problem))
        return false;
    pm_problem transposed;
    return !reach->limited || is_near(reach, tuned, problem) ||
           (reach->transposed && pm_problem_transposed(tuned, &transposed) && is_near(reach, &transposed, problem));
}

static bool range_covers(pm_range a, pm_range b) { return a.low <= b.low && a.high >= b.high; }

bool pm_reach_covers(const pm_reach *a, const pm_reach *b)
{
    return !a->limited || (b->limited && range_covers(a->sizes, b->sizes) && range_covers(a->batch, b->batch) &&
                           a->transposed >= b->transposed);
}

static portmath_status parse_range(const char *key, char *text, pm_range *range)
{
    const size_t length = strlen(text);
    if (!strstr(text, "%..") || text[length - 1] != '%')
        return pm_invalid("%s is '%.60s'; it must be a range such as 50%%..150%%", key, text);
    text[length - 1] = '\0';
    PM_TRY(pm_integer_parse("the start of a range", pm_next_field(&text, "%.."), 0, 100, &range->low));
    return pm_integer_parse("the end of a range", text, 100, MOST_PERCENT, &range->high);
}

portmath_status pm_reach_parse(char *text, pm_reach *reach)
{
    enum { SIZES, BATCH, TRANSPOSED, FORCED };
    static const char *const keys[] = {"sizes", "batch", "transposed", "forced", NULL}, *const no_yes[] = {"no", "yes",
                                                                                                           NULL};
    const char *const word = pm_next_word(&text);
    if (!word || !pm_same_word(word, "serves"))
        return pm_invalid("what follows the parameters must start with 'serves'");
    *reach = PM_REACH_ITSELF;
    text = pm_trim(text);
    if (pm_same_word(text, "itself"))
        return PORTMATH_OK;
    for (bool given[FORCED + 1] = {0};;) {
        char *key = NULL, *value = NULL;
        int index = 0, yes = 0;
        PM_TRY(pm_next_pair(&text, &key, &value));
        if (!key)
            return PORTMATH_OK;
        PM_TRY(pm_word_parse("key", keys, key, &index));
        if (given[index])
            return pm_invalid("the key '%s' is given twice", keys[index]);
        given[index] = true;
        if (index == SIZES || index == BATCH) {
            PM_TRY(parse_range(key, value, index == SIZES ? &reach->sizes : &reach->batch));
        } else {
            PM_TRY(pm_word_parse(key, no_yes, value, &yes));
            *(index == FORCED ? &reach->forced : &reach->transposed) = yes;
        }
    }
}

static void print_range(FILE *stream, const char *key, pm_range range)
{
    if (range.low != range.high)
        fprintf(stream, " %s=%" PRId64 "%%..%" PRId64 "%%", key, range.low, range.high);
}

void pm_reach_print(FILE *stream, const pm_reach *reach)
{
    fputs(pm_reach_covers(&PM_REACH_ITSELF, reach) && !reach->forced ? "serves itself" : "serves", stream);
    print_range(stream, "sizes", reach->sizes);
    print_range(stream, "batch", reach->batch);
    if (reach->transposed)
        fputs(" transposed=yes", stream);
    if (reach->forced)
        fputs(" forced=yes", stream);
}

/* Formatting and reparsing `other` checks its sizes against the limits, and an FFT against the rules of its shape. */
static bool is_neighbour(const pm_problem *problem, pm_problem *other)
{
    return !pm_problem_outline(problem).is_unique &&
           pm_problem_parse(pm_problem_format(other).text, other) == PORTMATH_OK && pm_same_class(problem, other);
}

bool pm_problem_scaled(const pm_problem *problem, int64_t sizes_percent, int64_t batch_percent, pm_problem *scaled)
{
    const pm_descriptor *const descriptor = pm_operation_of(problem->operation);
    *scaled = *problem;
    descriptor->form->scale(descriptor, scaled, sizes_percent, batch_percent);
    return is_neighbour(problem, scaled) && !pm_problem_equal(problem, scaled);
}

bool pm_problem_transposed(const pm_problem *problem, pm_problem *transposed)
{
    const pm_descriptor *const descriptor = pm_operation_of(problem->operation);
    *transposed = *problem;
    return descriptor->form->transpose(descriptor, transposed) && !pm_problem_outline(problem).is_unique &&
           !is_near(&PM_REACH_ITSELF, problem, transposed);
}
