/* Column sums of moduli, with one team for each column. Neighbouring work-items take neighbouring elements in either
 * layout. */
/* Sample options: TEAMS=0|1 */
#include "common/teams.cl"
#include "measures/modulus.cl"

INLINE void add(real *sum, real other) { *sum += other; }

KERNEL_WITH(measures_sums_teams, COLUMN_SUMS_ARGUMENTS)
{
    const bool by_rows = args.a.row_stride != 1;
    const int id = (int)get_local_id(0), teams = GROUP_SIZE / args.team;
    const int member = by_rows ? id / teams : id & (args.team - 1);
    const int task = (int)get_group_id(0) * teams + (by_rows ? id % teams : id / args.team);
    const int col = task % args.cols, part = task / args.cols % args.parts, index = task / args.cols / args.parts;
    const bool has_task = index < args.batch;
    const matrix a = MATRIX_OF(a, min(index, args.batch - 1));
    const int2 rows = rows_of(args.region, col, part * args.span, args.span, args.rows);
    real sum = has_task && member == 0 && part == 0 ? diagonal_term(args.region, a, col) : 0;
    _Pragma("unroll 4")
    for (int i = rows.x + member; i < (has_task ? rows.y : 0); i += args.team)
        sum += modulus(*at(a, i, col));
#if TEAMS
    local real shared[GROUP_SIZE];
    MERGE_TEAM(shared, sum, add, args.team, member, by_rows ? teams : 1)
#endif
    if (has_task && member == 0)
        DATA_OF(sums, index)[part * args.cols + col] = sum;
}
