/* What the geqrf variants share. A variant's `call` is a pm_qr. */
#ifndef PM_OPENCL_GEQRF_FACTORING_H
#define PM_OPENCL_GEQRF_FACTORING_H

#include "kernels/qr/arguments.h"
#include "model/reflectors.h"
#include "opencl/engine/arguments.h"

/* The blocked variants cut wider matrices into panels, so other variants must take those this narrow. */
enum { PM_GEQRF_NARROWEST_PANEL = 8 };

extern const pm_variant pm_geqrf_cpu_lanes, pm_geqrf_cpu_gram, pm_geqrf_cpu_tall, pm_geqrf_cpu_cached,
    pm_geqrf_cpu_lookahead, pm_geqrf_cpu_blocked, pm_geqrf_gpu_registers, pm_geqrf_gpu_group, pm_geqrf_gpu_tall,
    pm_geqrf_gpu_lookahead, pm_geqrf_gpu_blocked, pm_geqrf_basic;

PM_DECLARE_LAUNCH(geqrf, GEQRF_ARGUMENTS)
PM_DECLARE_LAUNCH(qr_turn, QR_TURN_ARGUMENTS)
PM_DECLARE_LAUNCH(geqrf_slabs, GEQRF_SLABS_ARGUMENTS)
PM_DECLARE_LAUNCH(qr_workers, QR_WORKERS_ARGUMENTS)
PM_DECLARE_LAUNCH(geqrf_cpu, GEQRF_CPU_ARGUMENTS)

/* Chooses a variant. */
void pm_geqrf_record(pm_job *job, const pm_qr *qr);

typedef void pm_geqrf_launcher(pm_job *job, const pm_geqrf_arguments *qr, const int64_t *values);

/* Gives `launch` as many matrices at a time as one launch may hold, at up to `items_each` work-items apiece. */
void pm_geqrf_whole(pm_job *job, const pm_qr *qr, int64_t items_each, pm_geqrf_launcher *launch, const int64_t *values);

/* The next turn with look-ahead, in panels of that width. Start `turn` from zeros. A wide matrix's last panel is as
 * wide as the others, though it has fewer reflectors. */
bool pm_geqrf_next_turn(pm_turn *turn, const pm_geqrf_arguments *qr, int64_t width, pm_qr_turn_arguments *arguments);

/* For a launch of the workers of kernels/common/workers.cl, each with that many vectors of scratch. */
typedef struct {
    int64_t count;
    pm_qr_workers_arguments arguments;
} pm_qr_workers;

pm_qr_workers pm_qr_workers_for(pm_job *job, int64_t tasks, int64_t vectors_each, int64_t vector_bytes);

#endif
