/* Prefetching for cpu_fused.cl. */
#ifndef CPU_FORECASTS_CL
#define CPU_FORECASTS_CL

INLINE void ask_for_row(global const real *row)
{
    PREFETCH_FAR(row);
    PREFETCH_FAR(row + WIDTH);
}

/* A stream of rows to prefetch for a later run of lines. Every loop prefetches a few in each iteration, so that they
 * arrive during the arithmetic.
 */
typedef struct {
    global const real *next;
    index_t step, apart;
    int left;
} forecast;

typedef struct {
    forecast in, out;
} forecasts;

/* Contiguous lines are treated as one block. Each address is a vector's last real, so that it falls in the cache line
 * that the previous run has not touched. */
INLINE forecast forecast_of(side s, const int access, const int points)
{
    if (access == PM_REALS_ACROSS) {
        const forecast two_rows = {s.re + WIDTH - 1, 2 * s.stride, s.stride, points};
        return two_rows;
    }
    const index_t step = access == PM_ACROSS ? s.stride : access == PM_PAIRED ? WIDTH : 2 * WIDTH;
    const forecast f = {s.re + WIDTH - 1, step, access == PM_PAIRED ? s.lane_stride : WIDTH, points};
    return f;
}

/* Called for point i of the `count` in one loop iteration. A burst of prefetches would stall the core, so the input's
 * are spread between the loads, and the output's between the stores. */
INLINE void look_ahead(forecasts *ahead, const pm_prefetch which, const int i, const int count)
{
    forecast *const f = which == PM_NEXT_INPUT ? &ahead->in : &ahead->out;
    const int share = (count + SWEEPS - 1) / SWEEPS;
    if (!(PREFETCHES & which) || i * share % count >= share)
        return;
    PREFETCH_FAR(f->next);
    PREFETCH_FAR(f->next + f->apart);
    f->next += f->step;
    if (i == 0 && (f->left -= share) < 0)
        f->step = 0;
}

#endif
