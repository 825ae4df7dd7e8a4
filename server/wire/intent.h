/* BotIntent messages. */
#pragma once

#include "base/json.h"
#include "engine/royale/royale.h"

json_t *wire_intent(const royale_intent *intent);

/* What a turn's first intent starts from, so that whatever it leaves out is reset. */
royale_intent wire_blank_intent(void);

/* Takes the members that are present. A mistyped one is an error; a bad colour is passed over. */
bool wire_merge_intent(royale_intent *intent, const json_t *message, failure *why);
