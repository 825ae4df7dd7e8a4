#include "base/url.h"

#include <ctype.h>
#include <curl/curl.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

/* Appends the part, if the URL has it. False if it is unreadable or does not fit. */
static bool append_part(CURLU *handle, CURLUPart part, const char *lead, char *out, size_t size) {
    char *text = NULL;
    CURLUcode outcome = curl_url_get(handle, part, &text, CURLU_PUNYCODE);
    size_t used = strlen(out);
    bool fits = outcome == CURLUE_OK &&
                (size_t)snprintf(out + used, size - used, "%s%s", lead, text) < size - used;
    curl_free(text);
    return fits || outcome == CURLUE_NO_PORT || outcome == CURLUE_NO_QUERY;
}

static bool read_port(CURLU *handle, int *port) {
    char digits[8] = "";
    int64_t number = 0;
    bool good = append_part(handle, CURLUPART_PORT, "", digits, sizeof digits) &&
                (digits[0] == '\0' || (text_to_integer(digits, &number) && number > 0));
    *port = (int)number;
    return good;
}

bool url_parse(const char *url, url_parts *parts) {
    enum { FLAGS = CURLU_NON_SUPPORT_SCHEME | CURLU_DISALLOW_USER | CURLU_URLENCODE };
    *parts = (url_parts){0};
    CURLU *handle = curl_url();
    bool good = strlen(url) <= URL_MAX_BYTES && strchr(url, '#') == NULL &&
                curl_url_set(handle, CURLUPART_URL, url, FLAGS) == CURLUE_OK &&
                append_part(handle, CURLUPART_SCHEME, "", parts->scheme, sizeof parts->scheme) &&
                append_part(handle, CURLUPART_HOST, "", parts->host, sizeof parts->host) &&
                read_port(handle, &parts->port) &&
                append_part(handle, CURLUPART_PATH, "", parts->target, sizeof parts->target) &&
                append_part(handle, CURLUPART_QUERY, "?", parts->target, sizeof parts->target);
    curl_url_cleanup(handle);
    for (char *letter = parts->host; *letter != '\0'; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    return good;
}
