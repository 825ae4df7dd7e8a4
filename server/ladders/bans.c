#include "ladders/bans.h"

#include "db/sql.h"
#include "http/lists.h"
#include "ladders/bans.sql.h"
#include "ladders/ladders.h"

/* One of them is set. */
typedef struct {
    int64_t bot_id, account_id;
    const char *name;
} ban_subject;

static bool read_bot(http_request *req, int64_t *bot_id) {
    const json_t *field = json_field(req->json, "bot");
    bot_record bot = {0};
    bool good = field == NULL || bot_resolve(req->db, &req->who, field, &bot, &req->why);
    *bot_id = bot.id;
    return good;
}

static bool read_account(http_request *req, int64_t *account_id) {
    const char *name = NULL;
    return json_read_text(req->json, "account", &name, &req->why) &&
           (name == NULL || (sql_take_int(SQL(req->db, &req->why, SQL_FIND_ACCOUNT, sql_text(name)),
                                          "id", account_id) &&
                             (*account_id != 0 || FAIL(&req->why, FAILURE_INVALID,
                                                       "there is no account \"%.80s\"", name))));
}

static bool read_subject(http_request *req, ban_subject *subject) {
    const json_t *body = req->json;
    int count = (json_field(body, "bot") != NULL) + (json_field(body, "name") != NULL) +
                (json_field(body, "account") != NULL);
    return (count == 1 ||
            FAIL(&req->why, FAILURE_INVALID, "say what to ban: one of bot, name and account")) &&
           read_bot(req, &subject->bot_id) && read_account(req, &subject->account_id) &&
           json_read_short_text(body, "name", PACKAGE_MAX_NAME_BYTES, &subject->name, &req->why) &&
           (subject->name == NULL || subject->name[0] != '\0' ||
            FAIL(&req->why, FAILURE_INVALID, "name is empty"));
}

/* "name version" would otherwise be taken as a name that no bot has, and ban nothing. */
static bool check_name(http_request *req, const char *name) {
    bool has_version = false;
    return name == NULL ||
           (sql_take_any(SQL(req->db, &req->why, SQL_FIND_VERSION_NAMED, sql_text(name)),
                         &has_version) &&
            (!has_version || FAIL(&req->why, FAILURE_INVALID,
                                  "name takes no version; to ban one version, give it as bot")));
}

/* Those that have retired already too, so that no failed trial can bring one back. */
static bool retire_banned(http_request *req, const ladder_record *ladder, int64_t ban_id) {
    json_t *ids =
        sql_take_column(SQL(req->db, &req->why, SQL_LIST_BANNED_ENTRIES, sql_int(ban_id)));
    bool good = ids != NULL;
    for (size_t i = 0; good && i < json_array_size(ids); i++) {
        good = ladder_retire(req->db, ladder, json_integer_value(json_array_get(ids, i)), false,
                             &req->why);
    }
    json_decref(ids);
    return good;
}

static json_t *list_bans(http_request *req, const ladder_record *ladder, int64_t id, db_page page) {
    return sql_take_list(SQL(req->db, &req->why, SQL_LIST_BANS, sql_int(ladder->root_id),
                             sql_id(id), sql_id(page.after), sql_int(page.limit)));
}

static bool handle_add_ban(http_request *req) {
    static const char *const FIELDS[] = {"bot", "name", "account", "reason", NULL};
    ladder_record ladder;
    ban_subject subject = {0};
    const char *reason = "";
    int64_t id = 0;
    return ladder_lock_for_change(req->db, req->word, 0, &ladder, &req->why) &&
           (ladder.id == ladder.root_id ||
            FAIL(&req->why, FAILURE_CONFLICT, "%s is a weight class; its parent's bans hold in it",
                 ladder.slug)) &&
           json_check_fields(req->json, FIELDS, &req->why) && read_subject(req, &subject) &&
           check_name(req, subject.name) &&
           json_read_short_text(req->json, "reason", 500, &reason, &req->why) &&
           (reason[0] != '\0' ||
            FAIL(&req->why, FAILURE_INVALID, "reason is missing; the author will be shown it")) &&
           sql_take_int(SQL(req->db, &req->why, SQL_ADD_BAN, sql_int(ladder.id),
                            sql_id(subject.bot_id), sql_text(subject.name),
                            sql_folded(subject.name), sql_id(subject.account_id), sql_text(reason),
                            sql_int(req->who.account_id)),
                        "id", &id) &&
           retire_banned(req, &ladder, id) &&
           respond_json(req, MHD_HTTP_CREATED,
                        list_first(req, list_bans(req, &ladder, id, ONE_ITEM), "ban"));
}

static json_t *read_bans(http_request *req, db_page page) {
    ladder_record ladder;
    return ladder_get_requested(req, &ladder) ? list_bans(req, &ladder, 0, page) : NULL;
}

static bool handle_list_bans(http_request *req) {
    return respond_list(req, read_bans, NULL);
}

static bool handle_lift_ban(http_request *req) {
    ladder_record ladder;
    bool was_there = false;
    return ladder_lock_requested(req, &ladder) &&
           sql_take_any(
               SQL(req->db, &req->why, SQL_LIFT_BAN, sql_int(ladder.root_id), sql_int(req->ids[0])),
               &was_there) &&
           (was_there || FAIL(&req->why, FAILURE_NOT_FOUND, "%s has no ban %lld", ladder.slug,
                              (long long)req->ids[0])) &&
           respond_nothing(req);
}

// clang-format off
const route BAN_ROUTES[] = {
    {"POST",   API_PREFIX "/ladders/*/bans",   handle_add_ban,   ACTION_ADMINISTER, .body = BODY_JSON},
    {"GET",    API_PREFIX "/ladders/*/bans",   handle_list_bans, ACTION_ADMINISTER,
     .parameters = {PAGE_PARAMETERS}},
    {"DELETE", API_PREFIX "/ladders/*/bans/#", handle_lift_ban,  .action = ACTION_ADMINISTER},
    {0},
};
// clang-format on
