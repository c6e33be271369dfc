/* Each piece is a whole BLAS call, which is run by itself and may be split again. Only swaps are done on the host. */
#include "compat/blas/split.h"

#include "compat/blas/dispatch.h"

#include <stdlib.h>
#include <string.h>

#define ONE ((portmath_scalar){1, 0})
#define MINUS_ONE ((portmath_scalar){-1, 0})

typedef struct {
    int64_t first, count;
} range;

static const range all = {0, INT64_MAX};

/* Rows and columns are those of op(array). */
static pm_dropin_array part_of(pm_dropin_array array, portmath_op op, range rows, range cols)
{
    return op == PORTMATH_NO_TRANS ? pm_dropin_block(array, rows.first, cols.first, rows.count, cols.count)
                                   : pm_dropin_block(array, cols.first, rows.first, cols.count, rows.count);
}

static pm_dropin_array block_of(pm_dropin_array array, range rows, range cols)
{
    return part_of(array, PORTMATH_NO_TRANS, rows, cols);
}

static range half_of(int64_t length, bool second)
{
    return second ? (range){length / 2, length - length / 2} : (range){0, length / 2};
}

static bool split_gemm(const pm_dropin_call *call)
{
    const int64_t m = call->c.rows, n = call->c.cols, longest = pm_max(pm_max(m, n), pm_dropin_depth(call));
    const bool by_cols = n == longest, by_rows = !by_cols && m == longest, by_depth = !by_cols && !by_rows;
    for (int i = 0; i < 2 && longest > 1; i++) {
        const range half = half_of(longest, i);
        const range rows = by_rows ? half : all, cols = by_cols ? half : all, depth = by_depth ? half : all;
        pm_dropin_call piece = *call;
        piece.a = part_of(call->a, call->op_a, rows, depth);
        piece.b = part_of(call->b, call->op_b, depth, cols);
        piece.c = block_of(call->c, rows, cols);
        piece.beta = by_depth && i > 0 ? ONE : call->beta;
        pm_dropin_run(&piece);
    }
    return longest > 1;
}

/* Restricts a trsm, trmm, symm or hemm to the range `order` of A, and the range `sides` of B's other dimension. */
static pm_dropin_call part_of_sided(const pm_dropin_call *call, range order, range sides)
{
    const bool left = call->side == PORTMATH_LEFT;
    pm_dropin_call piece = *call;
    piece.a = block_of(call->a, order, order);
    piece.b = block_of(call->b, left ? order : sides, left ? sides : order);
    if (call->c.rows > 0)
        piece.c = block_of(call->c, left ? order : sides, left ? sides : order);
    return piece;
}

/* A gemm that adds range `from` of B, times an off-diagonal block of op(A), to range `to` of the result. */
static void run_off_diagonal(const pm_dropin_call *call, portmath_op op, range to, range from, portmath_scalar alpha,
                             portmath_scalar beta)
{
    const bool left = call->side == PORTMATH_LEFT;
    const pm_dropin_array b = part_of_sided(call, from, all).b;
    const pm_dropin_call target = part_of_sided(call, to, all);
    pm_dropin_run(&(pm_dropin_call){.naming = call->naming,
                                    .routine = PM_DROPIN_GEMM,
                                    .op_a = left ? op : PORTMATH_NO_TRANS,
                                    .op_b = left ? PORTMATH_NO_TRANS : op,
                                    .alpha = alpha,
                                    .beta = beta,
                                    .a = left ? part_of(call->a, op, to, from) : b,
                                    .b = left ? b : part_of(call->a, op, from, to),
                                    .c = target.c.rows > 0 ? target.c : target.b});
}

static portmath_op mirror_of(const pm_dropin_call *call)
{
    return pm_dropin_is_hermitian(call->routine) ? PORTMATH_CONJ_TRANS : PORTMATH_TRANS;
}

/* Halves A. The stored off-diagonal block of op(A) maps the early range of B to the late range of the result. */
static void split_triangle(const pm_dropin_call *call)
{
    const bool left = call->side == PORTMATH_LEFT;
    const bool upper = (call->triangle == PORTMATH_UPPER) == (call->op_a == PORTMATH_NO_TRANS);
    const range early = half_of(call->a.rows, upper == left), late = half_of(call->a.rows, upper != left);
    const pm_dropin_call first = part_of_sided(call, early, all);
    pm_dropin_call second = part_of_sided(call, late, all);
    if (call->routine == PM_DROPIN_TRSM) {
        pm_dropin_run(&first);
        run_off_diagonal(call, call->op_a, late, early, MINUS_ONE, call->alpha);
        second.alpha = ONE;
        pm_dropin_run(&second);
        return;
    }
    pm_dropin_run(&second);
    run_off_diagonal(call, call->op_a, late, early, call->alpha, ONE);
    pm_dropin_run(&first);
    if (call->routine != PM_DROPIN_TRMM)
        run_off_diagonal(call, mirror_of(call), early, late, call->alpha, ONE);
}

static bool split_sided(const pm_dropin_call *call)
{
    const int64_t order = call->a.rows, sides = call->side == PORTMATH_LEFT ? call->b.cols : call->b.rows;
    for (int i = 0; i < 2 && sides > order; i++) {
        const pm_dropin_call piece = part_of_sided(call, all, half_of(sides, i));
        pm_dropin_run(&piece);
    }
    if (sides <= order && order > 1)
        split_triangle(call);
    return pm_max(order, sides) > 1;
}

/* The off-diagonal block of a rank-k update is one gemm, and that of a rank-2k update is two. */
static void update_off_diagonal(const pm_dropin_call *call)
{
    const bool upper = call->triangle == PORTMATH_UPPER, has_b = pm_dropin_is_rank_2k(call->routine);
    const range rows = half_of(call->c.rows, !upper), cols = half_of(call->c.rows, upper);
    const pm_dropin_array factors[] = {call->a, has_b ? call->b : call->a};
    pm_dropin_call piece = {.naming = call->naming,
                            .routine = PM_DROPIN_GEMM,
                            .op_a = call->op_a,
                            .op_b = call->op_a == PORTMATH_NO_TRANS ? mirror_of(call) : PORTMATH_NO_TRANS,
                            .alpha = call->alpha,
                            .beta = call->beta,
                            .c = block_of(call->c, rows, cols)};
    for (int i = 0; i <= has_b; i++) {
        piece.a = part_of(factors[i], call->op_a, rows, all);
        piece.b = part_of(factors[1 - i], call->op_a, cols, all);
        pm_dropin_run(&piece);
        piece.alpha.im *= pm_dropin_is_hermitian(call->routine) ? -1 : 1;
        piece.beta = ONE;
    }
}

static bool split_rank_k(const pm_dropin_call *call)
{
    const int64_t longest = pm_max(call->c.rows, pm_dropin_depth(call));
    const bool by_depth = longest > call->c.rows;
    for (int i = 0; i < 2 && longest > 1; i++) {
        const range half = half_of(longest, i), order = by_depth ? all : half, depth = by_depth ? half : all;
        pm_dropin_call piece = *call;
        piece.a = part_of(call->a, call->op_a, order, depth);
        if (pm_dropin_is_rank_2k(call->routine))
            piece.b = part_of(call->b, call->op_a, order, depth);
        piece.c = block_of(call->c, order, order);
        piece.beta = by_depth && i > 0 ? ONE : call->beta;
        pm_dropin_run(&piece);
    }
    if (longest > 1 && !by_depth)
        update_off_diagonal(call);
    return longest > 1;
}

/* Solves with the factor L or U in `lu`. L has a unit diagonal. */
static void solve(const pm_dropin_call *call, portmath_side side, portmath_triangle triangle, portmath_op op,
                  pm_dropin_array lu, pm_dropin_array b)
{
    pm_dropin_run(&(pm_dropin_call){.naming = call->naming,
                                    .routine = PM_DROPIN_TRSM,
                                    .op_a = op,
                                    .side = side,
                                    .triangle = triangle,
                                    .diagonal = triangle == PORTMATH_LOWER ? PORTMATH_UNIT : PORTMATH_NON_UNIT,
                                    .alpha = ONE,
                                    .a = lu,
                                    .b = b});
}

/* Pivots count from 1, as in LAPACK. */
static int64_t pivot_of(const pm_dropin_call *call, const pm_dropin_array *pivots, int64_t step)
{
    return pm_dropin_integer(call->naming, pivots->data, step);
}

static bool pivots_are_in_range(const pm_dropin_call *call)
{
    for (int64_t i = 0; i < call->pivots.rows; i++)
        if (pivot_of(call, &call->pivots, i) < 1 || pivot_of(call, &call->pivots, i) > call->pivots.rows)
            return false;
    return true;
}

static void swap(const pm_dropin_array *array, char *one, char *other)
{
    const size_t size = (size_t)pm_dropin_size(array->type);
    pm_dropin_element kept;
    memcpy(&kept, one, size);
    memmove(one, other, size);
    memcpy(other, &kept, size);
}

static void swap_rows(const pm_dropin_call *call, pm_dropin_array array, const pm_dropin_array *pivots, bool backward)
{
    for (int64_t col = 0; col < array.cols; col++)
        for (int64_t step = 0; step < pivots->rows; step++) {
            const int64_t row = backward ? pivots->rows - 1 - step : step;
            swap(&array, pm_dropin_at(&array, row, col), pm_dropin_at(&array, pivot_of(call, pivots, row) - 1, col));
        }
}

/* Runs getrf on the block, and returns its info. */
static int64_t factor(const pm_dropin_call *call, pm_dropin_array a, pm_dropin_array pivots)
{
    union {
        int32_t narrow;
        int64_t wide;
    } info = {.wide = 0};
    pm_dropin_run(
        &(pm_dropin_call){.naming = call->naming, .routine = PM_DROPIN_GETRF, .a = a, .pivots = pivots, .info = &info});
    return pm_dropin_integer(call->naming, &info, 0);
}

static bool split_getrf(const pm_dropin_call *call)
{
    if (call->a.cols == 1)
        return false;
    const int64_t width = pm_max(1, call->pivots.rows / 2);
    const range head = {0, width}, tail = {width, INT64_MAX};
    const pm_dropin_array early = block_of(call->pivots, head, all), late = block_of(call->pivots, tail, all);
    const pm_dropin_array below = block_of(call->a, tail, head), beside = block_of(call->a, head, tail),
                          rest = block_of(call->a, tail, tail);
    const int64_t early_info = factor(call, block_of(call->a, all, head), early);
    pm_dropin_set_integer(call->naming, call->info, 0, early_info);
    swap_rows(call, block_of(call->a, all, tail), &early, false);
    solve(call, PORTMATH_LEFT, PORTMATH_LOWER, PORTMATH_NO_TRANS, block_of(call->a, head, head), beside);
    if (rest.rows == 0)
        return true;
    pm_dropin_run(&(pm_dropin_call){.naming = call->naming,
                                    .routine = PM_DROPIN_GEMM,
                                    .alpha = MINUS_ONE,
                                    .beta = ONE,
                                    .a = below,
                                    .b = beside,
                                    .c = rest});
    const int64_t late_info = factor(call, rest, late);
    swap_rows(call, below, &late, false);
    for (int64_t i = 0; i < late.rows; i++)
        pm_dropin_set_integer(call->naming, late.data, i, pivot_of(call, &late, i) + width);
    if (early_info == 0 && late_info > 0)
        pm_dropin_set_integer(call->naming, call->info, 0, width + late_info);
    return true;
}

static bool split_getrs(const pm_dropin_call *call)
{
    const bool transposed = call->op_a != PORTMATH_NO_TRANS;
    if (!pivots_are_in_range(call))
        return false;
    if (!transposed)
        swap_rows(call, call->b, &call->pivots, false);
    solve(call, PORTMATH_LEFT, transposed ? PORTMATH_UPPER : PORTMATH_LOWER, call->op_a, call->a, call->b);
    solve(call, PORTMATH_LEFT, transposed ? PORTMATH_LOWER : PORTMATH_UPPER, call->op_a, call->a, call->b);
    if (transposed)
        swap_rows(call, call->b, &call->pivots, true);
    return true;
}

/* Solves X P L U = I, for the small left residual that LAPACK's getri has. */
static bool split_getri(const pm_dropin_call *call)
{
    const pm_dropin_array *const x = &call->c;
    char *const memory = pivots_are_in_range(call) ? malloc((size_t)pm_dropin_bytes(x)) : NULL;
    if (!memory)
        return false;
    const pm_dropin_array lu = pm_dropin_packed(call->a, memory);
    pm_dropin_copy(&call->a, &lu);
    for (int64_t col = 0; col < x->cols; col++) {
        memset(pm_dropin_at(x, 0, col), 0, (size_t)(x->rows * pm_dropin_size(x->type)));
        pm_dropin_store(x->type, ONE, pm_dropin_at(x, col, col));
    }
    solve(call, PORTMATH_RIGHT, PORTMATH_UPPER, PORTMATH_NO_TRANS, lu, *x);
    solve(call, PORTMATH_RIGHT, PORTMATH_LOWER, PORTMATH_NO_TRANS, lu, *x);
    free(memory);
    for (int64_t col = x->cols - 1; col >= 0; col--)
        for (int64_t row = 0; row < x->rows; row++)
            swap(x, pm_dropin_at(x, row, col), pm_dropin_at(x, row, pivot_of(call, &call->pivots, col) - 1));
    return true;
}

static bool split_gesv(const pm_dropin_call *call)
{
    pm_dropin_call getrs = *call;
    getrs.routine = PM_DROPIN_GETRS;
    const int64_t info = factor(call, call->a, call->pivots);
    pm_dropin_set_integer(call->naming, call->info, 0, info);
    if (info == 0)
        pm_dropin_run(&getrs);
    return true;
}

/* Solves with the Cholesky factor, or with its conjugate transpose. */
static void solve_with_factor(const pm_dropin_call *call, portmath_side side, bool adjoint, pm_dropin_array factor,
                              pm_dropin_array b)
{
    pm_dropin_run(&(pm_dropin_call){.naming = call->naming,
                                    .routine = PM_DROPIN_TRSM,
                                    .op_a = adjoint ? PORTMATH_CONJ_TRANS : PORTMATH_NO_TRANS,
                                    .side = side,
                                    .triangle = call->triangle,
                                    .alpha = ONE,
                                    .a = factor,
                                    .b = b});
}

/* Runs potrf on the block that starts at row `first`. Returns the block's info, and sets the call's from it. */
static int64_t factor_triangle(const pm_dropin_call *call, pm_dropin_array a, int64_t first)
{
    pm_dropin_run(&(pm_dropin_call){
        .naming = call->naming, .routine = PM_DROPIN_POTRF, .triangle = call->triangle, .a = a, .info = call->info});
    const int64_t info = pm_dropin_integer(call->naming, call->info, 0);
    pm_dropin_set_integer(call->naming, call->info, 0, info > 0 ? first + info : 0);
    return info;
}

static bool split_potrf(const pm_dropin_call *call)
{
    if (call->a.rows == 1)
        return false;
    const bool lower = call->triangle == PORTMATH_LOWER;
    const range head = half_of(call->a.rows, false), tail = half_of(call->a.rows, true);
    const pm_dropin_array top = block_of(call->a, head, head), rest = block_of(call->a, tail, tail),
                          between = lower ? block_of(call->a, tail, head) : block_of(call->a, head, tail);
    if (factor_triangle(call, top, 0) > 0)
        return true;
    solve_with_factor(call, lower ? PORTMATH_RIGHT : PORTMATH_LEFT, true, top, between);
    pm_dropin_run(&(pm_dropin_call){.naming = call->naming,
                                    .routine = pm_dropin_is_complex(top.type) ? PM_DROPIN_HERK : PM_DROPIN_SYRK,
                                    .op_a = lower ? PORTMATH_NO_TRANS : PORTMATH_CONJ_TRANS,
                                    .triangle = call->triangle,
                                    .alpha = MINUS_ONE,
                                    .beta = ONE,
                                    .a = between,
                                    .c = rest});
    factor_triangle(call, rest, tail.first);
    return true;
}

/* This also splits potrs. */
static bool split_posv(const pm_dropin_call *call)
{
    if (call->routine == PM_DROPIN_POSV && factor_triangle(call, call->a, 0) > 0)
        return true;
    solve_with_factor(call, PORTMATH_LEFT, call->triangle == PORTMATH_UPPER, call->a, call->b);
    solve_with_factor(call, PORTMATH_LEFT, call->triangle == PORTMATH_LOWER, call->a, call->b);
    return true;
}

void pm_dropin_run(const pm_dropin_call *call)
{
    /* A splitter returns false, with nothing changed, if it cannot split the call. QR and the mixed solve have none. */
    static bool (*const splitters[PM_DROPIN_ROUTINE_COUNT])(const pm_dropin_call *) = {
        [PM_DROPIN_GEMM] = split_gemm,    [PM_DROPIN_TRSM] = split_sided,  [PM_DROPIN_GETRF] = split_getrf,
        [PM_DROPIN_GETRS] = split_getrs,  [PM_DROPIN_GETRI] = split_getri, [PM_DROPIN_GESV] = split_gesv,
        [PM_DROPIN_TRMM] = split_sided,   [PM_DROPIN_SYMM] = split_sided,  [PM_DROPIN_HEMM] = split_sided,
        [PM_DROPIN_SYRK] = split_rank_k,  [PM_DROPIN_HERK] = split_rank_k, [PM_DROPIN_SYR2K] = split_rank_k,
        [PM_DROPIN_HER2K] = split_rank_k, [PM_DROPIN_POTRF] = split_potrf, [PM_DROPIN_POTRS] = split_posv,
        [PM_DROPIN_POSV] = split_posv};
    pm_dropin_reason reason;
    const pm_dropin_outcome outcome = pm_dropin_dispatch(call, &reason);
    const bool splits = outcome == PM_DROPIN_TOO_LARGE && splitters[call->routine];
    if (outcome != PM_DROPIN_DONE && !(splits && splitters[call->routine](call)))
        pm_dropin_give_up(call, outcome, &reason);
}
