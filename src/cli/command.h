/* Subcommands, and the options that they share. */
#ifndef PM_CLI_COMMAND_H
#define PM_CLI_COMMAND_H

#include "base/error.h"
#include "bench/workload.h"
#include "model/variant.h"

typedef enum {
    PM_OPTION_DEVICE,
    PM_OPTION_WORKLOAD,
    PM_OPTION_QUICK,
    PM_OPTION_JSON,
    PM_OPTION_CSV,
    PM_OPTION_HTML,
    PM_OPTION_BUDGET,
    PM_OPTION_OUT,
    PM_OPTION_LIMIT,
    PM_OPTION_FRESH,
    PM_OPTION_JOBS,
    PM_OPTION_ANYWAY,
    PM_OPTION_THOROUGH,
    PM_OPTION_SEED,
    PM_OPTION_THRESHOLD,
    PM_OPTION_COUNT
} pm_option_id;

typedef struct {
    pm_option_id id;
    const char *name;     /* with its dashes; NULL ends a list */
    const char *argument; /* its name in the help, or NULL for a flag */
    const char *help;
    bool repeats;
} pm_option;

enum { PM_MOST_REPEATS = 64 };

typedef struct {
    const char *values[PM_OPTION_COUNT][PM_MOST_REPEATS + 1]; /* each list ends with NULL; a flag's value is "" */
    const char *const *operands;                              /* ends with NULL */
    int operand_count;
} pm_arguments;

/* A command's status becomes the exit status: PORTMATH_INVALID_ARGUMENT is 2, and any other failure 1. */
typedef struct {
    const char *name, *operands, *summary, *details, *examples;
    pm_option options[8];
    int least_operands, most_operands;
    portmath_status (*run)(const pm_arguments *arguments);
} pm_command;

extern const pm_command pm_devices_command, pm_doctor_command, pm_selftest_command, pm_report_command, pm_tune_command,
    pm_tuning_command, pm_bench_command, pm_compare_command, pm_cache_command;

#define PM_ANY_NUMBER 1000000
#define PM_DEVICE_OPTION                                                                           \
    {                                                                                              \
        PM_OPTION_DEVICE, "--device", "D", "a selector, as in cuda:1 or opencl:name=Radeon", false \
    }
#define PM_WORKLOAD_OPTION                                                           \
    {                                                                                \
        PM_OPTION_WORKLOAD, "--workload", "FILE", "problems, one on each line", true \
    }

/* `words` starts at the subcommand's name. --help sets *wants_help, and then nothing else is checked. */
portmath_status pm_arguments_parse(const pm_command *command, int count, char **words, pm_arguments *arguments,
                                   bool *wants_help);
void pm_command_help(const pm_command *command);

/* The option's first value, or NULL. */
static inline const char *pm_argument(const pm_arguments *arguments, pm_option_id id)
{
    return arguments->values[id][0];
}

/* Leaves *value alone if the option is absent. */
portmath_status pm_argument_number(const pm_arguments *arguments, pm_option_id id, const char *name, double low,
                                   double high, double *value);

/* Adds the problems from --workload and from the operands. */
portmath_status pm_argument_problems(const pm_arguments *arguments, pm_workload *workload);

/* The OpenCL device on the selected hardware. */
portmath_status pm_argument_generic_device(const pm_arguments *arguments, const pm_device **device);

/* If OpenCL has no device, prints the reason and what to install on standard error. */
void pm_note_missing_opencl(void);

/* Reclassifies a failure that lower layers call a bad argument but is not the user's mistake, such as a full disk. */
static inline portmath_status pm_as_failure(portmath_status status)
{
    return status == PORTMATH_INVALID_ARGUMENT ? PORTMATH_DEVICE_ERROR : status;
}

#endif
