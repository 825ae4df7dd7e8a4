/* A delivery as the body and the headers of a request, signed as Standard Webhooks 1.0 lays down.
 */
#pragma once

#include "base/json.h"
#include "base/text.h"

/* `delivery` has its uuid, type, timestamp and data, and its webhook's format and signing_key. */
void message_make(const json_t *delivery, const char *site_url, buffer *body, text_list *headers);
