/* Unpacks a native bot into the data folder, opens its seat, and becomes it. */
#include "peerhost/launch.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "peerhost/descriptor.h"
#include "peerhost/setup.h"

static void make_parents(char *path) {
    for (char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700); /* a failure that matters shows when the file is made */
        *slash = '/';
    }
}

static void unpack_file(FILE *bundle, launch_entry entry) {
    size_t size = (size_t)entry.path_size + entry.content_size;
    char *path = malloc(size);
    if (path == NULL || fread(path, size, 1, bundle) != 1) {
        setup_fail("read the bot's files");
    }
    make_parents(path);
    FILE *file = fopen(path, "we");
    if (file == NULL ||
        fwrite(path + entry.path_size, 1, entry.content_size, file) != entry.content_size ||
        fclose(file) != 0) {
        setup_fail("unpack the bot's files");
    }
    free(path);
}

static void unpack_bundle(void) {
    FILE *bundle = fopen(LAUNCH_BUNDLE_PATH, "re");
    if (bundle == NULL || chdir("/data") != 0) {
        setup_fail("open the bot's files");
    }
    for (launch_entry entry; fread(&entry, sizeof entry, 1, bundle) == 1;) {
        unpack_file(bundle, entry);
    }
    fclose(bundle);
}

/* Returns the end to write to. */
static int open_console(void) {
    int ends[2];
    if (pipe(ends) != 0 || fcntl(ends[0], F_SETFL, O_NONBLOCK) != 0 ||
        !descriptor_send(LAUNCH_FD, ends[0])) {
        setup_fail("hand the bot's console to the server");
    }
    close(ends[0]);
    return ends[1];
}

static void open_seat(void) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(LAUNCH_PORT),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (fd < 0 || bind(fd, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(fd, 1) != 0) {
        setup_fail("open the bot's seat");
    }
    if (!descriptor_send(LAUNCH_FD, fd)) {
        setup_fail("hand the bot's seat to the server");
    }
    close(fd);
    close(LAUNCH_FD);
}

void launch_native(char **arguments) {
    unpack_bundle();
    if (chdir(arguments[0]) != 0 || access(arguments[1], X_OK) != 0) {
        setup_fail("find the bot's folder and its runtime");
    }
    int console_fd = open_console();
    open_seat();
    if (dup2(console_fd, STDOUT_FILENO) < 0 || dup2(console_fd, STDERR_FILENO) < 0) {
        setup_fail("open the bot's console");
    }
    close(console_fd);
    confine_native_system_calls();
    execv(arguments[1], arguments + 1);
    setup_fail("start the bot");
}
