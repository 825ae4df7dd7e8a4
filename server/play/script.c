#include "play/script.h"

#include <sodium.h>
#include <stdlib.h>

#include "base/text.h"

/*
 * A robot can work the match's seed out from its start position. So unless the user asked for a
 * repeatable match, its rivals' random numbers must owe nothing to that seed.
 */
static uint64_t random_seed_for(const match_settings *settings, int seat) {
    uint8_t digest[crypto_generichash_BYTES];
    if (settings->seed_requested) {
        char *label = text_format("%lld/%d", (long long)settings->seed, seat);
        bytes input = bytes_of_text(label);
        crypto_generichash(digest, sizeof digest, input.data, input.size, NULL, 0);
        free(label);
    } else {
        randombytes_buf(digest, sizeof digest);
    }
    uint64_t seed = 0;
    for (int i = 0; i < 6; i++) {
        seed = seed << 8 | digest[i];
    }
    return seed;
}

match_script script_begin(const match_settings *settings) {
    match_script script = {0};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        script.seeds[seat] = random_seed_for(settings, seat);
    }
    return script;
}

void script_free(match_script *script) {
    free(script->delays.items);
    *script = (match_script){0};
}

void script_add_delay(match_script *script, script_delay delay) {
    if (script->delays.count == SCRIPT_MAX_DELAYS) {
        script->is_cut_short = true;
    } else {
        LIST_ADD(&script->delays, delay);
    }
}

static int compare_delays(const void *left, const void *right) {
    const script_delay *a = left;
    const script_delay *b = right;
    if (a->round != b->round) {
        return a->round < b->round ? -1 : 1;
    }
    if (a->turn != b->turn) {
        return a->turn < b->turn ? -1 : 1;
    }
    return (a->seat > b->seat) - (a->seat < b->seat);
}

int64_t script_turns_late(const match_script *script, int round, int turn, int seat) {
    const script_delay *found =
        script->delays.count == 0
            ? NULL
            : bsearch(&(script_delay){round, turn, seat, 0}, script->delays.items,
                      script->delays.count, sizeof *found, compare_delays);
    return found == NULL ? 0 : found->turns_late;
}

json_t *script_json(const match_script *script, int seat_count) {
    json_t *seeds = json_array();
    for (int seat = 0; seat < seat_count; seat++) {
        json_array_append_new(seeds, json_integer((json_int_t)script->seeds[seat]));
    }
    json_t *delays = json_array();
    for (const script_delay *each = script->delays.items; each != LIST_END(&script->delays);
         each++) {
        json_array_append_new(delays, json_pack("[iiiI]", each->round, each->turn, each->seat,
                                                (json_int_t)each->turns_late));
    }
    return json_pack("{so so}", "seeds", seeds, "delays", delays);
}

match_script script_read(const json_t *object) {
    match_script script = {0};
    for (size_t seat = 0; seat < MAX_SEATS; seat++) {
        script.seeds[seat] =
            (uint64_t)json_integer_value(json_array_get(json_field(object, "seeds"), seat));
    }
    const json_t *delays = json_field(object, "delays");
    for (size_t i = 0; i < json_array_size(delays); i++) {
        script_delay delay = {0};
        json_int_t turns_late = 0;
        json_unpack(json_array_get(delays, i), "[iiiI]", &delay.round, &delay.turn, &delay.seat,
                    &turns_late);
        delay.turns_late = turns_late;
        script_add_delay(&script, delay);
    }
    return script;
}
