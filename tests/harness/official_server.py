"""Runs the official Tank Royale server, and talks to it as bot, observer or controller."""

import contextlib
import json
import os
import secrets
import socket
import subprocess
import tempfile

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

JAR = os.environ.get("TANK_ROYALE_SERVER_JAR")
PATIENCE_SECONDS = 120

# With one processor the server handles messages in the order it reads them.
IN_ORDER = ("-XX:ActiveProcessorCount=1",)


class Client:
    """One connection. Messages wait, however many, until `receive` reads or passes them."""

    def __init__(self, connection, role, **handshake):
        self.connection = connection
        self.heard = []
        self.server_handshake = self.receive("ServerHandshake")
        self.session_id = self.server_handshake["sessionId"]
        self.send(f"{role}Handshake", **{"sessionId": self.session_id} | handshake)

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def receive(self, *kinds):
        """The next message of one of these types."""
        while True:
            message = json.loads(self.connection.recv(PATIENCE_SECONDS))
            self.heard.append(message)
            if message["type"] in kinds:
                return message

    def farewell(self):
        """Reads on until the other end closes, and returns its code and reason."""
        try:
            self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd.code, closed.rcvd.reason

    def close(self):
        self.connection.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def join(url, role, **handshake):
    options = {"max_queue": None, "max_size": None, "compression": None, "proxy": None}
    connection = connect(url, open_timeout=PATIENCE_SECONDS, **options).__enter__()
    return Client(connection, role, **{"name": role, "version": "1"} | handshake)


class OfficialServer:
    """A context manager for one server process, and for the clients made through it.

    Left to itself the server listens on every address. So it runs in a network namespace of its
    own, and the only way in is a loopback socket that it inherits.
    """

    def __init__(self, jar=JAR, launcher=(), java_options=IN_ORDER):
        """`launcher` goes before the command, as `taskset` would."""
        self.jar = os.path.abspath(jar)
        self.launcher, self.java_options = launcher, java_options
        self.bot_secret = secrets.token_hex(16)
        self.controller_secret = secrets.token_hex(16)

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            with socket.create_server(("127.0.0.1", 0)) as listener:
                self.url = f"ws://127.0.0.1:{listener.getsockname()[1]}"
                self.process = subprocess.Popen(
                    self._command(), stdin=listener, stdout=subprocess.DEVNULL, cwd=folder
                )
            stack.callback(self.process.wait)
            stack.callback(self.process.kill)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def _command(self):
        return [
            *self.launcher,
            *("bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"),
            *("java", *self.java_options, "-jar", self.jar),
            *("--port=inherit", "--tps=-1", "--enable-initial-position"),
            f"--bot-secrets={self.bot_secret}",
            f"--controller-secrets={self.controller_secret}",
        ]

    def _join(self, role, **handshake):
        return self._cleanup.enter_context(join(self.url, role, **handshake))

    def bot(self, name, **handshake):
        defaults = {"authors": ["Tankard"], "isDroid": False, "secret": self.bot_secret}
        return self._join("Bot", name=name, **defaults | handshake)

    def observer(self):
        return self._join("Observer", name="observer", secret=self.controller_secret)

    def controller(self):
        return self._join("Controller", name="controller", secret=self.controller_secret)


def game_setup(**changes):
    """A complete GameSetup: the server drops a game whose setup lacks a field."""
    values = {
        "arenaWidth": 800,
        "arenaHeight": 600,
        "minNumberOfParticipants": 2,
        "maxNumberOfParticipants": 64,
        "numberOfRounds": 1,
        "gunCoolingRate": 0.1,
        "maxInactivityTurns": 450,
        "turnTimeout": 30_000,
        "readyTimeout": PATIENCE_SECONDS * 1_000_000,
    }
    locks = {f"is{name[0].upper()}{name[1:]}Locked": False for name in values}
    return {"gameType": "custom", "defaultTurnsPerSecond": -1} | values | locks | changes


def addresses_of(controller, session_ids):
    """Waits until the server lists these bots, and returns them as StartGame wants them."""
    while True:
        listed = {bot["sessionId"]: bot for bot in controller.receive("BotListUpdate")["bots"]}
        if all(session in listed for session in session_ids):
            return [{key: listed[s][key] for key in ("host", "port")} for s in session_ids]


class SteppedGame:
    """A game in the server's debug mode, so that no clock decides what a turn includes.

    `tick` is the observers' latest. Turn 1 of the first round is played on starting.
    """

    def __init__(self, controller, bots, setup):
        self.controller = controller
        self.bots = bots
        addresses = addresses_of(controller, [bot.session_id for bot in bots])
        controller.send("StartGame", gameSetup=setup, botAddresses=addresses, debugMode=True)
        self.ids = [bot.receive("GameStartedEventForBot")["myId"] for bot in bots]
        for bot in bots:
            bot.send("BotReady")
        self._await_turn()

    def step(self, intents=()):
        """Plays a turn. `intents` has the fields of a BotIntent, or None, for each bot."""
        pongs = []
        for bot, intent in zip(self.bots, intents, strict=False):
            if intent is not None:
                bot.send("BotIntent", **intent)
                pongs.append(bot.connection.ping())
        # A pong proves that the intent before it is in the server's queue, ahead of NextTurn.
        if not all(pong.wait(PATIENCE_SECONDS) for pong in pongs):
            raise TimeoutError("the official server did not answer a ping")
        self.controller.send("NextTurn")
        self._await_turn()

    def _await_turn(self):
        self.tick = self.controller.receive("TickEventForObserver")
        ending = ("GamePausedEventForObserver", "GameEndedEventForObserver")
        message = self.controller.receive("RoundEndedEventForObserver", *ending)
        self.round_results = None
        if message["type"] not in ending:
            self.round_results = message["results"]
            self.controller.receive(*ending)
