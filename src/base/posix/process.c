#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#else
extern char **environ;
#endif

/* The child's descriptor for talking to its parent. Standard output will not do, since drivers print there. */
enum { CHANNEL = 3 };

static const char *program = "portmath";

static const int interrupts[] = {SIGINT, SIGTERM};
static struct sigaction earlier[PM_COUNT(interrupts)];
static atomic_bool interrupted;

static void note_interrupt(int signal_number)
{
    (void)signal_number;
    interrupted = true;
}

static void handle_interrupts(void (*handler)(int), int flags)
{
    const struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    for (int i = 0; i < PM_COUNT(interrupts); i++)
        sigaction(interrupts[i], &action, &earlier[i]);
}

void pm_interrupts_catch(bool once) { handle_interrupts(note_interrupt, once ? (int)SA_RESETHAND : SA_RESTART); }
bool pm_interrupted(void) { return interrupted; }

bool pm_interrupts_release(void)
{
    for (int i = 0; i < PM_COUNT(interrupts); i++)
        sigaction(interrupts[i], &earlier[i], NULL);
    return atomic_exchange(&interrupted, false);
}

/* A hung child would never notice that its parent has died. */
static void end_with_parent(void)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

pm_command_line pm_command_begin(int count, char **words)
{
    program = count > 0 ? words[0] : program;
    return (pm_command_line){count, words};
}

/* The child of pm_child_call is a fork, and never gets here. */
void pm_child_answer_call(void) {}

static int spawn(pid_t *id, int child_end, char *const *arguments)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error != 0)
        return error;
    posix_spawn_file_actions_adddup2(&actions, child_end, CHANNEL);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    error = posix_spawnp(id, access("/proc/self/exe", X_OK) == 0 ? "/proc/self/exe" : program, &actions, NULL,
                         arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

#ifdef SOCK_CLOEXEC
static bool open_channel(int *ends) { return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0; }
#else
/* dup2 onto the same number keeps close-on-exec set, so the child's end is moved above CHANNEL. */
static bool open_channel(int *ends)
{
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    const int low = ends[1];
    ends[1] = fcntl(low, F_DUPFD_CLOEXEC, CHANNEL + 1);
    close(low);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    return true;
}
#endif

bool pm_child_start(pm_child *child, const char *role, const char *argument)
{
    int ends[2];
    if (!open_channel(ends))
        return false;
    pid_t id = 0;
    const int error = spawn(&id, ends[1], (char *[]){(char *)program, (char *)role, (char *)argument, NULL});
    close(ends[1]);
    if (error == 0)
        *child = (pm_child){.id = id, .channel = ends[0]};
    else
        close(ends[0]);
    errno = error;
    return error == 0;
}

bool pm_child_send(const pm_child *child, const void *data, size_t size)
{
    return send(child->channel, data, size, MSG_NOSIGNAL) == (ssize_t)size;
}

ptrdiff_t pm_child_receive(const pm_child *child, void *data, size_t size, double seconds)
{
    if (poll(&(struct pollfd){.fd = child->channel, .events = POLLIN}, 1, (int)(1000 * seconds)) <= 0)
        return 0;
    const ssize_t count = read(child->channel, data, size);
    return count > 0 ? count : count < 0 && errno == EINTR ? 0 : -1;
}

bool pm_parent_connect(FILE **from_parent, FILE **to_parent)
{
    *from_parent = fdopen(CHANNEL, "r");
    *to_parent = *from_parent ? fdopen(fcntl(CHANNEL, F_DUPFD_CLOEXEC, 0), "w") : NULL;
    if (!*to_parent)
        return false;
    end_with_parent();
    signal(SIGINT, SIG_IGN);
    fcntl(CHANNEL, F_SETFD, FD_CLOEXEC);
    return true;
}

void *pm_shared_create(size_t size)
{
    void *const shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return shared == MAP_FAILED ? NULL : shared;
}

void pm_shared_destroy(void *shared, size_t size) { munmap(shared, size); }

bool pm_child_call(pm_child *child, void (*function)(void *shared), void *shared)
{
    fflush(NULL);
    const pid_t id = fork();
    if (id == 0) {
        handle_interrupts(SIG_DFL, 0);
        interrupted = false;
        end_with_parent();
        function(shared);
        _exit(0);
    }
    *child = (pm_child){.id = id > 0 ? id : 0, .channel = -1};
    return id > 0;
}

void pm_child_kill(pm_child *child)
{
    child->killed = true;
    if (child->id != 0)
        kill(child->id, SIGKILL);
}

bool pm_child_has_ended(pm_child *child, bool wait)
{
    if (child->id == 0)
        return true;
    int status = 0;
    pid_t ended = 0;
    while ((ended = waitpid(child->id, &status, wait ? 0 : WNOHANG)) < 0 && errno == EINTR)
        ;
    if (ended == 0)
        return false;
    if (child->channel >= 0)
        close(child->channel);
    const bool by_signal = WIFSIGNALED(status) && !(child->killed && WTERMSIG(status) == SIGKILL);
    *child = (pm_child){.signal = by_signal ? WTERMSIG(status) : 0};
    return true;
}

const char *pm_child_fate(const pm_child *child) { return child->signal ? strsignal(child->signal) : "it exited"; }
