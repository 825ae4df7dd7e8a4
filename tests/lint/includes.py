"""Checks that each folder of the server includes only itself and the folders after it."""

import re
import sys
from pathlib import Path

FLOORS = {
    "commands": "cli client workbench",
    "features": "previews news erasure tournaments rumble ladders batches replays matches bots "
    "accounts",
    "services": "jobs events http policy db",
    "play": "raster play hosts sandbox wire archive",
    "pure": "scene recording rating bridge engine",
    "ground": "base",
}
ORDER = " ".join(FLOORS.values()).split()


def faults_in(server):
    for path in sorted(server.rglob("*.[ch]")):
        folder = path.relative_to(server).parts[0]
        if folder not in ORDER:
            yield f"{path}: give {folder}/ a place in {__file__}"
            continue
        for target in re.findall(r'^#include "(\w+)/', path.read_text(), re.MULTILINE):
            if target in ORDER[: ORDER.index(folder)]:
                yield f"{path}: {folder}/ may not include {target}/, which stands above it"


if __name__ == "__main__":
    sys.exit("\n".join(faults_in(Path(sys.argv[1]))) or None)
