/* What `tankard serve` is told, by its flags and its environment. */
#pragma once

#include "accounts/tokens.h"
#include "cli/service.h"
#include "http/address.h"
#include "http/settings.h"
#include "replays/retention.h"

typedef struct {
    service_settings service;
    listen_address address, ws_address;
    http_settings api;
    retention_policy retention;
    bool samples, demo, sign_in_link, new_token;
    const char *admin_token; /* from the environment, or NULL */
} serve_settings;

command_line serve_read_settings(serve_settings *settings, int argc, char **argv);
