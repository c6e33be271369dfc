#include "base/loader.h"

#include <link.h>
#include <stddef.h>
#include <stdio.h>

typedef struct {
    int to_skip;
    pm_loaded_file *file;
} cursor;

static int visit(struct dl_phdr_info *object, size_t size, void *data)
{
    cursor *const c = data;
    if (c->to_skip-- > 0)
        return 0;
    /* Android has dlpi_adds only from release 11. */
    c->file->loads = size > offsetof(struct dl_phdr_info, dlpi_adds) ? (unsigned long)object->dlpi_adds : 0;
    snprintf(c->file->path, sizeof c->file->path, "%s", object->dlpi_name ? object->dlpi_name : "");
    return 1;
}

/* Returns one file per call, since the caller may dlopen it, which can deadlock inside dl_iterate_phdr. */
bool pm_loader_file(int index, pm_loaded_file *file) { return dl_iterate_phdr(visit, &(cursor){index, file}); }
