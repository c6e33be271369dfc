#include "model/blocked.h"

#include "base/error.h"

static portmath_status halve(const pm_steps *steps, pm_span range)
{
    const int64_t middle = steps->cut(steps, range);
    if (middle >= range.end)
        return steps->block(steps, range);
    const pm_span halves[] = {{range.first, middle}, {middle, range.end}};
    const pm_span early = halves[steps->backward], late = halves[!steps->backward];
    PM_TRY(halve(steps, early));
    PM_TRY(steps->update(steps, early, late));
    PM_TRY(halve(steps, late));
    return steps->revisit ? steps->revisit(steps, late, early) : PORTMATH_OK;
}

static portmath_status update_the_rest(const pm_steps *steps, pm_span done)
{
    return done.end < steps->end ? steps->update(steps, done, (pm_span){done.end, steps->end}) : PORTMATH_OK;
}

portmath_status pm_by_halves(const pm_steps *steps, int64_t n)
{
    PM_TRY(halve(steps, (pm_span){0, n}));
    return update_the_rest(steps, (pm_span){0, n});
}

portmath_status pm_by_panels(const pm_steps *steps, int64_t n)
{
    for (pm_span panel = {0, 0}; panel.end < n; panel.first = panel.end) {
        panel.end = pm_min(steps->cut(steps, (pm_span){panel.first, n}), n);
        PM_TRY(halve(steps, panel));
        PM_TRY(update_the_rest(steps, panel));
        if (steps->revisit && panel.first > 0)
            PM_TRY(steps->revisit(steps, panel, (pm_span){0, panel.first}));
    }
    return PORTMATH_OK;
}

bool pm_next_turn(pm_turn *turn, int64_t n, int64_t width, bool closing)
{
    const pm_span last = turn->factored;
    *turn = (pm_turn){turn->number + (last.end > 0), last, {last.end, pm_min(last.end + width, n)}};
    return closing ? last.first < n : last.end < n;
}

static pm_view part(pm_view view, pm_span rows, pm_span cols)
{
    return pm_view_block(view, rows.first, cols.first, rows.end - rows.first, cols.end - cols.first);
}

/* C -= A B */
static portmath_status subtract_product(pm_routines r, pm_view a, pm_view b, pm_view c)
{
    return r.gemm(r.context, &(pm_gemm){{-1, 0}, {1, 0}, a, b, c});
}

static portmath_status solve(pm_routines r, pm_view a, pm_view b, bool upper, bool unit)
{
    return r.trsm(r.context, &(pm_trsm){{1, 0}, a, b, upper, unit});
}

static portmath_status swap(pm_routines r, pm_view b, pm_view pivots, pm_span steps, bool backward)
{
    return pivots.memory ? r.swap(r.context, &(pm_swaps){b, pivots, steps, backward}) : PORTMATH_OK;
}

static portmath_status getrf_swap(const pm_steps *steps, pm_span done, pm_span cols)
{
    const pm_lu *const lu = steps->call;
    return swap(steps->routines, part(lu->a, (pm_span){0, lu->a.rows}, cols), lu->pivots,
                (pm_span){done.first, pm_min(done.end, lu->a.rows)}, false);
}

static portmath_status getrf_update(const pm_steps *steps, pm_span done, pm_span later)
{
    const pm_view a = ((const pm_lu *)steps->call)->a, u = part(a, done, later);
    const pm_span below = {done.end, a.rows};
    PM_TRY(getrf_swap(steps, done, later));
    PM_TRY(solve(steps->routines, part(a, done, done), u, false, true));
    return done.end < a.rows ? subtract_product(steps->routines, part(a, below, done), u, part(a, below, later))
                             : PORTMATH_OK;
}

const pm_steps *pm_getrf_steps(pm_steps *steps, const pm_lu *lu)
{
    steps->call = lu;
    steps->update = getrf_update;
    steps->revisit = getrf_swap;
    steps->end = lu->a.cols;
    return steps;
}

pm_trsm pm_trsm_block(const pm_trsm *trsm, pm_span range)
{
    const pm_view b = pm_view_rows(trsm->b, range.first, range.end - range.first);
    return (pm_trsm){{1, 0}, part(trsm->a, range, range), b, trsm->upper, trsm->unit};
}

static portmath_status trsm_update(const pm_steps *steps, pm_span done, pm_span later)
{
    const pm_trsm *const trsm = steps->call;
    const pm_span all = {0, trsm->b.cols};
    return subtract_product(steps->routines, part(trsm->a, later, done), part(trsm->b, done, all),
                            part(trsm->b, later, all));
}

const pm_steps *pm_trsm_steps(pm_steps *steps, const pm_trsm *trsm)
{
    steps->call = trsm;
    steps->update = trsm_update;
    steps->end = trsm->a.rows;
    steps->backward = trsm->upper;
    return steps;
}

/* A triangular block up to this size is treated as dense, including the zeros above its diagonal. */
enum { TRIANGLE_LEAF = 64 };

/* C -= A B, where B is lower triangular. */
static portmath_status subtract_lower_product(pm_routines r, pm_view a, pm_view b, pm_view c)
{
    const pm_span all = {0, a.rows}, left = {0, pm_cut_in_half((pm_span){0, b.cols}, TRIANGLE_LEAF)},
                  right = {left.end, b.cols};
    if (b.cols <= INT64_C(2) * TRIANGLE_LEAF)
        return subtract_product(r, a, b, c);
    PM_TRY(subtract_lower_product(r, part(a, all, left), part(b, left, left), part(c, all, left)));
    PM_TRY(subtract_product(r, part(a, all, right), part(b, right, left), part(c, all, left)));
    return subtract_lower_product(r, part(a, all, right), part(b, right, right), part(c, all, right));
}

portmath_status pm_solve_for_identity(pm_routines r, pm_view t, pm_view b)
{
    const pm_span top = {0, pm_cut_in_half((pm_span){0, t.rows}, TRIANGLE_LEAF)}, bottom = {top.end, t.rows};
    if (t.rows <= TRIANGLE_LEAF)
        return solve(r, t, b, false, false);
    PM_TRY(pm_solve_for_identity(r, part(t, top, top), part(b, top, top)));
    PM_TRY(subtract_lower_product(r, part(t, bottom, top), part(b, top, top), part(b, bottom, top)));
    PM_TRY(solve(r, part(t, bottom, bottom), part(b, bottom, top), false, false));
    return pm_solve_for_identity(r, part(t, bottom, bottom), part(b, bottom, bottom));
}

/* Solves with L and then U, or with U^T and then L^T. Either way the first factor is lower triangular. */
portmath_status pm_getrs_by_triangles(pm_routines routines, const pm_lu *lu)
{
    const bool transposed = lu->op != PORTMATH_NO_TRANS;
    const pm_view t = pm_view_apply(lu->a, lu->op);
    const pm_span all = {0, t.rows};
    if (!transposed)
        PM_TRY(swap(routines, lu->b, lu->pivots, all, false));
    PM_TRY(lu->b_is_identity ? pm_solve_for_identity(routines, t, lu->b)
                             : solve(routines, t, lu->b, false, !transposed));
    PM_TRY(solve(routines, t, lu->b, true, transposed));
    return transposed ? swap(routines, lu->b, lu->pivots, all, true) : PORTMATH_OK;
}

/* L21 = A21 L11^-H is solved as conj(L11) L21^T = A21^T. */
static portmath_status potrf_update(const pm_steps *steps, pm_span done, pm_span later)
{
    const pm_routines r = steps->routines;
    pm_view a = ((const pm_cholesky *)steps->call)->a;
    a.conjugate = false;
    pm_view top = part(a, done, done);
    top.conjugate = true;
    PM_TRY(solve(r, top, pm_view_transposed(part(a, later, done)), false, false));
    return r.level3(r.context, &(pm_level3){PM_SYRK,
                                            {-1, 0},
                                            {1, 0},
                                            part(a, later, done),
                                            .c = part(a, later, later),
                                            .hermitian = pm_type_is_complex(a.type)});
}

const pm_steps *pm_potrf_steps(pm_steps *steps, const pm_cholesky *call)
{
    steps->call = call;
    steps->update = potrf_update;
    steps->end = call->a.rows;
    return steps;
}

portmath_status pm_potrs_by_triangles(pm_routines routines, const pm_cholesky *call)
{
    PM_TRY(solve(routines, call->a, call->b, false, false));
    return solve(routines, pm_view_adjoint(call->a), call->b, true, false);
}
