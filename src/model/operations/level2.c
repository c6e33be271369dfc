#include "model/operations/level2.h"

#include "base/error.h"
#include "model/matrix_form.h"

#include <inttypes.h>

static bool is_transposed(const pm_problem *p) { return p->operation != PM_UPDATE && p->op_a != PORTMATH_NO_TRANS; }

/* The rows and columns of A before its op. */
static int64_t rows_of(const pm_problem *p) { return is_transposed(p) ? p->n : p->m; }
static int64_t cols_of(const pm_problem *p) { return is_transposed(p) ? p->m : p->n; }

/* Clears the options that do not apply to the structure, so that equivalent calls have the same problem line. */
static void complete(pm_problem *p)
{
    if (p->operation == PM_TRSV)
        p->shape = PORTMATH_TRIANGULAR;
    if (p->shape == PORTMATH_GENERAL && (p->storage == PORTMATH_PACKED || p->form > 0))
        p->shape = PORTMATH_SYMMETRIC;
    if (p->operation == PM_UPDATE && p->shape == PORTMATH_TRIANGULAR)
        p->shape = PORTMATH_SYMMETRIC;
    if (p->operation == PM_UPDATE && p->storage == PORTMATH_BANDED)
        p->storage = PORTMATH_FULL;
    const bool general = p->shape == PORTMATH_GENERAL, banded = p->storage == PORTMATH_BANDED;
    p->m = general ? p->m : p->n;
    p->triangle = general ? PORTMATH_LOWER : p->triangle;
    p->diagonal = p->shape == PORTMATH_TRIANGULAR ? p->diagonal : PORTMATH_NON_UNIT;
    p->lower = banded && p->triangle == PORTMATH_LOWER ? p->lower : 0;
    p->upper = banded && (general || p->triangle == PORTMATH_UPPER) ? p->upper : 0;
    if (p->operation == PM_UPDATE)
        p->op_a = general && p->op_a == PORTMATH_CONJ_TRANS ? p->op_a : PORTMATH_NO_TRANS;
}

static pm_shape stored_shape(const pm_problem *p)
{
    const bool by_columns = p->layout == PORTMATH_COL_MAJOR;
    const int64_t band = p->lower + p->upper + 1, packed = p->n * (p->n + 1) / 2;
    if (p->storage == PORTMATH_FULL)
        return (pm_shape){rows_of(p), cols_of(p)};
    if (p->storage == PORTMATH_BANDED)
        return by_columns ? (pm_shape){band, cols_of(p)} : (pm_shape){rows_of(p), band};
    return by_columns ? (pm_shape){packed, 1} : (pm_shape){1, packed};
}

static portmath_status check_structure(const pm_problem *p)
{
    const bool is_update = p->operation == PM_UPDATE, general = p->shape == PORTMATH_GENERAL;
    if (p->operation == PM_TRSV && p->shape != PORTMATH_TRIANGULAR)
        return pm_invalid("structure.shape is %d; a solve needs PORTMATH_TRIANGULAR", (int)p->shape);
    if (is_update && (p->shape == PORTMATH_TRIANGULAR || p->storage == PORTMATH_BANDED))
        return pm_invalid("structure is triangular or banded, which an update of rank 1 or 2 would not leave it");
    if (general && (p->storage == PORTMATH_PACKED || p->form > 0))
        return pm_invalid("structure.shape is PORTMATH_GENERAL; %s needs a triangle",
                          p->form > 0 ? "an update of rank 2" : "packed storage");
    if (p->storage == PORTMATH_BANDED && (pm_min(p->lower, p->upper) < 0 || pm_max(p->lower, p->upper) > PM_MAX_EXTENT))
        return pm_invalid("structure.lower is %" PRId64 " and upper %" PRId64 "; each must be from 0 to %" PRId64,
                          p->lower, p->upper, PM_MAX_EXTENT);
    if (!general && p->m != p->n)
        return pm_invalid("the vectors have %" PRId64 " and %" PRId64 " elements; with a triangle they must be as long",
                          p->m, p->n);
    return PORTMATH_OK;
}

static portmath_status check_update(const pm_problem *p, const pm_level2 *call, bool has_y)
{
    const bool general = p->shape == PORTMATH_GENERAL;
    if (has_y != (general || p->form > 0))
        return pm_invalid(has_y ? "y is given; an update of rank 1 of a triangle takes only x" : "y is NULL");
    if (general && p->op_a == PORTMATH_NO_TRANS)
        return pm_invalid("op is PORTMATH_NO_TRANS; it must be PORTMATH_TRANS or PORTMATH_CONJ_TRANS");
    if (p->shape == PORTMATH_HERMITIAN && p->form == 0 && call->alpha.im != 0)
        return pm_invalid("alpha.im is %g; it must be 0 for A to stay Hermitian", call->alpha.im);
    return PORTMATH_OK;
}

static portmath_status prepare(const pm_problem *options, void *arguments)
{
    pm_level2 *const call = arguments;
    pm_problem *const p = &call->options;
    const bool is_update = options->operation == PM_UPDATE, has_y = call->y.cols > 0;
    *p = *options;
    p->type = p->result_type = call->x.type;
    p->batch = call->x.batch;
    p->m = has_y && !is_update ? call->y.rows : call->x.rows;
    p->n = has_y && is_update ? call->y.rows : call->x.rows;
    PM_TRY(check_structure(p));
    if (is_update)
        PM_TRY(check_update(p, call, has_y));
    complete(p);
    const pm_shape wanted = stored_shape(p);
    if (call->a.rows != wanted.rows || call->a.cols != wanted.cols)
        return pm_invalid("a is %" PRId64 " x %" PRId64 "; with these vectors and this structure it must be %" PRId64
                          " x %" PRId64,
                          call->a.rows, call->a.cols, wanted.rows, wanted.cols);
    return PORTMATH_OK;
}

static pm_problem problem_of(const void *arguments) { return ((const pm_level2 *)arguments)->options; }

pm_lines pm_lines_of(const pm_level2 *call)
{
    const pm_problem *const p = &call->options;
    const bool by_rows = p->layout == PORTMATH_ROW_MAJOR, banded = p->storage == PORTMATH_BANDED,
               general = p->shape == PORTMATH_GENERAL;
    const int64_t below = banded                                     ? p->lower
                          : general || p->triangle == PORTMATH_LOWER ? rows_of(p)
                                                                     : 0,
                  above = banded                                     ? p->upper
                          : general || p->triangle == PORTMATH_UPPER ? cols_of(p)
                                                                     : 0;
    pm_lines lines = {.view = by_rows ? pm_view_transposed(call->a) : call->a,
                      .length = by_rows ? cols_of(p) : rows_of(p),
                      .count = by_rows ? rows_of(p) : cols_of(p),
                      .before = by_rows ? below : above,
                      .after = by_rows ? above : below,
                      .are_rows = by_rows != is_transposed(p)};
    if (banded) {
        lines.view.offset += lines.before;
        lines.view.col_stride--;
    }
    if (p->storage == PORTMATH_PACKED)
        lines.packing = lines.after == 0 ? PM_GROWING_LINES : PM_SHRINKING_LINES;
    lines.before = pm_min(lines.before, lines.count - 1);
    lines.after = pm_min(lines.after, lines.length - 1);
    return lines;
}

pm_trsm pm_trsm_of_trsv(const pm_level2 *call)
{
    const pm_problem *const p = &call->options;
    return (pm_trsm){.alpha = {1, 0},
                     .a = pm_view_apply(call->a, p->op_a),
                     .b = call->x,
                     .upper = (p->triangle == PORTMATH_UPPER) == (p->op_a == PORTMATH_NO_TRANS),
                     .unit = p->diagonal == PORTMATH_UNIT};
}

static pm_cost cost(const pm_problem *p)
{
    const double m = (double)p->m, n = (double)p->n, whole = p->shape == PORTMATH_GENERAL ? m * n : n * (n + 1) / 2,
                 band = (double)pm_min(p->m, p->n) * (double)(p->lower + p->upper + 1),
                 stored = p->storage == PORTMATH_BANDED && band < whole ? band : whole;
    const bool mirrored = p->shape == PORTMATH_SYMMETRIC || p->shape == PORTMATH_HERMITIAN;
    if (p->operation == PM_UPDATE)
        return pm_cost_of(p->type, 2 * (1 + p->form) * stored, 2 * stored + m + n);
    return pm_cost_of(p->type, (mirrored ? 4 : 2) * stored, stored + m + n);
}

static pm_class classify(const pm_problem *p)
{
    if (pm_max(p->m, p->n) <= 32)
        return PM_CLASS_TINY;
    return (p->storage == PORTMATH_BANDED ? p->lower + p->upper + 1 : pm_min(p->m, p->n)) < 32 ? PM_CLASS_THIN
                                                                                               : PM_CLASS_LARGE;
}

static pm_problem problem_of_gemv(const void *arguments)
{
    const pm_gemm *const gemm = arguments;
    const bool by_rows = gemm->a.row_stride != 1;
    return (pm_problem){.operation = PM_GEMV,
                        .type = gemm->a.type,
                        .result_type = gemm->a.type,
                        .m = gemm->a.rows,
                        .n = gemm->a.cols,
                        .batch = gemm->c.batch,
                        .op_a = gemm->a.conjugate ? PORTMATH_CONJ_TRANS
                                : by_rows         ? PORTMATH_TRANS
                                                  : PORTMATH_NO_TRANS,
                        .layout = gemm->a.conjugate && !by_rows ? PORTMATH_ROW_MAJOR : PORTMATH_COL_MAJOR};
}

static int parts_of_gemv(const pm_problem *p, pm_problem *parts)
{
    const bool by_rows = (p->layout == PORTMATH_ROW_MAJOR) != (p->op_a != PORTMATH_NO_TRANS);
    parts[0] =
        (pm_problem){PM_GEMM, p->type,   p->type,           .m = p->m,
                     .n = 1,  .k = p->n, .batch = p->batch, .op_a = by_rows ? PORTMATH_TRANS : PORTMATH_NO_TRANS};
    return 1;
}

static int parts_of_trsv(const pm_problem *p, pm_problem *parts)
{
    if (p->storage == PORTMATH_FULL)
        parts[0] = (pm_problem){PM_TRSM,
                                p->type,
                                p->type,
                                .m = p->n,
                                .n = 1,
                                .batch = p->batch,
                                .op_a = p->op_a,
                                .layout = p->layout,
                                .triangle = p->triangle,
                                .diagonal = p->diagonal};
    return 1;
}

static int64_t zero(const pm_problem *problem)
{
    (void)problem;
    return 0;
}

static const pm_key shape = PM_ENUM_KEY("shape", shape, PM_WORDS("general", "symmetric", "hermitian", "triangular"),
                                        "structure.shape", portmath_shape);
static const pm_key storage =
    PM_ENUM_KEY("storage", storage, PM_WORDS("full", "banded", "packed"), "structure.storage", portmath_storage);
static const pm_key lower = {"lower", PM_KEY_NUMBER, PM_MEMBER(lower), .fallback = zero};
static const pm_key upper = {"upper", PM_KEY_NUMBER, PM_MEMBER(upper), .fallback = zero};
static const pm_key rank = {"rank", PM_KEY_WORD, PM_MEMBER(form), .words = PM_WORDS("1", "2")};

#define VECTOR(arguments, name, member, role, length) \
    name, offsetof(arguments, member), role, length, PM_DIM_ONE, .fit = PM_VECTOR
#define STORAGE(role) "a", offsetof(pm_level2, a), role, .fit = PM_OWN_RULE, .shape = stored_shape
#define COMMON .form = &pm_matrix_form, .cost = cost, .classify = classify
#define STRUCTURED COMMON, .problem = problem_of, .prepare = prepare, .complete = complete

const pm_descriptor pm_gemv_descriptor = {
    .name = "gemv",
    COMMON,
    .types = PM_FLOAT_TYPES,
    .keys = {&pm_key_type, &pm_key_m_or_n, &pm_key_n, &pm_key_batch, &pm_key_trans, &pm_key_layout},
    .operands = {{"a", offsetof(pm_gemm, a), PM_READ, PM_DIM_M, PM_DIM_N, .op = &pm_key_trans},
                 {VECTOR(pm_gemm, "x", b, PM_READ, PM_DIM_N)},
                 {VECTOR(pm_gemm, "y", c, PM_WRITTEN, PM_DIM_M)}},
    .scalars = {{"alpha", offsetof(pm_gemm, alpha)}, {"beta", offsetof(pm_gemm, beta)}},
    .problem = problem_of_gemv,
    .parts = parts_of_gemv,
};

const pm_descriptor pm_matvec_descriptor = {
    .name = "matvec",
    STRUCTURED,
    .types = PM_FLOAT_TYPES,
    .keys = {&pm_key_type, &pm_key_m_or_n, &pm_key_n, &pm_key_batch, &shape, &storage, &lower, &upper, &pm_key_triangle,
             &pm_key_diagonal, &pm_key_trans, &pm_key_layout},
    .operands = {{STORAGE(PM_READ)},
                 {VECTOR(pm_level2, "x", x, PM_READ, PM_DIM_N)},
                 {VECTOR(pm_level2, "y", y, PM_WRITTEN, PM_DIM_M)}},
    .scalars = {{"alpha", offsetof(pm_level2, alpha)}, {"beta", offsetof(pm_level2, beta)}},
};

const pm_descriptor pm_update_descriptor = {
    .name = "update",
    STRUCTURED,
    .types = PM_FLOAT_TYPES,
    .keys = {&pm_key_type, &pm_key_m_or_n, &pm_key_n, &pm_key_batch, &rank, &shape, &storage, &pm_key_triangle,
             &pm_key_trans, &pm_key_layout},
    .operands = {{STORAGE(PM_WRITTEN)},
                 {VECTOR(pm_level2, "x", x, PM_READ, PM_DIM_M)},
                 {VECTOR(pm_level2, "y", y, PM_READ, PM_DIM_N), .optional = true}},
    .scalars = {{"alpha", offsetof(pm_level2, alpha)}},
};

const pm_descriptor pm_trsv_descriptor = {
    .name = "trsv",
    STRUCTURED,
    .types = PM_LAPACK_TYPES,
    .keys = {&pm_key_type, &pm_key_n, &pm_key_batch, &storage, &lower, &upper, &pm_key_triangle, &pm_key_diagonal,
             &pm_key_trans, &pm_key_layout},
    .operands = {{STORAGE(PM_READ)}, {VECTOR(pm_level2, "x", x, PM_WRITTEN, PM_DIM_N)}},
    .parts = parts_of_trsv,
};
