#include "bots/runtimes.h"

#include <stdlib.h>

#include "base/text.h"
#include "bots/runtimes.sql.h"
#include "db/sql.h"

bool runtimes_check(database *db, submission *bot, failure *why) {
    if (bot->runtimes == 0) {
        return true;
    }
    sql_rows *rows = SQL(db, why, SQL_FIND_LACKING, sql_json(bot_runtimes_json(bot->runtimes)));
    const char *lacking = sql_count(rows) > 0 ? row_text((sql_row){rows, 0}, "names") : NULL;
    bool good =
        lacking == NULL || bot->package != NULL ||
        FAIL(why, FAILURE_CONFLICT,
             "no worker of this server has the Bot API for %s, so this bot cannot be built; "
             "an admin can install it, or you can run the bot yourself as a remote bot",
             lacking);
    if (good && lacking != NULL) {
        char *earlier = bot->notice;
        bot->notice =
            text_format("%s%sNo worker of this server has the Bot API for %s, so this bot "
                        "cannot play until an admin installs it.",
                        earlier == NULL ? "" : earlier, earlier == NULL ? "" : " ", lacking);
        free(earlier);
    }
    return sql_done(rows) && good;
}

static bool handle_list_runtimes(http_request *req) {
    json_t *items =
        sql_take_list(SQL(req->db, &req->why, SQL_LIST_RUNTIMES, sql_json(bot_runtimes_json(~0U))));
    return respond_json(req, MHD_HTTP_OK, json_pack("{so sn}", "items", items, "next"));
}

// clang-format off
const route RUNTIME_ROUTES[] = {
    {"GET", API_PREFIX "/runtimes", handle_list_runtimes, .action = ACTION_READ},
    {0},
};
// clang-format on
