/* Whom a request comes from, as far as limits are concerned. */
#pragma once

#include <netinet/in.h>

#include "base/failure.h"

/* An IPv4 address is held as IPv6 maps it. */
typedef struct in6_addr client_address;

enum { MAX_TRUSTED_PROXIES = 64 };

typedef struct {
    int count;
    struct {
        client_address first;
        int bits;
    } networks[MAX_TRUSTED_PROXIES];
} proxy_list;

/* Adds addresses or networks such as 10.0.0.0/8, with commas between. */
bool proxy_list_parse(const char *text, proxy_list *proxies, failure *why);
bool proxy_list_has(const proxy_list *proxies, client_address address);

client_address client_address_of(const struct sockaddr *peer);

/*
 * Follows an X-Forwarded-For header back from the peer, for as long as the one who wrote the next
 * entry is trusted. What stands before that is the client's own invention.
 */
client_address client_address_behind(client_address peer, const char *forwarded_for,
                                     const proxy_list *proxies);

bool client_address_is_loopback(client_address address);

/* One subscriber has a whole /64 of IPv6, so that is what counts as one client. */
client_address client_address_group(client_address address);

void client_address_text(client_address address, char text[INET6_ADDRSTRLEN]);
