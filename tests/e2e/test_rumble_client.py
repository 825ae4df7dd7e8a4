"""Debian's RoboRumble client, unchanged, with a server in a network that has only loopback."""

import re
import subprocess
from pathlib import Path

from harness import ROBOCODE_JAR, TANKARD
from harness.ladders import Volunteer, enter, versioned_sample
from harness.marks import lengthy
from harness.server import PATIENCE_S, environment

SHIPPED = Path("/usr/share/games/robocode/roborumble/roborumble.txt")
JARS = ROBOCODE_JAR.parent
BOTS = ["sample.Walls", "sample.Fire", "sample.Crazy"]

# Within the namespace the usual port is free. The database is reached by its Unix socket.
SCRIPT = """
    "$0" serve --workers 0 & server=$!
    until curl --silent --noproxy '*' http://127.0.0.1:7650/healthz; do sleep 0.1; done
    java "$@"; status=$?
    kill $server && wait $server && exit $status"""


def write_settings(home, key):
    base = f"http://127.0.0.1:7650/rumble/{key}"
    changes = {
        "PARTICIPANTSURL": f"{base}/Participants",
        "RATINGS.URL": f"{base}/RatingsFile",
        "RESULTSURL": f"{base}/UploadedResults",
        "UPDATEBOTSURL": f"{base}/RemoveOldParticipant",
        "ITERATE": "NOT",
        "NUMBATTLES": 3,
        "ROUNDS": 3,
    }
    lines = [line for line in SHIPPED.read_text().splitlines() if re.match(r"[\w.]+=", line)]
    settings = dict(line.split("=", 1) for line in lines) | changes
    text = "".join(f"{name}={value}\n" for name, value in settings.items())
    assert set(re.findall(r"://([^/]*)", text)) == {"127.0.0.1:7650"}
    for folder in ("roborumble/files", "roborumble/temp", "robots", "config"):
        (home / folder).mkdir(parents=True)
    (home / "roborumble/roborumble.txt").write_text(text)
    (home / "config/robocode.properties").write_text("robocode.cpu.constant=20000000\n")


@lengthy
def test_the_stock_client_downloads_fights_and_uploads(api, idle_server, database, tmp_path):
    own = idle_server.api
    own.make(
        "ladders", slug="roborumble", preset="roborumble", rounds=3, paused=True, min_client="1.9.3"
    )
    own.make("ladders", slug="minirumble", preset="minirumble")
    jars = {name: versioned_sample(api, name, "1.0") for name in BOTS}
    enter(own, "roborumble", *(own.upload(jar)["id"] for jar in jars.values()))
    volunteer = Volunteer(own)
    write_settings(tmp_path, volunteer.key)

    class_path = ":".join(
        str(JARS / f"{name}.jar") for name in ("roborumble", "robocode", "codesize", "bcel")
    )
    java = ["-Xmx512M", "-Djava.awt.headless=true", f"-DWORKINGDIRECTORY={tmp_path}"]
    java += ["--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED", "-cp", class_path]
    java += ["roborumble.RoboRumbleAtHome", "./roborumble/roborumble.txt"]
    sandbox = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"]
    run = subprocess.run(
        [*sandbox, "sh", "-c", SCRIPT, TANKARD, *java],
        cwd=tmp_path,
        env=environment(TANKARD_DATABASE=database),
        capture_output=True,
        text=True,
        timeout=PATIENCE_S,
    )
    print(run.stdout, run.stderr)
    assert run.returncode == 0
    assert "Unable to" not in run.stdout
    assert "Removing entry" not in run.stdout
    for name, jar in jars.items():
        assert (tmp_path / f"robots/{name}_1.0.jar").read_bytes() == jar

    fought = len(re.findall(r"^RESULT = ", run.stdout, re.MULTILINE))
    results = own.items("ladders/roborumble/results")
    assert len(results) == fought >= 3
    assert {(r["key_id"], r["uploader"]) for r in results} == {(volunteer.id, "Put_Your_Name_Here")}
    assert all(result["client"].startswith("1.9.") for result in results)
    for slug in ("roborumble", "minirumble"):
        standings = own.items(f"ladders/{slug}/standings")
        assert sum(row["battles"] for row in standings) == 2 * fought
        assert all(row["aps"] is not None for row in standings)
