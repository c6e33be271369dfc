#include "compat/clfft/callbacks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

clfftStatus pm_clfft_callback_set(pm_clfft_callback *callback, const char *name, const char *source, cl_mem data)
{
    if (data)
        PM_CLFFT_TRY(PM_CLFFT_CL(clRetainMemObject, data));
    pm_clfft_callback fresh = {strdup(name), strdup(source), data};
    if (!fresh.name || !fresh.source) {
        pm_clfft_callback_clear(&fresh);
        return pm_clfft_fail(CLFFT_OUT_OF_HOST_MEMORY, "there is no memory for the callback's source");
    }
    pm_clfft_callback_clear(callback);
    *callback = fresh;
    return CLFFT_SUCCESS;
}

void pm_clfft_callback_clear(pm_clfft_callback *callback)
{
    free(callback->name);
    free(callback->source);
    if (callback->data)
        clReleaseMemObject(callback->data);
    *callback = (pm_clfft_callback){0};
}

char *pm_clfft_callbacks_source(const pm_clfft_callback *load, const pm_clfft_callback *store)
{
    const char *const first = load->source ? load->source : "";
    const char *const second = store->source && strcmp(store->source, first) != 0 ? store->source : "";
    const size_t size = strlen(first) + strlen(second) + 2;
    char *const text = malloc(size);
    if (text)
        snprintf(text, size, "%s\n%s", first, second);
    return text;
}
