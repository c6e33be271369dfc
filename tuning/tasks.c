#include "tuning/tasks.h"

#include "base/error.h"
#include "bench/trials/trial.h"

#include <math.h>
#include <stdio.h>

typedef struct {
    const char *modest, *large; /* `large` is for a discrete GPU, which `modest` would not fill */
} shape;

static const shape shapes[] = {
    {"gemm m=1024 n=1024 k=1024", "gemm m=4096 n=4096 k=4096"},
    {"getrf n=1024", "getrf n=4096"},
    {"getrf n=140 batch=64", "getrf n=140 batch=1024"},
    {"fft n=1024 batch=1024", "fft n=1024 batch=16384"},
    {"fft kind=r2c n=96x96x96", "fft kind=r2c n=96x96x96 batch=16"},
    {"gemm m=384 n=384 k=384", "gemm m=768 n=768 k=768"},
    {"gemm m=1536 n=1536 k=64", "gemm m=4096 n=4096 k=128"},
    {"fft n=64 batch=16384", "fft n=64 batch=262144"},
    {"fft n=1048576", "fft n=1048576 batch=8"},
    {"getrf n=16 batch=4096", "getrf n=16 batch=65536"},
    {"getrs n=140 batch=128", "getrs n=140 batch=1024"},
    {"trsm m=512 n=512", "trsm m=4096 n=4096"},
    {"gemm m=16 n=16 k=16 batch=4096", "gemm m=16 n=16 k=16 batch=65536"},
    {"gemm m=64 n=64 k=64 batch=256", "gemm m=64 n=64 k=64 batch=4096"},
    {"gemm m=2048 n=16 k=2048", "gemm m=8192 n=16 k=4096"},
    {"gemm m=64 n=64 k=32768", "gemm m=64 n=64 k=262144"},
    {"gemm m=1 n=1024 k=4096", "gemm m=1 n=4096 k=8192"},
    {"trsm m=32 n=32 batch=1024", "trsm m=32 n=32 batch=16384"},
    {"potrf n=1024", "potrf n=4096"},
    {"geqrf n=768", "geqrf n=3072"},
    {"potrf n=64 batch=256", "potrf n=64 batch=4096"},
    {"geqrf n=64 batch=128", "geqrf n=64 batch=2048"},
    {"add m=4194304", "add m=16777216"},
    {"dot m=4194304", "dot m=16777216"},
    {"matvec n=2048 shape=symmetric", "matvec n=8192 shape=symmetric"},
    {"update n=2048", "update n=4096"},
};

portmath_status pm_task_fits(const pm_device *device, const pm_problem *problem)
{
    const portmath_device_info info = {.name = device->name,
                                       .kind = device->kind,
                                       .has_f64 = device->has_f64,
                                       .memory_bytes = device->memory_bytes,
                                       .max_buffer_bytes = device->max_buffer_bytes};
    return pm_trial_fits(&info, problem);
}

portmath_status pm_standard_tasks(const pm_device *device, pm_workload *tasks)
{
    for (portmath_type type = PORTMATH_F32; (int)type < PM_TYPE_COUNT; type++)
        for (int i = 0; i < (PM_LAPACK_TYPES & PM_ONLY(type) ? PM_COUNT(shapes) : 1); i++)
            for (int large = device->kind == PORTMATH_DEVICE_DISCRETE_GPU; large >= 0; large--) {
                char line[PM_PROBLEM_TEXT_SIZE];
                pm_problem problem;
                snprintf(line, sizeof line, "%s type=%s", large ? shapes[i].large : shapes[i].modest,
                         pm_type_name(type));
                /* A line does not parse with a type that its operation lacks. */
                if (pm_problem_parse(line, &problem) == PORTMATH_OK && pm_task_fits(device, &problem) == PORTMATH_OK) {
                    PM_TRY(pm_workload_add_problem(tasks, &problem));
                    break;
                }
            }
    return PORTMATH_OK;
}

portmath_status pm_tasks_of(const pm_device *device, const pm_workload *workload, pm_workload *tasks)
{
    for (size_t i = 0; i < workload->count; i++) {
        const pm_problem problem = workload->items[i];
        if (pm_task_fits(device, &problem) != PORTMATH_OK)
            return pm_invalid("cannot tune '%s': %s", pm_problem_format(&problem).text, pm_error_message());
        pm_problem parts[PM_MOST_PARTS];
        for (int part = 0, count = pm_problem_parts(&problem, parts); part < count; part++)
            PM_TRY(pm_workload_add_calls(tasks, &parts[part], workload->calls ? workload->calls[i] : 1));
    }
    return PORTMATH_OK;
}

int pm_workers_for(const pm_device *device, const pm_workload *tasks, int cores, int64_t host_bytes)
{
    enum { MOST_WORKERS = 16 };
    if (device->kind == PORTMATH_DEVICE_CPU)
        return 1;
    double operands = 0;
    for (size_t i = 0; i < tasks->count; i++)
        operands = fmax(operands, pm_problem_traffic(&tasks->items[i]));
    /* A worker also holds the vendor's operands, or those of a larger nearby problem, and keeps two host copies of
     * each. The constant terms are for the driver and the vendor's libraries. */
    const double on_device = 2.5 * operands + 768.0 * PM_MIB, on_host = 5 * operands + 512.0 * PM_MIB;
    const bool discrete = device->kind == PORTMATH_DEVICE_DISCRETE_GPU;
    const double by_memory = fmin(0.8 * (double)device->memory_bytes / on_device,
                                  0.6 * (double)host_bytes / (discrete ? on_host : on_host + on_device));
    /* A discrete GPU needs a spare core for the driver of the worker that is timing. Other GPUs share power and memory
     * with the CPU, so they get half the cores. */
    const int by_cores = discrete ? cores - (cores > 2) : (cores + 1) / 2;
    return (int)pm_clamp((int64_t)fmin(by_memory, by_cores), 1, MOST_WORKERS);
}
