/* A reply is the status as a number, a space, then the answer or the error's message. */
#include "bench/subprocess.h"

#include "api/tools.h"
#include "bench/timing.h"
#include "core/error.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

/* Not standard output, where drivers print. */
enum { CHANNEL = 3, TICK_MILLISECONDS = 200 };

static const char *program = "portmath";

void pm_subprocess_set_program(const char *argv0) { program = argv0; }

static int spawn(pm_subprocess *process, int child_end)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error != 0)
        return error;
    posix_spawn_file_actions_adddup2(&actions, child_end, CHANNEL);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    char *const arguments[] = {(char *)program, (char *)process->role, (char *)process->selector, NULL};
    error = posix_spawnp(&process->pid, access("/proc/self/exe", X_OK) == 0 ? "/proc/self/exe" : program, &actions,
                         NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static int start(pm_subprocess *process)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    const int error = spawn(process, ends[1]);
    close(ends[1]);
    process->socket = ends[0];
    if (error != 0) {
        close(ends[0]);
        process->pid = 0;
    }
    return error;
}

/* Returns the wait status. */
static int reap(pm_subprocess *process)
{
    int status = 0;
    close(process->socket);
    kill(process->pid, SIGKILL);
    while (waitpid(process->pid, &status, 0) < 0 && errno == EINTR)
        ;
    process->pid = 0;
    return status;
}

void pm_subprocess_stop(pm_subprocess *process)
{
    if (process->pid != 0)
        reap(process);
}

static pm_answer await_line(const pm_subprocess *process, double deadline, char *line)
{
    for (size_t size = 0; size == 0 || line[size - 1] != '\n';) {
        const int ready = poll(&(struct pollfd){.fd = process->socket, .events = POLLIN}, 1, TICK_MILLISECONDS);
        if (process->keep_waiting && !process->keep_waiting(process->user))
            return PM_ABANDONED;
        if (ready <= 0 && pm_now() > deadline)
            return PM_HUNG;
        const ssize_t count = ready > 0 ? read(process->socket, line + size, PM_REPLY_SIZE - 1 - size) : -1;
        if (count == 0 || (count < 0 && ready > 0 && errno != EINTR))
            return PM_CRASHED;
        size += count > 0 ? (size_t)count : 0;
    }
    return PM_ANSWERED;
}

pm_reply pm_subprocess_ask(pm_subprocess *process, double time_limit, const char *format, ...)
{
    char line[PM_REPLY_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line - 1, format, arguments);
    va_end(arguments);
    const size_t length = strlen(line);
    line[length] = '\n';

    pm_reply reply = {.answer = PM_REFUSED, .status = PORTMATH_DEVICE_ERROR};
    const int error = process->pid == 0 ? start(process) : 0;
    if (error != 0) {
        snprintf(reply.text, sizeof reply.text, "cannot start a worker process: %s", strerror(error));
        return reply;
    }
    const bool sent = send(process->socket, line, length + 1, MSG_NOSIGNAL) == (ssize_t)length + 1;
    memset(line, 0, sizeof line);
    reply.answer = sent ? await_line(process, pm_now() + time_limit, line) : PM_CRASHED;
    if (reply.answer == PM_ANSWERED) {
        reply.status = (portmath_status)(line[0] - '0');
        reply.answer = reply.status == PORTMATH_OK ? PM_ANSWERED : PM_REFUSED;
        snprintf(reply.text, sizeof reply.text, "%.*s", (int)strcspn(line + 2, "\n"), line + 2);
        return reply;
    }
    const int end = reap(process);
    if (reply.answer == PM_CRASHED)
        snprintf(reply.text, sizeof reply.text, "the worker process crashed (%s)",
                 WIFSIGNALED(end) && WTERMSIG(end) != SIGKILL ? strsignal(WTERMSIG(end)) : "it exited");
    else if (reply.answer == PM_HUNG)
        snprintf(reply.text, sizeof reply.text, "the worker process gave no answer in %.0f s", time_limit);
    return reply;
}

static void become_worker(void)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* a hung worker would never see its input end */
#endif
    signal(SIGINT, SIG_IGN); /* Ctrl-C is for the parent to act on */
    fcntl(CHANNEL, F_SETFD, FD_CLOEXEC);
    unsetenv("PORTMATH_TRACE");
    pm_stop_saving_kernels();
}

portmath_status pm_subprocess_serve(const char *selector, pm_request_handler handle, void *state)
{
    FILE *const requests = fdopen(CHANNEL, "r");
    if (!requests)
        return pm_invalid("this subcommand is only for portmath itself to start");
    become_worker();
    portmath_context *context = NULL;
    char request[PM_REPLY_SIZE], reply[PM_REPLY_SIZE];
    while (fgets(request, sizeof request, requests)) {
        *reply = '\0';
        portmath_status status = context ? PORTMATH_OK : portmath_context_create(selector, &context);
        if (status == PORTMATH_OK)
            status = handle(context, request, reply, state);
        if (status != PORTMATH_OK)
            snprintf(reply, sizeof reply, "%s", portmath_last_error());
        for (char *end = strpbrk(reply, "\r\n"); end; end = strpbrk(end, "\r\n"))
            *end = ' ';
        dprintf(CHANNEL, "%d %.*s\n", (int)status, PM_REPLY_SIZE - 8, reply);
    }
    portmath_context_destroy(context);
    fclose(requests);
    return PORTMATH_OK;
}
