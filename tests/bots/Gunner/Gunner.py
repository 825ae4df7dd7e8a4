"""Drives in a ring, and fires at whatever its radar passes."""

from robocode_tank_royale.bot_api.bot import Bot


class Gunner(Bot):
    def run(self):
        print(f"Gunner in round {self.round_number}")
        while self.running:
            self.target_speed, self.turn_rate, self.gun_turn_rate = 4, 3, 10
            self.go()

    def on_scanned_bot(self, _):
        self.set_fire(3)


Gunner().start()
