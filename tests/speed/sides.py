"""What every side of the comparison has in common, and how a batch of matches is measured."""

import contextlib
import queue
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from speed.processes import CORES, machine_cpu_s, settle, tree_cpu_s


class SideError(Exception):
    """A side could not play a match."""


class LostSideError(SideError):
    """And it can play no other until it is started again."""


@dataclass(frozen=True)
class Match:
    bots: tuple  # jars, or the classic samples' names
    rounds: int
    rules: str = "classic"
    width: int = 800
    height: int = 600


@dataclass
class Played:
    ended: float  # as time.time() tells it
    turns: int
    skipped: int | None = None  # None where a side does not tell
    forfeits: int = 0
    recording_bytes: int = 0


class Side:
    """Started when first needed, and again after stop()."""

    def __init__(self, name):
        self.name = name
        self.running = None

    def prepare(self, matches):
        """Does what is not timed: starting, warming up and installing robots."""
        if self.running is None:
            self.running = contextlib.ExitStack()
            self.start(matches[0])
        for match in matches:
            self.install(match)

    def stop(self):
        if self.running is not None:
            self.running.close()
            self.running = None

    def start(self, match):
        """Leaves on self.running whatever must be undone."""
        raise NotImplementedError

    def install(self, match):
        """Raises SideError if it refuses a robot."""

    def roots(self):
        """The processes from which all of this side's descend."""
        raise NotImplementedError

    def play(self, matches):
        """Returns a Played for each, in order."""
        raise NotImplementedError

    def cpu_s(self):
        return {"total": tree_cpu_s(*self.roots())}

    def measure(self, matches):
        """From one settled state to the next, so that no work is done before or left for after."""
        self.prepare(matches)
        settle(*self.roots())
        before, machine_before, began = self.cpu_s(), machine_cpu_s(), time.time()
        played = self.play(matches)
        settle(*self.roots())
        cpu = {part: seconds - before[part] for part, seconds in self.cpu_s().items()}
        ends = sorted(each.ended - began for each in played)
        return {
            # A core that has run out of matches would not idle under a ladder's endless queue.
            "wall_s": statistics.mean(ends[-len(CORES) :]),
            "cpu_s": cpu,
            "other_cpu_s": machine_cpu_s() - machine_before - cpu["total"],
            "matches": [vars(each) | {"ended": each.ended - began} for each in played],
        }


class Peer(Side):
    """An original: one lane for each core, each playing one match at a time."""

    def __init__(self, name, pinned):
        super().__init__(name)
        self.cores = [core if pinned else None for core in CORES]
        self.lanes = []

    def play(self, matches):
        free = queue.SimpleQueue()
        for lane in self.lanes:
            free.put(lane)

        def play_one(match):
            lane = free.get()
            try:
                return lane.play(match)
            finally:
                free.put(lane)

        with ThreadPoolExecutor(len(self.lanes)) as threads:
            return list(threads.map(play_one, matches))

    def roots(self):
        return [process.pid for lane in self.lanes for process in lane.processes]
