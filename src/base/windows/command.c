/* The command's own process: its arguments, its console and Ctrl-C. */
#include "base/windows/command.h"

#include "base/process.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

HANDLE pm_inherited[2];

static UINT earlier_code_page;
static atomic_bool is_catching, catches_once, interrupted;

/* The shell shares the console, so its code page must be put back. */
static void restore_console(void)
{
    if (earlier_code_page != 0)
        SetConsoleOutputCP(earlier_code_page);
}

/* Windows calls this in a new thread, and ends the process if it returns FALSE. */
static BOOL WINAPI on_console_event(DWORD event)
{
    if ((event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) && is_catching &&
        !(atomic_exchange(&interrupted, true) && catches_once))
        return TRUE;
    restore_console();
    return FALSE;
}

void pm_interrupts_catch(bool once)
{
    catches_once = once;
    is_catching = true;
}

bool pm_interrupted(void) { return interrupted; }

bool pm_interrupts_release(void)
{
    is_catching = false;
    return atomic_exchange(&interrupted, false);
}

/* The parent reports a child's crash, so no dialog or debugger should open. */
static LONG WINAPI end_at_once(EXCEPTION_POINTERS *crash)
{
    TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

static void begin_as_child(char *handles)
{
    for (int i = 0; i < PM_COUNT(pm_inherited); i++) {
        pm_inherited[i] = ULongToHandle(strtoul(handles, &handles, 16));
        handles += *handles == ',';
        SetHandleInformation(pm_inherited[i], HANDLE_FLAG_INHERIT, 0);
    }
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_at_once);
}

/* main's argv has lost any character outside the system's code page, so the UTF-16 line is read. It is never freed. */
static pm_command_line read_command_line(void)
{
    pm_command_line line = {0};
    wchar_t **const wide = CommandLineToArgvW(GetCommandLineW(), &line.count);
    line.words = wide ? calloc((size_t)line.count + 1, sizeof *line.words) : NULL;
    int done = 0;
    while (line.words && done < line.count && (line.words[done] = pm_narrow_copy(wide[done])))
        done++;
    LocalFree((void *)wide);
    line.count = done == line.count ? done : 0;
    return line;
}

pm_command_line pm_command_begin(int count, char **words)
{
    (void)count, (void)words;
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);
    SetConsoleCtrlHandler(on_console_event, TRUE);
    pm_command_line line = read_command_line();
    if (line.count > 1 && strncmp(line.words[1], PM_INHERITED_OPTION, strlen(PM_INHERITED_OPTION)) == 0) {
        begin_as_child(line.words[1] + strlen(PM_INHERITED_OPTION));
        line.words[1] = line.words[0];
        return (pm_command_line){line.count - 1, line.words + 1};
    }
    earlier_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    return line;
}
