#include "cli/serve_greeting.h"

#include <stdio.h>
#include <stdlib.h>

#include "accounts/tokens.h"
#include "base/clock.h"
#include "base/log.h"
#include "cli/serve_samples.h"
#include "http/settings.h"
#include "matches/matches.h"
#include "policy/policy.h"

enum { LINK_LIFETIME_MS = 3600 * 1000 };

static void suggest_commands(database *db, const char *url, const char *token) {
    match_list latest;
    failure ignored;
    if (matches_list(db, &(match_filter){0}, (db_page){.limit = 1}, &latest, &ignored) &&
        latest.count > 0) {
        printf("\nSee the result of the latest match:\n\n"
               "  curl '%s" API_PREFIX "/matches/%lld?wait=60'\n",
               url, (long long)latest.items[0].id);
    }
    match_list_free(&latest);
    printf("\nQueue another%s:\n\n"
           "  curl %s" API_PREFIX "/matches -H \"Authorization: Bearer %s\" "
           "-d '{\"bots\": [\"" SAMPLE_FIRST "\", \"" SAMPLE_SECOND "\"], "
           "\"rules\": \"tank-royale\", \"rounds\": 35}'\n",
           token == NULL ? ", with your token in TANKARD_TOKEN" : "", url,
           token == NULL ? "$TANKARD_TOKEN" : token);
}

/* The code follows a "#", so that no browser sends it in a URL, and no proxy logs it. */
static void print_link(database *db, const char *site_url) {
    char *code = secret_make("link");
    new_token link = {TOKEN_LINK, FIRST_ADMIN_ID, NULL, code,
                      clock_timestamp_ms() + LINK_LIFETIME_MS};
    failure why;
    database *transaction = db_begin(db, &why);
    json_t *added = transaction == NULL ? NULL : token_add(transaction, &link, &why);
    if (!db_end(transaction, added != NULL, &why)) {
        log_error("cannot make a sign-in link: %s", why.message);
    } else {
        printf("\nOpen this within an hour, to sign in once as the admin:\n\n  %s/sign-in#%s\n",
               site_url, code);
    }
    json_decref(added);
    free(code);
}

void serve_greet(database *db, const greeting *facts) {
    printf("\nTankard is listening on %s\nRemote bots and observers connect to %s\n", facts->url,
           facts->ws_url);
    if (facts->made_token != NULL) {
        printf("Admin token: %s\nKeep it: it is shown only this once.\n", facts->made_token);
    } else if (facts->has_given_token) {
        puts("The admin token is the one in TANKARD_ADMIN_TOKEN.");
    } else {
        puts("The admin token is unchanged. If it is lost, start once with TANKARD_NEW_TOKEN=1.");
    }
    if (facts->suggests_commands) {
        suggest_commands(db, facts->url, facts->made_token);
    }
    if (facts->gives_link) {
        print_link(db, facts->site_url);
    }
    putchar('\n');
    fflush(stdout);
}
