#include "hosts/native_host.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "hosts/native_command.h"
#include "peerhost/descriptor.h"
#include "peerhost/launch.h"

struct native_host {
    sandbox box;
    int listener_fd, console_fd;
    const char *runtimes;
};

static void add_to_bundle(buffer *bundle, const char *path, bytes content) {
    launch_entry entry = {(uint32_t)strlen(path) + 1, (uint32_t)content.size};
    buffer_append(bundle, &entry, sizeof entry);
    buffer_append(bundle, path, entry.path_size);
    buffer_append(bundle, content.data, content.size);
}

/* The description comes last, so that today's spelling takes the place of the author's. */
static buffer bundle_of(const package_member *bot) {
    buffer bundle = {0};
    for (size_t i = 0; i < bot->file_count; i++) {
        add_to_bundle(&bundle, bot->files[i].path, bot->files[i].content);
    }
    char *path = text_format("%s%s.json", bot->start.folder, bot->start.stem);
    buffer description = {0};
    json_append_new(&description, json_incref(bot->start.description), JSON_ENSURE_ASCII);
    add_to_bundle(&bundle, path, buffer_bytes(&description));
    buffer_free(&description);
    free(path);
    return bundle;
}

static bool start_sandbox(sandbox *box, const native_tools *tools, const package_member *bot,
                          native_team team, int channel_fd, failure *why) {
    native_command command;
    buffer bundle = bundle_of(bot);
    sandbox_file files[] = {{LAUNCH_BUNDLE_PATH, buffer_bytes(&bundle)}};
    bool started = native_command_make(&command, tools, bot, team, why) &&
                   sandbox_start(box,
                                 &(sandbox_plan){.level = SANDBOX_NAMESPACES,
                                                 .program = tools->launcher,
                                                 .java_home = tools->java_home,
                                                 .shown_paths = command.shown_paths,
                                                 .environment = command.environment,
                                                 .file_count = COUNT_OF(files),
                                                 .files = files,
                                                 .arguments = command.words,
                                                 .shared_fd = channel_fd},
                                 why);
    native_command_free(&command);
    buffer_free(&bundle);
    return started;
}

native_host *native_host_start(const native_tools *tools, const package_member *bot,
                               native_team team, failure *why) {
    int channel[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) != 0) {
        failure_set_errno(why, "cannot start a sandbox");
        return NULL;
    }
    native_host *host = memory_new(1, sizeof *host);
    bool started = start_sandbox(&host->box, tools, bot, team, channel[1], why);
    close(channel[1]);
    host->runtimes = tools->runtimes;
    host->console_fd = started ? descriptor_receive(channel[0]) : -1;
    host->listener_fd = started ? descriptor_receive(channel[0]) : -1;
    close(channel[0]);
    if (host->listener_fd >= 0) {
        return host;
    }
    if (host->console_fd >= 0) {
        close(host->console_fd);
    }
    if (started) {
        char output[600];
        sandbox_read_output(&host->box, output, sizeof output);
        failure_set_code(why, CODE_NO_SANDBOX, "cannot host %s: %s", bot->class_name, output);
        sandbox_stop(&host->box);
    }
    free(host);
    return NULL;
}

void native_host_stop(native_host *host) {
    if (host != NULL) {
        sandbox_stop(&host->box);
        close(host->listener_fd);
        close(host->console_fd);
        free(host);
    }
}

int native_host_listener(const native_host *host) {
    return host->listener_fd;
}

stopwatch native_host_start_watch(const native_host *host) {
    return stopwatch_started(clock_now_ns(), sandbox_cpu_ns(&host->box));
}

void native_host_sample(const native_host *host, stopwatch *watch) {
    stopwatch_sample(watch, clock_now_ns(), sandbox_cpu_ns(&host->box),
                     activity_of(host->box.guest));
}

/* One read empties the pipe, and a bot that prints without end must not keep us here. */
void native_host_read_console(native_host *host, buffer *out, size_t limit) {
    uint8_t text[LAUNCH_CONSOLE_BYTES];
    ssize_t got = read(host->console_fd, text, sizeof text);
    size_t room = out->size < limit ? limit - out->size : 0;
    if (got > 0) {
        buffer_append(out, text, (size_t)got < room ? (size_t)got : room);
    }
}

const char *native_host_runtimes(const native_host *host) {
    return host->runtimes;
}

sandbox *native_host_sandbox(native_host *host) {
    return &host->box;
}
