/* Building a Tank Royale bot from its Java source, once, so that no match has to. */
#pragma once

#include "hosts/compiler.h"

/*
 * As compiler_build(), for the zip of the bot with this name. The result is the same zip, with a
 * jar of classes beside the description of each member that was source.
 */
bool native_compiler_build(host_supply *supply, bytes sources, const char *name,
                           const atomic_bool *stop, buffer *zip, json_t *errors, failure *why);
