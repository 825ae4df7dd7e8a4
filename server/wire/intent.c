#include "wire/intent.h"

#include "wire/messages.h"
#include "wire/vocabulary.h"

json_t *wire_intent(const royale_intent *intent) {
    json_t *members = json_pack(
        "{sf sf sf sf sf sb sb sb sb sb}", "targetSpeed", intent->target_speed, "turnRate",
        intent->turn_rate, "gunTurnRate", intent->gun_turn_rate, "radarTurnRate",
        intent->radar_turn_rate, "firepower", intent->firepower, "adjustGunForBodyTurn",
        intent->adjust_gun_for_body, "adjustRadarForGunTurn", intent->adjust_radar_for_gun,
        "adjustRadarForBodyTurn", intent->adjust_radar_for_body, "rescan", intent->rescan,
        "fireAssist", intent->fire_assist);
    wire_put_colors(members, intent->colors);
    return message_with("BotIntent", members);
}

royale_intent wire_blank_intent(void) {
    return (royale_intent){.fire_assist = true};
}

bool wire_merge_intent(royale_intent *intent, const json_t *message, failure *why) {
    wire_read_colors(message, intent->colors);
    return json_read_number(message, "targetSpeed", &intent->target_speed, why) &&
           json_read_number(message, "turnRate", &intent->turn_rate, why) &&
           json_read_number(message, "gunTurnRate", &intent->gun_turn_rate, why) &&
           json_read_number(message, "radarTurnRate", &intent->radar_turn_rate, why) &&
           json_read_number(message, "firepower", &intent->firepower, why) &&
           json_read_bool(message, "adjustGunForBodyTurn", &intent->adjust_gun_for_body, why) &&
           json_read_bool(message, "adjustRadarForGunTurn", &intent->adjust_radar_for_gun, why) &&
           json_read_bool(message, "adjustRadarForBodyTurn", &intent->adjust_radar_for_body, why) &&
           json_read_bool(message, "rescan", &intent->rescan, why) &&
           json_read_bool(message, "fireAssist", &intent->fire_assist, why);
}
