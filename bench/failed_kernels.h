/* Saving the kernels that fail in a worker: NAME.cl, NAME.options and NAME.log for each. */
#ifndef PM_BENCH_FAILED_KERNELS_H
#define PM_BENCH_FAILED_KERNELS_H

#include "base/array.h"
#include "model/call_facts.h"

/* Nothing is saved until this names a folder, which is created on demand. The string is not copied. */
void pm_save_failed_kernels_in(const char *folder);

/* A process saves no more than this, since a tuner whose compiler is broken meets thousands. */
enum { PM_MOST_FAILED_KERNELS = 64 };

typedef struct {
    pm_kernel_event event;
    char *file, *options, *account;
} pm_kernel_note;

/* The kernel events that a worker has reported during one request. */
typedef PM_ARRAY(pm_kernel_note) pm_kernel_notes;

void pm_kernel_notes_add(pm_kernel_notes *notes, pm_kernel_event event, const char *file, const char *options,
                         const char *account);

/* Saves each kernel that failed to build, and empties the notes. `failure` is NULL unless the request failed. If it
 * did, this also saves the kernel that was being built, or else all that had been launched. */
void pm_kernel_notes_settle(pm_kernel_notes *notes, const char *request, const char *failure);

#endif
