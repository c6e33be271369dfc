#include "model/problem_class.h"

#include <math.h>

pm_class pm_problem_class(const pm_problem *problem) { return pm_operation_of(problem->operation)->classify(problem); }

const char *pm_class_name(pm_class shape_class)
{
    static const char *const names[] = {"tiny",   "small",  "medium", "large", "thin",
                                        "skinny", "long-k", "rank-k", "grid"};
    return names[shape_class];
}

bool pm_problem_is_trivial(const pm_problem *problem)
{
    /* An FFT runs at a far lower flop rate, so its limit is lower. */
    const double most_flops = problem->operation == PM_FFT ? 1 << 15 : 1 << 18;
    return !problem->is_part && problem->batch < 64 && pm_problem_flops(problem) <= most_flops;
}

static double octaves(int64_t a, int64_t b) { return a == b ? 0 : fabs(log2((double)(a + 1) / (double)(b + 1))); }

bool pm_same_class(const pm_problem *a, const pm_problem *b)
{
    return a->operation == b->operation && a->type == b->type && a->result_type == b->result_type &&
           pm_problem_class(a) == pm_problem_class(b);
}

double pm_problem_distance(const pm_problem *a, const pm_problem *b)
{
    if (!pm_same_class(a, b))
        return INFINITY;
    const int other_options = (a->op_a != b->op_a) + (a->op_b != b->op_b) + (a->layout != b->layout) +
                              (a->side != b->side) + (a->triangle != b->triangle) + (a->no_pivoting != b->no_pivoting) +
                              (a->shape != b->shape) + (a->storage != b->storage) + (a->form != b->form) +
                              (a->fft.kind != b->fft.kind) + (a->fft.flags != b->fft.flags) +
                              (a->fft.dims[0].in_stride != b->fft.dims[0].in_stride) +
                              (a->fft.dims[0].out_stride != b->fft.dims[0].out_stride);
    return octaves(a->m, b->m) + octaves(a->n, b->n) + octaves(a->k, b->k) + octaves(a->lower, b->lower) +
           octaves(a->upper, b->upper) + (octaves(a->batch, b->batch) + other_options) / 2;
}
