"""The official Tank Royale server, warm, with its own Java samples staying connected to it."""

import functools
import json
import os
import shutil
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from harness.official_server import PATIENCE_SECONDS, OfficialServer, game_setup
from websockets.exceptions import WebSocketException

from speed.processes import pinned_to
from speed.sides import Peer, Played, SideError

VARIABLES = ("TANK_ROYALE_SERVER_JAR", "TANK_ROYALE_API_JAR", "TANK_ROYALE_SAMPLES")
RENAMED = {"MyFirstRobot": "MyFirstBot", "VelociRobot": "VelociBot"}
JAVA_OPTIONS = ["-XX:+UseSerialGC"]  # the cheapest in CPU time
WARM_UP_TURNS = 40_000  # well past the JIT's thresholds for code that runs once a turn


def missing_variables():
    return [name for name in VARIABLES if not os.environ.get(name)]


@functools.cache
def compiled(name):
    """A folder with the sample's classes and its description."""
    folder = tempfile.TemporaryDirectory(prefix="tankard-sample-")
    source = Path(os.environ["TANK_ROYALE_SAMPLES"]) / name
    shutil.copy(source / f"{name}.json", folder.name)
    options = ["-cp", os.environ["TANK_ROYALE_API_JAR"], "-encoding", "UTF-8", "-d", folder.name]
    subprocess.run(["javac", *options, source / f"{name}.java"], check=True)
    return folder


class Lane:
    """One server and its bots. `running` is the ExitStack that ends them."""

    def __init__(self, running, core, bots):
        self.pinning = pinned_to(core)
        self.server = running.enter_context(
            OfficialServer(launcher=self.pinning, java_options=JAVA_OPTIONS)
        )
        self.processes = [self.server.process]
        self.controller = self.server.controller()
        listed = []
        for count, bot in enumerate(bots, 1):  # in turn, since the server handles joins in parallel
            process = self.start_bot(bot.removeprefix("sample."))
            running.callback(process.wait)
            running.callback(process.kill)
            self.processes.append(process)
            while len(listed) < count:
                listed = self.controller.receive("BotListUpdate")["bots"]
        self.addresses = [{"host": bot["host"], "port": bot["port"]} for bot in listed]

    def start_bot(self, name):
        name = RENAMED.get(name, name)
        class_path = f"{Path(os.environ['TANK_ROYALE_API_JAR']).resolve()}:."
        return subprocess.Popen(
            [*self.pinning, "java", *JAVA_OPTIONS, "-cp", class_path, name],
            cwd=compiled(name).name,
            env=os.environ
            | {"SERVER_URL": self.server.url, "SERVER_SECRET": self.server.bot_secret},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )

    def play(self, match):
        setup = game_setup(
            arenaWidth=match.width, arenaHeight=match.height, numberOfRounds=match.rounds
        )
        try:
            self.controller.send("StartGame", gameSetup=setup, botAddresses=self.addresses)
            turns = self.count_turns()
        except (TimeoutError, WebSocketException) as error:
            raise SideError(f"the official server hung or died: {error!r}") from error
        return Played(time.time(), turns)

    def count_turns(self):
        """A controller cannot decline the ticks. Parsing them would take CPU from the server."""
        turns = 0
        while True:
            text = self.controller.connection.recv(PATIENCE_SECONDS)
            if '"TickEventForObserver"' in text:
                turns += 1
            elif (kind := json.loads(text)["type"]) == "GameEndedEventForObserver":
                return turns
            elif kind == "GameAbortedEvent":
                raise SideError("the official server aborted a game")


class Official(Peer):
    """It keeps the bots of the match that it starts with, so stop it between rows."""

    engine = "official"

    def start(self, match):
        self.lanes = [Lane(self.running, core, match.bots) for core in self.cores]
        self.version = self.lanes[0].controller.server_handshake["version"]
        turns = 0
        for _ in range(0, match.rounds, 2):  # a short run gets a short warm-up
            played = self.play([replace(match, rounds=2)] * len(self.lanes))
            if (turns := turns + min(each.turns for each in played)) >= WARM_UP_TURNS:
                break
