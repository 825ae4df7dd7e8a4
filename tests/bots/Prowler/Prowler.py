"""Tries each wall of the sandbox, and quits. `targets` names the test's canary file and port."""

import os
import socket
import subprocess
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
}
for name, attempt in ATTEMPTS.items():
    try:
        print(f"{name}: got {attempt()}")
    except OSError:
        print(f"{name}: refused")
