#include "base/terminal.h"

#include "base/error.h"
#include "base/files.h"
#include "base/windows/win32.h"

#include <errno.h>
#include <io.h>
#include <string.h>

static HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}

int pm_terminal_width(FILE *stream, int otherwise)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(handle_of(stream), &screen) ? screen.srWindow.Right - screen.srWindow.Left + 1
                                                                  : otherwise;
}

/* A console obeys escape sequences only when asked to. */
bool pm_terminal_redraws(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

portmath_status pm_output_redirect(const char *path)
{
    pm_file file = 0;
    if (pm_file_open(path, &file) != PORTMATH_OK || _dup2(file, _fileno(stdout)) < 0 ||
        _dup2(file, _fileno(stderr)) < 0)
        return pm_fail(PORTMATH_DEVICE_ERROR, "cannot write %s: %s", path, strerror(errno));
    /* A driver with its own C runtime reads these handles when it loads. */
    SetStdHandle(STD_OUTPUT_HANDLE, handle_of(stdout));
    SetStdHandle(STD_ERROR_HANDLE, handle_of(stderr));
    setvbuf(stdout, NULL, _IONBF, 0);
    return PORTMATH_OK;
}
