#include "cli/report/files.h"

#include "base/text.h"
#include "bench/timing.h"
#include "tuning/saving.h"

#include <stdlib.h>
#include <string.h>

bool pm_folder_holds_report(const char *folder)
{
    static const char *const names[] = {PM_REPORT_PAGE, PM_REPORT_JSON, PM_FAILED_KERNELS, PM_STEPS_FOLDER};
    char path[PM_PATH_SIZE];
    for (int i = 0; i < PM_COUNT(names); i++)
        if (pm_path(path, "%s/%s", folder, names[i]) == PORTMATH_OK && pm_path_exists(path))
            return true;
    return false;
}

/* As in "nvidia-h100-80gb-hbm3.tuning". */
static void name_profile(const pm_device *device, char *name)
{
    enum { LONGEST = 60 };
    size_t size = 0;
    for (const char *c = device->name; *c && size < LONGEST; c++) {
        const char letter = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'))
            name[size++] = letter;
        else if (size > 0 && name[size - 1] != '-')
            name[size++] = '-';
    }
    size -= size > 0 && name[size - 1] == '-';
    snprintf(name + size, PM_NAME_SIZE - size, "%s" PM_TUNING_SUFFIX, size > 0 ? "" : "device");
}

static portmath_status add_column(const pm_report *report, const pm_found_device *found, const pm_timing_record *timing,
                                  pm_results *results)
{
    const int count = timing->count;
    if (count == 0)
        return PORTMATH_OK;
    pm_column *column = NULL;
    PM_TRY(pm_results_add_column(results, &column));
    *column = timing->column;
    column->limits = report->limits;
    column->transfer = found->transfer;
    for (int i = 0; i < count; i++)
        PM_TRY(pm_results_add(results, column, &timing->results[i]));
    return PORTMATH_OK;
}

static portmath_status list_failed_kernels(const pm_report *report, pm_file_list *list)
{
    char folder[PM_PATH_SIZE];
    PM_TRY(pm_path(folder, "%s/" PM_FAILED_KERNELS, report->folder));
    PM_TRY(pm_folder_list(folder, ".log", list));
    for (size_t i = 0; i < list->count; i++)
        *strrchr(list->items[i].name, '.') = '\0';
    return PORTMATH_OK;
}

portmath_status pm_report_view_make(const pm_report *report, pm_report_view *view)
{
    *view = (pm_report_view){.report = report, .seconds = pm_now() - report->start};
    if (report->has_hardware && report->generic.device.backend &&
        report->steps[PM_STEP_TUNE].outcome != PM_STEP_NOT_RUN)
        name_profile(&report->generic.device, view->profile);
    PM_TRY(add_column(report, &report->vendor, &report->beside, &view->results));
    PM_TRY(add_column(report, &report->generic, &report->before, &view->results));
    PM_TRY(add_column(report, &report->generic, &report->after, &view->results));
    return list_failed_kernels(report, &view->failed_kernels);
}

void pm_report_view_free(pm_report_view *view)
{
    pm_results_free(&view->results);
    free(view->failed_kernels.items);
}

/* If nothing beat the defaults, the file has only its header. */
static portmath_status write_profile(FILE *stream, const pm_report_view *view)
{
    pm_tuning_file file;
    const portmath_status status = pm_tuning_collect(&view->report->generic.device, &file);
    pm_tuning_file_print(stream, &file);
    pm_tuning_file_free(&file);
    return status == PORTMATH_UNSUPPORTED ? PORTMATH_OK : status;
}

static portmath_status save(const pm_report_view *view, const char *name,
                            portmath_status (*write)(FILE *, const pm_report_view *))
{
    char path[PM_PATH_SIZE];
    pm_text_stream text;
    PM_TRY(pm_path(path, "%s/%s", view->report->folder, name));
    PM_TRY(pm_text_open(&text));
    return pm_text_save(&text, write(text.stream, view), pm_file_replace, path);
}

portmath_status pm_report_write_files(const pm_report *report)
{
    pm_report_view view;
    portmath_status status = pm_report_view_make(report, &view);
    if (status == PORTMATH_OK)
        status = save(&view, PM_REPORT_JSON, pm_report_write_json);
    if (status == PORTMATH_OK && *view.profile)
        status = save(&view, view.profile, write_profile);
    if (status == PORTMATH_OK)
        status = save(&view, PM_REPORT_PAGE, pm_report_write_page);
    pm_report_view_free(&view);
    return status;
}
