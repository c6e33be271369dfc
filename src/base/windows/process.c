#include "base/process.h"

#include "base/text.h"
#include "base/windows/command.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 2 * PM_PATH_SIZE, PIPE_BYTES = 1 << 16, KILLED = 1 };

/* The job holds the child and its descendants, and kills them when it is closed, which happens if this process ends. */
struct pm_child_handles {
    HANDLE process, job, to_child, from_child;
};

/* Precedes the shared memory. Pointers to functions and constants are valid in the child only if the program is loaded
 * at the same address there, which holds while this process has it mapped. */
typedef struct {
    _Alignas(64) HANDLE mapping;
    HMODULE program;
    void (*function)(void *shared);
} shared_header;

static void close_if_open(HANDLE handle)
{
    if (handle)
        CloseHandle(handle);
}

static void release(struct pm_child_handles *handles)
{
    close_if_open(handles->job);
    close_if_open(handles->process);
    close_if_open(handles->to_child);
    close_if_open(handles->from_child);
    free(handles);
}

/* Backslashes are doubled only before a quote. */
static void append_quoted(char *line, const char *word)
{
    pm_append(line, LINE_SIZE, " \"");
    for (; *word; word++) {
        const char after = word[strspn(word, "\\")];
        pm_append(line, LINE_SIZE, "%s%c", after == '"' || after == '\0' ? "\\" : "", *word);
    }
    pm_append(line, LINE_SIZE, "\"");
}

static HANDLE inheritable_copy(HANDLE handle)
{
    HANDLE self = GetCurrentProcess(), copy = NULL;
    if (handle && handle != INVALID_HANDLE_VALUE)
        DuplicateHandle(self, handle, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return copy;
}

static HANDLE create_job(void)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (job)
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

/* The child starts suspended, so that it joins the job before it can start other processes. */
static bool create_process(pm_child *child, const char *line, HANDLE output, HANDLE errors)
{
    pm_wide_path program;
    wchar_t wide_line[LINE_SIZE];
    STARTUPINFOW start = {
        .cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output, .hStdError = errors};
    PROCESS_INFORMATION process;
    if (!pm_widen(line, wide_line, LINE_SIZE) || !GetModuleFileNameW(NULL, program.text, PM_PATH_SIZE) ||
        !(child->handles->job = create_job()) ||
        !CreateProcessW(program.text, wide_line, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &start, &process))
        return pm_win32_failed();
    AssignProcessToJobObject(child->handles->job, process.hProcess);
    ResumeThread(process.hThread);
    CloseHandle(process.hThread);
    child->handles->process = process.hProcess;
    child->id = (int)process.dwProcessId;
    return true;
}

/* The child gets copies of `first` and `second`, and its standard output goes where `output` does. */
static bool spawn(pm_child *child, HANDLE first, HANDLE second, DWORD output, const char *role, const char *argument)
{
    HANDLE copies[] = {inheritable_copy(first), inheritable_copy(second), inheritable_copy(GetStdHandle(output)),
                       inheritable_copy(GetStdHandle(STD_ERROR_HANDLE))};
    char line[LINE_SIZE] = "";
    pm_append(line, sizeof line, "portmath " PM_INHERITED_OPTION "%lx,%lx", HandleToULong(copies[0]),
              HandleToULong(copies[1]));
    append_quoted(line, role);
    append_quoted(line, argument);
    const bool started = create_process(child, line, copies[2], copies[3]);
    for (int i = 0; i < PM_COUNT(copies); i++)
        close_if_open(copies[i]);
    return started;
}

static bool begin(pm_child *child)
{
    *child = (pm_child){.handles = calloc(1, sizeof *child->handles)};
    return child->handles != NULL;
}

static bool finish_start(pm_child *child, bool started)
{
    if (!started) {
        release(child->handles);
        *child = (pm_child){0};
    }
    return started;
}

/* Only a named pipe can be read with a time limit. */
static bool create_pipe_from_child(HANDLE *ours, HANDLE *theirs)
{
    static unsigned serial;
    char name[64];
    snprintf(name, sizeof name, "\\\\.\\pipe\\portmath-%lx-%x", GetCurrentProcessId(), serial++);
    HANDLE pipe = CreateNamedPipeA(name, PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                   PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1, 0, PIPE_BYTES, 0, NULL);
    if (pipe == INVALID_HANDLE_VALUE)
        return false;
    *ours = pipe;
    pipe = CreateFileA(name, GENERIC_WRITE | FILE_READ_ATTRIBUTES, 0, NULL, OPEN_EXISTING, 0, NULL);
    *theirs = pipe == INVALID_HANDLE_VALUE ? NULL : pipe;
    return *theirs != NULL;
}

bool pm_child_start(pm_child *child, const char *role, const char *argument)
{
    HANDLE reading = NULL, writing = NULL;
    if (!begin(child))
        return false;
    const bool started = CreatePipe(&reading, &child->handles->to_child, NULL, PIPE_BYTES) &&
                                 create_pipe_from_child(&child->handles->from_child, &writing)
                             ? spawn(child, reading, writing, STD_ERROR_HANDLE, role, argument)
                             : pm_win32_failed();
    close_if_open(reading);
    close_if_open(writing);
    return finish_start(child, started);
}

bool pm_child_send(const pm_child *child, const void *data, size_t size)
{
    DWORD count = 0;
    return WriteFile(child->handles->to_child, data, (DWORD)size, &count, NULL) && count == size;
}

/* A read that completes just as it is cancelled still returns its bytes. */
ptrdiff_t pm_child_receive(const pm_child *child, void *data, size_t size, double seconds)
{
    HANDLE pipe = child->handles->from_child;
    OVERLAPPED reading = {0};
    DWORD count = 0;
    if (!ReadFile(pipe, data, (DWORD)size, NULL, &reading) && GetLastError() != ERROR_IO_PENDING)
        return -1;
    if (WaitForSingleObject(pipe, (DWORD)(1000 * seconds)) != WAIT_OBJECT_0)
        CancelIoEx(pipe, &reading);
    if (GetOverlappedResult(pipe, &reading, &count, TRUE))
        return size > 0 ? (ptrdiff_t)count : -1;
    return GetLastError() == ERROR_OPERATION_ABORTED ? 0 : -1;
}

static FILE *stream_over(HANDLE handle, const char *mode)
{
    const int file = _open_osfhandle((intptr_t)handle, 0);
    return file >= 0 ? _fdopen(file, mode) : NULL;
}

bool pm_parent_connect(FILE **from_parent, FILE **to_parent)
{
    *from_parent = pm_inherited[1] ? stream_over(pm_inherited[0], "rb") : NULL;
    *to_parent = *from_parent ? stream_over(pm_inherited[1], "wb") : NULL;
    return *to_parent && SetConsoleCtrlHandler(NULL, TRUE);
}

static shared_header *map(HANDLE mapping) { return MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0); }

void *pm_shared_create(size_t size)
{
    const uint64_t bytes = sizeof(shared_header) + (uint64_t)size;
    HANDLE mapping =
        CreateFileMappingW(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, (DWORD)(bytes >> 32), (DWORD)bytes, NULL);
    shared_header *const header = mapping ? map(mapping) : NULL;
    if (!header) {
        close_if_open(mapping);
        return NULL;
    }
    *header = (shared_header){.mapping = mapping, .program = GetModuleHandleW(NULL)};
    return header + 1;
}

void pm_shared_destroy(void *shared, size_t size)
{
    (void)size;
    const shared_header *const header = (const shared_header *)shared - 1;
    CloseHandle(header->mapping);
    UnmapViewOfFile(header);
}

bool pm_child_call(pm_child *child, void (*function)(void *shared), void *shared)
{
    shared_header *const header = (shared_header *)shared - 1;
    header->function = function;
    fflush(NULL);
    return begin(child) && finish_start(child, spawn(child, header->mapping, NULL, STD_OUTPUT_HANDLE, "call", ""));
}

void pm_child_answer_call(void)
{
    shared_header *const header = pm_inherited[0] && !pm_inherited[1] ? map(pm_inherited[0]) : NULL;
    if (!header)
        return;
    if (header->program == GetModuleHandleW(NULL))
        header->function(header + 1);
    else
        fputs("portmath: Windows has loaded the program at another address than in its parent\n", stderr);
    fflush(NULL);
    TerminateProcess(GetCurrentProcess(), 0);
}

void pm_child_kill(pm_child *child)
{
    child->killed = true;
    if (child->id != 0)
        TerminateProcess(child->handles->process, KILLED);
}

bool pm_child_has_ended(pm_child *child, bool wait)
{
    if (child->id == 0)
        return true;
    if (WaitForSingleObject(child->handles->process, wait ? INFINITE : 0) == WAIT_TIMEOUT)
        return false;
    DWORD code = 0;
    GetExitCodeProcess(child->handles->process, &code);
    release(child->handles);
    *child = (pm_child){.signal = code & ERROR_SEVERITY_WARNING ? (int)code : 0};
    return true;
}

const char *pm_child_fate(const pm_child *child)
{
    static const struct {
        DWORD code;
        const char *name;
    } fates[] = {{0, "it exited"},
                 {EXCEPTION_ACCESS_VIOLATION, "access violation"},
                 {EXCEPTION_STACK_OVERFLOW, "stack overflow"},
                 {EXCEPTION_ILLEGAL_INSTRUCTION, "illegal instruction"},
                 {CONTROL_C_EXIT, "interrupted"}};
    static char other[32];
    for (int i = 0; i < PM_COUNT(fates); i++)
        if (fates[i].code == (DWORD)child->signal)
            return fates[i].name;
    snprintf(other, sizeof other, "exception 0x%08X", (unsigned)child->signal);
    return other;
}
