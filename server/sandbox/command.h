/* Turns a plan into the warden's command line, which peerhost/warden.h lays down. */
#pragma once

#include "sandbox/sandbox.h"

/* NULL ends the words. Returns NULL on failure. */
char **sandbox_command_make(const sandbox_plan *plan, failure *why);
void sandbox_command_free(char **command);

/* Where guests keep their files under Landlock. */
const char *sandbox_scratch_folder(void);
