"""Asks the archive module what jars and folders hold."""

import json
import subprocess

from harness import BUILD
from harness.robots import package_files

DESCRIBE_BOT = BUILD / "checked" / "tests" / "tools" / "describe_bot"


def describe(*arguments, **options):
    """One description for each path; see tests/tools/describe_bot.c."""
    command = [DESCRIBE_BOT, *map(str, arguments)]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True, **options).stdout
    return [json.loads(line) for line in output.splitlines()]


def classes(*names):
    """Class files of tests/robots/packed, by path."""
    compiled = package_files("packed")
    return {f"packed/{name}.class": compiled[f"packed/{name}.class"] for name in names}


def described(name, version="1.0"):
    text = f"robot.classname=packed.{name}\nrobot.version={version}\n"
    return {f"packed/{name}.properties": text}


def write_folder(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
