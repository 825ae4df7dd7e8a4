/* Passes one open descriptor over a Unix socket. */
#pragma once

#include <errno.h>
#include <stdbool.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef union {
    struct cmsghdr header;
    char room[CMSG_SPACE(sizeof(int))];
} descriptor_parcel;

static inline struct msghdr descriptor_message(struct iovec *byte, descriptor_parcel *parcel) {
    return (struct msghdr){
        .msg_iov = byte, .msg_iovlen = 1, .msg_control = parcel, .msg_controllen = sizeof *parcel};
}

static inline bool descriptor_send(int channel_fd, int fd) {
    descriptor_parcel parcel = {.header = {.cmsg_len = CMSG_LEN(sizeof fd),
                                           .cmsg_level = SOL_SOCKET,
                                           .cmsg_type = SCM_RIGHTS}};
    memcpy(CMSG_DATA(&parcel.header), &fd, sizeof fd);
    struct msghdr message = descriptor_message(&(struct iovec){"", 1}, &parcel);
    return sendmsg(channel_fd, &message, 0) == 1;
}

/* -1 if the sender ended first. */
static inline int descriptor_receive(int channel_fd) {
    int fd = -1;
    descriptor_parcel parcel = {0};
    struct msghdr message = descriptor_message(&(struct iovec){&(char){0}, 1}, &parcel);
    if (TEMP_FAILURE_RETRY(recvmsg(channel_fd, &message, MSG_CMSG_CLOEXEC)) == 1 &&
        parcel.header.cmsg_type == SCM_RIGHTS) {
        memcpy(&fd, CMSG_DATA(&parcel.header), sizeof fd);
    }
    return fd;
}
