/* The output options of bench and compare. */
#ifndef PM_CLI_REPORTS_H
#define PM_CLI_REPORTS_H

#include "bench/results.h"
#include "cli/command.h"

#define PM_REPORT_OPTIONS                                                          \
    {PM_OPTION_JSON, "--json", "FILE", "save the results, for compare", false},    \
        {PM_OPTION_CSV, "--csv", "FILE", "save a table for a spreadsheet", false}, \
    {                                                                              \
        PM_OPTION_HTML, "--html", "FILE", "save a page with charts", false         \
    }

/* Refuses a file that could not be written, or that is one of the command's own inputs or other outputs. */
portmath_status pm_reports_check(const pm_arguments *arguments);

/* Saves the files and prints the table. */
portmath_status pm_reports_write(const pm_arguments *arguments, const pm_results *results);

#endif
