/* Every variant, with random valid parameters for each type, on its trial's forced cases and on random problems. Each
 * set of parameters is a kernel of its own to compile. _i counts the variants of all operations. */
#include "tests/support/support.h"

#include <stdio.h>

enum { RUNS = 400, DRAWS = 1000, SHAPES = 8, ELEMENTS = 150000 };

typedef struct {
    pm_operation operation;
    const pm_variant *variant;
} subject;

/* Past the last one, its variant is NULL. */
static subject subject_of(int number)
{
    for (pm_operation operation = 0; operation < PM_OPERATION_COUNT; operation++)
        for (const pm_variant *const *variant = pm_variants(operation); *variant; variant++)
            if (number-- == 0)
                return (subject){operation, *variant};
    return (subject){0};
}

static const char *label(int number)
{
    static char text[64];
    const subject s = subject_of(number);
    snprintf(text, sizeof text, "%s %s", pm_operation_of(s.operation)->name, s.variant->name);
    return text;
}

static bool can_run(const pm_choice *choice, const pm_problem *problem)
{
    return !pm_choice_fault(choice, pm_context_device(test_context()), problem);
}

/* `narrowest` sets the first parameter, which must be VECTOR_BYTES, to 16. */
static bool draw_choice(const pm_variant *variant, const pm_problem *problem, bool narrowest, uint64_t *random,
                        pm_choice *choice)
{
    for (int draw = 0; draw < DRAWS; draw++) {
        *choice = pm_random_choice(variant, random);
        if (narrowest)
            choice->values[0] = 16;
        if (can_run(choice, problem))
            return true;
    }
    return false;
}

static void run_forced(const pm_choice *choice, const pm_problem *problem, pm_trial_setup setup)
{
    portmath_context *const context = test_context_of(choice->variant->family);
    pm_force_choice(context, problem->operation, choice);
    setup.awkward = true;
    test_run(context, problem, setup);
    pm_force_choice(context, problem->operation, NULL);
    if (!pm_needs_f64(problem) || pm_context_device(context)->has_f64)
        ck_assert_ptr_eq(pm_last_call(context)->choice.variant, choice->variant);
}

/* Problems of one run, and the forced cases of its type, as far as the choice can run them. */
static void run_choice(const pm_choice *choice, const pm_drawn *first, uint64_t run, uint64_t *random)
{
    const pm_operation operation = first->problem.operation;
    run_forced(choice, &first->problem, first->setup);
    for (int draw = 0, shapes = 1; draw < DRAWS && shapes < SHAPES; draw++) {
        pm_drawn drawn;
        ASSERT_OK(pm_trial_draw(operation, run, pm_random(random), ELEMENTS, &drawn));
        if (can_run(choice, &drawn.problem)) {
            run_forced(choice, &drawn.problem, drawn.setup);
            shapes++;
        }
    }
    pm_workload forced = {0};
    ASSERT_OK(pm_workload_add_lines(&forced, test_kind((int)operation)->forced));
    for (size_t i = 0; i < forced.count; i++)
        if (forced.items[i].type == first->problem.type && can_run(choice, &forced.items[i]))
            run_forced(choice, &forced.items[i], (pm_trial_setup){.seed = pm_random(random)});
    free(forced.items);
}

/* Vectors of 16 bytes are the default with NEON and SSE, and hold only two doubles, so they are not left to chance. */
static void run_narrowest(const pm_variant *variant, const pm_drawn *first, uint64_t run, uint64_t random)
{
    const char *const name = variant->parameters[0].name;
    if (!name || strcmp(name, "VECTOR_BYTES") != 0)
        return;
    pm_choice choice;
    ck_assert_msg(draw_choice(variant, &first->problem, true, &random, &choice),
                  "no parameters with VECTOR_BYTES=16 can run the problem");
    run_choice(&choice, first, run, &random);
}

START_TEST(random_parameters)
{
    const subject s = subject_of(_i);
    const pm_device *const device = pm_context_device(test_context());
    SKIP_UNLESS(!strstr(s.variant->name, "matrix") || device->units != PM_NO_UNITS,
                "the device has no matrix units, and PORTMATH_INTRINSICS is not emulate");
    uint64_t random = test_seed() + (uint64_t)_i;
    pm_type_set tested = 0;
    for (int i = 0; i < RUNS; i++) {
        const uint64_t run = pm_random(&random);
        pm_drawn drawn;
        pm_choice choice;
        ASSERT_OK(pm_trial_draw(s.operation, run, pm_random(&random), ELEMENTS, &drawn));
        if (!(tested & PM_ONLY(drawn.problem.type)) &&
            draw_choice(s.variant, &drawn.problem, false, &random, &choice)) {
            run_choice(&choice, &drawn, run, &random);
            run_narrowest(s.variant, &drawn, run, random);
            tested |= PM_ONLY(drawn.problem.type);
        }
    }
    if (strstr(s.variant->name, "matrix") && (device->units == PM_AMD_WMMA || device->units == PM_INTEL_XMX))
        ck_assert_uint_eq(tested, PM_ONLY(PORTMATH_F16));
    else /* a variant may leave halves to the others */
        ck_assert_uint_eq(tested | PM_ONLY(PORTMATH_F16), pm_operation_of(s.operation)->types | PM_ONLY(PORTMATH_F16));
}
END_TEST

int main(void)
{
    int variants = 0;
    while (subject_of(variants).variant)
        variants++;
    return test_main(&(test_entry){&random_parameters, variants, .needs_device = true, .label = label}, 1);
}
