#include "http/address.h"

#include <errno.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

bool address_parse(const char *text, listen_address *address, failure *why) {
    const char *colon = strrchr(text, ':');
    int64_t port = 0;
    if (colon == NULL || colon == text || !text_to_integer(colon + 1, &port) || port < 0 ||
        port > UINT16_MAX) {
        return FAIL(why, FAILURE_INVALID, "expected HOST:PORT, such as 127.0.0.1:7650, not \"%s\"",
                    text);
    }
    int bracket = text[0] == '[' && colon[-1] == ']';
    char *host = text_format("%.*s", (int)(colon - text) - 2 * bracket, text + bracket);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    int error = getaddrinfo(host, colon + 1, &hints, &found);
    if (error == 0) {
        address->size = found->ai_addrlen;
        memcpy(&address->storage, found->ai_addr, found->ai_addrlen);
        freeaddrinfo(found);
    } else {
        failure_set(why, FAILURE_INVALID, "cannot use \"%s\": %s", host, gai_strerror(error));
    }
    free(host);
    return error == 0;
}

static char *address_text(const listen_address *address) {
    char host[NI_MAXHOST] = "";
    char port[NI_MAXSERV] = "";
    getnameinfo((const struct sockaddr *)&address->storage, address->size, host, sizeof host, port,
                sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    return text_format(address->storage.ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
}

int address_listen(listen_address *address, const char *flag, failure *why) {
    struct sockaddr *name = (struct sockaddr *)&address->storage;
    const int on = 1;
    int fd = socket(name->sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        bind(fd, name, address->size) == 0 && listen(fd, SOMAXCONN) == 0 &&
        getsockname(fd, name, &address->size) == 0) {
        return fd;
    }
    const char *cause = strerrordesc_np(errno);
    char *text = address_text(address);
    failure_set(why, FAILURE_SYSTEM, "cannot listen on %s: %s; choose another %s", text, cause,
                flag);
    free(text);
    if (fd >= 0) {
        close(fd);
    }
    return -1;
}

char *address_url(const char *scheme, const listen_address *address) {
    char *text = address_text(address);
    bool everywhere = text_starts_with(text, "0.0.0.0:") || text_starts_with(text, "[::]:");
    char *url = everywhere ? text_format("%s://localhost%s", scheme, strrchr(text, ':'))
                           : text_format("%s://%s", scheme, text);
    free(text);
    return url;
}
