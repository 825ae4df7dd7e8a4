"""Stands still, and draws a circle whose radius is the turn."""

from robocode_tank_royale.bot_api.bot import Bot
from robocode_tank_royale.bot_api.graphics.color import Color


class Sketcher(Bot):
    def run(self):
        while self.running:
            self.graphics.set_stroke_color(Color.from_rgb(0, 0, 255))
            self.graphics.draw_circle(100, 200, self.turn_number)
            self.go()


Sketcher().start()
