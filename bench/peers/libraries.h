/* The host's peers are opened at run time, since MKL exports the same symbols as the others. */
#ifndef PM_BENCH_PEERS_LIBRARIES_H
#define PM_BENCH_PEERS_LIBRARIES_H

#include "base/library.h"
#include "base/system.h"

/* Opens the first of `names` that $PEERS_PREFIX/lib has, or else that the system has. The names end with NULL. On a
 * miss it returns NULL, and facts->fault says why. */
void *pm_peer_library(const char *const *names, pm_library_facts *facts);

#endif
