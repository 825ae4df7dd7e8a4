/* The routes about the server itself: its health, its queue, and the description of its API. */
#include "api/handlers.h"

#include "base/embed.h"
#include "base/version.h"
#include "store/workers.h"

EMBED_FILE(openapi_document, "schema/openapi.yaml")
EMBED_FILE(frame_schema, "schema/frame.schema.json")
EMBED_FILE(layers_schema, "schema/layers.schema.json")

bool handle_health(exchange *call) {
    return exchange_answer_json(call, MHD_HTTP_OK, json_pack("{ss}", "status", "ok"));
}

bool handle_readiness(exchange *call) {
    return (!call->settings->is_draining() ||
            REFUSE(call, MHD_HTTP_SERVICE_UNAVAILABLE, "this server is stopping")) &&
           store_ping(call->db, &call->why) && handle_health(call);
}

bool handle_index(exchange *call) {
    return exchange_answer_json(
        call, MHD_HTTP_OK,
        json_pack("{ss ss s{ss ss ss ss ss}}", "name", "Tankard", "version", TANKARD_VERSION,
                  "links", "bots", API_PREFIX "/bots", "matches", API_PREFIX "/matches", "ladders",
                  API_PREFIX "/ladders", "tournaments", API_PREFIX "/tournaments", "openapi",
                  API_PREFIX "/openapi.yaml"));
}

bool handle_openapi(exchange *call) {
    return exchange_answer_bytes(call, "application/yaml", openapi_document());
}

bool handle_frame_schema(exchange *call) {
    return exchange_answer_bytes(call, "application/schema+json", frame_schema());
}

bool handle_layers_schema(exchange *call) {
    return exchange_answer_bytes(call, "application/schema+json", layers_schema());
}

bool handle_queue(exchange *call) {
    return exchange_answer_json(call, MHD_HTTP_OK, store_describe_queue(call->db, &call->why));
}
