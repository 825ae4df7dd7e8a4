"""A classic battle and its record, in terms that fit both the genuine engine and ours."""

from dataclasses import dataclass, field
from pathlib import Path

SAMPLES = Path("/usr/share/games/robocode/robots")

SCORE_COLUMNS = (
    "score",
    "survival",
    "last_survivor_bonus",
    "bullet_damage",
    "bullet_bonus",
    "ram_damage",
    "ram_bonus",
    "firsts",
    "seconds",
    "thirds",
)


@dataclass(frozen=True)
class Battle:
    bots: tuple[Path | str, ...]  # jars, or samples' names
    seed: int | None = None
    rounds: int = 1
    width: int = 800
    height: int = 600
    gun_cooling: float = 0.1
    inactivity: int = 450
    sentry_border: int = 100
    hide_names: bool = False
    # (x, y, direction) for the first seats, as in a frame; None leaves a value to chance.
    starts: tuple[tuple[float | None, float | None, float | None], ...] = ()


@dataclass
class Record:
    scores: list[dict] = field(default_factory=list)  # SCORE_COLUMNS, by entrant
    frames: list[dict] = field(default_factory=list)  # as `tankard play --trace` writes them
    consoles: dict[tuple[int, int], str] = field(default_factory=dict)  # by (seat, round)
    errors: list[str] = field(default_factory=list)  # the engine's complaints about the robots
    results_text: str = ""  # as the genuine engine's -results option writes it

    def add_console_text(self, seat, round_number, text):
        self.consoles[seat, round_number] = self.consoles.get((seat, round_number), "") + text
