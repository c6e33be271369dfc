#include "tuning/worker.h"

#include "api/tools.h"
#include "base/error.h"
#include "base/text.h"
#include "bench/limits.h"
#include "bench/subprocess.h"
#include "bench/timing.h"
#include "tuning/load.h"
#include "tuning/proof.h"
#include "tuning/versus.h"

#include <inttypes.h>

static const double hopeless_ratio = 1.6;

/* What is kept from one request to the next, since making operands and plans can take far longer than a duel. */
typedef struct {
    pm_trial trial;
    pm_spares spares;
    bool ready;
    pm_load load; /* when the trial was begun */
    pm_contender sides[2];
    pm_versus versus;
} bench;

typedef enum { LIMITS, RUN, VERIFY, TIME, VERSUS, DUEL, PROVE, PREPARE } verb;

typedef struct {
    verb verb;
    bool preparing;
    int64_t rounds;
    pm_problem problem;
    pm_choice choices[2];
} request;

static void close_trial(bench *b)
{
    pm_versus_clear(&b->versus);
    for (int i = 0; i < PM_COUNT(b->sides); i++)
        pm_contender_forget_plan(&b->sides[i]);
    pm_spares_destroy(&b->spares);
    pm_trial_destroy(&b->trial);
    b->ready = false;
}

static portmath_status open_trial(portmath_context *context, bench *b, const pm_problem *problem)
{
    if (b->ready && pm_problem_equal(&b->trial.problem, problem))
        return PORTMATH_OK;
    close_trial(b);
    b->load = pm_load_now();
    PM_TRY(pm_trial_create(context, problem, &(pm_trial_setup){.seed = 1}, &b->trial));
    PM_TRY(pm_spares_create(&b->trial, &b->spares));
    for (int i = 0; i < PM_COUNT(b->sides); i++)
        b->sides[i] = (pm_contender){.trial = &b->trial, .context = context, .spares = &b->spares};
    b->ready = true;
    return PORTMATH_OK;
}

static portmath_status build_side(pm_contender *side, const pm_choice *choice)
{
    if (!choice->variant || !pm_choice_equal(choice, &side->choice))
        pm_contender_forget_plan(side);
    side->choice = *choice;
    return pm_contender_build(side);
}

static portmath_status prepare(bench *b, const request *r)
{
    if (r->verb == VERSUS)
        return pm_versus_prepare(&b->versus, &b->trial);
    for (int i = 0; i < (r->verb == DUEL ? 2 : 1); i++)
        PM_TRY(build_side(&b->sides[i], &r->choices[i]));
    /* The inputs are uploaded too, since an earlier candidate may have corrupted them. */
    for (int i = 0; i < PM_OPERANDS && r->verb == RUN; i++)
        PM_TRY(pm_data_upload(&b->trial.data[i]));
    return PORTMATH_OK;
}

/* After a wrong answer the call is repeated, since only kernels launched during the failed request are reported. */
static portmath_status verify(bench *b)
{
    double error = 0;
    const portmath_status status = pm_trial_check(&b->trial, &error);
    if (status != PORTMATH_DEVICE_ERROR)
        return status;
    char message[PM_MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s", pm_error_message());
    pm_contender_warm_up(&b->sides[0]);
    return pm_fail(status, "%s", message);
}

static portmath_status time_library(bench *b, char *reply)
{
    pm_contender *const side = &b->sides[0];
    double samples[3];
    pm_choice choice;
    PM_TRY(pm_contender_warm_up(side));
    for (int i = 0; i < PM_COUNT(samples); i++)
        PM_TRY(pm_contender_sample(side, &samples[i]));
    pm_last_choice(side->context, &choice);
    const pm_load end = pm_load_now();
    snprintf(reply, PM_REPLY_SIZE, "%d %g %s", pm_was_busy(pm_context_device(side->context), &b->load, &end, 1),
             pm_quantile(samples, PM_COUNT(samples), 0.5), pm_choice_format(&choice).text);
    return PORTMATH_OK;
}

static portmath_status versus(bench *b, char *reply)
{
    pm_verdict verdict;
    PM_TRY(pm_versus_measure(&b->versus, &verdict));
    snprintf(reply, PM_REPLY_SIZE, "%d %" PRId64 " %g", verdict.busy, verdict.percent, verdict.vendor_seconds);
    return PORTMATH_OK;
}

/* The two take turns at going first, so that neither gains from a drift in the machine's speed. */
static portmath_status duel(pm_contender *sides, int64_t rounds, char *reply)
{
    double ratios[PM_MOST_DUEL_ROUNDS] = {0}, best = INFINITY;
    int done = 0, wins = 0;
    PM_TRY(pm_contender_warm_up(&sides[1]));
    PM_TRY(pm_contender_warm_up(&sides[0]));
    for (; done < rounds && (done == 0 || best < hopeless_ratio); done++) {
        double seconds[2] = {0};
        for (int turn = 0; turn < 2; turn++)
            PM_TRY(pm_contender_sample(&sides[(done + turn) % 2], &seconds[(done + turn) % 2]));
        ratios[done] = seconds[1] / seconds[0];
        best = fmin(best, ratios[done]);
        wins += ratios[done] < 1;
    }
    snprintf(reply, PM_REPLY_SIZE, "%g %d", pm_quantile(ratios, done, 0.5), wins);
    return PORTMATH_OK;
}

static portmath_status perform(bench *b, const request *r, char *reply)
{
    switch (r->verb) {
    case RUN:
        return pm_contender_run(&b->sides[0]);
    case VERIFY:
        return verify(b);
    case TIME:
        return time_library(b, reply);
    case VERSUS:
        return versus(b, reply);
    default:
        return duel(b->sides, r->rounds, reply);
    }
}

static portmath_status parse(char *text, request *r)
{
    static const char *const verbs[] = {"limits", "run", "verify", "time", "versus", "duel", "prove", "prepare", NULL};
    *r = (request){0};
    for (int index = PREPARE; index == PREPARE; r->verb = (verb)index) {
        PM_TRY(pm_word_parse("request", verbs, pm_next_word(&text), &index));
        r->preparing |= index == PREPARE;
    }
    if (r->verb == LIMITS)
        return PORTMATH_OK;
    if (r->verb == DUEL)
        PM_TRY(pm_integer_parse("rounds", pm_next_word(&text), 1, PM_MOST_DUEL_ROUNDS, &r->rounds));
    PM_TRY(pm_problem_parse(pm_next_field(&text, PM_ARROW), &r->problem));
    for (int i = 0; i < PM_COUNT(r->choices); i++) {
        char *const field = pm_trim(pm_next_field(&text, PM_ARROW));
        if (*field)
            PM_TRY(pm_choice_parse(field, pm_variants(r->problem.operation), &r->choices[i]));
    }
    return PORTMATH_OK;
}

static portmath_status handle(portmath_context *context, char *text, char *reply, void *state)
{
    request r;
    PM_TRY(parse(text, &r));
    if (r.verb == LIMITS) {
        const pm_limits limits = pm_limits_measure(context);
        snprintf(reply, PM_REPLY_SIZE, "%g %g %g", limits.f32_flops, limits.f64_flops, limits.bytes);
        return PORTMATH_OK;
    }
    if (r.verb == PROVE)
        return pm_prove(context, &r.problem, &r.choices[0], r.preparing);
    PM_TRY(open_trial(context, state, &r.problem));
    return r.preparing ? prepare(state, &r) : perform(state, &r, reply);
}

portmath_status pm_tuner_serve(const char *selector)
{
    bench b = {0};
    const portmath_status status = pm_subprocess_serve(selector, handle, &b);
    close_trial(&b);
    pm_versus_destroy(&b.versus);
    return status;
}
