#include "base/foreign.h"

#include "base/loader.h"

#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Our threads, and the drivers that we start, must outlast a FreeLibrary of the library. */
static void pin_library(void) { pm_loader_keep((const void *)pin_library); }

portmath_status pm_foreign_run(pm_task *task, void *data)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, pin_library);
    return pm_with_deep_stack(task, data);
}

portmath_status pm_foreign_start(pm_task *task, void *data)
{
    char *const locale = strdup(setlocale(LC_ALL, NULL));
    const portmath_status status = pm_foreign_run(task, data);
    if (locale && strcmp(locale, setlocale(LC_ALL, NULL)) != 0)
        setlocale(LC_ALL, locale);
    free(locale);
    return status;
}
