/* Products with a triangle, as GEMMs on blocks.
 *
 * symm writes A out in full. syrk and trmm cut their triangle into small blocks on the diagonal, and the squares
 * between them: one between each two small blocks, one of twice the size between each two pairs, and so on. The squares
 * of one size are a batch. Only the small blocks need kernels that know of the triangle. */
#include "opencl/engine/choose.h"
#include "opencl/level3/methods.h"

enum {
    SYRK_BLOCK = 128, /* GEMM computes these blocks in full, so they match one of its larger tiles */
    TRMM_BLOCK = 32,
    MOST_ELEMENTS = 1 << 26, /* in the workspace, and so in a launch */
    ITEMS_WHEN_ALONE = 256,  /* for each work-item, in work-groups of one */
};

static const portmath_scalar zero = {0, 0}, one = {1, 0};

PM_DECLARE_LAUNCH(level3_expand, LEVEL3_EXPAND_ARGUMENTS)
PM_DECLARE_LAUNCH(level3_diagonal, LEVEL3_DIAGONAL_ARGUMENTS)
PM_DECLARE_LAUNCH(level3_merge, LEVEL3_MERGE_ARGUMENTS)

/* How many elements of that type fit in the workspace. */
static int64_t room(const pm_job *job, portmath_type type)
{
    return pm_min(MOST_ELEMENTS, pm_workspace_limit(job->device) / pm_type_size(type));
}

/* How many of `count` rows or columns fit in `elements`: at least 1, and a multiple of GEMM's tiles if possible. */
static int64_t lines_within(int64_t elements, int64_t length, int64_t count)
{
    const int64_t most = pm_max(1, elements / length);
    return most >= count ? count : most > SYRK_BLOCK ? most / SYRK_BLOCK * SYRK_BLOCK : most;
}

/* Workspace with the view's shape and layout. */
static pm_view staged_like(pm_job *job, const pm_view *view, portmath_type type)
{
    const pm_memory *const memory =
        pm_job_workspace(job, PM_SLOT_STAGING, view->rows * view->cols * view->batch * pm_type_size(type));
    return view->row_stride == 1 ? pm_view_dense(memory, type, view->rows, view->cols, view->batch)
                                 : pm_view_transposed(pm_view_dense(memory, type, view->cols, view->rows, view->batch));
}

typedef struct {
    pm_kernel *kernel;
    int64_t groups;
    pm_elements_arguments elements;
} pass;

/* A launch over the elements of `staged`. */
static pass pass_over(pm_job *job, const char *file, const pm_level3 *call, const pm_view *staged, int64_t first_row)
{
    pm_kernel *const kernel = pm_job_helper(job, file, call->c.type);
    const int64_t group = kernel ? kernel->spec.group : 1, items = group == 1 ? ITEMS_WHEN_ALONE : 1,
                  count = staged->rows * staged->cols * staged->batch;
    return (pass){
        kernel, pm_ceil_div(count, group * items), {staged->rows, staged->cols, count, items, first_row, call->upper}};
}

static pm_level3 some_matrices(const pm_level3 *call, int64_t first, int64_t count)
{
    pm_level3 part = *call;
    part.a = pm_view_matrices(call->a, first, count);
    part.b = call->b.batch > 0 ? pm_view_matrices(call->b, first, count) : call->b;
    part.c = pm_view_matrices(call->c, first, count);
    return part;
}

static pm_view repeated(pm_view view, int64_t matrix, int64_t count, int64_t step)
{
    view.offset += view.batch_offsets ? view.batch_offsets[matrix] : matrix * view.batch_stride;
    view.batch_offsets = NULL;
    view.batch = count;
    view.batch_stride = step;
    return view;
}

/* The stride from one block to the next, in each operand. */
typedef struct {
    int64_t a, b, c;
} steps;

/* Records `count` products in each matrix of the batch, starting with `gemm`. The larger of `count` and the batch
 * becomes GEMM's batch, and the other a loop. */
static void record_series(pm_job *job, pm_gemm gemm, int64_t count, steps step)
{
    if (count > gemm.c.batch) {
        for (int64_t i = 0; i < gemm.c.batch; i++)
            pm_gemm_record(job, &(pm_gemm){gemm.alpha, gemm.beta, repeated(gemm.a, i, count, step.a),
                                           repeated(gemm.b, i, count, step.b), repeated(gemm.c, i, count, step.c)});
        return;
    }
    for (int64_t i = 0; i < count; i++, gemm.a.offset += step.a, gemm.b.offset += step.b, gemm.c.offset += step.c)
        pm_gemm_record(job, &gemm);
}

/* A square block of a triangle, clipped at the matrix's edge. */
typedef struct {
    int64_t row, col, size;
} square;

/* Records `count` squares, each of which is `gap` further along the diagonal. */
typedef void square_recorder(pm_job *job, const pm_gemm *whole, square first, int64_t count, int64_t gap);

static void record_squares(pm_job *job, const pm_gemm *whole, bool upper, int64_t block, square_recorder *record)
{
    const int64_t order = whole->c.rows;
    for (int64_t size = block; size < order; size *= 2) {
        const int64_t count = order / (2 * size), rest = count * 2 * size, down = upper ? 0 : size;
        if (count > 0)
            record(job, whole, (square){down, size - down, size}, count, 2 * size);
        if (rest + size < order)
            record(job, whole, (square){rest + down, rest + size - down, size}, 1, 0);
    }
}

static void record_symm(pm_job *job, const pm_level3 *call)
{
    const int64_t order = call->a.rows, rows = lines_within(room(job, call->a.type), order, order);
    for (int64_t row = 0; row < order; row += rows) {
        const pm_view part = pm_view_rows(call->a, row, rows), full = staged_like(job, &part, part.type);
        const pass p = pass_over(job, "level3/expand", call, &full, row);
        pm_launch_level3_expand(job, p.kernel, p.groups,
                                &(pm_level3_expand_arguments){full, call->a, call->hermitian, p.elements});
        pm_gemm_record(job, &(pm_gemm){call->alpha, call->beta, full, call->b, pm_view_rows(call->c, row, rows)});
    }
}

static void record_squares_of_c(pm_job *job, const pm_gemm *g, square s, int64_t count, int64_t gap)
{
    record_series(job,
                  (pm_gemm){g->alpha, g->beta, pm_view_rows(g->a, s.row, s.size), pm_view_columns(g->b, s.col, s.size),
                            pm_view_block(g->c, s.row, s.col, s.size, s.size)},
                  count,
                  (steps){gap * g->a.row_stride, gap * g->b.col_stride, gap * (g->c.row_stride + g->c.col_stride)});
}

/* Computes the diagonal blocks from row `first`, and stacks them vertically in g->c. */
static void record_stack(pm_job *job, const pm_gemm *g, int64_t first)
{
    const int64_t block = g->c.cols, count = g->c.rows / block, rest = g->c.rows % block, last = first + count * block;
    record_series(job,
                  (pm_gemm){g->alpha, g->beta, pm_view_rows(g->a, first, block), pm_view_columns(g->b, first, block),
                            pm_view_rows(g->c, 0, block)},
                  count, (steps){block * g->a.row_stride, block * g->b.col_stride, block * g->c.row_stride});
    if (rest > 0)
        pm_gemm_record(job,
                       &(pm_gemm){g->alpha, g->beta, pm_view_rows(g->a, last, rest), pm_view_columns(g->b, last, rest),
                                  pm_view_block(g->c, last - first, 0, rest, rest)});
}

static void record_syrk(pm_job *job, const pm_level3 *call)
{
    const portmath_type type = pm_type_computed(call->c.type);
    const int64_t order = call->c.rows, elements = room(job, type);
    int64_t block = pm_min(order, SYRK_BLOCK);
    while (block > 1 && block * block > elements)
        block /= 2;
    const int64_t rows = block * pm_max(1, elements / (block * block));
    for (int64_t row = 0; row < order; row += rows) {
        const pm_view shape = pm_view_block(call->c, row, 0, rows, block), sums = staged_like(job, &shape, type);
        for (int i = 0; i <= call->has_b; i++) {
            const pm_gemm g = pm_syrk_product(call, i);
            record_stack(job, &(pm_gemm){g.alpha, i ? one : zero, g.a, g.b, sums}, row);
        }
        const pass p = pass_over(job, "level3/merge", call, &sums, row);
        pm_launch_level3_merge(
            job, p.kernel, p.groups,
            &(pm_level3_merge_arguments){call->c, sums, one, call->beta, order, call->hermitian, p.elements});
    }
    for (int i = 0; i <= call->has_b; i++) {
        const pm_gemm g = pm_syrk_product(call, i);
        record_squares(job, &g, call->upper, block, record_squares_of_c);
    }
}

static void record_squares_of_a(pm_job *job, const pm_gemm *g, square s, int64_t count, int64_t gap)
{
    record_series(job,
                  (pm_gemm){g->alpha, g->beta, pm_view_block(g->a, s.row, s.col, s.size, s.size),
                            pm_view_rows(g->b, s.col, s.size), pm_view_rows(g->c, s.row, s.size)},
                  count,
                  (steps){gap * (g->a.row_stride + g->a.col_stride), gap * g->b.row_stride, gap * g->c.row_stride});
}

/* The product accumulates in the workspace, so that C is unchanged until the end, and is rounded once. */
static void record_trmm(pm_job *job, const pm_level3 *call)
{
    const portmath_type type = pm_type_computed(call->c.type);
    const int64_t order = call->c.rows, cols = lines_within(room(job, type), order, call->c.cols);
    for (int64_t col = 0; col < call->c.cols; col += cols) {
        const pm_view c = pm_view_columns(call->c, col, cols), sums = staged_like(job, &c, type);
        pass p = pass_over(job, "level3/diagonal", call, &sums, 0);
        pm_launch_level3_diagonal(job, p.kernel, p.groups,
                                  &(pm_level3_diagonal_arguments){sums, call->a, c, order, TRMM_BLOCK,
                                                                  call->a.conjugate, call->unit, p.elements});
        record_squares(job, &(pm_gemm){one, one, call->a, c, sums}, call->upper, TRMM_BLOCK, record_squares_of_a);
        p = pass_over(job, "level3/merge", call, &sums, 0);
        pm_launch_level3_merge(job, p.kernel, p.groups,
                               &(pm_level3_merge_arguments){c, sums, call->alpha, .elements = p.elements});
    }
}

void pm_level3_record_blocks(pm_job *job, const pm_level3 *call)
{
    const pm_view *const c = &call->c;
    const bool is_symm = call->operation == PM_SYMM, is_syrk = call->operation == PM_SYRK;
    const int64_t staged_cols = is_symm ? c->rows : is_syrk ? pm_min(c->cols, SYRK_BLOCK) : c->cols;
    const int64_t matrices = pm_max(1, room(job, pm_type_computed(c->type)) / (c->rows * staged_cols));
    for (int64_t first = 0; first < c->batch; first += matrices) {
        const pm_level3 part = some_matrices(call, first, matrices);
        (is_symm ? record_symm : is_syrk ? record_syrk : record_trmm)(job, &part);
    }
}
