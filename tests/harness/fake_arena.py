"""Just enough of a Tank Royale server to misbehave: nobody moves, and bot 1 soon dies."""

import contextlib
import itertools
import json
import queue
import threading

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

LAST_TURN = 12


def send(connection, kind, **fields):
    connection.send(json.dumps({"type": kind, **fields}))


class FakeArena:
    """`fault` is None, "silent" (ignores StartGame) or "dies" (on turn 3)."""

    def __init__(self, fault=None, tls=None):
        self.fault = fault
        self.bots, self.controllers, self.games = {}, [], []
        self.arrivals, self.counter = {}, itertools.count()
        self.lock = threading.Lock()
        self.server = serve(self.attend, "127.0.0.1", 0, ssl=tls)
        port = self.server.socket.getsockname()[1]
        self.url = f"wss://localhost:{port}" if tls else f"ws://127.0.0.1:{port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()

    def attend(self, connection):
        port = connection.remote_address[1]
        self.arrivals[port] = next(self.counter)
        with contextlib.suppress(ConnectionClosed):
            send(connection, "ServerHandshake", sessionId=str(port), version="9.9", gameTypes=["x"])
            handshake = json.loads(connection.recv())
            inbox = queue.Queue()
            if handshake.get("secret") != "sesame":
                connection.close(1008, "Wrong secret")
                return
            self.admit(connection, handshake, port, inbox)
            for message in map(json.loads, connection):
                inbox.put(message)
                if message["type"] == "StartGame" and self.fault != "silent":
                    self.play(connection, message)
        with self.lock:
            self.bots.pop(port, None)

    def admit(self, connection, handshake, port, inbox):
        with self.lock:
            if handshake["type"] == "BotHandshake":
                self.bots[port] = (connection, inbox, handshake)
            else:
                self.controllers.append(connection)
            # In order of arrival, since their threads may read the handshakes in any order.
            ports = sorted(self.bots, key=self.arrivals.get)
            listed = [{"sessionId": str(each), "host": "here", "port": each} for each in ports]
            for controller in self.controllers:
                with contextlib.suppress(ConnectionClosed):
                    send(controller, "BotListUpdate", bots=listed)

    def play(self, controller, order):
        """Ids run against the order of entry, so that nothing can lean on that."""
        ports = [address["port"] for address in order["botAddresses"]][::-1]
        bots = dict(enumerate((self.bots[port] for port in ports), 1))
        self.games.append("started")
        for number, (connection, *_) in bots.items():
            send(connection, "GameStartedEventForBot", myId=number, gameSetup=order["gameSetup"])
        assert all(inbox.get()["type"] == "BotReady" for _, inbox, _ in bots.values())
        participants = [{"sessionId": str(port)} for port in ports]
        send(controller, "GameStartedEventForObserver", participants=participants)
        for turn in range(1, LAST_TURN + 1):
            if self.fault == "dies" and turn == 3:
                controller.close_socket()
                return
            states = [{"id": number, "x": 100 * number, "y": 50, "energy": 9} for number in bots]
            states[0]["energy"] -= 10 * (turn == LAST_TURN)
            send(
                controller, "TickEventForObserver", roundNumber=1, turnNumber=turn, botStates=states
            )
            if turn < LAST_TURN:
                assert all(inbox.get()["type"] == "BotIntent" for _, inbox, _ in bots.values())
        self.games.append("ended")
        rows = [{"id": 2, "totalScore": 61, "survival": 50, "firstPlaces": 1}, {"id": 1}]
        send(controller, "RoundEndedEventForObserver", results=rows)
