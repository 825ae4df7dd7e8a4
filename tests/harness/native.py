"""The bots under tests/bots, which are written for Tank Royale, and the runtimes that they need."""

import contextlib
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from harness import BUILD, PROJECT
from harness.archives import write_folder
from harness.server import body_of

SOURCES = PROJECT / "tests" / "bots"
INSTALLER = PROJECT / "deploy" / "bot-runtimes.sh"

JAVA_API = os.environ.get("TANK_ROYALE_API_JAR")
needs_java_api = pytest.mark.skipif(not JAVA_API, reason="TANK_ROYALE_API_JAR is not set")
LANGUAGES = ["Gunner", pytest.param("Hunter", marks=needs_java_api)]


@contextlib.contextmanager
def installed_runtimes():
    """In a folder that the sandbox's user can reach, which the build folder may not be."""
    cache = BUILD / "bot-runtimes"
    if not (cache / "python" / "numpy").exists():
        subprocess.run([INSTALLER, cache, "python"], check=True)
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        Path(name).chmod(0o755)
        shutil.copytree(cache / "python", Path(name, "python"))
        if JAVA_API:
            subprocess.run([INSTALLER, name, "java"], check=True)
        yield Path(name)


def description(folder, **fields):
    content = {"name": folder, "version": "1", "authors": ["Tankard"]} | fields
    return {f"{folder}/{folder}.json": json.dumps(content)}


def bot_files(name, **fields):
    """By path, as they lie in a zip."""
    code = {f"{name}/{path.name}": path.read_text() for path in (SOURCES / name).glob("*.*")}
    return code | description(name, **fields)


def register(api, name, version="1"):
    return body_of(api.post("bots", json={"kind": "remote", "name": name, "version": version}), 201)


@contextlib.contextmanager
def running_bot(name, url, secret, runtimes, preamble=""):
    """As its author would run it, on the official API. The preamble goes before its code."""
    with tempfile.TemporaryDirectory() as folder:
        code = {path: preamble + text for path, text in bot_files(name).items()}
        write_folder(Path(folder), code | description(name))
        command = ["/usr/bin/python3", f"{name}.py"]
        if (SOURCES / name / f"{name}.java").exists():
            command = ["java", "-cp", JAVA_API, f"{name}.java"]
        variables = {"SERVER_URL": url, "SERVER_SECRET": secret, "PYTHONPATH": f"{runtimes}/python"}
        variables["PATH"] = os.environ["PATH"]
        with subprocess.Popen(command, cwd=Path(folder, name), env=variables) as process:
            try:
                yield
            finally:
                process.kill()
