/* Computes the expected result of any transform from its definition. The array is dense, with the batch slowest. Every
 * axis has its full length, even where a real transform halves it or the input or output is cropped. */
#ifndef PM_BENCH_TRIALS_FFT_EXPECTED_H
#define PM_BENCH_TRIALS_FFT_EXPECTED_H

#include "bench/trials/data.h"
#include "model/fft_shape.h"

/* The array's length along a dimension, and where the output starts there. The input starts at 0. */
int64_t pm_expected_length(const pm_fft_shape *shape, int dim);
int64_t pm_expected_start(const pm_fft_shape *shape, int dim);

int64_t pm_expected_count(const pm_fft_shape *shape);

/* On entry the array holds the input, padded with zeros. Only a convolution reads `kernel`. */
portmath_status pm_expected_compute(const pm_fft_shape *shape, const pm_data *kernel, pm_number *array);

#endif
