#include "bots/versions.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "bots/versions.sql.h"
#include "db/sql.h"
#include "policy/visibility.h"

/* A version that is about to be added, under the lock of its name. */
typedef struct {
    const caller *who;
    const char *name;
    char version[PACKAGE_MAX_VERSION_BYTES + 1];
    char *name_key;
    int64_t holder_id; /* 0 if nobody has published under the name */
    bool may_publish;
    bot_privacy privacy;
    int64_t named_id; /* of a bot that awaits this jar, or 0 */
} new_version;

static bool lock_name(database *transaction, new_version *self, failure *why) {
    sql_rows *rows = SQL(transaction, why, SQL_LOCK_NAME, sql_text(self->name),
                         sql_folded(self->name), sql_int(self->who->account_id));
    if (rows != NULL) {
        failure ignored;
        self->name_key = text_copy(row_text((sql_row){rows, 0}, "name_key"));
        self->holder_id = row_int64((sql_row){rows, 0}, "holder_id");
        self->may_publish = bot_check_may_publish(self->who, self->name, self->holder_id, &ignored);
    }
    return sql_done(rows);
}

/* Unless it is asked to be public, a version under another's name is simply private. */
static bool choose_privacy(database *transaction, new_version *self, privacy_wish wish,
                           failure *why) {
    if (wish == PRIVACY_PUBLIC) {
        return bot_check_may_publish(self->who, self->name, self->holder_id, why);
    }
    if (wish != PRIVACY_AS_BEFORE || !self->may_publish) {
        self->privacy.is_private = true;
        return true;
    }
    sql_rows *rows = SQL(transaction, why, SQL_READ_LAST_PRIVACY, sql_text(self->name_key),
                         sql_int(self->who->account_id), sql_id(self->holder_id));
    if (sql_count(rows) > 0) {
        sql_row row = {rows, 0};
        self->privacy = (bot_privacy){row_bool(row, "private"), row_bool(row, "public_file"),
                                      row_bool(row, "public_logs")};
    }
    return sql_done(rows);
}

static bool number_version(database *transaction, new_version *self, const bot_package *bot,
                           failure *why) {
    sql_rows *rows = SQL(transaction, why, SQL_FIND_NEXT_VERSION, sql_text(self->name_key),
                         sql_int(self->who->account_id), sql_bool(self->may_publish),
                         sql_text(bot->has_default_version ? bot->version : "1"));
    if (rows != NULL) {
        snprintf(self->version, sizeof self->version, "%s",
                 row_text((sql_row){rows, 0}, "version"));
    }
    return sql_done(rows);
}

static bool check_version_is_free(database *transaction, new_version *self, bool has_jar,
                                  failure *why) {
    sql_rows *rows =
        SQL(transaction, why, SQL_FIND_VERSION, sql_text(self->name), sql_text(self->version),
            sql_int(self->who->account_id), sql_bool(!self->privacy.is_private),
            sql_bool(self->may_publish && has_jar));
    bool is_taken = sql_count(rows) > 0 && !row_bool((sql_row){rows, 0}, "awaits_jar");
    return sql_take_int(rows, "id", &self->named_id) &&
           (!is_taken ||
            FAIL_AS(why, CODE_VERSION_TAKEN,
                    "%s already has a version \"%s\" (bot %lld) with other content; %s", self->name,
                    self->version, (long long)self->named_id,
                    has_jar ? "give it a new version, or take robot.version out of its properties "
                              "to have it numbered"
                            : "give it a new version"));
}

static bool claim_name(database *transaction, const new_version *self, int64_t id, failure *why) {
    return self->privacy.is_private || bot_claim_name(transaction, id, why);
}

static sql_value digest_of(bytes content, sql_digest *room) {
    crypto_hash_sha256(room->sha256, content.size == 0 ? (const uint8_t *)"" : content.data,
                       content.size);
    return sql_bytes((bytes){room->sha256, sizeof room->sha256});
}

static sql_value fingerprint_of(const submission *bot) {
    return sql_bytes((bytes){bot->fingerprint, sizeof bot->fingerprint});
}

static bool hide_if_wished(database *transaction, const caller *who, privacy_wish wish, int64_t id,
                           failure *why) {
    bot_record bot;
    return wish != PRIVACY_PRIVATE ||
           (bot_lock(transaction, who, id, &bot, why) &&
            (bot.owner_id != who->account_id ||
             bot_set_privacy(transaction, &bot, (bot_privacy){.is_private = true}, why)));
}

/* The same files may have been stored in other packing, by a release that took them as they came.
 */
static bool find_repacked(database *transaction, const caller *who, const submission *bot,
                          int64_t *id, failure *why) {
    sql_rows *rows = SQL(transaction, why, SQL_READ_UNPRINTED, sql_int(who->account_id),
                         sql_text(bot->name), sql_text(bot->version));
    submission stored = {0};
    failure ignored;
    if (sql_count(rows) > 0 &&
        submission_read_file(row_bytes((sql_row){rows, 0}, "content"), NULL,
                             &(submission_options){.robot = bot->name}, &stored, &ignored) &&
        memcmp(stored.fingerprint, bot->fingerprint, sizeof bot->fingerprint) == 0) {
        *id = row_int64((sql_row){rows, 0}, "id");
    }
    submission_free(&stored);
    return sql_done(rows);
}

bool bot_find_same(database *transaction, const caller *who, const bot_upload *upload, int64_t *id,
                   failure *why) {
    const submission *bot = upload->bot;
    sql_digest of_jar;
    sql_digest as_sent;
    return sql_take_int(SQL(transaction, why, SQL_FIND_SAME, sql_reader(who),
                            sql_int(who->account_id), sql_text(bot->name), sql_text(bot->version),
                            fingerprint_of(bot), digest_of(buffer_bytes(&bot->file), &of_jar),
                            digest_of(upload->as_sent, &as_sent)),
                        "id", id) &&
           (*id != 0 || find_repacked(transaction, who, bot, id, why)) &&
           (*id == 0 || hide_if_wished(transaction, who, upload->privacy, *id, why));
}

static json_t *member_json(const char *name, const char *version, robot_traits traits) {
    return json_pack("{ss ss sb sb sb}", "name", name, "version", version, "advanced",
                     traits.advanced, "droid", traits.droid, "sentry", traits.sentry);
}

static json_t *members_json(const bot_package *package, const char *version) {
    json_t *members = json_array();
    for (int i = 0; i < package->member_count; i++) {
        const package_member *member = &package->members[i];
        json_array_append_new(members,
                              member_json(member->class_name,
                                          package->kind == PACKAGE_TEAM ? member->version : version,
                                          member->traits));
    }
    return members;
}

static json_t *row_of(const new_version *self, bot_origin origin, bool is_team, json_t *members) {
    return json_pack("{ss ss ss sI ss sb so sb sb sb}", "name", self->name, "version",
                     self->version, "name_key", self->name_key, "owner_id",
                     (json_int_t)self->who->account_id, "kind", bot_origin_name(origin), "team",
                     is_team, "members", members, "private", self->privacy.is_private,
                     "public_file", self->privacy.public_file, "public_logs",
                     self->privacy.public_logs);
}

static bool insert_bot(database *transaction, const new_version *self, const submission *bot,
                       bytes jar, int64_t *id, failure *why) {
    const bot_package *package = bot->package;
    json_t *row = row_of(self, package->origin, package->kind == PACKAGE_TEAM,
                         members_json(package, self->version));
    json_object_update_new(
        row,
        json_pack("{so ss ss ss so*}", "runtimes", bot_runtimes_json(package->runtimes), "author",
                  package->author, "description", package->description, "webpage", package->webpage,
                  "code_size",
                  package->origin == ORIGIN_CLASSIC ? json_integer(package->code_size) : NULL));
    sql_digest digest;
    sql_value sha256 = digest_of(jar, &digest);
    if (!sql_done(SQL(transaction, why, SQL_KEEP_UPLOAD, sha256, sql_bytes(jar)))) {
        json_decref(row);
        return false;
    }
    return sql_take_int(
        self->named_id == 0
            ? SQL(transaction, why, SQL_INSERT_BOT, sql_json(row), sha256, fingerprint_of(bot))
            : SQL(transaction, why, SQL_FILL_NAMED_BOT, sql_json(row), sha256, fingerprint_of(bot),
                  sql_int(self->named_id)),
        "id", id);
}

static bool add_new(database *transaction, new_version *self, const bot_upload *upload, int64_t *id,
                    failure *why) {
    const submission *bot = upload->bot;
    bytes jar = buffer_bytes(&bot->file);
    buffer numbered = {0};
    bool is_unnumbered = self->version[0] == '\0' && !upload->needs_no_version;
    bool good =
        choose_privacy(transaction, self, upload->privacy, why) &&
        (!is_unnumbered ||
         (number_version(transaction, self, bot->package, why) &&
          submission_give_version(jar, bot->package, self->version, &numbered, why))) &&
        check_version_is_free(transaction, self, bot->package->origin == ORIGIN_CLASSIC, why) &&
        insert_bot(transaction, self, bot, is_unnumbered ? buffer_bytes(&numbered) : jar, id,
                   why) &&
        claim_name(transaction, self, *id, why) &&
        (self->named_id == 0 || hide_if_wished(transaction, self->who, upload->privacy, *id, why));
    buffer_free(&numbered);
    return good;
}

bool bot_add(database *transaction, const caller *who, const bot_upload *upload, added_bot *added,
             failure *why) {
    new_version self = {.who = who, .name = upload->bot->name};
    snprintf(self.version, sizeof self.version, "%s", upload->bot->version);
    *added = (added_bot){0};
    bool good = lock_name(transaction, &self, why) &&
                bot_find_same(transaction, who, upload, &added->id, why);
    added->is_new = added->id == 0;
    good = good && (!added->is_new || add_new(transaction, &self, upload, &added->id, why));
    free(self.name_key);
    return good;
}

static bool insert_fileless_bot(database *transaction, const new_version *self,
                                const fileless_bot *bot, int64_t *id, failure *why) {
    json_t *members = json_pack("[o]", member_json(bot->name, bot->version, (robot_traits){0}));
    json_t *row =
        row_of(self, bot->secret == NULL ? ORIGIN_NAMED : ORIGIN_REMOTE, bot->is_team, members);
    sql_digest digest;
    return sql_take_int(SQL(transaction, why, SQL_INSERT_FILELESS_BOT, sql_json(row),
                            sql_hashed(bot->secret == NULL ? "" : bot->secret, &digest)),
                        "id", id);
}

bool bot_add_fileless(database *transaction, const caller *who, const fileless_bot *bot,
                      int64_t *id, failure *why) {
    new_version self = {.who = who, .name = bot->name};
    snprintf(self.version, sizeof self.version, "%s", bot->version);
    bool good = lock_name(transaction, &self, why) &&
                choose_privacy(transaction, &self, bot->privacy, why) &&
                check_version_is_free(transaction, &self, false, why) &&
                insert_fileless_bot(transaction, &self, bot, id, why) &&
                claim_name(transaction, &self, *id, why);
    free(self.name_key);
    return good;
}
