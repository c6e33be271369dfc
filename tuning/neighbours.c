#include "tuning/neighbours.h"

#include "tuning/tasks.h"

enum { STEPS = 2 };

typedef struct {
    const pm_device *device;
    const pm_problem *problem;
    const pm_choice *choice;
    pm_neighbour_check passes;
    void *user;
} survey;

static bool can_run(const survey *s, const pm_problem *neighbour)
{
    return pm_task_fits(s->device, neighbour) == PORTMATH_OK && !pm_choice_fault(s->choice, s->device, neighbour);
}

/* The second, nearer percentage is used if the first leaves the class, or the device or the choice cannot run it. */
static int64_t furthest(const survey *s, bool batch, const int64_t *percents)
{
    for (int i = 0; i < STEPS; i++) {
        pm_problem neighbour;
        if (pm_problem_scaled(s->problem, batch ? 100 : percents[i], batch ? percents[i] : 100, &neighbour) &&
            can_run(s, &neighbour))
            return s->passes(&neighbour, s->user) ? percents[i] : 100;
    }
    return 100;
}

pm_reach pm_reach_by_checks(const pm_device *device, const pm_problem *problem, const pm_choice *choice,
                            pm_neighbour_check passes, void *user)
{
    static const int64_t smaller[STEPS] = {50, 75}, larger[STEPS] = {150, 125}, fewer[STEPS] = {25, 50},
                         more[STEPS] = {200, 150};
    const survey s = {device, problem, choice, passes, user};
    pm_reach reach = PM_REACH_ITSELF;
    pm_problem transposed;
    reach.sizes.low = furthest(&s, false, smaller);
    reach.sizes.high = furthest(&s, false, larger);
    if (problem->batch > 1) {
        reach.batch.low = furthest(&s, true, fewer);
        reach.batch.high = furthest(&s, true, more);
    }
    reach.transposed =
        pm_problem_transposed(problem, &transposed) && can_run(&s, &transposed) && passes(&transposed, user);
    return reach;
}
