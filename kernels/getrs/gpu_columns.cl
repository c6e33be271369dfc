/* Substitution on GPUs, one right-hand side to a work-group, which keeps it in local memory.
 *   CAPACITY  at least n
 *   BLOCK     unknowns that one work-item solves between two barriers, before all update the rest; at most GROUP_SIZE
 *   STAGED_T  the factors' rows are contiguous, and the first GROUP_SIZE rows from the diagonal go through local memory
 *
 * Nothing outside the band is read. The right-hand side and the solution are conjugated instead of the factors.
 */
/* Sample options: CAPACITY=64 BLOCK=8 STAGED_T=0|1 */
#include "lu/gpu_staging.cl"
#include "lu/solving.cl"

/* The pivots that are applied together. */
#define ROUND (BLOCK == 4 || GROUP_SIZE == 16 ? 16 : 32)

typedef struct {
    element x[CAPACITY];
    union {
        element corner[STAGED_T ? GROUP_SIZE * (BLOCK + 1) : BLOCK * BLOCK];
        int partners[ROUND];
    } staged;
    divisor diagonal[BLOCK];
    int in_range;
    /* As an ordinary loop counter, this would make a compiler keep a pointer in registers for each column of a
     * block. */
    int next_block;
} shared_state;

/* A row's entries in BLOCK columns. */
typedef struct {
    element at[BLOCK], diagonal;
} strip;

INLINE int in_corner(int row, int col) { return STAGED_T ? row * (BLOCK + 1) + col : col * BLOCK + row; }

/* Entries that are not strictly below the diagonal, or are outside the band, load as zero. */
INLINE void load_strip(strip *s, triangle t, int row, int first, const bool staged)
{
    int i = staged ? first + staged_owner(0, BLOCK) : row, j = staged ? first + staged_place(BLOCK) : first;
    const int down = staged ? GROUP_SIZE / BLOCK : 0, across = !staged;
    global const element *next = at(t.t, i, j);
    UNROLL
    for (int k = 0; k < BLOCK; k++, i += down, j += across) {
        s->at[k] = i < t.n && j < i && i - j <= t.band ? *next : 0;
        next += down * t.t.row_stride + across * t.t.col_stride;
    }
    s->diagonal = t.kind == STORED_DIAGONAL && row < min(t.n, first + BLOCK) ? *at(t.t, row, row) : from_real(1);
}

INLINE void publish_corner(const strip *s, triangle t, local shared_state *shared)
{
    const int id = (int)get_local_id(0);
    UNROLL
    for (int k = 0; k < BLOCK; k++)
        if (STAGED_T)
            shared->staged.corner[in_corner(staged_owner(k, BLOCK), staged_place(BLOCK))] = s->at[k];
        else if (id < BLOCK && k < BLOCK - 1)
            shared->staged.corner[in_corner(id, k)] = s->at[k];
    if (id < BLOCK && t.kind == STORED_DIAGONAL)
        shared->diagonal[id] = make_divisor(s->diagonal);
}

INLINE void solve_corner(local element *x, int direction, int count, triangle t, local const shared_state *shared)
{
    element known[BLOCK];
    UNROLL
    for (int i = 0; i < BLOCK; i++)
        known[i] = x[min(i, count - 1) * direction];
    UNROLL
    for (int k = 0; k < BLOCK; k++) {
        if (t.kind == STORED_DIAGONAL)
            known[k] = divide(known[k], shared->diagonal[k]);
        if (k < count)
            x[k * direction] = known[k];
        UNROLL
        for (int i = 0; i < BLOCK; i++)
            if (i > k)
                known[i] = multiply_add(-shared->staged.corner[in_corner(i, k)], known[k], known[i]);
    }
}

INLINE void subtract_strip(local element *x, int direction, const strip *s, int row, int first)
{
    element sum = 0;
    UNROLL
    for (int k = 0; k < BLOCK; k++)
        sum = multiply_add(s->at[k], x[(first + k) * direction], sum);
    x[row * direction] -= sum;
}

/* x[i * direction] is unknown number i. Work-item i has row i of the current block's columns, counted from their
 * diagonal, and loads it a block ahead. */
INLINE void substitute(triangle t, local element *x, int direction, local shared_state *shared)
{
    const int id = (int)get_local_id(0);
    strip next;
    load_strip(&next, t, id, 0, STAGED_T);
    int first = 0;
    do {
        strip own = next;
        load_strip(&next, t, first + BLOCK + id, first + BLOCK, STAGED_T);
        publish_corner(&own, t, shared);
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLL
        for (int k = 0; k < BLOCK; k++)
            if (STAGED_T)
                own.at[k] = shared->staged.corner[in_corner(id, k)];
        if (id == 0) {
            solve_corner(x + first * direction, direction, t.n - first, t, shared);
            shared->next_block = first + BLOCK;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        const int end = first + min(t.band + BLOCK, t.n - first);
        if (id >= BLOCK && first + id < end)
            subtract_strip(x, direction, &own, first + id, first);
        NO_UNROLL
        for (int row = first + GROUP_SIZE + id; row < end; row += GROUP_SIZE) {
            load_strip(&own, t, row, first, false);
            subtract_strip(x, direction, &own, row, first);
        }
        first = shared->next_block;
    } while (first < t.n);
}

/* Applies the first `steps` pivots to the n elements of x. */
INLINE void apply_pivots(local shared_state *shared, integers pivots, int n, int steps, bool backward)
{
    const int id = (int)get_local_id(0), last = max(steps - 1, 0) / ROUND * ROUND;
    int done = 0;
    do {
        const int first = backward ? last - done : done, count = min(ROUND, steps - first);
        if (id < count)
            shared->staged.partners[id] = checked_pivot(pivots, first + id, n);
        barrier(CLK_LOCAL_MEM_FENCE);
        const row_moves moves = trace_swaps(shared->staged.partners, first, id < count ? count : 0, backward);
        const bool moving = id < count && moves.in_range;
        const element own = moving ? shared->x[moves.own_source] : 0;
        const element other = moving ? shared->x[moves.partner_source] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (moving)
            shared->x[first + id] = own;
        if (moving && moves.moves_partner)
            shared->x[moves.partner] = other;
        if (id == 0 && !moves.in_range)
            shared->in_range = 0;
        done += ROUND;
    } while (done < steps);
}

KERNEL_WITH(getrs_gpu_columns, SOLVING_ARGUMENTS)
{
    local shared_state shared;
    const int id = (int)get_local_id(0), n = args.n, index = (int)get_group_id(0) / args.cols;
    const int swaps = args.pivots_words != 0 ? n : 0;
    const matrix b = block(MATRIX_OF(b, index), 0, (int)get_group_id(0) % args.cols);
    for (int i = id; i < n; i += GROUP_SIZE)
        shared.x[i] = conjugate_if(*at(b, i, 0), args.conjugate);
    if (id == 0)
        shared.in_range = 1;
    apply_pivots(&shared, INTEGERS_OF(pivots, index), n, args.transposed ? 0 : swaps, false);
    int upper = 0;
    do
        substitute(upper ? mirrored(UPPER_TRIANGLE(index)) : LOWER_TRIANGLE(index), &shared.x[upper ? n - 1 : 0],
                   upper ? -1 : 1, &shared);
    while (++upper < 2);
    apply_pivots(&shared, INTEGERS_OF(pivots, index), n, args.transposed ? swaps : 0, true);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = id; i < n; i += GROUP_SIZE)
        *at(b, i, 0) = shared.in_range ? conjugate_if(shared.x[i], args.conjugate) : (element)NAN;
}
