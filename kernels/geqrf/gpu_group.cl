/* QR of a batch on GPUs, with a matrix to each team. If a work-group has several teams, their matrices are one block
 * wide. */
/* Sample options: COLUMNS=4 SPLIT=1|2 ROWS=8 CHUNK=1|3 */
#include "geqrf/gpu_block.cl"

KERNEL_WITH(geqrf_gpu_group, GEQRF_ARGUMENTS)
{
    local block_state state;
    const int number = (int)get_group_id(0) * TEAMS + own_team(), index = min(number, args.batch - 1);
    factor_matrix(MATRIX_OF(a, index), MATRIX_OF(tau, index), args.m, args.n, number == index, &state);
}
