/* The routes that show, download, change and delete bots. */
#pragma once

#include "bots/bots.h"

/* A new reference, or NULL. */
json_t *bot_present(http_request *req, int64_t id);

bool bot_respond_with_file(http_request *req, const bot_record *bot);

extern const route BOT_ROUTES[];
