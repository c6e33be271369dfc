/* Windows has no open_memstream. A temporary file stays in the system's cache, and is deleted when it is closed. */
#include "base/error.h"
#include "base/text.h"
#include "base/windows/win32.h"

#include <errno.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static HANDLE create_temporary(const char *folder)
{
    static atomic_uint serial;
    HANDLE file = INVALID_HANDLE_VALUE;
    do {
        char path[PM_PATH_SIZE + 64];
        pm_wide_path wide;
        snprintf(path, sizeof path, "%sportmath-%lx-%x.tmp", folder, GetCurrentProcessId(), serial++);
        if (!pm_widen_path(path, &wide))
            return NULL;
        file = CreateFileW(wide.text, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_NEW,
                           FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    } while (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS);
    return file != INVALID_HANDLE_VALUE || pm_win32_failed() ? file : NULL;
}

portmath_status pm_text_open(pm_text_stream *text)
{
    *text = (pm_text_stream){0};
    pm_wide_path wide = {L""};
    char folder[PM_PATH_SIZE] = "";
    GetTempPathW(PM_PATH_SIZE, wide.text);
    HANDLE handle = pm_narrow_path(wide.text, folder, sizeof folder) ? create_temporary(folder) : NULL;
    const int file = handle ? _open_osfhandle((intptr_t)handle, 0) : -1;
    text->stream = file >= 0 ? _fdopen(file, "w+b") : NULL;
    if (text->stream)
        return PORTMATH_OK;
    pm_error_set("cannot write a temporary file in %s: %s; see the variable TMP", folder, strerror(errno));
    if (file >= 0)
        _close(file);
    else if (handle)
        CloseHandle(handle);
    return PORTMATH_DEVICE_ERROR;
}

portmath_status pm_text_close(pm_text_stream *text, portmath_status status)
{
    const long size = fflush(text->stream) == 0 && !ferror(text->stream) ? ftell(text->stream) : -1;
    text->data = size >= 0 ? calloc((size_t)size + 1, 1) : NULL;
    if (text->data && fseek(text->stream, 0, SEEK_SET) == 0)
        text->size = fread(text->data, 1, (size_t)size, text->stream);
    if (status == PORTMATH_OK && (!text->data || text->size != (size_t)size))
        status = pm_fail(PORTMATH_OUT_OF_MEMORY, "cannot keep a text in a temporary file: %s", strerror(errno));
    fclose(text->stream);
    return status;
}
