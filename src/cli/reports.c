#include "cli/reports.h"

#include "base/files.h"
#include "bench/report/report.h"

static const struct {
    pm_option_id option;
    pm_report_writer write;
} formats[] = {{PM_OPTION_JSON, pm_write_json}, {PM_OPTION_CSV, pm_write_csv}, {PM_OPTION_HTML, pm_write_html}};

static portmath_status check_apart(const char *path, const char *const *others)
{
    for (; *others; others++)
        if (pm_path_overwrites(path, *others))
            return pm_invalid("%s is named twice, and would be overwritten", path);
    return PORTMATH_OK;
}

portmath_status pm_reports_check(const pm_arguments *arguments)
{
    for (int i = 0; i < PM_COUNT(formats); i++) {
        const char *const path = pm_argument(arguments, formats[i].option);
        if (!path)
            continue;
        PM_TRY(pm_file_check_writable(path));
        PM_TRY(check_apart(path, arguments->operands));
        PM_TRY(check_apart(path, arguments->values[PM_OPTION_WORKLOAD]));
        for (int j = 0; j < i; j++)
            PM_TRY(check_apart(path, arguments->values[formats[j].option]));
    }
    return PORTMATH_OK;
}

/* The files are saved first, since printing the table to a closed pipe, as with `head`, ends the process. */
portmath_status pm_reports_write(const pm_arguments *arguments, const pm_results *results)
{
    portmath_status status = PORTMATH_OK;
    for (int i = 0; i < PM_COUNT(formats); i++) {
        const char *const path = pm_argument(arguments, formats[i].option);
        const portmath_status saved = path ? pm_report_save(path, formats[i].write, results) : PORTMATH_OK;
        status = saved == PORTMATH_OK ? status : pm_as_failure(saved);
    }
    PM_TRY(pm_write_table(stdout, results));
    fflush(stdout);
    return status;
}
