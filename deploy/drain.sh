#!/bin/sh
# Asks a Tankard to finish the matches in play, and waits a while for it to end.
# systemd and Kubernetes run this before their own SIGTERM. That is then the second, and hands
# back what is left; their SIGKILL would leave those matches waiting for their leases to run out.
# Usage: drain SECONDS [PID]      (systemd gives no PID if the process has ended already)
set -eu

seconds=${1:?usage: $0 SECONDS [PID]}
if [ $# -gt 1 ] && kill -TERM "$2"; then
    timeout "$seconds" tail --pid="$2" --sleep-interval=0.2 --follow /dev/null || true
fi
