#include "tests/conformance/parts.h"

int main(void)
{
    const test_entry *const parts[] = {
        conformance_trials,   conformance_blas, conformance_vectors, conformance_factoring,   conformance_solving,
        conformance_measures, conformance_qr,   conformance_fft,     conformance_fft_options, conformance_objects};
    test_entry tests[TEST_MOST_JOINED];
    const int count = test_join(parts, PM_COUNT(parts), tests);
    /* A vendor has no families, so the first one's repeats are all that it needs. */
    pm_selection selection;
    const bool vendor = getenv("PORTMATH_DEVICE") && pm_select_device(NULL, &selection) == PORTMATH_OK &&
                        !pm_is_generic(selection.device);
    for (int i = 0; vendor && i < count; i++)
        tests[i].repeats = (int)pm_ceil_div(tests[i].repeats, PM_FAMILY_COUNT);
    return test_main(tests, count);
}
