/* Products with a triangle on a CPU: one launch, with the parameters that GEMM's cpu.packed has for the same sizes. */
#include "opencl/gemm/cpu_packed.h"

#include "opencl/engine/choose.h"
#include "opencl/level3/methods.h"

PM_DECLARE_LAUNCH(level3_cpu_packed, LEVEL3_CPU_PACKED_ARGUMENTS)

typedef struct {
    pm_gemm gemm; /* C's columns are contiguous, and so are those of a mirrored factor */
    int structure;
    bool upper;
} structured;

static structured structured_of(const pm_level3 *call, bool second)
{
    structured s = {{call->alpha, call->beta, call->a, call->b, call->c}, LEVEL3_MIRRORED_A, call->upper};
    if (call->operation == PM_SYRK)
        s = (structured){pm_syrk_product(call, second), LEVEL3_TRIANGULAR_C, call->upper};
    if (call->operation == PM_TRMM) {
        s.gemm.b = call->c;
        s.structure = LEVEL3_TRIANGULAR_A;
    }
    if (call->c.row_stride != 1) {
        s.gemm = pm_gemm_transposed(&s.gemm);
        s.upper = !s.upper;
        if (call->operation != PM_SYRK)
            s.structure = call->operation == PM_SYMM ? LEVEL3_MIRRORED_B : LEVEL3_TRIANGULAR_B;
    }
    pm_view *const mirrored = s.structure == LEVEL3_MIRRORED_A ? &s.gemm.a : &s.gemm.b;
    if (call->operation == PM_SYMM && mirrored->row_stride != 1) {
        *mirrored = pm_view_transposed(*mirrored);
        mirrored->conjugate = call->hermitian;
        s.upper = !s.upper;
    }
    return s;
}

/* The kernel keeps its sums in C, and cannot divide k among the cores. */
bool pm_level3_packed_suits(const pm_job *job, const pm_level3 *call)
{
    const pm_gemm gemm = structured_of(call, false).gemm;
    const pm_problem problem = pm_problem_of_gemm(&gemm);
    return pm_job_family(job) == PM_FAMILY_CPU && job->device->loop_limit == 0 && pm_level3_has_product(call) &&
           call->c.type == pm_type_computed(call->c.type) && pm_problem_class(&problem) != PM_CLASS_LONG_K;
}

static pm_choice choice_for(const pm_job *job, const pm_gemm *gemm)
{
    const pm_problem problem = pm_problem_of_gemm(gemm);
    pm_choice choice = {0};
    pm_tuning_store_find(&job->runtime->tuning, job->device, &problem, PM_FAMILY_CPU, &choice);
    return choice.variant == &pm_gemm_cpu_packed ? choice
                                                 : pm_choice_default(&pm_gemm_cpu_packed, job->device, &problem);
}

/* An in-place product is divided only where its parts are independent: by columns if A is triangular, and by rows if B
 * is. A triangular C is cut into enough equal bands for each worker to pair long ones with short ones. */
static void divide(pm_packed_plan *plan, int structure, pm_cpu_tile tile)
{
    pm_blocks_arguments *const a = &plan->blocks;
    const pm_view *const c = &plan->product.c;
    const int64_t wanted = pm_ceil_div(plan->workers, c->batch);
    if (structure == LEVEL3_TRIANGULAR_A) {
        a->parts_down = 1;
        a->parts_across = pm_min(wanted, pm_ceil_div(c->cols, tile.columns));
    } else if (structure == LEVEL3_TRIANGULAR_B || structure == LEVEL3_TRIANGULAR_C) {
        const int64_t round = structure == LEVEL3_TRIANGULAR_C && wanted > 1 ? 2 * wanted : wanted;
        const int64_t parts = pm_round_up(pm_ceil_div(c->rows, a->block_m), round),
                      tile_m = pm_cpu_tile_rows(tile, c->type);
        a->unit_m = c->rows >= 2 * parts * tile_m ? tile_m : tile_m / tile.vectors;
        a->parts_down = pm_min(parts, pm_ceil_div(c->rows, a->unit_m));
        a->parts_across = 1;
    }
}

void pm_level3_record_packed(pm_job *job, const pm_level3 *call)
{
    for (int i = 0; i <= call->has_b; i++) {
        const structured s = structured_of(call, i);
        const pm_choice choice = choice_for(job, &s.gemm);
        pm_packed_plan plan = pm_packed_plan_of(job->device, &(pm_product){s.gemm, 1, s.gemm.a.cols}, choice.values,
                                                "level3/cpu_packed", true);
        divide(&plan, s.structure, pm_cpu_tile_of(choice.values));
        const int64_t groups = pm_packed_reserve(job, &plan);
        pm_launch_level3_cpu_packed(job, pm_job_kernel(job, &plan.spec), groups,
                                    &(pm_level3_cpu_packed_arguments){plan.product, plan.blocks, s.structure, s.upper,
                                                                      call->hermitian, call->unit});
    }
}
