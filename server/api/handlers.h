/* One function for each route. It fills in the answer, or returns false with call->why set. */
#pragma once

#include "api/exchange.h"

bool handle_home(exchange *call);
bool handle_health(exchange *call);
bool handle_index(exchange *call);
bool handle_openapi(exchange *call);
bool handle_frame_schema(exchange *call);

bool handle_upload_bot(exchange *call);
bool handle_list_bots(exchange *call);
bool handle_get_bot(exchange *call);
bool handle_download_bot(exchange *call);
bool handle_register_bot(exchange *call); /* handle_upload_bot() passes JSON on to this */
bool handle_replace_secret(exchange *call);

/* The bot's public object, as a new reference; or NULL. */
json_t *bots_describe(exchange *call, int64_t id);

bool handle_put_arena(exchange *call);
bool handle_list_arenas(exchange *call);

bool handle_queue_match(exchange *call);
bool handle_list_matches(exchange *call);
bool handle_get_match(exchange *call);
bool handle_cancel_match(exchange *call);

bool handle_list_rounds(exchange *call);
bool handle_list_logs(exchange *call);
bool handle_list_frames(exchange *call);
bool handle_export_battle(exchange *call);
