/* The routes that show, download, change and delete bots. */
#pragma once

#include "bots/versions.h"

/* A new reference, or NULL. */
json_t *bot_present(http_request *req, int64_t id);

/* `notice` may be NULL. The first returns the answer that it is given, which may be NULL too. */
json_t *upload_add_notice(json_t *answer, const char *notice);
bool bot_respond_as_added(http_request *req, added_bot added, const char *notice);

bool bot_respond_with_file(http_request *req, const bot_record *bot);

extern const route BOT_ROUTES[];
