"""Helps the tests of ladders and tournaments."""

import csv
import io
import itertools
import json
import time
import zipfile

from harness.robots import make_jar, robot_jar
from harness.server import Client, body_of

TIMES = itertools.count(int(time.time() * 1000) - 10**7)


class Volunteer:
    """Speaks as the stock RoboRumble client does: with nothing encoded, and a line end."""

    def __init__(self, api, slug="roborumble"):
        made = api.make(f"ladders/{slug}/rumble-keys")
        self.id, self.key, self.game = made["id"], made["key"], slug
        self.client = Client(api.url, None)

    def get(self, route, **parameters):
        return self.client.get(f"/rumble/{self.key}/{route}", **parameters)

    def send(self, route, **fields):
        form = "&".join(f"{name}={value}" for name, value in fields.items()) + "\r\n"
        response = self.client.post(f"/rumble/{self.key}/{route}", data=form.encode())
        assert response.status_code == 200, response.text
        return response.text

    def upload(self, first, fscore, fsurvival, second, sscore, ssurvival, /, **changes):
        fields = {"game": self.game, "version": 1, "client": "1.11.1", "teams": "NOT"}
        fields |= {"melee": "NOT", "rounds": 35, "field": "800x600", "user": "Tom & Jerry"}
        fields |= {"time": next(TIMES), "fname": first, "fscore": fscore, "fsurvival": fsurvival}
        fields |= {"sname": second, "sscore": sscore, "ssurvival": ssurvival}
        return self.send("UploadedResults", **fields | changes)

    def retire(self, name):
        return self.send("RemoveOldParticipant", version=1, game=self.game, name=name, dummy="NA")


def rows_of(response):
    assert response.status_code == 200, response.text
    return list(csv.DictReader(io.StringIO(response.text, newline="")))


def enter(api, slug, *bots, **fields):
    return [api.make(f"ladders/{slug}/entries", bot=bot, **fields) for bot in bots]


def remote_bot(api, name, version="1", **parameters):
    body = {"kind": "remote", "name": name, "version": version}
    return body_of(api.post("bots", json=body, params=parameters), 201)


def versioned_sample(api, name, version):
    """The jar of a sample robot that `api` has, as a rumble needs it: with a version."""
    bot = api.read("bots", name=name, version="")["items"] or api.read("bots", name=name)["items"]
    with zipfile.ZipFile(io.BytesIO(api.get(f"bots/{bot[0]['id']}/file").content)) as jar:
        files = {path: jar.read(path) for path in jar.namelist() if path.endswith(".class")}
    properties = f"robot.classname={name}\nrobot.version={version}\nrobocode.version=1.9.3.9\n"
    return make_jar(files | {name.replace(".", "/") + ".properties": properties})


def events_of(api, **parameters):
    """Opens a stream of events, and gives an iterator of their data."""
    response = api.session.get(
        f"{api.url}/api/v1/events", params=parameters, stream=True, timeout=60
    )
    assert response.headers["Content-Type"] == "text/event-stream", response.text
    lines = response.iter_lines(chunk_size=None)
    events = (json.loads(line[6:]) for line in lines if line.startswith(b"data: "))
    assert next(events) == {"type": "reset"}
    return events


def active_on(api, slug):
    entries = api.items(f"ladders/{slug}/entries", state="active")
    return sorted(f"{entry['name']} {entry['version']}" for entry in entries)


def saved_jar(folder, name, version):
    path = folder / f"{name}_{version}.jar"
    path.write_bytes(robot_jar(name, version))
    return path
