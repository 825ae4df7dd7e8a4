"""Plays battles on either engine, and keeps each outcome so that a sweep can be resumed."""

import dataclasses
import functools
import hashlib
import json
import os
from pathlib import Path

from harness import BUILD
from harness.classic.oracle import Oracle, OracleError, engine_jars
from harness.classic.play import PlayError, play_classic

CACHE_HOME = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))

# Some robots print on every turn. A battle's first lines are enough to see what went wrong.
KEPT_LINES = 2000


@dataclasses.dataclass
class Outcome:
    scores: list[dict]  # empty if the battle was not played
    consoles: list[list[str]]  # each seat's distinct lines
    errors: list[str]


def add_options(parser):
    parser.add_argument("jars", type=Path, help="a folder of robot jars")
    parser.add_argument("--program", type=Path, default=BUILD / "tankard", help="our engine")
    parser.add_argument(
        "--cache", type=Path, default=CACHE_HOME / "tankard-sweeps", help="where outcomes are kept"
    )


@functools.cache
def digest_of(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def outcome_of(record):
    consoles = [{} for _ in range(1 + max((seat for seat, _ in record.consoles), default=0))]
    for (seat, _), text in record.consoles.items():
        consoles[seat] |= dict.fromkeys(text.splitlines())
    return Outcome(record.scores, [list(lines)[:KEPT_LINES] for lines in consoles], record.errors)


class Engine:
    """Plays each battle once. Neither kind has a turn budget, so load changes no outcome."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def outcome(self, battle):
        path = self.path_of(battle)
        if not path.exists():
            try:
                outcome = outcome_of(self.play(battle))
            except (OracleError, PlayError) as error:
                outcome = Outcome([], [[]], [str(error)])
            draft = path.with_suffix(f".{os.getpid()}")
            draft.write_text(json.dumps(dataclasses.asdict(outcome)))
            draft.replace(path)
        return Outcome(**json.loads(path.read_text()))

    def forget(self, battle):
        self.path_of(battle).unlink(missing_ok=True)

    def path_of(self, battle):
        bots = [digest_of(bot) if isinstance(bot, Path) else bot for bot in battle.bots]
        key = json.dumps(dataclasses.asdict(battle) | {"bots": bots})
        return self.folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.json"


class Genuine(Engine):
    def __init__(self, cache):
        release = "".join(digest_of(jar)[:2] for jar in engine_jars())
        super().__init__(cache / f"genuine-{release}")
        self.oracle = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.oracle is not None:
            self.oracle.__exit__(*error)

    def play(self, battle):
        self.oracle = self.oracle or Oracle()
        return self.oracle.play(battle, timeout_seconds=120 + 60 * battle.rounds)


class Tankard(Engine):
    def __init__(self, folder, program, rules):
        super().__init__(folder / rules)
        self.program = program
        self.rules = rules

    def play(self, battle):
        return play_classic(battle, program=self.program, flags=["--rules", self.rules])
