/* How a hosted bot is started: on which runtime, with which arguments and environment. */
#pragma once

#include "base/memory.h"
#include "hosts/native_host.h"

/* The three lists are as a sandbox_plan wants them. */
typedef struct {
    const char *words[32];
    const char *shown_paths[4];
    const char *environment[64];
    LIST(char *) owned;
} native_command;

/* Call native_command_free() afterwards, whether or not this succeeds. */
bool native_command_make(native_command *command, const native_tools *tools,
                         const package_member *bot, native_team team, failure *why);
void native_command_free(native_command *command);
