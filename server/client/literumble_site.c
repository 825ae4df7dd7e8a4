#include "client/literumble_site.h"

#include <stdlib.h>
#include <string.h>

#include "archive/literumble.h"
#include "base/clock.h"
#include "base/text.h"

enum { MAX_TRIES = 6, PATIENCE_S = 120, LONGEST_WAIT_S = 300 };

/* The rest is as long as the last answer took, so a site that struggles is asked less often. */
#define SHORTEST_REST_NS (200 * MILLISECOND_NS)

static char *game_in(const char *url) {
    for (const char *at = strchr(url, '?'); at != NULL; at = strchr(at + 1, '&')) {
        if (text_starts_with(at + 1, "game=")) {
            const char *value = at + strlen("?game=");
            return text_format("%.*s", (int)strcspn(value, "&#"), value);
        }
    }
    return NULL;
}

literumble_site literumble_site_open(http_client *web, const char *url, const char *game,
                                     const char *usual_game) {
    literumble_site site = {web, text_format("%.*s", (int)strcspn(url, "?#"), url),
                            game == NULL ? game_in(url) : http_escape(game), 0};
    site.game = site.game == NULL ? http_escape(usual_game) : site.game;
    static const char *const PAGES[] = {"/", "/Rankings", "/BotDetails", "/BotCompare"};
    for (size_t i = 0; i < COUNT_OF(PAGES); i++) {
        if (text_ends_with(site.base, PAGES[i])) {
            site.base[strlen(site.base) - strlen(PAGES[i])] = '\0';
        }
    }
    return site;
}

void literumble_site_close(literumble_site *site) {
    free(site->base);
    free(site->game);
}

static bool fetch_once(literumble_site *site, const char *url, buffer *answer, failure *why) {
    struct timespec due = clock_timespec(site->next_request_ns);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
    http_request request = {"GET",
                            url,
                            .follows_redirects = true,
                            .accepts_compression = true,
                            .patience_s = PATIENCE_S,
                            .size_limit = LITERUMBLE_MAX_BYTES};
    long status = 0;
    int64_t began_ns = clock_now_ns();
    answer->size = 0;
    bool answered = http_send(site->web, &request, &status, answer, why);
    int64_t took_ns = clock_now_ns() - began_ns;
    site->next_request_ns =
        clock_now_ns() + (took_ns > SHORTEST_REST_NS ? took_ns : SHORTEST_REST_NS);
    return answered &&
           (status == 200 ||
            FAIL(why, status == 429 || status >= 500 ? FAILURE_UNAVAILABLE : FAILURE_NOT_FOUND,
                 "the answer was HTTP %ld", status));
}

static void back_off(literumble_site *site, int tries, const failure *why) {
    int64_t wait_s = http_retry_after_s(site->web);
    wait_s = wait_s > 0 ? wait_s : 1 << (tries - 1);
    wait_s = wait_s < LONGEST_WAIT_S ? wait_s : LONGEST_WAIT_S;
    fprintf(stderr, "%s: %s; trying again in %lld s\n", site->base, why->message,
            (long long)wait_s);
    site->next_request_ns = clock_now_ns() + wait_s * SECOND_NS;
}

bool literumble_site_fetch(literumble_site *site, const char *label, buffer *answer, failure *why) {
    char *name = http_escape(label == NULL ? "" : label);
    char *url = label == NULL ? text_format("%s/Rankings?game=%s&api=1", site->base, site->game)
                              : text_format("%s/BotDetails?game=%s&name=%s&api=1", site->base,
                                            site->game, name);
    bool good = fetch_once(site, url, answer, why);
    for (int tries = 1; !good && why->kind == FAILURE_UNAVAILABLE && tries < MAX_TRIES; tries++) {
        back_off(site, tries, why);
        good = fetch_once(site, url, answer, why);
    }
    if (!good) {
        failure_prefix(why, "cannot fetch %.400s", url);
    }
    free(url);
    free(name);
    return good;
}
