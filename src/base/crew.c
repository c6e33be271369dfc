#include "base/crew.h"

#include "base/clock.h"
#include "base/forks.h"
#include "base/threads.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Waking a thread takes tens of microseconds, so a waiter spins for a few times that before it sleeps. */
static const double spin_seconds = 2e-4;

typedef struct helper {
    struct helper *next;
    pm_crew *crew;
    pthread_t thread;
    int member;
} helper;

struct pm_crew {
    unsigned fork_count;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    helper *helpers;
    int helper_count;
    atomic_uint rounds, inside;
    bool ending;
    int members; /* how many may join this round; 0 once it is closed */
    void (*run)(void *data, int member);
    void *data;
};

/* Waits until `counter` equals `value`, or with `differs` until it does not. Returns with the lock held. */
static void wait_for(pm_crew *crew, const atomic_uint *counter, unsigned value, bool differs)
{
    for (const double start = pm_now(); (*counter == value) == differs && pm_now() - start < spin_seconds;)
        sched_yield();
    pthread_mutex_lock(&crew->lock);
    while ((*counter == value) == differs)
        pthread_cond_wait(&crew->changed, &crew->lock);
}

static void *help(void *data)
{
    const helper *const h = data;
    pm_crew *const crew = h->crew;
    for (unsigned seen = 0;; pthread_mutex_unlock(&crew->lock)) {
        wait_for(crew, &crew->rounds, seen, true);
        seen = crew->rounds;
        if (crew->ending)
            break;
        if (h->member >= crew->members)
            continue;
        crew->inside++;
        pthread_mutex_unlock(&crew->lock);
        crew->run(crew->data, h->member);
        pthread_mutex_lock(&crew->lock);
        if (--crew->inside == 0)
            pthread_cond_broadcast(&crew->changed);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

static bool add_helper(pm_crew *crew)
{
    helper *const h = malloc(sizeof *h);
    if (h)
        *h = (helper){.next = crew->helpers, .crew = crew, .member = crew->helper_count + 1};
    if (!h || !pm_thread_start(&h->thread, help, h)) {
        free(h);
        return false;
    }
    crew->helpers = h;
    crew->helper_count++;
    return true;
}

static pm_crew *create(void)
{
    pm_crew *const crew = calloc(1, sizeof *crew);
    if (crew) {
        crew->fork_count = pm_fork_count();
        pthread_mutex_init(&crew->lock, NULL);
        pthread_cond_init(&crew->changed, NULL);
    }
    return crew;
}

/* The caller holds the lock, and this releases it. */
static void begin_round(pm_crew *crew)
{
    crew->rounds++;
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(&crew->changed);
}

void pm_crew_run(pm_crew **kept, int members, void (*run)(void *data, int member), void *data)
{
    if (!*kept || (*kept)->fork_count != pm_fork_count()) {
        pm_crew_destroy(*kept);
        *kept = create();
    }
    pm_crew *const crew = *kept;
    if (!crew) {
        run(data, 0);
        return;
    }
    while (crew->helper_count < members - 1 && add_helper(crew))
        continue;
    pthread_mutex_lock(&crew->lock);
    crew->members = members;
    crew->run = run;
    crew->data = data;
    begin_round(crew);
    run(data, 0);
    pthread_mutex_lock(&crew->lock);
    crew->members = 0;
    pthread_mutex_unlock(&crew->lock);
    wait_for(crew, &crew->inside, 0, false);
    pthread_mutex_unlock(&crew->lock);
}

void pm_crew_destroy(pm_crew *crew)
{
    if (!crew)
        return;
    const bool is_ours = crew->fork_count == pm_fork_count();
    if (is_ours) {
        pthread_mutex_lock(&crew->lock);
        crew->ending = true;
        begin_round(crew);
    }
    for (helper *h = NULL; (h = crew->helpers); free(h)) {
        crew->helpers = h->next;
        if (is_ours)
            pthread_join(h->thread, NULL);
    }
    if (is_ours) {
        pthread_cond_destroy(&crew->changed);
        pthread_mutex_destroy(&crew->lock);
    }
    free(crew);
}
