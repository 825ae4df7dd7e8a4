"""Other people's programs, and the clean roots of root.sh."""

import contextlib
import os
import socket
import subprocess
from pathlib import Path

from harness import BUILD, PROJECT
from harness.server import PATIENCE_S

DEPLOY = PROJECT / "deploy"
ROOT_SH = PROJECT / "tests/deploy/root.sh"
ROOTS = Path(os.environ.get("ROOTS", BUILD / "roots"))


def attempt(*command, **options):
    return subprocess.run([*map(str, command)], capture_output=True, text=True, **options)


def run(*command, **options):
    done = attempt(*command, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout[-4000:]}\n{done.stderr[-4000:]}"
    return done.stdout


@contextlib.contextmanager
def running(*command, **options):
    process = subprocess.Popen([*map(str, command)], stdin=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait(PATIENCE_S)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def clean_root(name):
    run(ROOT_SH, "create", ROOTS / name)
    return ROOTS / name


def check_played(match):
    assert match["state"] == "finished", match
    assert [row["outcome"] for row in match["results"]] == ["ok", "ok"]
    assert sum(row["score"] for row in match["results"]) > 0
