#include "tournaments/members.h"

#include <stdlib.h>
#include <string.h>

#include "accounts/accounts.h"
#include "accounts/invitations.h"
#include "accounts/tokens.h"
#include "archive/roster_file.h"
#include "base/clock.h"
#include "base/text.h"
#include "db/sql.h"
#include "http/lists.h"
#include "tournaments/members.sql.h"
#include "tournaments/tournaments.h"

enum { LINK_DAYS = 30, MAX_NAME_STEM_BYTES = 40 };

/* Returns its id and its name, or NULL. */
static json_t *add_person(http_request *req, const tournament_record *tournament,
                          const roster_person *person) {
    char *mailbox = text_format("%.*s", (int)strcspn(person->email, "@"), person->email);
    char *stem = text_slug(person->name, MAX_NAME_STEM_BYTES);
    if (stem[0] == '\0') {
        free(stem);
        stem = text_slug(mailbox, MAX_NAME_STEM_BYTES);
    }
    json_t *added = sql_take_object(
        SQL(req->db, &req->why, SQL_ADD_PERSON, sql_text(stem[0] == '\0' ? "member" : stem),
            sql_text(person->name), sql_text(person->email), sql_int(tournament->organiser_id)));
    free(stem);
    free(mailbox);
    if (json_is_null(added)) {
        failure_set(&req->why, FAILURE_CONFLICT,
                    "another request has just made its account; try again");
        return NULL;
    }
    return added;
}

static bool put_member(http_request *req, const tournament_record *tournament, int64_t account_id,
                       const roster_person *person) {
    int64_t others = 0;
    return sql_take_int(SQL(req->db, &req->why, SQL_PUT_MEMBER, sql_int(tournament->id),
                            sql_int(account_id), sql_text(person->name),
                            sql_text(person->identifier)),
                        "count", &others) &&
           (others < MAX_MEMBERS ||
            FAIL(&req->why, FAILURE_CONFLICT, "a tournament may have %d members", MAX_MEMBERS));
}

static const char *status_of(const json_t *account) {
    if (json_is_null(account)) {
        return "new";
    }
    return json_is_true(json_field(account, "is_member")) ? "member" : "known";
}

/* Returns the line of the answer, or NULL. */
static json_t *import_person(http_request *req, const tournament_record *tournament,
                             const roster_person *person, bool is_preview) {
    json_t *account = sql_take_object(
        SQL(req->db, &req->why, SQL_FIND_PERSON, sql_int(tournament->id), sql_text(person->account),
            sql_text(person->email), sql_text(person->identifier), sql_text(person->name)));
    const char *status = status_of(account);
    if (json_is_null(account) && person->account[0] != '\0') {
        failure_set(&req->why, FAILURE_INVALID, "there is no account \"%s\"", person->account);
        account = NULL;
    } else if (json_is_null(account) && !is_preview) {
        account = add_person(req, tournament, person);
    }
    json_t *row = NULL;
    if (account != NULL &&
        (is_preview || put_member(req, tournament, json_integer_at(account, "id"), person))) {
        row = json_pack("{si ss ss ss sO? ss}", "line", person->line, "display_name", person->name,
                        "email", person->email, "roster_id", person->identifier, "account",
                        json_field(account, "name"), "status", status);
    } else {
        failure_prefix(&req->why, "line %d", person->line);
    }
    json_decref(account);
    return row;
}

static bool check_takes_members(const tournament_record *tournament, failure *why) {
    return !tournament->is_rehearsal || FAIL(why, FAILURE_CONFLICT, "a rehearsal has no members");
}

static bool handle_import_roster(http_request *req) {
    tournament_record tournament;
    roster_people people = {0};
    bool is_preview = false;
    bool good = tournament_authorize(req, &tournament) &&
                check_takes_members(&tournament, &req->why) &&
                request_read_bool(req, "preview", &is_preview) &&
                roster_file_read(buffer_bytes(&req->content), MAX_MEMBERS, &people, &req->why);
    json_t *rows = json_array();
    for (size_t i = 0; good && i < people.count; i++) {
        good = json_array_append_new(
                   rows, import_person(req, &tournament, &people.items[i], is_preview)) == 0;
    }
    good = good && respond_json(req, MHD_HTTP_OK, json_pack("{sO}", "items", rows));
    json_decref(rows);
    roster_people_free(&people);
    return good;
}

static json_t *list_members(http_request *req, tournament_record *tournament) {
    return tournament_authorize(req, tournament)
               ? sql_take_list(SQL(req->db, &req->why, SQL_LIST_MEMBERS, sql_int(tournament->id),
                                   sql_int(tournament->organiser_id)))
               : NULL;
}

static bool handle_list_members(http_request *req) {
    static const char *const COLUMNS[] = {"account", "display_name", "email", "roster_id", NULL};
    tournament_record tournament;
    return respond_whole_list(req, list_members(req, &tournament), COLUMNS);
}

static bool handle_remove_member(http_request *req) {
    tournament_record tournament;
    bool found = false;
    return tournament_authorize(req, &tournament) &&
           sql_take_any(SQL(req->db, &req->why, SQL_REMOVE_MEMBER, sql_int(tournament.id),
                            sql_int(req->ids[0])),
                        &found) &&
           (found ||
            FAIL(&req->why, FAILURE_NOT_FOUND, "%s has no such member", tournament.slug)) &&
           respond_nothing(req);
}

/* It takes the place of any earlier one, which may have gone astray. */
static bool add_link(http_request *req, const tournament_record *tournament, json_t *member) {
    char *secret = secret_make("link");
    char *site = request_site_url(req);
    new_token token = {TOKEN_LINK, json_integer_at(member, "account_id"), .secret = secret,
                       .expires_at_ms = clock_timestamp_ms() + LINK_DAYS * 24 * 3600 * 1000LL};
    json_t *added =
        account_lock(req->db, token.account_id, &req->why) &&
                sql_done(SQL(req->db, &req->why, SQL_FORGET_LINKS, sql_int(token.account_id)))
            ? token_add(req->db, &token, &req->why)
            : NULL;
    json_object_set_new(
        member, "link",
        json_sprintf("%s/sign-in?next=/tournaments/%s#%s", site, tournament->slug, secret));
    bool good = added != NULL;
    json_decref(added);
    free(site);
    free(secret);
    return good;
}

static bool answer_links(http_request *req, json_t *rows) {
    static const char *const COLUMNS[] = {"display_name", "email", "roster_id",
                                          "account",      "link",  NULL};
    bool as_csv = false;
    if (!list_wants_csv(req, &as_csv)) {
        return false;
    }
    buffer_printf(&req->body_to_keep, "{\"items\": []}\n");
    return as_csv ? respond_whole_list(req, json_incref(rows), COLUMNS)
                  : respond_json(req, MHD_HTTP_OK, json_pack("{sO}", "items", rows));
}

static bool handle_make_links(http_request *req) {
    static const char *const FIELDS[] = {"account", NULL};
    tournament_record tournament;
    const char *only = NULL;
    json_t *members = list_members(req, &tournament);
    json_t *rows = json_array();
    bool good = members != NULL && json_check_fields(req->json, FIELDS, &req->why) &&
                json_read_text(req->json, "account", &only, &req->why);
    for (size_t i = 0; good && i < json_array_size(members); i++) {
        json_t *member = json_array_get(members, i);
        if (json_is_true(json_field(member, "needs_link")) &&
            (only == NULL || text_equal(only, json_text_at(member, "account")))) {
            good = add_link(req, &tournament, member);
            json_array_append(rows, member);
        }
    }
    good = good &&
           (json_array_size(rows) > 0 ||
            FAIL(&req->why, FAILURE_CONFLICT,
                 "links are only for accounts that your roster made, and that have no password")) &&
           answer_links(req, rows);
    json_decref(rows);
    json_decref(members);
    return good;
}

static bool with_scope(http_request *req, bool (*answer)(http_request *, invitation_scope)) {
    tournament_record tournament;
    return tournament_authorize(req, &tournament) && check_takes_members(&tournament, &req->why) &&
           answer(req, (invitation_scope){tournament.id, tournament.slug});
}

static bool handle_add_join_link(http_request *req) {
    return with_scope(req, invitation_answer_new);
}

static bool handle_list_join_links(http_request *req) {
    return with_scope(req, invitation_answer_list);
}

static bool handle_revoke_join_link(http_request *req) {
    return with_scope(req, invitation_answer_revoked);
}

/* A tournament that does not exist is refused as a wrong code is, since it may only be hidden. */
static bool handle_join(http_request *req) {
    static const char *const FIELDS[] = {"invitation", NULL};
    const char *code = "";
    int64_t id = 0;
    return json_check_fields(req->json, FIELDS, &req->why) &&
           json_read_text(req->json, "invitation", &code, &req->why) &&
           sql_take_int(SQL(req->db, &req->why, SQL_FIND_TOURNAMENT_TO_JOIN, sql_text(req->word)),
                        "id", &id) &&
           invitation_use(req, code, req->who.account_id, id == 0 ? -1 : id) &&
           tournament_answer(req, MHD_HTTP_OK, req->word);
}

// clang-format off
const route MEMBER_ROUTES[] = {
    {"POST",   API_PREFIX "/tournaments/*/members",       handle_import_roster,
     ACTION_RUN_TOURNAMENT, .body = BODY_FILE, .parameters = {"preview"}},
    {"GET",    API_PREFIX "/tournaments/*/members",       handle_list_members,
     ACTION_RUN_TOURNAMENT, .parameters = {TABLE_PARAMETERS}},
    {"DELETE", API_PREFIX "/tournaments/*/members/#",     handle_remove_member,
     .action = ACTION_RUN_TOURNAMENT},
    {"POST",   API_PREFIX "/tournaments/*/sign-in-links", handle_make_links,
     ACTION_RUN_TOURNAMENT, .body = BODY_OPTIONS, .parameters = {"format"}},

    {"POST",   API_PREFIX "/tournaments/*/invitations",   handle_add_join_link,
     ACTION_RUN_TOURNAMENT, .body = BODY_OPTIONS},
    {"GET",    API_PREFIX "/tournaments/*/invitations",   handle_list_join_links,
     ACTION_RUN_TOURNAMENT, .parameters = {PAGE_PARAMETERS}},
    {"DELETE", API_PREFIX "/tournaments/*/invitations/#", handle_revoke_join_link,
     .action = ACTION_RUN_TOURNAMENT},
    {"POST",   API_PREFIX "/tournaments/*/join",          handle_join,
     ACTION_USE_ACCOUNT, .body = BODY_JSON},
    {0},
};
// clang-format on
