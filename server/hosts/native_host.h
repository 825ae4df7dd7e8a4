/* A hosted native bot's process: the same sandbox as a robot's, with one listener inside it. */
#pragma once

#include "archive/package.h"
#include "hosts/stopwatch.h"
#include "sandbox/sandbox.h"

typedef struct native_host native_host;

typedef struct {
    bytes launcher;
    const char *java_home, *runtimes, *heap_mb;
} native_tools;

typedef struct {
    int id;
    const char *name, *version; /* NULL for a bot that is in no team */
} native_team;

/* Returns as the bot's own code is about to run, so a failure here is never the bot's. */
native_host *native_host_start(const native_tools *tools, const package_member *bot,
                               native_team team, failure *why);

/* Kills it. Takes NULL. */
void native_host_stop(native_host *host);

/* The socket that the bot will connect to. It does not block, and lasts as long as the host. */
int native_host_listener(const native_host *host);

stopwatch native_host_start_watch(const native_host *host);
void native_host_sample(const native_host *host, stopwatch *watch);

/* Takes what it has printed, without waiting. `out` grows to `limit` at most, and the rest is lost.
 */
void native_host_read_console(native_host *host, buffer *out, size_t limit);

/* The folder of the Bot APIs that it was started with. */
const char *native_host_runtimes(const native_host *host);

/* For whether and how it has ended. */
sandbox *native_host_sandbox(native_host *host);
