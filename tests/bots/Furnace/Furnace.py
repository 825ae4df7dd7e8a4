"""Takes its turns, while other threads burn CPU time. Hashing lets go of the interpreter's lock."""

import hashlib
import threading

from robocode_tank_royale.bot_api.bot import Bot


def burn():
    while True:
        hashlib.pbkdf2_hmac("sha256", b"", b"", 10**9)


class Furnace(Bot):
    def run(self):
        for _ in range(4):
            threading.Thread(target=burn, daemon=True).start()
        while self.running:
            self.go()


Furnace().start()
