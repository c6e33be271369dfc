/* The tables of long transforms. line_tables.c has those of a single kernel's line. */
#include "opencl/fft/tables.h"

#include "opencl/fft/spectrum.h"

#include <stdlib.h>

static pm_table_draft begin(pm_planner *planner, pm_table_key key, int64_t points)
{
    return pm_table_begin(planner, key, points * pm_type_size(pm_planner_type(planner)));
}

static pm_exact minus_one(pm_exact root) { return (pm_exact){root.re - 1, root.im}; }

const pm_memory *pm_roots_table(pm_planner *planner, int64_t order, bool backward, int64_t *fine_bits)
{
    for (*fine_bits = 0; INT64_C(4) << (2 * *fine_bits) <= order;)
        ++*fine_bits;
    const int64_t fine = INT64_C(1) << *fine_bits, coarse = pm_ceil_div(order, fine), sign = backward ? -1 : 1;
    const pm_table_draft d = begin(planner, (pm_table_key){PM_TABLE_ROOTS, order, backward}, fine + coarse);
    for (int64_t i = 0; d.data && i < fine + coarse; i++)
        pm_table_set(d.data, d.precision, i,
                     i < fine ? minus_one(pm_root(sign * i, order)) : pm_root(sign * (i - fine) * fine, order));
    return pm_table_finish(&d, true);
}

const pm_memory *pm_lane_roots_table(pm_planner *planner, const pm_pass *pass)
{
    const int64_t lanes = planner->rules.lanes, sign = pass->kind == PORTMATH_FFT_BACKWARD ? -1 : 1;
    const pm_table_draft d =
        begin(planner, (pm_table_key){PM_TABLE_LANE_ROOTS, pass->twist_order, sign * pass->n}, pass->n * lanes);
    for (int64_t k = 0; d.data && k < pass->n; k++)
        for (int64_t lane = 0; lane < lanes; lane++) {
            const pm_exact root = minus_one(pm_root(sign * k * lane, pass->twist_order));
            pm_table_set_real(d.data, d.precision, 2 * k * lanes + lane, root.re);
            pm_table_set_real(d.data, d.precision, (2 * k + 1) * lanes + lane, root.im);
        }
    return pm_table_finish(&d, true);
}

/* Fills half vector `index` with roots `first`, `first` + `step` and so on: real parts, then imaginary parts. */
static void set_half_vector(const pm_table_draft *d, int64_t index, int64_t first, int64_t step, int64_t order)
{
    const int64_t lead = d->planner->rules.lanes / 2;
    for (int64_t lane = 0; lane < lead; lane++) {
        const pm_exact root = pm_root(first + lane * step, order);
        pm_table_set_real(d->data, d->precision, 2 * index * lead + lane, root.re);
        pm_table_set_real(d->data, d->precision, (2 * index + 1) * lead + lane, root.im);
    }
}

const pm_memory *pm_pair_roots_table(pm_planner *planner, const pm_line *line)
{
    const int64_t lead = planner->rules.lanes / 2, n = lead * line->size, count = pm_round_up(line->size, lead),
                  sign = line->backward ? -1 : 1;
    const pm_table_key key = {PM_TABLE_PAIR_ROOTS, n, 2 * (int64_t)line->form + line->backward};
    const pm_table_draft d = begin(planner, key, (line->form == PM_COMPLEX_LINE ? 1 : 2) * count * lead);
    for (int64_t i = 0; d.data && i < count; i++) {
        const int64_t row = i % lead, column = pm_min(i - row, line->size - lead);
        set_half_vector(&d, i, sign * row * column, sign * row, n);
        if (line->form != PM_COMPLEX_LINE)
            set_half_vector(&d, count + i, line->form == PM_EVEN_R2C ? i * lead : row * line->size + column, 1, 2 * n);
    }
    return pm_table_finish(&d, true);
}

/* Weight i of a run is size * w^(first + step * i), where w is the root of unity of order 8 n. */
typedef struct {
    int64_t count, first, step;
    long double size;
} weight_run;

const pm_memory *pm_r2r_table(pm_planner *planner, const pm_pass *pass)
{
    const int64_t n = pass->r2r_length, type = pass->r2r % 4 + 1;
    if (!pm_pass_has_io_op(pass, PM_IO_R2R) || type == 1)
        return NULL;
    const weight_run runs[][2] = {{{n / 2 + 1, 0, 2, 2}},
                                  {{n / 2 + 1, 0, -2, 1}},
                                  {{n, 1, 4, 1}, {n / 2, 0, 4, 2}},
                                  {{n, 0, 4, 1}, {n, 1, 2, 2}}};
    const weight_run *const own = runs[type - 2 + (type == 4 && n % 2 != 0)];
    const pm_table_draft d = begin(planner, (pm_table_key){PM_TABLE_R2R, n, type}, own[0].count + own[1].count);
    for (int64_t i = 0; d.data && i < own[0].count + own[1].count; i++) {
        const weight_run *const run = &own[i >= own[0].count];
        const pm_exact root = pm_root(run->first + run->step * (run == own ? i : i - own[0].count), 8 * n);
        pm_table_set(d.data, d.precision, i, (pm_exact){run->size * root.re, run->size * root.im});
    }
    return pm_table_finish(&d, true);
}

const pm_memory *pm_chirp_table(pm_planner *planner, int64_t n, bool backward)
{
    const pm_table_draft d = begin(planner, (pm_table_key){PM_TABLE_CHIRP, n, backward}, n);
    pm_circle circle = {0};
    const bool filled = d.data && pm_circle_create(2 * n, &circle);
    for (int64_t j = 0; filled && j < n; j++)
        pm_table_set(d.data, d.precision, j, pm_circle_chirp(&circle, j, backward));
    free(circle.roots);
    return pm_table_finish(&d, filled);
}

const pm_memory *pm_spectrum_table(pm_planner *planner, int64_t n, bool backward, int64_t size, int64_t rows)
{
    const pm_table_draft d = begin(planner, (pm_table_key){PM_TABLE_SPECTRUM, n, 2 * rows + backward}, size);
    const pm_spectrum_target target = {d.data, d.precision, 0, size, rows};
    return pm_table_finish(&d, d.data && pm_chirp_spectrum(n, n, backward, &target));
}
