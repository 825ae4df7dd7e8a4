#include "play/results_text.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <utf8proc.h>

static const char *ordinal_suffix(int place) {
    static const char *const SUFFIXES[] = {"th", "st", "nd", "rd"};
    return SUFFIXES[place % 10 > 3 || place / 10 == 1 ? 0 : place % 10];
}

/* The file is ASCII: Robocode writes any other character as \uXXXX. The name is valid UTF-8. */
static void append_name(buffer *out, const char *name) {
    for (const uint8_t *at = (const uint8_t *)name; *at != 0;) {
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t length = utf8proc_iterate(at, -1, &code);
        assert(length > 0);
        at += length;
        if (code < 0x80) {
            buffer_printf(out, "%c", (int)code);
        } else {
            buffer_printf(out, "\\u%04" PRIX32, (uint32_t)code);
        }
    }
}

static void append_row(buffer *out, int place, const char *name, const score_card *card,
                       int64_t all_points) {
    buffer_printf(out, "%d%s: ", place, ordinal_suffix(place));
    append_name(out, name);
    buffer_printf(out, "\t%" PRId64, card->total);
    if (all_points != 0) {
        /* Java's percentages round halves to even, as rint() does. */
        buffer_printf(out, " (%.0f%%)", rint((double)card->total / (double)all_points * 100));
    }
    buffer_printf(out,
                  "\t%" PRId64 "\t%" PRId64 "\t%" PRId64 "\t%" PRId64 "\t%" PRId64 "\t%" PRId64
                  "\t%d\t%d\t%d\t\n",
                  card->survival, card->last_survivor_bonus, card->bullet_damage,
                  card->bullet_bonus, card->ram_damage, card->ram_bonus, card->firsts,
                  card->seconds, card->thirds);
}

/* Equal scores share the worse place. */
static int place_of(const match_result *result, int entrant) {
    int place = 0;
    for (int other = 0; other < result->entrant_count; other++) {
        place += result->entrants[other].card.total >= result->entrants[entrant].card.total;
    }
    return place;
}

void results_text_append(buffer *out, const match_result *result, int rounds, char *const *names) {
    int64_t all_points = 0;
    int places[MAX_SEATS];
    for (int i = 0; i < result->entrant_count; i++) {
        all_points += result->entrants[i].card.total;
        places[i] = place_of(result, i);
    }
    buffer_printf(out,
                  "Results for %d round%s\nRobot Name\t    Total Score    \tSurvival\tSurv Bonus\t"
                  "Bullet Dmg\tBullet Bonus\tRam Dmg * 2\tRam Bonus\t 1sts \t 2nds \t 3rds \t\n",
                  rounds, rounds > 1 ? "s" : "");
    for (int place = 1; place <= result->entrant_count; place++) {
        /* Among equals Robocode lists the later entrant first. */
        for (int i = result->entrant_count - 1; i >= 0; i--) {
            if (places[i] == place) {
                append_row(out, place, names[i], &result->entrants[i].card, all_points);
            }
        }
    }
}
