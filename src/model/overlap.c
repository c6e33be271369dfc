/* Two elements collide when sum(d[i] * stride[i]) equals a given distance for some index differences d.
 * The search takes the largest stride first, which leaves at most two candidates per level in a nested layout. */
#include "model/overlap.h"

enum { SEARCH_STEPS = 100000 };

typedef struct {
    int64_t stride, low, high;
} term;

typedef struct {
    term terms[2 * PM_FOOTPRINT_RANK + 1]; /* largest stride first */
    int count;
    int steps;
} equation;

void pm_footprint_add(pm_footprint *footprint, int64_t n, int64_t stride_bytes)
{
    if (n <= 1)
        return;
    footprint->n[footprint->rank] = n;
    footprint->stride[footprint->rank++] = stride_bytes;
}

static void add_term(equation *e, term fresh)
{
    if (fresh.stride == 0)
        return;
    for (int i = 0; i < e->count; i++)
        if (e->terms[i].stride == fresh.stride) {
            e->terms[i].low += fresh.low;
            e->terms[i].high += fresh.high;
            return;
        }
    int place = e->count++;
    for (; place > 0 && e->terms[place - 1].stride < fresh.stride; place--)
        e->terms[place] = e->terms[place - 1];
    e->terms[place] = fresh;
}

static int64_t floor_div(int64_t a, int64_t b) { return a / b - (a % b < 0); }

static bool solvable(equation *e, int level, int64_t distance)
{
    if (level == e->count)
        return distance == 0;
    int64_t rest_low = 0, rest_high = 0;
    for (int i = level + 1; i < e->count; i++) {
        rest_low += e->terms[i].low * e->terms[i].stride;
        rest_high += e->terms[i].high * e->terms[i].stride;
    }
    const term *const t = &e->terms[level];
    const int64_t last = pm_min(t->high, floor_div(distance - rest_low, t->stride));
    for (int64_t d = pm_max(t->low, -floor_div(rest_high - distance, t->stride)); d <= last; d++) {
        if (++e->steps > SEARCH_STEPS)
            return false;
        if (solvable(e, level + 1, distance - d * t->stride))
            return true;
    }
    return false;
}

bool pm_footprints_overlap(const pm_footprint *a, const pm_footprint *b)
{
    equation e = {0};
    add_term(&e, (term){1, 1 - b->size, a->size - 1});
    for (int i = 0; i < a->rank; i++)
        add_term(&e, (term){a->stride[i], 0, a->n[i] - 1});
    for (int i = 0; i < b->rank; i++)
        add_term(&e, (term){b->stride[i], 1 - b->n[i], 0});
    return solvable(&e, 0, b->start - a->start);
}

bool pm_footprint_overlaps_itself(const pm_footprint *footprint)
{
    /* Try each dimension as the first in which two indices differ. By symmetry, the difference there is positive. */
    for (int first = 0; first < footprint->rank; first++) {
        equation e = {0};
        add_term(&e, (term){1, 1 - footprint->size, footprint->size - 1});
        add_term(&e, (term){footprint->stride[first], 1, footprint->n[first] - 1});
        for (int i = first + 1; i < footprint->rank; i++)
            add_term(&e, (term){footprint->stride[i], 1 - footprint->n[i], footprint->n[i] - 1});
        if (solvable(&e, 0, 0))
            return true;
    }
    return false;
}
