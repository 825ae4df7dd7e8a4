/* An event in words. It is an object with a `type` and its `data`, as a webhook gets them. */
#pragma once

#include "base/json.h"

/* Both return a new string: a sentence of plain text, and the path of the page that shows more. */
char *news_sentence(const json_t *event);
char *news_path(const json_t *event);

/* A new message for that chat, in which strangers' names are only text, and mention nobody. */
json_t *news_for_slack(const char *sentence, const char *link);
json_t *news_for_discord(const char *sentence, const char *link);
