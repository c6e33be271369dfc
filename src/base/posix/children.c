#include "base/children.h"

#include "base/threads.h"

#include <sys/wait.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int holds[2];
static bool is_suspended;
static struct sigaction program_action;

static bool discards(const struct sigaction *action)
{
    return action->sa_handler == SIG_IGN || (action->sa_flags & SA_NOCLDWAIT);
}

static bool handles(const struct sigaction *action)
{
    return action->sa_handler != SIG_IGN && action->sa_handler != SIG_DFL;
}

/* SIG_DFL ignores sa_mask, so SIGURG in the mask tells our action from one that the program sets meanwhile. */
static void set_marked_default(void)
{
    struct sigaction action = {.sa_handler = SIG_DFL};
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, SIGURG);
    sigaction(SIGCHLD, &action, NULL);
}

static bool marked_default_is_set(void)
{
    struct sigaction now;
    return sigaction(SIGCHLD, NULL, &now) == 0 && now.sa_handler == SIG_DFL && sigismember(&now.sa_mask, SIGURG);
}

static void resume(void)
{
    set_marked_default(); /* setting SIG_DFL discards a pending signal from the driver's child */
    sigaction(SIGCHLD, &program_action, NULL);
    siginfo_t child = {0};
    const int stops = program_action.sa_flags & SA_NOCLDSTOP ? 0 : WSTOPPED | WCONTINUED;
    waitid(P_ALL, 0, &child, WEXITED | stops | WNOHANG | WNOWAIT);
    while (discards(&program_action) && waitpid(-1, NULL, WNOHANG) > 0)
        continue;
    if (child.si_pid != 0 && handles(&program_action))
        kill(getpid(), SIGCHLD);
}

static void apply_holds(void)
{
    is_suspended = is_suspended && marked_default_is_set();
    if (!is_suspended)
        sigaction(SIGCHLD, NULL, &program_action);
    const bool wanted = (discards(&program_action) && holds[PM_HOLD_BRIEF] + holds[PM_HOLD_OPEN_ENDED] > 0) ||
                        (handles(&program_action) && holds[PM_HOLD_BRIEF] > 0);
    if (wanted && !is_suspended)
        set_marked_default();
    else if (!wanted && is_suspended)
        resume();
    is_suspended = wanted;
}

/* Signals are blocked, since the program's handler may call exit and so must not run under the lock. */
static void count(pm_hold kind, int step)
{
    const pm_signal_mask mask = pm_signals_block();
    pthread_mutex_lock(&lock);
    holds[kind] += step;
    apply_holds();
    pthread_mutex_unlock(&lock);
    pm_signals_restore(&mask);
}

void pm_children_hold(pm_hold kind) { count(kind, 1); }
void pm_children_release(pm_hold kind) { count(kind, -1); }

bool pm_children_matter(void)
{
    struct sigaction now = {.sa_handler = SIG_DFL};
    sigaction(SIGCHLD, NULL, &now);
    return discards(&now) || handles(&now) || marked_default_is_set() ||
           waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static void drop_holds(void)
{
    pthread_mutex_init(&lock, NULL);
    holds[PM_HOLD_BRIEF] = holds[PM_HOLD_OPEN_ENDED] = 0;
    if (is_suspended)
        apply_holds();
}

__attribute__((constructor)) static void watch_for_fork(void) { pm_on_fork(NULL, NULL, drop_holds); }
