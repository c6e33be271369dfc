/* C = alpha (the sum of `slices` matrices, in order) + beta C. With no slices it only scales C.
 *
 * size is (m, n, slices, batch). A work-group takes `run` rows of one column.
 */
#include "common/matrix.cl"

KERNEL gemm_combine(const int4 size, const int run, const element alpha, const element beta,
                    global const element *partial, VIEW_ARGUMENT(STORED, c))
{
    const int m = size.x, n = size.y, slices = size.z, runs = ceil_div(m, run);
    const int group = (int)get_group_id(0), first = group % runs * run, col = group / runs % n,
              index = group / runs / n;
    global STORED *const column = c_data + VIEW_OFFSET(c, index) + col * c_view.z;
    partial += ((index_t)index * slices * n + col) * m;
    for (int row = first + (int)get_local_id(0); row < min(m, first + run); row += GROUP_SIZE) {
        element sum = 0;
        for (int slice = 0; slice < slices; slice++)
            sum += partial[(index_t)slice * m * n + row];
        global STORED *const place = column + row * c_view.y;
        const element old = is_zero(beta) ? 0 : scaled(load_stored(place), beta);
        store_stored(slices > 0 ? scaled(sum, alpha) + old : old, place);
    }
}
