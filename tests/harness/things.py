"""A fresh set of accounts, bots, ladders and so on, each made when it is first asked for."""

import contextlib
import http.client
import itertools
import json
from functools import cached_property
from typing import NamedTuple

from harness.ladders import TIMES
from harness.robots import make_jar, package_files
from harness.server import PATIENCE_S, TOKEN

NUMBERS = itertools.count(1)
CUE = {"round": 1, "kind": "pause", "from": 1}
PNG = b"\x89PNG\r\n\x1a\n" + bytes(32)  # the server looks only at the signature


class Call(NamedTuple):
    """A path is under /api/v1 unless it starts with a slash. A body is bytes, or a dict."""

    role: str
    method: str
    path: str
    body: bytes | dict | None = None


class Answer(NamedTuple):
    status: int
    body: bytes


def post(role, path, /, **fields):
    return Call(role, "POST", path, fields)


def patch(role, path, /, **fields):
    return Call(role, "PATCH", path, fields)


def delete(role, path):
    return Call(role, "DELETE", path)


def connect(url, patience_s=PATIENCE_S):
    return http.client.HTTPConnection(url.removeprefix("http://"), timeout=patience_s)


def full_path(call):
    return call.path if call.path.startswith("/") else f"/api/v1/{call.path}"


def send(url, token, call, patience_s=PATIENCE_S):
    """On a connection of its own, and much quicker than a Client, which checks each response."""
    body = json.dumps(call.body).encode() if isinstance(call.body, dict) else call.body
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    with contextlib.closing(connect(url, patience_s)) as connection:
        connection.request(call.method, full_path(call), body, headers)
        response = connection.getresponse()
        return Answer(response.status, response.read())


def renamed_jar(package, version):
    """service.Talker, in another package. The name's length must stay, or the class would break."""
    assert len(package) == len("service")
    code = package_files("service")["service/Talker.class"]
    return make_jar(
        {
            f"{package}/Talker.class": code.replace(b"service/", f"{package}/".encode()),
            f"{package}/Talker.properties": (
                f"robot.classname={package}.Talker\nrobot.version={version}\n"
            ),
        }
    )


class Things:
    """Every name in the set holds its tag. The roles are "owner", "other" and "admin"."""

    def __init__(self, url, private=False):
        self.url, self.private = url, private
        self.tag = f"t{next(NUMBERS):05}"
        self.tokens = {"admin": TOKEN, "visitor": None}

    def send(self, call, url=None, patience_s=PATIENCE_S):
        return send(url or self.url, self.token(call.role), call, patience_s)

    def do(self, *call):
        answer = self.send(Call(*call))
        assert answer.status < 300, (call[:3], answer)
        return json.loads(answer.body) if answer.body.startswith(b"{") else answer.body

    def make(self, role, path, /, **fields):
        return self.do(role, "POST", path, fields)

    def token(self, role):
        if role not in self.tokens:
            name = self.make("admin", "accounts", name=f"{self.tag}-{role}")["name"]
            self.tokens[role] = self.make("admin", "tokens", name="tests", account=name)["token"]
        return self.tokens[role]

    def account(self, role):
        self.token(role)
        return f"{self.tag}-{role}"

    def jar(self, version, letter="a"):
        return renamed_jar(self.tag + letter, version)

    def upload(self, role, jar, private=False):
        return self.do(role, "POST", f"bots?trial=false&private={json.dumps(private)}", jar)["id"]

    @cached_property
    def bot(self):
        """The owner's, and as yet unused. It alone makes a private set's matches private."""
        return self.upload("owner", self.jar("secret" if self.private else "2"), self.private)

    @cached_property
    def earlier_bot(self):
        """A public version of the same name."""
        return self.upload("owner", self.jar("1"))

    @cached_property
    def rival(self):
        return self.upload("other", self.jar("1", "b"))

    @cached_property
    def remote_bot(self):
        path = f"bots?private={json.dumps(self.private)}"
        return self.make("owner", path, kind="remote", name=f"{self.tag}-far", version="1")["id"]

    @cached_property
    def build(self):
        return self.do(
            "owner",
            "POST",
            "bots?trial=false&private=true",
            f"class {self.tag} extends Robot {{ oops }}".encode(),
        )["id"]

    @cached_property
    def match(self):
        return self.make("owner", "matches", bots=[self.bot, self.rival], rounds=1)["id"]

    @cached_property
    def ended_match(self):
        return self.make("owner", f"matches/{self.match}/cancel")["id"]

    @cached_property
    def cue(self):
        return self.make("owner", f"matches/{self.match}/cues", **CUE)["id"]

    def batch_order(self):
        return {"bots": [self.bot], "opponents": [self.rival], "repeats": 2, "rounds": 1}

    def comparison_order(self):
        return {"candidate": self.bot, "baseline": self.earlier_bot, "opponents": [self.rival]}

    @cached_property
    def batch(self):
        return self.make("owner", "batches", **self.batch_order())["id"]

    @cached_property
    def comparison(self):
        return self.make("owner", "comparisons", **self.comparison_order())["id"]

    @cached_property
    def ladder(self):
        fields = {"preset": "roborumble", "paused": True, "shares_files": True}
        return self.make("admin", "ladders", slug=self.tag, **fields)["slug"]

    @cached_property
    def ladder_entry(self):
        self.make("owner", f"ladders/{self.ladder}/entries", bot=self.earlier_bot)
        return self.earlier_bot

    @cached_property
    def rivals_ladder_entry(self):
        self.make("other", f"ladders/{self.ladder}/entries", bot=self.rival)
        return self.rival

    @cached_property
    def ladder_with_backdrop(self):
        self.do("admin", "PUT", f"ladders/{self.ladder}/backdrop", PNG)
        return self.ladder

    @cached_property
    def key(self):
        return self.make("admin", f"ladders/{self.ladder}/rumble-keys")

    def rumble_form(self, **fields):
        """As the stock client writes it, with nothing encoded."""
        fields = {"game": self.ladder, "version": 1} | fields
        return "&".join(f"{name}={value}" for name, value in fields.items()).encode() + b"\r\n"

    def result_form(self, first, second):
        fields = {"client": "1.11.1", "teams": "NOT", "melee": "NOT", "rounds": 35, "user": "Tom"}
        fields |= {"field": "800x600", "time": next(TIMES)}
        fields |= {"fname": first, "fscore": 3000, "fsurvival": 20}
        return self.rumble_form(**fields, sname=second, sscore=2000, ssurvival=15)

    @cached_property
    def named_bots(self):
        """Two that a key has brought in, by a result between them."""
        names = f"{self.tag}c.Talker 1", f"{self.tag}d.Talker 1"
        path = f"/rumble/{self.key['key']}/UploadedResults"
        assert b"added to" in self.do("visitor", "POST", path, self.result_form(*names))
        return names

    @cached_property
    def rated_ladder(self):
        assert self.named_bots
        return self.ladder

    def voiding_order(self):
        return {"ladder": self.rated_ladder, "client": "1.11.1", "reason": self.tag}

    @cached_property
    def voiding(self):
        return self.make("admin", "voidings", **self.voiding_order())["id"]

    @cached_property
    def ban(self):
        return self.make("admin", f"ladders/{self.ladder}/bans", name="a.B", reason=self.tag)["id"]

    @cached_property
    def claim(self):
        return self.make("owner", "claims", name=self.named_bots[0].split()[0])["id"]

    @cached_property
    def tournament(self):
        """With the rival in it, so that one more entry lets it start."""
        fields = {"rounds": 1, "reveal": "by-hand", "reference_bots": [self.rival]}
        slug = self.make("admin", "tournaments", slug=self.tag, **fields)["slug"]
        self.make("other", f"tournaments/{slug}/entries", bot=self.rival)
        return slug

    @cached_property
    def tournament_entry(self):
        self.make("owner", f"tournaments/{self.tournament}/entries", bot=self.earlier_bot)
        return self.earlier_bot

    @cached_property
    def full_tournament(self):
        assert self.tournament_entry
        return self.tournament

    @cached_property
    def running_tournament(self):
        return self.make("admin", f"tournaments/{self.full_tournament}/start")["slug"]

    @property
    def roster(self):
        return f"Name,Email\n{self.tag},{self.tag}@example.org\n".encode()

    @cached_property
    def member(self):
        self.do("admin", "POST", f"tournaments/{self.tournament}/members", self.roster)
        listed = self.do("admin", "GET", f"tournaments/{self.tournament}/members")
        return listed["items"][0]["account_id"]

    @cached_property
    def rostered_tournament(self):
        assert self.member
        return self.tournament

    @cached_property
    def join_link(self):
        return self.make("admin", f"tournaments/{self.tournament}/invitations")

    @cached_property
    def correction(self):
        path = f"tournaments/{self.running_tournament}/corrections"
        return self.make("admin", path, kind="void", bout=1)["id"]

    def webhook_order(self):
        """To the server itself, for a ladder on which nothing happens."""
        return {"url": f"{self.url}/nothing", "ladder": self.ladder, "events": ["ladder.leader"]}

    @cached_property
    def webhook(self):
        return self.make("admin", "webhooks", **self.webhook_order())["id"]

    @cached_property
    def spare_token(self):
        return self.make("owner", "tokens", name="spare")["id"]

    @cached_property
    def invitation(self):
        return self.make("admin", "invitations")["id"]


class SlowRequest:
    """Sends its headers, waits until the server has admitted them, and keeps its body back."""

    def __init__(self, url, token, call, patience_s=PATIENCE_S):
        self.body = json.dumps(call.body).encode()
        self.connection = connect(url, patience_s)
        self.connection.putrequest(call.method, full_path(call))
        self.connection.putheader("Authorization", f"Bearer {token}")
        self.connection.putheader("Content-Length", len(self.body))
        self.connection.putheader("Expect", "100-continue")
        self.connection.endheaders()
        assert self.connection.sock.recv(1024) == b"HTTP/1.1 100 Continue\r\n\r\n"

    def send_body(self):
        self.connection.send(self.body)
        return self

    def answer(self):
        with contextlib.closing(self.connection):
            response = self.connection.getresponse()
            return Answer(response.status, response.read())
