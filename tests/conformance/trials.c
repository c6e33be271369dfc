/* What every operation gets from its trial. _i is the family times the number of operations, plus the operation. */
#include "tests/conformance/parts.h"

#include "bench/trials/nonfinite.h"

#include <stdio.h>

enum { OPERATIONS = PM_OPERATION_COUNT, REPEATS = PM_FAMILY_COUNT * OPERATIONS };

static const char *label(int repeat)
{
    static char text[64];
    snprintf(text, sizeof text, "%s %s", pm_operation_of((pm_operation)(repeat % OPERATIONS))->name,
             pm_family_names[repeat / OPERATIONS]);
    return text;
}

/* A right answer from a stand-in for a broken kernel proves nothing of that kernel. */
static void assert_family_ran(const portmath_context *context, int family)
{
    const pm_call_facts *const facts = pm_last_call(context);
    ck_assert_msg(facts->step_down != PM_STEP_DOWN_FAILURE, "a kernel failed: %s", facts->reason);
    if (facts->choice.variant && facts->step_down == PM_STEP_DOWN_NONE && pm_is_generic(pm_context_device(context)))
        ck_assert_str_eq(pm_family_names[facts->choice.variant->family], pm_family_names[family]);
}

START_TEST(cases)
{
    portmath_context *const context = test_context_of(_i / OPERATIONS);
    for (const pm_trial_case *c = test_kind(_i % OPERATIONS)->cases; c->line; c++)
        if (!c->slow || test_runs_slow()) {
            test_case(context, c);
            assert_family_ran(context, _i / OPERATIONS);
        }
}
END_TEST

static portmath_status plant_in(portmath_context *context, const pm_problem *problem, uint64_t random)
{
    pm_trial trial;
    ASSERT_OK(
        pm_trial_create(context, problem, &(pm_trial_setup){.seed = pm_random(&random), .awkward = true}, &trial));
    ASSERT_OK(pm_trial_run(&trial));
    ASSERT_OK(pm_trial_check(&trial, &(double){0}));
    const portmath_status status = pm_trial_check_nonfinite(&trial, &random);
    pm_trial_destroy(&trial);
    return status;
}

/* The rest of a batch keeps its bits. */
START_TEST(inf_and_nan_reach_what_depends_on_them)
{
    portmath_context *const context = test_context_of(_i / OPERATIONS);
    const pm_workload *const samples = test_samples(_i % OPERATIONS);
    uint64_t random = test_seed();
    for (size_t i = 0; i < 4 * samples->count; i++) {
        const pm_problem *const problem = &samples->items[i / 4];
        const portmath_status status = plant_in(context, problem, pm_random(&random));
        ck_assert_msg(status == PORTMATH_OK, "%s: %s", pm_problem_format(problem).text, portmath_last_error());
    }
}
END_TEST

const test_entry conformance_trials[] = {
    {&cases, REPEATS, .needs_device = true, .label = label},
    {&inf_and_nan_reach_what_depends_on_them, REPEATS, .needs_device = true, .label = label},
    {0}};
