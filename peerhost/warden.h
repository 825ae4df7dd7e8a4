/*
 * The seam between the server and the warden, the trusted process between it and each guest.
 *
 *   peerhost --bubblewrap BWRAP ARGUMENT...
 *   peerhost --landlock TEMPORARY_FOLDER [--read PATH | --file NAME]... -- ARGUMENT...
 *
 * Either way {"child-pid": N} arrives on WARDEN_INFO_FD, and the warden's exit status is the
 * guest's, or 128 + N if signal N ended that. Each --file takes the next descriptor.
 */
#pragma once

enum {
    WARDEN_GUEST_FD = 3, /* only passed on */
    WARDEN_INFO_FD,
    WARDEN_LIFELINE_FD, /* a socket: when the server's end closes, for any cause, the guest dies */
    WARDEN_PROGRAM_FD,
    WARDEN_FIRST_FILE_FD,
};

/* Exit statuses that say why there is no guest. A robot can exit with them too. */
enum {
    WARDEN_EXIT_NO_SCRATCH_FOLDER = 124,
    WARDEN_EXIT_STILL_ROOT = 125,
    WARDEN_EXIT_NOT_EXECUTED = 126,
};
