"""Imports 1,200 bots from a stand-in LiteRumble, kills the command half way, and runs it again."""

import subprocess
import tempfile
import time
from pathlib import Path

from harness import TANKARD
from harness.literumble import Rumble, serving
from harness.server import TOKEN, Server, environment

BOTS = 1200


def import_with_interruption(server, rumble):
    asked = []
    variables = environment(TANKARD_URL=server.url, TANKARD_TOKEN=TOKEN, no_proxy="*")

    def on_request(query):
        asked.append(query.get("name"))
        if len(asked) == BOTS // 2:
            first.kill()

    with serving(rumble, on_request) as url:
        command = [TANKARD, "import", "--literumble", url, "--ladder", "roborumble"]
        with subprocess.Popen(command, env=variables) as first:
            assert first.wait() != 0
        subprocess.run(command, env=variables, check=True)
    return len(asked)


def main():
    rumble = Rumble(BOTS, is_live=True)
    with tempfile.TemporaryDirectory() as data, Server(Path(data), "--workers", 0) as server:
        server.api.make("ladders", slug="roborumble", preset="roborumble")
        began = time.perf_counter()
        requests = import_with_interruption(server, rumble)
        print(f"{time.perf_counter() - began:.0f} s, and {requests} requests to the source")
        rows = server.api.items("ladders/roborumble/standings", limit=1000)
        found = {f"{row['name']} {row['version']}": row["aps"] for row in rows}
        gap = max(abs(found[name] - rumble.aps(one)) for one, name in enumerate(rumble.names))
        print(f"{sum(row['pairings'] for row in rows) // 2} pairings; APS is within {gap:.4f}")
        began = time.perf_counter()
        voided = server.api.make("voidings", ladder="roborumble", imported=True)["results"]
        print(f"voiding all {voided} took {time.perf_counter() - began:.0f} s")


if __name__ == "__main__":
    main()
