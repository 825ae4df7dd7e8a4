"""Backs databases up and restores them as the manual says, and compares what servers answer."""

import hashlib
import json
import lzma
import re
import subprocess

from harness import PROJECT, TANKARD
from harness.server import environment, run_tankard

FIXTURES = PROJECT / "tests" / "fixtures"
SCHEMA_VERSION = len(list((PROJECT / "schema" / "migrations").glob("*.sql")))
PASSWORD = "a password for the fixtures"


def succeed(*arguments, **variables):
    done = run_tankard(*arguments, **variables)
    assert done.returncode == 0, done.stderr
    return done


def follow_manual(heading, folder, **variables):
    """Runs the commands under a heading of docs/upgrades.md, in the folder of tankard.dump."""
    section = (PROJECT / "docs" / "upgrades.md").read_text().split(f"## {heading}\n")[1]
    commands = re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1]
    script = f'tankard() {{ "{TANKARD}" "$@"; }}\n{commands}'
    subprocess.run(["sh", "-ec", script], cwd=folder, env=environment(**variables), check=True)


def load_fixture(version):
    """Its answers by path, and the secrets that were given out."""
    return json.loads(lzma.decompress((FIXTURES / f"database-{version}.json.xz").read_bytes()))


def digest(content):
    return hashlib.sha256(content).hexdigest()


def answer_of(api, path):
    """In a form that is small to keep, and leaves out what a later Tankard may show otherwise."""
    response = api.session.get(f"{api.url}/api/v1/{path}", timeout=240)
    assert response.status_code == 200, (path, response.text)
    if "json" not in response.headers["Content-Type"]:
        return digest(response.content)
    body = response.json()
    if "/layers" in path:
        return [
            [frame["turn"], frame["delay_ms"], frame.get("pause"), drawings_in(frame)]
            for frame in body["frames"]
        ]
    assert body.get("next") is None, f"{path} has more than a page"
    if "/frames" in path:
        tracks = [[[t["x"], t["y"], t["energy"]] for t in f["tanks"]] for f in body["items"]]
        return {"some": body["items"][::50], "all": digest(json.dumps(tracks).encode())}
    return body


def drawings_in(frame):
    return {
        name: item for name, item in frame["layers"].get("overlay", {}).items() if name[0] == "d"
    }


def differences(old, new, where=""):
    """A later Tankard may add fields, and nothing else."""
    if isinstance(old, dict) and isinstance(new, dict):
        pairs = [(f"{where}.{key}", old[key], new.get(key, "(absent)")) for key in old]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = [(f"{where}[{n}]", *pair) for n, pair in enumerate(zip(old, new, strict=True))]
    else:
        return [] if old == new else [f"{where}: {old!r:.200} became {new!r:.200}"]
    return [found for place, was, now in pairs for found in differences(was, now, place)]


def ranked_as_before(old, new):
    """Before there were estimates, ranks went by APS. The changelog says to sort by that."""
    rows = old.get("items") if isinstance(old, dict) else None
    if not rows or "anpp" not in rows[0] or "estimate" in rows[0]:
        return new
    by_aps = sorted(new["items"], key=lambda row: -(row["aps"] or -1))
    return new | {"items": [row | {"rank": rank} for rank, row in enumerate(by_aps, 1)]}


def assert_same_answers(api, answers):
    now = {path: ranked_as_before(old, answer_of(api, path)) for path, old in answers.items()}
    found = differences(answers, now)
    assert found == [], found
