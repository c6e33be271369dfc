#include "model/reflectors.h"

#include "base/error.h"

/* C op(Q) is the transpose of op(Q)^T C^T, and Q^T is the adjoint of Q's conjugate. */
pm_reflection pm_reflection_of(const pm_qr *qr)
{
    const bool right = qr->side == PORTMATH_RIGHT;
    pm_reflection r = {pm_view_columns(qr->a, 0, qr->tau.rows), qr->tau, right ? pm_view_transposed(qr->b) : qr->b,
                       .adjoint = (qr->op != PORTMATH_NO_TRANS) != right};
    r.v.conjugate = (qr->op == PORTMATH_TRANS) != right;
    return r;
}

pm_problem pm_problem_of_reflection(const pm_reflection *r)
{
    return pm_ormqr_descriptor.problem(
        &(pm_qr){r->v, r->tau, r->c, .op = r->adjoint ? PORTMATH_CONJ_TRANS : PORTMATH_NO_TRANS});
}

/* C = alpha A B + beta C. It does nothing if A is empty. */
static portmath_status product(const pm_block_routines *r, double alpha, pm_view a, pm_view b, double beta, pm_view c)
{
    return pm_view_is_empty(&a) ? PORTMATH_OK : r->gemm(r->context, &(pm_gemm){{alpha, 0}, {beta, 0}, a, b, c});
}

/* A matrix in two blocks of rows, which may be in different buffers. */
typedef struct {
    pm_view top, bottom;
} stacked;

static stacked cut_at(pm_view view, int64_t row)
{
    return (stacked){pm_view_rows(view, 0, row), pm_view_rows(view, row, view.rows)};
}

/* C = A^H B */
static portmath_status inner_product(const pm_block_routines *r, const stacked *a, const stacked *b, pm_view c)
{
    PM_TRY(product(r, 1, pm_view_adjoint(a->top), b->top, 0, c));
    return product(r, 1, pm_view_adjoint(a->bottom), b->bottom, 1, c);
}

static portmath_status reflect_in_workspace(const pm_block_routines *r, const pm_reflection *block,
                                            const pm_block_room *room)
{
    stacked v = cut_at(block->v, room->top.rows);
    pm_view tau = block->tau;
    PM_TRY(r->write_top(r->context, &v.top, &room->top));
    v.top = room->top;
    v.top.conjugate = tau.conjugate = block->v.conjugate;
    PM_TRY(inner_product(r, &v, &v, room->gram));
    PM_TRY(r->write_t(r->context, &room->gram, &tau, &room->t));
    for (int64_t col = 0; col < block->c.cols; col += room->w.cols) {
        const stacked c = cut_at(pm_view_columns(block->c, col, room->w.cols), v.top.rows);
        const pm_view w = pm_view_columns(room->w, 0, c.top.cols), y = pm_view_columns(room->y, 0, c.top.cols);
        PM_TRY(inner_product(r, &v, &c, w));
        PM_TRY(product(r, 1, block->adjoint ? pm_view_adjoint(room->t) : room->t, w, 0, y));
        PM_TRY(product(r, -1, v.top, y, 1, c.top));
        PM_TRY(product(r, -1, v.bottom, y, 1, c.bottom));
    }
    return PORTMATH_OK;
}

static portmath_status reflect_block(const pm_block_routines *r, const pm_reflection *block)
{
    for (int64_t first = 0; first < block->c.batch;) {
        pm_reflection part = *block;
        part.c = pm_view_matrices(block->c, first, block->c.batch);
        const pm_block_room room = r->room(r->context, &part);
        part.v = pm_view_matrices(block->v, first, room.t.batch);
        part.tau = pm_view_matrices(block->tau, first, room.t.batch);
        part.c.batch = room.t.batch;
        PM_TRY(reflect_in_workspace(r, &part, &room));
        first += room.t.batch;
    }
    return PORTMATH_OK;
}

portmath_status pm_reflect_by_blocks(const pm_block_routines *routines, const pm_reflection *reflection)
{
    const pm_view *const v = &reflection->v, *const c = &reflection->c;
    const int64_t width = routines->width, blocks = pm_ceil_div(v->cols, width);
    for (int64_t i = 0; i < blocks; i++) {
        const int64_t first = (reflection->adjoint ? i : blocks - 1 - i) * width;
        const pm_reflection block = {pm_view_block(*v, first, first, v->rows, width),
                                     pm_view_rows(reflection->tau, first, width),
                                     pm_view_block(*c, first, reflection->c_is_upper ? first : 0, c->rows, c->cols),
                                     .adjoint = reflection->adjoint};
        PM_TRY(reflect_block(routines, &block));
    }
    return PORTMATH_OK;
}

pm_qr pm_geqrf_panel(const pm_qr *qr, pm_span cols)
{
    const int64_t width = cols.end - cols.first;
    return (pm_qr){.a = pm_view_block(qr->a, cols.first, cols.first, qr->a.rows, width),
                   .tau = pm_view_rows(qr->tau, cols.first, width)};
}

static portmath_status geqrf_update(const pm_steps *steps, pm_span done, pm_span later)
{
    const pm_blocked_qr *const blocked = steps->call;
    const pm_view *const a = &blocked->qr.a;
    const pm_qr panel = pm_geqrf_panel(&blocked->qr, done);
    const pm_view c = pm_view_block(*a, done.first, later.first, a->rows, later.end - later.first);
    return blocked->reflect(steps->routines.context, &(pm_reflection){panel.a, panel.tau, c, .adjoint = true});
}

const pm_steps *pm_geqrf_steps(pm_steps *steps, const pm_blocked_qr *blocked)
{
    steps->call = blocked;
    steps->update = geqrf_update;
    steps->end = blocked->qr.a.cols;
    return steps;
}

pm_qr pm_qr_matrices(const pm_qr *qr, int64_t first, int64_t count)
{
    pm_qr part = *qr;
    pm_views_narrow((pm_view *const[]){&part.a, &part.tau, &part.b, &part.info, NULL}, first, count);
    return part;
}

/* op(A) is F or F^H, where F is the factored matrix or its conjugate. */
pm_gels_steps pm_gels_steps_of(const pm_qr *qr)
{
    const bool least_squares = (qr->a.rows < qr->a.cols) == (qr->op != PORTMATH_NO_TRANS);
    pm_view f = pm_gels_factored(&qr->a);
    f.conjugate = (qr->op == PORTMATH_CONJ_TRANS) == least_squares;
    const pm_view r = pm_view_rows(f, 0, f.cols);
    const stacked b = cut_at(qr->b, f.cols);
    return (pm_gels_steps){least_squares,
                           {f, qr->tau, qr->b, .adjoint = least_squares},
                           {{1, 0}, least_squares ? r : pm_view_adjoint(r), b.top, .upper = least_squares},
                           b.bottom};
}
