#include "tests/support/doubles/tasks.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_GRID = 65535 };

static long double to_11_bits(long double x)
{
    int exponent = 0;
    const long double fraction = frexpl(x, &exponent);
    return ldexpl(roundl(ldexpl(fraction, 11)), exponent - 11);
}

matrix load(const double_call *c, const double_matrices *all, int index, int64_t rows, int64_t cols)
{
    const portmath_type type = all == &c->c && c->wide_c ? pm_type_computed(c->type) : c->type;
    const int64_t size = pm_type_size(type), pointer = sizeof(void *);
    const char *const start = c->listed ? *(char **)double_reach((const char *)all->data + index * pointer, pointer)
                                        : (const char *)all->data + index * all->stride * size;
    DOUBLE_DEMAND((uintptr_t)start % (uintptr_t)pm_max(size, c->alignment) == 0);
    pm_view view = pm_view_dense(NULL, type, all->op ? cols : rows, all->op ? rows : cols, 1);
    view.col_stride = all->ld;
    void *const elements = double_reach(start, ((view.cols - 1) * all->ld + view.rows) * size);
    const matrix m = {{elements, pm_view_apply(view, (portmath_op)all->op)},
                      calloc((size_t)(rows * cols), sizeof(pm_number)),
                      rows,
                      cols};
    DOUBLE_DEMAND(m.at);
    PM_FOR_ELEMENTS (&m.stored, row, col) {
        const pm_number x = pm_host_get(&m.stored, row, col);
        AT(m, row, col) = c->tf32 && all != &c->c ? (pm_number){to_11_bits(x.re), to_11_bits(x.im)} : x;
    }
    return m;
}

void store(matrix m)
{
    PM_FOR_ELEMENTS (&m.stored, row, col)
        pm_host_set(&m.stored, row, col, AT(m, row, col));
    free(m.at);
}

/* The rows of a factor, in plain doubles: long doubles are too slow for the large products. */
typedef struct {
    double *re, *im; /* `im` is NULL for a real type, which must not make the NaN of Inf times 0 */
    int64_t length;
} packed_rows;

static packed_rows pack(const task *t, matrix m, bool transposed, bool conjugate)
{
    const int64_t count = m.rows * m.cols;
    const bool is_complex = pm_type_is_complex(t->call.type);
    double *const re = calloc((size_t)(2 * count + 1), sizeof *re);
    DOUBLE_DEMAND(re);
    const packed_rows p = {re, is_complex ? re + count : NULL, transposed ? m.rows : m.cols};
    PM_FOR_ELEMENTS (&m.stored, row, col) {
        const int64_t i = transposed ? col * p.length + row : row * p.length + col;
        re[i] = (double)AT(m, row, col).re;
        re[count + i] = (double)(conjugate ? -AT(m, row, col).im : AT(m, row, col).im);
    }
    return p;
}

static pm_number row_product(packed_rows a, int64_t a_row, packed_rows b, int64_t b_row)
{
    double re = 0, im = 0;
    for (int64_t i = a_row * a.length, j = b_row * b.length; i < (a_row + 1) * a.length; i++, j++)
        if (a.im && b.im) {
            re += a.re[i] * b.re[j] - a.im[i] * b.im[j];
            im += a.re[i] * b.im[j] + a.im[i] * b.re[j];
        } else {
            re += a.re[i] * b.re[j];
        }
    return (pm_number){re, im};
}

/* It reads A and B whatever alpha is. */
static void gemm(const task *t, int index)
{
    const double_call *const call = &t->call;
    const matrix a = load(call, &call->a, index, call->m, call->k), b = load(call, &call->b, index, call->k, call->n),
                 c = load(call, &call->c, index, call->m, call->n);
    const packed_rows left = pack(t, a, false, false), right = pack(t, b, true, false);
    PM_FOR_ELEMENTS (&c.stored, row, col) {
        const pm_number sum = row_product(left, row, right, col);
        const pm_number old = pm_magnitude(t->beta) == 0 ? pm_real(0) : pm_times(t->beta, AT(c, row, col));
        AT(c, row, col) = pm_plus(pm_times(t->alpha, sum), old);
    }
    store(c);
    free(left.re);
    free(right.re);
    free(a.at);
    free(b.at);
}

void substitute(matrix a, matrix b, bool right, bool lower, bool unit)
{
    const int64_t n = a.rows, step = right ? b.rows : 1;
    const bool forward = lower != right;
    for (int64_t line = 0; line < (right ? b.rows : b.cols); line++) {
        pm_number *const x = right ? &AT(b, line, 0) : &AT(b, 0, line);
        for (int64_t done = 0; done < n; done++) {
            const int64_t i = forward ? done : n - 1 - done;
            pm_number rest = x[i * step];
            for (int64_t j = forward ? 0 : i + 1; j < (forward ? i : n); j++)
                rest = pm_minus(rest, pm_times(right ? AT(a, j, i) : AT(a, i, j), x[j * step]));
            x[i * step] = unit ? rest : divided(rest, AT(a, i, i));
        }
    }
}

static void trsm(const task *t, int index)
{
    const double_call *const c = &t->call;
    const int order = c->right ? c->n : c->m;
    const matrix a = load(c, &c->a, index, order, order), b = load(c, &c->b, index, c->m, c->n);
    PM_FOR_ELEMENTS (&b.stored, row, col)
        AT(b, row, col) = pm_times(t->alpha, AT(b, row, col));
    substitute(a, b, c->right, c->upper == (c->a.op != PORTMATH_NO_TRANS), c->unit);
    store(b);
    free(a.at);
}

static void scale(const task *t, int index)
{
    const matrix x = load(&t->call, &t->call.a, index, 1, t->call.n);
    for (int64_t i = 0; i < x.cols; i++)
        x.at[i] = pm_scaled(x.at[i], t->alpha.re);
    store(x);
}

/* Real routines do not make the NaN of Inf times 0. */
static pm_number product(const task *t, pm_number a, pm_number b)
{
    return pm_type_is_complex(t->call.type) ? pm_times(a, b) : pm_real(a.re * b.re);
}

/* A beta of 0 does not read its term. */
static pm_number plus_beta_times(const task *t, pm_number x, pm_number y)
{
    return pm_magnitude(t->beta) == 0 ? x : pm_plus(x, product(t, t->beta, y));
}

static pm_number mirrored(const task *t, pm_number x) { return t->call.hermitian ? pm_conjugate(x) : x; }

/* An input may be the output only as a whole, and without an op. */
static bool is_apart_or_same(const double_matrices *input, const double_matrices *c)
{
    return input->data != c->data || (input->op == PORTMATH_NO_TRANS && input->ld == c->ld);
}

/* It multiplies by alpha even if that is 1 or 0. */
static void geam(const task *t, int index)
{
    const double_call *const call = &t->call;
    DOUBLE_DEMAND(is_apart_or_same(&call->a, &call->c) && is_apart_or_same(&call->b, &call->c) &&
                  pm_max(call->m, call->n) <= 16 * (int64_t)LARGEST_GRID);
    const matrix a = load(call, &call->a, index, call->m, call->n), b = load(call, &call->b, index, call->m, call->n),
                 c = load(call, &call->c, index, call->m, call->n);
    for (int64_t i = 0; i < c.rows * c.cols; i++)
        c.at[i] = plus_beta_times(t, product(t, t->alpha, a.at[i]), b.at[i]);
    store(c);
    free(a.at);
    free(b.at);
}

static void dgmm(const task *t, int index)
{
    const double_call *const call = &t->call;
    DOUBLE_DEMAND(is_apart_or_same(&call->a, &call->c) && call->b.data != call->c.data && call->b.ld >= 0);
    const matrix a = load(call, &call->a, index, call->m, call->n), c = load(call, &call->c, index, call->m, call->n),
                 x = load(call, &call->b, index, 1, call->right ? call->n : call->m);
    PM_FOR_ELEMENTS (&c.stored, row, col)
        AT(c, row, col) = product(t, AT(a, row, col), x.at[call->right ? col : row]);
    store(c);
    free(a.at);
    free(x.at);
}

/* An element of the whole matrix of which `a` holds a triangle. */
static pm_number whole(const task *t, matrix a, int64_t row, int64_t col)
{
    const double_call *const c = &t->call;
    if (row == col)
        return c->unit ? pm_real(1) : c->hermitian ? pm_real(AT(a, row, col).re) : AT(a, row, col);
    if ((row < col) == (c->upper == (c->a.op == PORTMATH_NO_TRANS)))
        return AT(a, row, col);
    return c->routine == DOUBLE_TRMM ? pm_real(0) : mirrored(t, AT(a, col, row));
}

/* symm and trmm. */
static void multiply_by_triangle(const task *t, int index)
{
    const double_call *const call = &t->call;
    const int order = call->right ? call->n : call->m;
    DOUBLE_DEMAND(is_apart_or_same(&call->b, &call->c));
    const matrix a = load(call, &call->a, index, order, order), b = load(call, &call->b, index, call->m, call->n),
                 c = load(call, &call->c, index, call->m, call->n);
    PM_FOR_ELEMENTS (&a.stored, row, col)
        AT(a, row, col) = whole(t, a, row, col);
    const packed_rows left = pack(t, call->right ? b : a, false, false),
                      right = pack(t, call->right ? a : b, true, false);
    PM_FOR_ELEMENTS (&c.stored, row, col)
        AT(c, row, col) = plus_beta_times(t, product(t, t->alpha, row_product(left, row, right, col)), AT(c, row, col));
    store(c);
    free(left.re);
    free(right.re);
    free(a.at);
    free(b.at);
}

/* syrk and syr2k. The first has its A as B too. */
static void update_triangle(const task *t, int index)
{
    const double_call *const call = &t->call;
    const matrix a = load(call, &call->a, index, call->n, call->k), b = load(call, &call->b, index, call->n, call->k),
                 c = load(call, &call->c, index, call->n, call->n);
    const packed_rows left = pack(t, a, false, false), right = pack(t, b, false, call->hermitian);
    PM_FOR_ELEMENTS (&c.stored, row, col) {
        if (row != col && (row < col) != call->upper)
            continue;
        const pm_number first = row_product(left, row, right, col),
                        second = call->routine == DOUBLE_SYR2K ? mirrored(t, row_product(left, col, right, row))
                                                               : pm_real(0);
        const pm_number sum = pm_plus(product(t, t->alpha, first), product(t, mirrored(t, t->alpha), second)),
                        x = plus_beta_times(t, sum, row == col ? whole(t, c, row, col) : AT(c, row, col));
        pm_host_set(&c.stored, row, col, row == col && call->hermitian ? pm_real(x.re) : x);
    }
    free(left.re);
    free(right.re);
    free(a.at);
    free(b.at);
    free(c.at);
}

/* dot, nrm2 and asum. The last two have their x as y too. */
static void reduce(const task *t, int index)
{
    const double_call *const call = &t->call;
    const matrix x = load(call, &call->a, index, 1, call->n), y = load(call, &call->b, index, 1, call->n);
    const portmath_type type = call->routine == DOUBLE_DOT ? call->type : pm_types[call->type].real;
    pm_number sum = pm_real(0);
    for (int64_t i = 0; i < call->n; i++)
        sum = pm_plus(sum, call->routine == DOUBLE_DOT    ? product(t, mirrored(t, x.at[i]), y.at[i])
                           : call->routine == DOUBLE_NRM2 ? pm_real(pm_square(x.at[i]))
                                                          : pm_real(fabsl(x.at[i].re) + fabsl(x.at[i].im)));
    pm_element_set(double_reach(call->c.data, pm_type_size(type)), type, 0,
                   call->routine == DOUBLE_NRM2 ? pm_real(sqrtl(sum.re)) : sum);
    free(x.at);
    free(y.at);
}

/* The squares have only the range of the type, and those below its normal numbers are lost. */
static void unscaled_norm(const task *t, int index)
{
    const double_call *const call = &t->call;
    const matrix x = load(call, &call->a, index, 1, call->n);
    const portmath_type type = pm_types[call->type].real;
    const long double least = type == PORTMATH_F64 ? DBL_MIN : FLT_MIN, most = type == PORTMATH_F64 ? DBL_MAX : FLT_MAX;
    long double sum = 0;
    for (int64_t i = 0; i < call->n; i++)
        sum += pm_square(x.at[i]) < least ? 0 : pm_square(x.at[i]);
    pm_element_set(double_reach(call->c.data, pm_type_size(type)), type, 0,
                   pm_real(sum > most ? INFINITY : sqrtl(sum)));
    free(x.at);
}

/* Neither vendor says what a NaN does. Here it is passed over. */
static void search(const task *t, int index)
{
    const matrix x = load(&t->call, &t->call.a, index, 1, t->call.n);
    int *const place = double_reach(t->call.c.data, sizeof *place);
    long double best = -1;
    *place = 0;
    for (int i = 0; i < t->call.n; i++)
        if (fabsl(x.at[i].re) + fabsl(x.at[i].im) > best) {
            best = fabsl(x.at[i].re) + fabsl(x.at[i].im);
            *place = i + 1;
        }
    free(x.at);
}

void double_scribble(const void *work, int64_t bytes)
{
    if (bytes > 0)
        memset(double_reach(work, bytes), 0xee, (size_t)bytes);
}

static void run_task(const void *arguments)
{
    static void (*const routines[])(const task *, int) = {gemm,
                                                          trsm,
                                                          getrf,
                                                          getrs,
                                                          potrf,
                                                          geqrf,
                                                          ormqr,
                                                          orgqr,
                                                          gesv_mixed,
                                                          scale,
                                                          geam,
                                                          multiply_by_triangle,
                                                          update_triangle,
                                                          update_triangle,
                                                          multiply_by_triangle,
                                                          dgmm,
                                                          reduce,
                                                          reduce,
                                                          reduce,
                                                          unscaled_norm,
                                                          search};
    const task *const t = arguments;
    for (int index = 0; index < t->call.count; index++)
        routines[t->call.routine](t, index);
    double_scribble(t->call.work, t->call.work_elements * pm_type_size(t->call.type));
}

portmath_type double_type_of(char letter) { return (portmath_type)strcspn("sdcz", (char[]){(char)(letter | ' '), 0}); }

int double_create_handle(double_vendor vendor, double_handle defaults, int full, void **handle)
{
    defaults.context = *double_current(vendor);
    DOUBLE_DEMAND(defaults.context && double_is_up(DOUBLE_HANDLES));
    *handle = memcpy(double_new(sizeof defaults), &defaults, sizeof defaults);
    return double_hold(vendor, *handle, DOUBLE_HANDLE_BYTES) ? 0 : (double_delete(*handle), full);
}

int double_destroy_handle(void *handle) { return DOUBLE_DEMAND(double_is_up(DOUBLE_HANDLES)), double_delete(handle); }

static bool holds(const double_matrices *m, int rows, int cols)
{
    return m->op >= 0 && m->op <= 2 && m->ld >= (m->op ? cols : rows);
}

static bool is_valid(const double_call *c)
{
    const int order = c->right ? c->n : c->m;
    if (c->routine == DOUBLE_GEMM)
        return c->k > 0 && holds(&c->a, c->m, c->k) && holds(&c->b, c->k, c->n) && holds(&c->c, c->m, c->n);
    if (c->routine == DOUBLE_TRSM || c->routine == DOUBLE_GETRS)
        return holds(&c->a, order, order) && holds(&c->b, c->m, c->n);
    if (c->routine == DOUBLE_ORMQR)
        return c->k > 0 && c->k <= order && c->a.ld >= order && holds(&c->c, c->m, c->n) &&
               c->a.op != (pm_type_is_complex(c->type) ? PORTMATH_TRANS : PORTMATH_CONJ_TRANS);
    if (c->routine == DOUBLE_ORGQR)
        return c->k > 0 && c->k <= c->n && c->n <= c->m && holds(&c->c, c->m, c->n);
    if (c->routine == DOUBLE_GESV_MIXED)
        return holds(&c->a, c->m, c->m) && holds(&c->b, c->m, c->n) && holds(&c->c, c->m, c->n);
    if (c->routine == DOUBLE_GEAM)
        return holds(&c->a, c->m, c->n) && holds(&c->b, c->m, c->n) && holds(&c->c, c->m, c->n);
    if (c->routine == DOUBLE_SYMM || c->routine == DOUBLE_TRMM)
        return holds(&c->a, order, order) && holds(&c->b, c->m, c->n) && holds(&c->c, c->m, c->n);
    if (c->routine == DOUBLE_SYRK || c->routine == DOUBLE_SYR2K)
        return c->k > 0 && c->a.op != (c->hermitian ? PORTMATH_TRANS : PORTMATH_CONJ_TRANS) &&
               holds(&c->a, c->n, c->k) && holds(&c->b, c->n, c->k) && holds(&c->c, c->n, c->n);
    if (c->routine == DOUBLE_DGMM)
        return holds(&c->a, c->m, c->n) && holds(&c->c, c->m, c->n);
    return holds(&c->a, c->m, c->n) && (c->routine != DOUBLE_DOT || holds(&c->b, c->m, c->n));
}

int double_submit(const double_handle *handle, double_call call, int invalid)
{
    const double_vendor vendor = handle->context->vendor;
    DOUBLE_DEMAND(handle->context == *double_current(vendor) && double_is_up(DOUBLE_HANDLES));
    DOUBLE_DEMAND(!handle->atomics && !handle->reduced_precision);
    DOUBLE_DEMAND(call.count <= LARGEST_GRID && handle->numbers_on_device == (call.routine >= DOUBLE_DOT));
    if (call.m <= 0 || call.n <= 0 || call.count <= 0 || !is_valid(&call))
        return invalid;
    const portmath_type scalars = pm_type_computed(call.type), real = pm_types[scalars].real;
    const bool real_alpha = call.hermitian && call.routine == DOUBLE_SYRK,
               real_beta = real_alpha || (call.hermitian && call.routine == DOUBLE_SYR2K);
    DOUBLE_DEMAND(((uintptr_t)call.alpha | (uintptr_t)call.beta) % (uintptr_t)pm_type_size(scalars) == 0);
    const task t = {call, call.alpha ? pm_element(call.alpha, real_alpha ? real : scalars, 0) : pm_real(1),
                    call.beta ? pm_element(call.beta, real_beta ? real : scalars, 0) : pm_real(0)};
    double_enqueue(vendor, handle->stream, run_task, &t, sizeof t);
    return 0;
}
