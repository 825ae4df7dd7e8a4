"""Builds the robots under tests/robots, and packs them as Robocode's packager would."""

import functools
import io
import subprocess
import tempfile
import zipfile
from pathlib import Path

from harness import PROJECT, ROBOCODE_JAR

SOURCES = PROJECT / "tests" / "robots"


@functools.cache
def package_files(package):
    """Compiles one Java package; maps each path in its jar to the content."""
    folder = SOURCES / package
    with tempfile.TemporaryDirectory() as out:
        # -path: Debian's jar names jars in its manifest that may not be installed.
        options = ["-Xlint:all,-path", "-Werror", "--release", "11", "-cp", ROBOCODE_JAR, "-d", out]
        subprocess.run(["javac", *options, *sorted(folder.glob("*.java"))], check=True)
        files = {str(p.relative_to(out)): p.read_bytes() for p in Path(out).rglob("*.class")}
    resources = (p for p in folder.rglob("*") if p.is_file() and p.suffix != ".java")
    return files | {str(p.relative_to(SOURCES)): p.read_bytes() for p in resources}


def make_jar(files):
    """The same files always give the same bytes."""
    jar = io.BytesIO()
    with zipfile.ZipFile(jar, "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return jar.getvalue()


def robot_jar(class_name, version="1.0", extra_files=None, alone=False):
    """The jar of a test robot such as "probe.Counter", with its whole package unless alone."""
    stem = class_name.replace(".", "/")
    files = package_files(class_name.split(".")[0])
    if alone:
        files = {f"{stem}.class": files[f"{stem}.class"]}
    properties = f"robot.classname={class_name}\nrobot.version={version}\n"
    return make_jar(files | {f"{stem}.properties": properties} | (extra_files or {}))
