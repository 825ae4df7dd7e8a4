"""Records the official server's answers again: `make record-royale`."""

from harness.official_server import OfficialServer
from harness.royale import games
from harness.royale.scenarios import SCENARIOS

with OfficialServer() as server:
    games.save({name: games.play_officially(server, each) for name, each in SCENARIOS.items()})
print(f"Recorded {len(SCENARIOS)} games in {games.RECORDING.stat().st_size} bytes")
