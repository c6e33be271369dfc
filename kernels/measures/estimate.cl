/* The steps between the solves of the Hager-Higham estimate of an inverse's 1-norm, with one team for each matrix.
 * Right-hand sides are scaled by the square root of A's norm, so solutions overflow or underflow only if rcond does. */
/* Sample options: TEAMS=0|1 */
#include "common/teams.cl"
#include "measures/modulus.cl"

/* The 1-norms of X's two columns, and the largest modulus in the first column with its first index. */
typedef struct {
    real first, second, largest;
    int place;
} survey;

INLINE void merge(survey *s, survey other)
{
    s->first += other.first;
    s->second += other.second;
    if (other.largest > s->largest || (other.largest == s->largest && other.place < s->place)) {
        s->largest = other.largest;
        s->place = other.place;
    }
}

/* A NaN results from a zero on the diagonal, so it counts as infinite. */
INLINE real larger(real a, real b) { return isnan(b) ? INFINITY : fmax(a, b); }

KERNEL_WITH(measures_estimate, ESTIMATE_ARGUMENTS)
{
    const int id = (int)get_local_id(0), member = id & (args.team - 1), task = (int)get_global_id(0) / args.team;
    const int index = min(task, args.batch - 1), n = task == index ? args.n : 0, step = args.step;
    global element *const x = DATA_OF(x, index);
    const real norm = *DATA_OF(norm, index), scale = sqrt(norm);
    survey s = {0, 0, 0, 0};
    for (int i = member; i < n && step != ESTIMATE_START; i += args.team) {
        const survey one = {modulus(x[i]), step == ESTIMATE_FIRST_SIGNS ? modulus(x[n + i]) : 0, modulus(x[i]), i};
        merge(&s, one);
    }
#if TEAMS
    local survey shared[GROUP_SIZE];
    MERGE_TEAM(shared, s, merge, args.team, member, 1)
    if (member == 0)
        shared[id] = s;
    barrier(CLK_LOCAL_MEM_FENCE);
    s = shared[id - member];
#endif
    for (int i = member; i < n && step != ESTIMATE_END; i += args.team) {
        if (step == ESTIMATE_START)
            x[n + i] = from_real((i % 2 ? -scale : scale) * (1 + (real)i / (real)max(n - 1, 1)) / ((real)n * 3 / 2));
        x[i] = step == ESTIMATE_START         ? from_real(scale / (real)n)
               : step == ESTIMATE_UNIT_VECTOR ? from_real(i == s.place ? scale : 0)
               : is_zero(x[i])                ? from_real(scale)
                                              : x[i] / modulus(x[i]) * scale;
    }
    if (member != 0 || task != index || step == ESTIMATE_UNIT_VECTOR)
        return;
    global real *const rcond = DATA_OF(rcond, index);
    const real estimate = step == ESTIMATE_START ? 0 : larger(larger(*rcond, s.first), s.second);
    const real result = n == 0 ? 1 : isnan(scale) ? NAN : norm == 0 || isinf(norm) ? 0 : 1 / estimate / scale;
    *rcond = step == ESTIMATE_END ? result : estimate;
}
