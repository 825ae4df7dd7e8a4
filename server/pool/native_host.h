/* A hosted native bot's process: the same sandbox as a robot's, with one listener inside it. */
#pragma once

#include "archive/package.h"
#include "pool/sandbox.h"

/* Holds java/, a folder of jars, and python/, a folder of packages. */
#define NATIVE_DEFAULT_RUNTIMES "/usr/local/lib/tankard"

typedef struct native_host native_host;

typedef struct {
    bytes launcher;
    const char *java_home, *runtimes, *heap_mb;
} native_tools;

/* Returns as the bot's own code is about to run, so a failure here is never the bot's. */
native_host *native_host_start(const native_tools *tools, const package_member *bot, failure *why);

/* Kills it. Takes NULL. */
void native_host_stop(native_host *host);

/* The bot's connection, or -1 if it does not come within the time. */
int native_host_accept(native_host *host, int timeout_ms);

/* For its output, and for whether and how it has ended. */
sandbox *native_host_sandbox(native_host *host);
