/* A block of columns in the registers of a team of work-items, for QR on GPUs.
 *   COLUMNS  columns in the block
 *   SPLIT    work-items that share a column, each holding a "part": every SPLIT-th row
 *   ROWS     rows in a part, a multiple of RUN
 *   CHUNK    earlier reflectors that are applied together. The block needs a column for each pair of them
 *
 * A work-group may have several teams, each with a matrix of its own. All its work-items make every call here. As in
 * lu/gpu_block.cl, every loop with a barrier runs at least once, even if it has no work.
 */
#ifndef GEQRF_GPU_BLOCK_CL
#define GEQRF_GPU_BLOCK_CL

#include "qr/reflector.cl"

#define TEAM (COLUMNS * SPLIT)
#define TEAMS (GROUP_SIZE / TEAM)

/* A work-item skips the rows that a reflector does not reach, in runs of this many. */
#define RUN 4

/* A CPU's compiler takes minutes over the unrolled rows, whatever device the driver presents. */
#if defined(__x86_64__) || defined(__aarch64__)
#define UNROLL_REGISTERS NO_UNROLL
#else
#define UNROLL_REGISTERS UNROLL
#endif

/* Loops over the registers i in every run that has any of rows `first` to m - 1. */
#define FOR_LIVE_ROWS(i, first, m)                              \
    UNROLL_REGISTERS                                            \
    for (int run = 0; run < ROWS; run += RUN)                   \
        if ((run + RUN) * SPLIT > (first) && run * SPLIT < (m)) \
            UNROLL_REGISTERS                                    \
    for (int i = run; i < run + RUN; i++)

#define FOR_EACH(k, count) \
    UNROLL                 \
    for (int k = 0; k < (count); k++)

#define PAIRS (CHUNK * (CHUNK - 1) / 2)

/* Odd strides keep a warp's teams and columns in different banks. Chunks alternate between v[0] and v[1], and end with
 * v[1]. A step of the factorisation has its column in v[0], and its reflector in v[1]. */
typedef struct {
    element v[2][CHUNK][TEAMS][SPLIT * ROWS + 1];
    element tau[2][CHUNK][TEAMS];
    element sums[CHUNK][TEAMS * COLUMNS][SPLIT | 1];
    element overlaps[PAIRS + 1][SPLIT];               /* v_k^H v_l for l < k, packed by rows */
    element alpha[TEAMS], pivot_row[TEAMS * COLUMNS]; /* row j of the step's column, and of the later ones */
    element factors[TEAMS][SPLIT | 1];                /* these scale each part of the shared column to v */
    real largest[TEAMS][SPLIT], squares[TEAMS][SPLIT];
} block_state;

INLINE int own_part(void) { return (int)(get_local_id(0) % SPLIT); }
INLINE int own_column(void) { return (int)(get_local_id(0) / SPLIT % COLUMNS); }
INLINE int own_team(void) { return (int)(get_local_id(0) / TEAM); }

/* Makes a row number relative to the work-item's first row. Register i then holds row i SPLIT, a constant, so no
 * registers are spent on row numbers. */
INLINE int from_own_part(int row) { return row - own_part(); }

/* Loads m x `cols` elements of A, and pads the block with zeros. */
INLINE void load_block(element *x, matrix a, int m, int cols)
{
    const int rows = own_column() < cols ? from_own_part(m) : 0;
    global const element *from = at(a, own_part(), own_column());
    UNROLL_REGISTERS
    for (int i = 0; i < ROWS; i++, from += SPLIT * a.row_stride)
        x[i] = i * SPLIT < rows ? *from : from_real(0);
}

/* This goes bottom up, with different bounds tests from load_block. Otherwise a compiler would keep the loads'
 * addresses and tests in registers until here. */
INLINE void store_block(const element *x, matrix a, int m, int cols)
{
    const int count = own_column() < cols ? ceil_div(from_own_part(m), SPLIT) : 0;
    global element *to = at(a, own_part() + max(0, count - 1) * SPLIT, own_column());
    UNROLL_REGISTERS
    for (int i = ROWS - 1; i >= 0; i--)
        if (i < count) {
            *to = x[i];
            to -= SPLIT * a.row_stride;
        }
}

/* Loops over the parts are only partly unrolled, since their loads take registers that the block needs. */
INLINE element sum_of_parts(local const element *parts)
{
    element sum = 0;
    _Pragma("unroll 8")
    for (int part = 0; part < SPLIT; part++)
        sum += parts[part];
    return sum;
}

/* The work-item's part of the products of its column with `count` columns of v, which are zero above row `first`. */
INLINE void share_products(const element *x, int turn, const int count, int first, int m, local block_state *state)
{
    element sums[CHUNK];
    FOR_EACH (k, CHUNK)
        sums[k] = 0;
    FOR_LIVE_ROWS (i, first, m)
        FOR_EACH (k, count)
            sums[k] =
                multiply_add(conjugate_if(state->v[turn][k][own_team()][i * SPLIT + own_part()], true), x[i], sums[k]);
    FOR_EACH (k, count)
        state->sums[k][get_local_id(0) / SPLIT][own_part()] = sums[k];
}

/* Adds to x the first `count` columns of v, each times its weight. */
INLINE void add_multiples(element *x, const element *weights, int turn, const int count, int first, int m,
                          local const block_state *state)
{
    FOR_LIVE_ROWS (i, first, m)
        FOR_EACH (k, count)
            x[i] = multiply_add(state->v[turn][k][own_team()][i * SPLIT + own_part()], weights[k], x[i]);
}

INLINE void share_overlap(int pair, int turn, int first, int m, local block_state *state)
{
    int later = 1;
    FOR_EACH (k, CHUNK)
        later = k * (k - 1) / 2 <= pair ? k : later;
    local const element *const a = state->v[turn][later][0] + own_part();
    local const element *const b = state->v[turn][pair - later * (later - 1) / 2][0] + own_part();
    element sum = 0;
    NO_UNROLL
    for (int top = first / SPLIT * SPLIT; top < m; top += SPLIT)
        sum = multiply_add(conjugate_if(a[top], true), b[top], sum);
    state->overlaps[pair][own_part()] = sum;
}

/* Applies the reflectors that some work-items have just put in local memory. All dot products use the column's old
 * values, and `overlaps` corrects each for the earlier reflectors of the chunk. */
INLINE void reflect_by_chunk(element *x, int turn, int first, int m, bool wanted, local block_state *state)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    if (own_column() < PAIRS && first < m)
        share_overlap(own_column(), turn, first, m, state);
    if (wanted)
        share_products(x, turn, CHUNK, first, m, state);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (wanted) {
        element weights[CHUNK];
        FOR_EACH (k, CHUNK) {
            element sum = sum_of_parts(state->sums[k][own_column()]);
            FOR_EACH (l, k)
                sum = multiply_add(sum_of_parts(state->overlaps[k * (k - 1) / 2 + l]), weights[l], sum);
            weights[k] = -multiply(state->tau[turn][k][0], sum);
        }
        add_multiples(x, weights, turn, CHUNK, first, m, state);
    }
}

/* Applies the adjoint of the product of V's first `count` reflectors, or with `backward` the product itself. The
 * work-group must be a single team. The last chunk is padded with zero reflectors. */
INLINE void apply_reflectors(element *x, matrix v, matrix tau, int count, int m, int cols, const bool backward,
                             local block_state *state)
{
    const int id = (int)get_local_id(0), span = RUN * SPLIT;
    const int rows = count > 0 ? m : 0, end = ceil_div(rows, span) * span;
    int done = 0;
    do {
        const int turn = ceil_div(count - done, CHUNK) % 2, first = backward ? max(0, count - done - CHUNK) : done;
        for (int row = first / span * span + id; row < end; row += TEAM)
            FOR_EACH (k, CHUNK) {
                const int j = done + k >= count ? end : backward ? count - 1 - done - k : done + k;
                state->v[turn][k][0][row] = row > j && row < m ? *at(v, row, j) : from_real(row == j ? 1 : 0);
            }
        const int step = done + id;
        if (id < CHUNK)
            state->tau[turn][id][0] =
                step < count ? conjugate_if(*at(tau, backward ? count - 1 - step : step, 0), !backward) : from_real(0);
        reflect_by_chunk(x, turn, first, rows, own_column() < cols && count > 0, state);
    } while ((done += CHUNK) < count);
}

/* A work-item's rows, divided by this many times their largest part, have a norm below 1. */
#define HEADROOM 16

/* Publishes the column below row j before its reflector is known, so that the dot products need not wait for it. Each
 * work-item scales its own part, which keeps those products and the squares in range. */
INLINE void share_column(const element *x, int j, int m, local block_state *state)
{
    real largest = 0, squares = 0;
    FOR_LIVE_ROWS (i, j, m)
        largest = i * SPLIT > from_own_part(j) ? larger(largest, largest_part(x[i])) : largest;
    const real scale = scale_for(largest), shrink = largest > 0 ? 1 / (largest * scale * HEADROOM) : 0;
    FOR_LIVE_ROWS (i, j, m) {
        const element below = i * SPLIT > from_own_part(j) ? x[i] * scale : from_real(0);
        squares += square_of(below);
        state->v[0][0][own_team()][i * SPLIT + own_part()] = below * shrink;
    }
    state->largest[own_team()][own_part()] = largest;
    state->squares[own_team()][own_part()] = squares;
}

INLINE void share_row(const element *x, int j, local element *place)
{
    element held = 0;
    FOR_LIVE_ROWS (i, j, j + 1)
        held = i == j / SPLIT ? x[i] : held;
    if (own_part() == j % SPLIT)
        *place = held;
}

/* Turns the column into beta and v, puts the reflector in local memory, and returns tau. */
INLINE element share_reflector(element *x, int j, int m, local block_state *state)
{
    const int team = own_team();
    const element alpha = state->alpha[team];
    real largest = largest_part(alpha), squares = 0;
    bool is_zero_below = true;
    _Pragma("unroll 8")
    for (int part = 0; part < SPLIT; part++)
        largest = larger(largest, state->largest[team][part]);
    const real scale = scale_for(largest);
    _Pragma("unroll 8")
    for (int part = 0; part < SPLIT; part++) {
        const real ratio = scale * unscale_for(state->largest[team][part]), own = state->squares[team][part];
        squares += own * ratio * ratio;
        is_zero_below &= own == 0;
    }
    const reflector r = make_reflector(alpha * scale, squares, is_zero_below);
    const element beta = from_real(r.beta * unscale_for(largest));
    local element *const v = state->v[1][0][team] + own_part();
    const int diagonal = from_own_part(j);
    FOR_LIVE_ROWS (i, j, m) {
        const int row = i * SPLIT;
        x[i] = row > diagonal ? multiply(x[i] * scale, r.inverse) : row == diagonal ? beta : x[i];
        v[row] = row > diagonal ? x[i] : from_real(row == diagonal ? 1 : 0);
    }
    state->factors[team][own_part()] = r.inverse * (state->largest[team][own_part()] * scale * HEADROOM);
    if (own_part() == 0)
        state->tau[1][0][team] = conjugate_if(r.tau, true);
    return r.tau;
}

INLINE void reflect_by_step(element *x, int j, int m, local const block_state *state)
{
    const int team = own_team(), column = (int)(get_local_id(0) / SPLIT);
    element sum = state->pivot_row[column];
    _Pragma("unroll 8")
    for (int part = 0; part < SPLIT; part++)
        sum = multiply_add(conjugate_if(state->factors[team][part], true), state->sums[0][column][part], sum);
    const element weight = -multiply(state->tau[1][0][team], sum);
    add_multiples(x, &weight, 1, 1, j, m, state);
}

/* Runs `steps` steps, whose diagonal starts at row `first`. tau is indexed by the diagonal's row. */
INLINE void factor_block(element *x, matrix tau, int first, int steps, int m, int cols, local block_state *state)
{
    const int own = steps > 0 ? own_column() : -1;
    int step = 0;
    do {
        const int j = first + step;
        const bool wanted = own > step && own < cols;
        if (own == step) {
            share_column(x, j, m, state);
            share_row(x, j, &state->alpha[own_team()]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (wanted) {
            share_products(x, 0, 1, j, m, state);
            share_row(x, j, &state->pivot_row[get_local_id(0) / SPLIT]);
        }
        if (own == step) {
            const element made = share_reflector(x, j, m, state);
            if (own_part() == 0 && cols > 0)
                *at(tau, j, 0) = made;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (wanted)
            reflect_by_step(x, j, m, state);
    } while (++step < steps);
}

/* Factors a whole matrix, left-looking, so each element is written once. The narrow block comes first, so that fewer
 * reflectors are applied to the others. A team that is not `active` writes nothing. */
INLINE void factor_matrix(matrix a, matrix tau, int m, int n, bool active, local block_state *state)
{
    int first = 0;
    do {
        const int width = (n - first - 1) % COLUMNS + 1, cols = active ? width : 0;
        element x[ROWS];
        load_block(x, block(a, 0, first), m, cols);
        if (TEAMS == 1)
            apply_reflectors(x, a, tau, min(first, m), m, cols, false, state);
        factor_block(x, tau, first, min(width, m - first), m, cols, state);
        store_block(x, block(a, 0, first), m, cols);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        first += width;
    } while (first < n);
}

#endif
