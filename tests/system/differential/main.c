/* Runs random problems as a program would, and compares them with references in higher precision. */
#include "api/tools.h"
#include "bench/trials/kinds.h"
#include "bench/trials/nonfinite.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { HUNG_AFTER_SECONDS = 900, RUN_LENGTH = 4 };

static const char usage[] =
    "usage: differential [OPTION]...\n"
    "Checks random problems on PORTMATH_DEVICE, with the family of PORTMATH_KERNELS if that is set.\n"
    "  --seed N       that of the first case; the others count on from it (PORTMATH_TEST_SEED, or 2026)\n"
    "  --cases N      how many to run (200)\n"
    "  --rounds N     instead, enough to go that many times through all the operations\n"
    "  --seconds N    start no case after this time\n"
    "  --elements N   the most in one operand (400000)\n"
    "  --only TEXT    only problems whose line has this text, such as 'fft' or 'type=cf64'\n"
    "  --may-decline  count a call that returns PORTMATH_UNSUPPORTED as skipped\n";

typedef struct {
    uint64_t seed, cases, rounds, seconds, elements;
    const char *only;
    bool may_decline;
} options;

typedef enum { PASSED, FAILED, SKIPPED, OUTCOMES } outcome;

static bool parse_number(const char *name, const char *text, uint64_t least, uint64_t most, uint64_t *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    const bool valid = *text >= '0' && *text <= '9' && !*end && errno == 0 && *number >= least && *number <= most;
    if (!valid)
        fprintf(stderr, "%s is '%s'; it must be a whole number from %" PRIu64 " to %" PRIu64 "\n", name, text, least,
                most);
    return valid;
}

static bool parse_option(int letter, options *o)
{
    switch (letter) {
    case 's':
        return parse_number("--seed", optarg, 0, INT64_MAX, &o->seed);
    case 'c':
        return parse_number("--cases", optarg, 1, INT32_MAX, &o->cases);
    case 'r':
        return parse_number("--rounds", optarg, 1, INT16_MAX, &o->rounds);
    case 't':
        return parse_number("--seconds", optarg, 1, INT32_MAX, &o->seconds);
    case 'x':
        return parse_number("--elements", optarg, 1000, INT32_MAX, &o->elements);
    case 'o':
        o->only = optarg;
        return true;
    case 'd':
        o->may_decline = true;
        return true;
    default:
        return false;
    }
}

static bool parse_options(int argc, char **argv, options *o)
{
    static const struct option names[] = {
        {"seed", required_argument, NULL, 's'},     {"cases", required_argument, NULL, 'c'},
        {"rounds", required_argument, NULL, 'r'},   {"seconds", required_argument, NULL, 't'},
        {"elements", required_argument, NULL, 'x'}, {"only", required_argument, NULL, 'o'},
        {"may-decline", no_argument, NULL, 'd'},    {0}};
    const char *const seed = getenv("PORTMATH_TEST_SEED");
    *o = (options){.seed = 2026, .cases = 200, .seconds = INT32_MAX, .elements = 400000, .only = ""};
    if (seed && !parse_number("PORTMATH_TEST_SEED", seed, 0, INT64_MAX, &o->seed))
        return false;
    for (int letter = 0; (letter = getopt_long(argc, argv, "", names, NULL)) != -1;)
        if (!parse_option(letter, o))
            return false;
    return optind == argc;
}

/* The operations take turns, each for a run of consecutive seeds. */
typedef struct {
    pm_operation operations[8 * PM_OPERATION_COUNT];
    int count;
} round_of_turns;

static portmath_status plan_round(round_of_turns *round)
{
    for (int pass = 0; pass < PM_COUNT(round->operations) / PM_OPERATION_COUNT; pass++)
        for (pm_operation operation = 0; operation < PM_OPERATION_COUNT; operation++) {
            const pm_trial_kind *kind = NULL;
            PM_TRY(pm_trial_kind_of(operation, &kind));
            if (pass <= kind->extra_turns)
                round->operations[round->count++] = operation;
        }
    return PORTMATH_OK;
}

/* The gaps of an output hold NaN, which shows a stray read. But a stray update can leave a NaN as it was. */
static portmath_status put_numbers_in_gaps(pm_trial *trial)
{
    for (const pm_data *data = trial->data; data < trial->data + PM_OPERANDS; data++)
        for (int64_t i = 0; data->writable && i < data->count; i++)
            if (!data->writable[i])
                pm_element_set(data->before, data->type, i, (pm_number){-77, 55});
    return pm_trial_restore(trial);
}

/* An answer from a stand-in for a broken kernel is right, and proves nothing of that kernel. */
static portmath_status name_what_ran(const portmath_context *context)
{
    const pm_call_facts *const facts = pm_last_call(context);
    putchar(':');
    if (!facts->choice.variant)
        printf(" %s", pm_context_device(context)->backend->name);
    for (int i = 0; facts->choice.variant && i < facts->used_count; i++)
        printf(" %s/%s", pm_operation_of(facts->used[i].operation)->name, facts->used[i].variant->name);
    if (facts->choice.variant && facts->step_down == PM_STEP_DOWN_FAILURE)
        return pm_fail(PORTMATH_DEVICE_ERROR, "a kernel failed: %s", facts->reason);
    return PORTMATH_OK;
}

static portmath_status check_case(portmath_context *context, const pm_drawn *c, pm_trial *trial)
{
    uint64_t random = ~c->setup.seed;
    PM_TRY(pm_trial_create(context, &c->problem, &c->setup, trial));
    if (pm_random(&random) & 1)
        PM_TRY(put_numbers_in_gaps(trial));
    PM_TRY(pm_trial_run(trial));
    PM_TRY(name_what_ran(context));
    PM_TRY(pm_trial_check(trial, &(double){0}));
    return c->setup.kind == PM_SINGULAR ? PORTMATH_OK : pm_trial_check_nonfinite(trial, &random);
}

static outcome run_case(portmath_context *context, const options *o, const pm_drawn *c)
{
    portmath_device_info device;
    pm_trial trial = {0};
    portmath_status status = portmath_context_device(context, &device);
    const bool fits = status != PORTMATH_OK || pm_trial_fits(&device, &c->problem) == PORTMATH_OK;
    if (status == PORTMATH_OK && fits)
        status = check_case(context, c, &trial);
    const outcome result = !fits || (status == PORTMATH_UNSUPPORTED && o->may_decline) ? SKIPPED
                           : status == PORTMATH_OK                                     ? PASSED
                                                                                       : FAILED;
    if (result == PASSED)
        puts(": passed");
    else
        printf(": %s: %s\n", result == FAILED ? "FAILED" : "skipped", portmath_last_error());
    pm_trial_destroy(&trial);
    return result;
}

/* Each case is named before it runs, so the last line tells which one crashed or hung. */
static portmath_status run_cases(portmath_context *context, const options *o, uint64_t *counts)
{
    enum { MOST_PASSED_OVER = 100000 };
    round_of_turns round = {0};
    PM_TRY(plan_round(&round));
    const uint64_t cases = o->rounds ? o->rounds * RUN_LENGTH * (uint64_t)round.count : o->cases;
    const time_t start = time(NULL);
    for (uint64_t seed = o->seed, last = seed, done = 0;
         done < cases && seed - last < MOST_PASSED_OVER && difftime(time(NULL), start) < (double)o->seconds; seed++) {
        const uint64_t run = seed / RUN_LENGTH;
        pm_drawn c;
        PM_TRY(pm_trial_draw(round.operations[run % (uint64_t)round.count], run, seed, (int64_t)o->elements, &c));
        const pm_problem_text line = pm_problem_format(&c.problem);
        if (!strstr(line.text, o->only))
            continue;
        printf("seed %" PRIu64 ": %s", seed, line.text);
        fflush(stdout);
        alarm(HUNG_AFTER_SECONDS);
        const outcome result = run_case(context, o, &c);
        if (result == FAILED)
            printf("  to repeat it: --seed %" PRIu64 " --elements %" PRIu64 " --cases 1\n", seed, o->elements);
        counts[result]++;
        last = seed;
        done++;
    }
    return PORTMATH_OK;
}

int main(int argc, char **argv)
{
    options o;
    if (!parse_options(argc, argv, &o)) {
        fputs(usage, stderr);
        return 2;
    }
    portmath_context *context = NULL;
    if (portmath_context_create(NULL, &context) != PORTMATH_OK) {
        fprintf(stderr, "%s\n", portmath_last_error());
        return 1;
    }
    const pm_device *const device = pm_context_device(context);
    printf("%s, %s (%s), from seed %" PRIu64 ", up to %" PRIu64 " elements\n", device->selector, device->name,
           device->platform, o.seed, o.elements);
    uint64_t counts[OUTCOMES] = {0};
    if (run_cases(context, &o, counts) != PORTMATH_OK) {
        puts(portmath_last_error());
        counts[FAILED]++;
    }
    printf("%" PRIu64 " passed, %" PRIu64 " failed, %" PRIu64 " skipped\n", counts[PASSED], counts[FAILED],
           counts[SKIPPED]);
    portmath_context_destroy(context);
    return counts[FAILED] > 0 || counts[PASSED] == 0;
}
