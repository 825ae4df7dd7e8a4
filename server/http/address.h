/* Where the server listens. */
#pragma once

#include <sys/socket.h>

#include "base/failure.h"

typedef struct {
    struct sockaddr_storage storage;
    socklen_t size;
} listen_address;

/* Reads HOST:PORT, with an IPv6 host in brackets. Port 0 leaves the choice to the kernel. */
bool address_parse(const char *text, listen_address *address, failure *why);

/* Returns a listening socket, or -1. The address then holds the port that was bound. `flag` is
 * named if it cannot be. */
int address_listen(listen_address *address, const char *flag, failure *why);

/* A URL that reaches it from this machine, which the caller frees. */
char *address_url(const char *scheme, const listen_address *address);
