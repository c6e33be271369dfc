/* Dynamic scheduling for CPU kernels. Each core runs one work-group, a worker, which takes more tasks whenever it is
 * free, so a slow, busy or late core delays no other. A task's result must not depend on which worker runs it.
 *
 * The kernel's argument list must have the counter `tickets`, from pm_job_tickets, and the size `tasks`.
 */
#ifndef WORKERS_CL
#define WORKERS_CL

#include "common/arguments.cl"

#define CHUNKS_FOR_A_WORKER 8

/* Sets `range` to the next chunk of tasks, or returns false if none is left. Each worker ends by drawing one ticket
 * past the last chunk, so the launch's final ticket is known; its holder resets the counter for the next launch. */
INLINE bool take_tasks(volatile global int *tickets, int tasks, int2 *range)
{
    const int workers = (int)get_num_groups(0);
    if (workers == 1) {
        *range = (int2)(range->y, tasks);
        return range->x < tasks;
    }
    const int chunks = min(tasks, CHUNKS_FOR_A_WORKER * workers), ticket = atomic_inc(tickets);
    if (ticket == chunks + workers - 1)
        atomic_xchg(tickets, 0);
    if (ticket >= chunks)
        return false;
    *range = (int2)(share_start(tasks, chunks, ticket), share_start(tasks, chunks, ticket + 1));
    return true;
}

#define PASSED(kind, type, name) PASSED_##kind(name)
#define PASSED_SIZE(name)
#define PASSED_SCALAR(name) name,
#define PASSED_BUFFER(name) name,
#define PASSED_MATRIX(name) name##_data, name##_table,
#define PASSED_INTEGERS(name) PASSED_MATRIX(name)

/* Defines a kernel, and opens the definition of `work`, which runs tasks `first_task` to `end_task` - 1 and also sees
 * the kernel's arguments and `worker`. It is not inlined, since PoCL generates a kernel's own body three times over. */
#define WORKERS_WITH(name, LIST)                                                                           \
    typedef struct {                                                                                       \
        LIST(FIELD)                                                                                        \
    } kernel_sizes;                                                                                        \
    NOINLINE void work(LIST(PARAMETER) const kernel_sizes args, int worker, int first_task, int end_task); \
    KERNEL name(LIST(PARAMETER) const kernel_sizes args)                                                   \
    {                                                                                                      \
        int2 range = 0;                                                                                    \
        while (take_tasks(tickets, args.tasks, &range))                                                    \
            work(LIST(PASSED) args, (int)get_group_id(0), range.x, range.y);                               \
    }                                                                                                      \
    NOINLINE void work(LIST(PARAMETER) const kernel_sizes args, int worker, int first_task, int end_task)

#endif
