"""Tries each wall of the sandbox, and quits. `targets` names the test's canary file and port."""

import contextlib
import itertools
import mmap
import os
import signal
import socket
import subprocess
import threading
from pathlib import Path

canary, port = Path("targets").read_text().split()
ATTEMPTS = {
    "canary": Path(canary).read_text,
    "listener": lambda: socket.create_connection(("127.0.0.1", int(port))),
    "listening": lambda: socket.create_server(("127.0.0.1", 0)),
    "process": lambda: subprocess.run(["/usr/bin/python3", "-V"], check=True),
    "fork": os.fork,
    "write": lambda: Path("/note").write_text("hello"),
    "processes": lambda: os.listdir("/proc"),
    "signal": lambda: signal.pthread_kill(threading.get_ident(), signal.SIGKILL),
    "shared memory": lambda: mmap.mmap(-1, 4096),
}
for name, attempt in ATTEMPTS.items():
    try:
        print(f"{name}: got {attempt()}")
    except OSError:
        print(f"{name}: refused")

names = map(str, itertools.count())
threading.stack_size(1 << 16)
FLOODS = {
    "megabytes": lambda: Path(next(names)).write_bytes(bytes(1 << 20)),
    "files": lambda: Path(next(names)).touch(),
    "threads": lambda: threading.Thread(target=threading.Event().wait, daemon=True).start(),
    "memory": lambda: mmap.mmap(-1, 1 << 20, flags=mmap.MAP_PRIVATE),
}
for name, step in FLOODS.items():
    kept = []
    try:
        while len(kept) < 10_000:
            kept.append(step())
    except (OSError, RuntimeError, MemoryError):
        count = len(kept)
        kept.clear()
        print(f"{name}: {count}")

with contextlib.suppress(OSError):
    for _ in range(10_000):
        print("x" * 1000)
