#include "news/message.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "news/wording.h"

static json_t *content_of(const json_t *delivery, const char *site_url) {
    const char *format = json_text_at(delivery, "format");
    char *sentence = news_sentence(delivery);
    char *path = news_path(delivery);
    char *link = text_format("%s%s", site_url, path);
    json_t *content =
        text_equal(format, "json")
            ? json_pack("{sO sO ss ss sO}", "type", json_field(delivery, "type"), "timestamp",
                        json_field(delivery, "timestamp"), "text", sentence, "url", link, "data",
                        json_field(delivery, "data"))
            : (text_equal(format, "slack") ? news_for_slack : news_for_discord)(sentence, link);
    free(link);
    free(path);
    free(sentence);
    return content;
}

static char *signature_header(const char *hex_key, const char *signed_text) {
    uint8_t key[crypto_auth_hmacsha256_KEYBYTES] = {0};
    uint8_t code[crypto_auth_hmacsha256_BYTES];
    sodium_hex2bin(key, sizeof key, hex_key, strlen(hex_key), NULL, NULL, NULL);
    crypto_auth_hmacsha256(code, (const uint8_t *)signed_text, strlen(signed_text), key);
    buffer header = {0};
    buffer_printf(&header, "webhook-signature: v1,");
    buffer_append_base64(&header, (bytes){code, sizeof code});
    return buffer_text(&header);
}

void message_make(const json_t *delivery, const char *site_url, buffer *body, text_list *headers) {
    json_append_new(body, content_of(delivery, site_url), JSON_COMPACT);
    const char *id = json_text_at(delivery, "uuid");
    long long now_s = clock_timestamp_ms() / 1000;
    char *signed_text = text_format("%s.%lld.%s", id, now_s, buffer_text(body));
    text_list_add(headers, text_copy("Content-Type: application/json"));
    text_list_add(headers, text_format("webhook-id: %s", id));
    text_list_add(headers, text_format("webhook-timestamp: %lld", now_s));
    text_list_add(headers, signature_header(json_text_at(delivery, "signing_key"), signed_text));
    free(signed_text);
}
