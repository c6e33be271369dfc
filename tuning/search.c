#include "tuning/search.h"

#include "api/tools.h"
#include "bench/trials/number.h"

/* A point this many times slower than the best is not explored, and a variant this much slower gets no random tries. */
static const double near_enough = 1.25, worth_another_look = 3;

enum { RANDOM_DRAWS = 2000 };

const pm_point *pm_search_find(const pm_search *search, const pm_choice *choice)
{
    for (size_t i = 0; i < search->points.count; i++)
        if (pm_choice_equal(&search->points.items[i].choice, choice))
            return &search->points.items[i];
    return NULL;
}

portmath_status pm_search_note(pm_search *search, const pm_choice *choice, double seconds)
{
    const pm_point *const known = pm_search_find(search, choice);
    const size_t index = known ? (size_t)(known - search->points.items) : search->points.count;
    PM_TRY(PM_ARRAY_RESERVE(&search->points));
    search->points.items[index] = (pm_point){*choice, seconds, false};
    search->points.count += !known;
    return PORTMATH_OK;
}

/* A NULL variant matches all. */
static pm_point *fastest(const pm_search *search, const pm_variant *variant, bool unexplored)
{
    pm_point *best = NULL;
    for (size_t i = 0; i < search->points.count; i++) {
        pm_point *const p = &search->points.items[i];
        if (isfinite(p->seconds) && (!variant || p->choice.variant == variant) && !(unexplored && p->explored) &&
            (!best || p->seconds < best->seconds))
            best = p;
    }
    return best;
}

const pm_point *pm_search_best(const pm_search *search) { return fastest(search, NULL, false); }

bool pm_search_is_fresh(const pm_search *search, const pm_choice *choice)
{
    return (search->family == PM_FAMILY_ANY || choice->variant->family == search->family) &&
           !pm_choice_fault(choice, search->device, &search->problem) && !pm_search_find(search, choice);
}

/* The seeds are the variants' defaults. Unless `own` is set, a variant that does not suit the problem is skipped. */
static bool next_seed(const pm_search *search, pm_family family, bool own, pm_choice *choice)
{
    for (const pm_variant *const *v = pm_variants(search->problem.operation); *v; v++) {
        *choice = pm_choice_default(*v, search->device, &search->problem);
        if ((*v)->family == family && (own || !(*v)->suits || (*v)->suits(search->device, &search->problem)) &&
            pm_search_is_fresh(search, choice))
            return true;
    }
    return false;
}

/* Move 2 p takes parameter p one value down its table, and move 2 p + 1 one up. */
static bool make_move(pm_choice *choice, int move)
{
    const pm_parameter *const parameter = &choice->variant->parameters[move / 2];
    const int index = pm_parameter_index(parameter, choice->values[move / 2]) + (move % 2 ? 1 : -1);
    if (index < 0 || index >= parameter->count)
        return false;
    choice->values[move / 2] = parameter->values[index];
    return true;
}

/* Tries single moves, or pairs of moves, since a tile size and the next parameter often gain only together. The first
 * move rotates, so that a search that keeps improving does not dwell on the first parameters. */
static bool next_neighbour(const pm_search *search, const pm_choice *centre, bool pairs, pm_choice *choice)
{
    const int moves = 2 * pm_variant_parameter_count(centre->variant);
    for (int i = 0; i < (pairs ? moves * moves : moves); i++) {
        const int first = (i + (int)search->points.count) % moves;
        *choice = *centre;
        if (make_move(choice, first) && (!pairs || make_move(choice, (first + i / moves) % moves)) &&
            pm_search_is_fresh(search, choice))
            return true;
    }
    return false;
}

/* Tries neighbours of the best point, then of each promising variant's best, then of any point almost as fast. */
static bool next_nearby(const pm_search *search, const pm_point *best, pm_choice *choice)
{
    if (next_neighbour(search, &best->choice, false, choice))
        return true;
    for (const pm_variant *const *v = pm_variants(search->problem.operation); *v; v++) {
        const pm_point *const own = fastest(search, *v, false);
        if (own && own->seconds < 1.5 * best->seconds && next_neighbour(search, &own->choice, false, choice))
            return true;
    }
    if (next_neighbour(search, &best->choice, true, choice))
        return true;
    for (pm_point *p = fastest(search, NULL, true); p && p->seconds < near_enough * best->seconds;
         p = fastest(search, NULL, true)) {
        if (next_neighbour(search, &p->choice, false, choice))
            return true;
        p->explored = true;
    }
    return false;
}

/* A variant whose defaults failed has no best point, but is still tried if it is in the best point's family. */
static bool next_random(pm_search *search, const pm_point *best, pm_choice *choice)
{
    const pm_variant *const *const variants = pm_variants(search->problem.operation);
    const int count = pm_variant_count(variants);
    for (int draw = 0; draw < RANDOM_DRAWS; draw++) {
        *choice = pm_random_choice(variants[pm_random_between(&search->random, 0, count - 1)], &search->random);
        const pm_point *const own = fastest(search, choice->variant, false);
        if ((own ? own->seconds < worth_another_look * best->seconds
                 : choice->variant->family == best->choice.variant->family) &&
            pm_search_is_fresh(search, choice))
            return true;
    }
    return false;
}

/* Tries the other family's defaults, then the basic family's. These seldom win, and are slow to time. */
static bool next_in_other_family(const pm_search *search, pm_family other, pm_choice *choice)
{
    return next_seed(search, other, search->family != PM_FAMILY_ANY, choice) ||
           next_seed(search, PM_FAMILY_BASIC, true, choice);
}

bool pm_search_next(pm_search *search, pm_choice *choice)
{
    const bool cpu = pm_device_is_cpu(search->device);
    const pm_family own = cpu ? PM_FAMILY_CPU : PM_FAMILY_GPU, other = cpu ? PM_FAMILY_GPU : PM_FAMILY_CPU;
    const pm_point *const best = pm_search_best(search);
    if (next_seed(search, own, true, choice) ||
        (cpu && next_seed(search, other, search->family != PM_FAMILY_ANY, choice)))
        return true;
    /* On a GPU another family can be a thousand times slower, so all nearby points are tried first. */
    if (best && (cpu ? next_neighbour(search, &best->choice, false, choice) : next_nearby(search, best, choice)))
        return true;
    return next_in_other_family(search, other, choice) ||
           (best && (next_nearby(search, best, choice) || next_random(search, best, choice)));
}
