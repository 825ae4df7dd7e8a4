"""What the end-to-end tests and the benchmarks share."""

import os
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TANKARD_BUILD", PROJECT / "build"))
TANKARD = Path(os.environ.get("TANKARD_PROGRAM", BUILD / "checked" / "tankard"))
ROBOCODE_JAR = Path(os.environ.get("ROBOCODE_JAR", "/usr/share/java/robocode.jar"))
