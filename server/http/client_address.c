#include "http/client_address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

enum { ALL_BITS = 128, IPV4_OFFSET = 12, IPV4_PREFIX_BITS = 96, SUBSCRIBER_BYTES = 8 };

enum { ENTRY_BYTES = 64 };

static client_address mapped(struct in_addr ipv4) {
    client_address address = {.s6_addr = {[10] = 0xFF, [11] = 0xFF}};
    memcpy(address.s6_addr + IPV4_OFFSET, &ipv4, sizeof ipv4);
    return address;
}

static bool parse_plain(const char *text, client_address *address) {
    struct in_addr ipv4;
    if (inet_pton(AF_INET, text, &ipv4) == 1) {
        *address = mapped(ipv4);
        return true;
    }
    return inet_pton(AF_INET6, text, address) == 1;
}

static void copy_trimmed(const char *start, const char *end, char entry[ENTRY_BYTES]) {
    while (start < end && (*start == ' ' || *start == '\t')) {
        start++;
    }
    while (start < end && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    snprintf(entry, ENTRY_BYTES, "%.*s", (int)(end - start), start);
}

static bool add_network(char *entry, proxy_list *proxies) {
    char *slash = strchr(entry, '/');
    int skipped = strchr(entry, ':') == NULL ? IPV4_PREFIX_BITS : 0;
    int64_t bits = ALL_BITS - skipped;
    if (slash != NULL) {
        *slash = '\0';
        if (!text_to_integer(slash + 1, &bits) || bits < 0 || bits > ALL_BITS - skipped) {
            return false;
        }
    }
    proxies->networks[proxies->count].bits = skipped + (int)bits;
    return parse_plain(entry, &proxies->networks[proxies->count++].first);
}

bool proxy_list_parse(const char *text, proxy_list *proxies, failure *why) {
    for (const char *start = text; *start != '\0';) {
        const char *end = strchrnul(start, ',');
        char entry[ENTRY_BYTES];
        copy_trimmed(start, end, entry);
        if (proxies->count == MAX_TRUSTED_PROXIES) {
            return FAIL(why, FAILURE_INVALID, "there may be %d networks", MAX_TRUSTED_PROXIES);
        }
        if (!add_network(entry, proxies)) {
            return FAIL(why, FAILURE_INVALID,
                        "expected an address, or a network such as 10.0.0.0/8, not \"%.*s\"",
                        (int)(end - start), start);
        }
        start = end + (*end == ',');
    }
    return true;
}

static bool begin_alike(client_address a, client_address b, int bits) {
    int whole = bits / 8;
    return memcmp(&a, &b, (size_t)whole) == 0 &&
           (bits % 8 == 0 || (a.s6_addr[whole] ^ b.s6_addr[whole]) >> (8 - bits % 8) == 0);
}

bool proxy_list_has(const proxy_list *proxies, client_address address) {
    for (int i = 0; i < proxies->count; i++) {
        if (begin_alike(proxies->networks[i].first, address, proxies->networks[i].bits)) {
            return true;
        }
    }
    return false;
}

client_address client_address_of(const struct sockaddr *peer) {
    return peer->sa_family == AF_INET ? mapped(((const struct sockaddr_in *)peer)->sin_addr)
                                      : ((const struct sockaddr_in6 *)peer)->sin6_addr;
}

/* Some proxies add the port, as 192.0.2.1:80 or [2001:db8::1]:80. */
static bool parse_hop(char *entry, client_address *address) {
    if (parse_plain(entry, address)) {
        return true;
    }
    bool has_brackets = entry[0] == '[';
    *strchrnul(entry, has_brackets ? ']' : ':') = '\0';
    return parse_plain(entry + has_brackets, address);
}

client_address client_address_behind(client_address peer, const char *forwarded_for,
                                     const proxy_list *proxies) {
    for (size_t left = strlen(forwarded_for); left > 0 && proxy_list_has(proxies, peer);) {
        const char *comma = memrchr(forwarded_for, ',', left);
        char entry[ENTRY_BYTES];
        copy_trimmed(comma == NULL ? forwarded_for : comma + 1, forwarded_for + left, entry);
        if (!parse_hop(entry, &peer)) {
            return in6addr_any; /* so that all who are "unknown" share one allowance */
        }
        left = comma == NULL ? 0 : (size_t)(comma - forwarded_for);
    }
    return peer;
}

bool client_address_is_loopback(client_address address) {
    return IN6_IS_ADDR_LOOPBACK(&address) ||
           (IN6_IS_ADDR_V4MAPPED(&address) && address.s6_addr[IPV4_OFFSET] == IN_LOOPBACKNET);
}

client_address client_address_group(client_address address) {
    if (!IN6_IS_ADDR_V4MAPPED(&address)) {
        memset(address.s6_addr + SUBSCRIBER_BYTES, 0, sizeof address - SUBSCRIBER_BYTES);
    }
    return address;
}

void client_address_text(client_address address, char text[INET6_ADDRSTRLEN]) {
    bool is_ipv4 = IN6_IS_ADDR_V4MAPPED(&address);
    inet_ntop(is_ipv4 ? AF_INET : AF_INET6, address.s6_addr + (is_ipv4 ? IPV4_OFFSET : 0), text,
              INET6_ADDRSTRLEN);
}
