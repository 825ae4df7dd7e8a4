"""deploy/nginx.conf, run by Debian's nginx on loopback before a real server."""

import json
import re
import socket
import ssl
from dataclasses import dataclass
from pathlib import Path

import pytest
import requests
from harness.server import PATIENCE_S, Client, Server, detail_of, eventually
from programs import DEPLOY, check_played, free_port, run, running
from websockets.sync.client import connect

DUEL = ["sample.Walls", "sample.SpinBot"]
MIB = 1 << 20
MAIN = """daemon off; master_process off; pid nginx.pid; error_log error.log warn; events {}
http {
    access_log others.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path unused; scgi_temp_path unused; uwsgi_temp_path unused;
    include site.conf;
}"""


@dataclass
class Proxy:
    folder: Path
    port: int
    plain_port: int
    server: Server

    def client(self):
        client = Client(f"https://127.0.0.1:{self.port}")
        client.session.verify = str(self.folder / "fullchain.pem")
        return client

    def tls(self):
        return ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def send(self, target, headers=""):
        """The status of a request whose target no library has tidied."""
        plain = socket.create_connection(("127.0.0.1", self.port), PATIENCE_S)
        with self.tls().wrap_socket(plain, server_hostname="127.0.0.1") as secure:
            secure.sendall(f"GET {target} HTTP/1.0\r\nHost: example.org\r\n{headers}\r\n".encode())
            return int(secure.makefile("rb").read().split()[1])

    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))


def local_site(proxy):
    """The example with only its addresses and paths changed."""
    site = re.sub(r" *listen \[::\].*\n", "", (DEPLOY / "nginx.conf").read_text())
    for theirs, ours in {
        "listen 80;": f"listen 127.0.0.1:{proxy.plain_port};",
        "listen 443 ": f"listen 127.0.0.1:{proxy.port} ",
        "127.0.0.1:7650": proxy.server.url.removeprefix("http://"),
        "127.0.0.1:7651": proxy.server.ws_url.removeprefix("ws://"),
        "/etc/letsencrypt/live/example.org": str(proxy.folder),
        "/var/log/nginx": str(proxy.folder),
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    return site


@pytest.fixture
def proxy(tmp_path):
    port = free_port()
    flags = ["--samples", "--workers", 1, "--sign-in-link", "--trusted-proxy", "127.0.0.1/32"]
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    run(*certify.split(), "-subj", "/CN=t", "-addext", "subjectAltName=IP:127.0.0.1", cwd=tmp_path)
    with Server(tmp_path / "data", *flags, "--public-url", f"https://127.0.0.1:{port}") as server:
        proxy = Proxy(tmp_path, port, free_port(), server)
        (tmp_path / "site.conf").write_text(local_site(proxy))
        (tmp_path / "main.conf").write_text(MAIN)
        with running("nginx", "-p", tmp_path, "-c", "main.conf", "-e", "error.log") as nginx:
            eventually(lambda: (tmp_path / "nginx.pid").exists() or nginx.poll() is not None)
            assert nginx.poll() is None, proxy.logs()
            yield proxy


def test_events_arrive_while_the_stream_is_open_and_an_observer_shares_the_port(proxy):
    api = proxy.client()
    with api.session.get(f"{api.url}/api/v1/events", stream=True, timeout=PATIENCE_S) as stream:
        lines = stream.iter_lines(chunk_size=1)
        assert b"event: reset" in lines
        match = api.play(*DUEL, rounds=1)
        check_played(match)
        events = (json.loads(line[5:]) for line in lines if line.startswith(b"data:"))
        assert (match["id"], "finished") in ((e.get("match_id"), e.get("state")) for e in events)

    url = f"wss://127.0.0.1:{proxy.port}/matches/{match['id']}?tps=-1"
    with connect(url, ssl=proxy.tls(), proxy=None) as observer:
        session = json.loads(observer.recv())["sessionId"]
        hello = {"type": "ObserverHandshake", "sessionId": session, "name": "o", "version": "1"}
        observer.send(json.dumps(hello))
        assert "GameEndedEventForObserver" in [json.loads(text)["type"] for text in observer]


def test_pages_pass_and_metrics_do_not(proxy):
    api = proxy.client()
    assert "<title>" in api.session.get(api.url).text
    assert proxy.send("/metrics") == 404
    with requests.Session() as plain:
        plain.trust_env = False
        moved = plain.get(f"http://127.0.0.1:{proxy.plain_port}/bots", allow_redirects=False)
    assert (moved.status_code, moved.headers["Location"]) == (308, "https://127.0.0.1/bots")


def test_the_limit_on_uploads_is_tankards(proxy):
    api = proxy.client()
    assert api.post("bots", data=bytes(16 * MIB)).status_code in (400, 422)
    assert "16 MiB" in detail_of(api.post("bots", data=bytes(16 * MIB + 1)), 413)
    announced = {"Content-Length": str(16 * MIB + 1)}
    with proxy.server.api.session as direct:
        request = direct.prepare_request(
            requests.Request("POST", f"{proxy.server.url}/api/v1/bots")
        )
        request.headers.update(announced)
        assert direct.send(request, timeout=PATIENCE_S).status_code == 413
    assert proxy.send("/api/v1/bots", f"Content-Length: {1000 * MIB}\r\n") == 413


def test_no_key_or_link_reaches_a_log(proxy):
    api = proxy.client()
    api.make("ladders", slug="roborumble", preset="roborumble")
    key = api.make("ladders/roborumble/rumble-keys")["key"]
    link = proxy.server.await_output(r"/sign-in#(\S+)\n")[1]

    assert proxy.send(f"/rumble/{key}/Participants") == 200
    assert proxy.send(f"/rumble/{key}/UploadedResults", f"Content-Length: {99 * MIB}\r\n") == 413
    for path in ("//rumble", "/%72umble", "/x/../rumble", "/RUMBLE", "/rumble/", "/../rumble"):
        proxy.send(f"{path}/{key}/Participants")
    proxy.send("/", f"Referer: https://example.org/rumble/{key}/Rankings\r\n")
    proxy.send(f"/sign-in#{link}")
    api.session.get(f"http://127.0.0.1:{proxy.plain_port}/rumble/{key}/x", allow_redirects=False)
    signed_in = api.post("session", json={"link": link})
    assert "Secure" in signed_in.headers["Set-Cookie"]
    proxy.server.stop()
    assert proxy.send(f"/rumble/{key}/Participants") == 502

    eventually(lambda: '"GET /rumble/KEY/Participants HTTP/1.0" 502' in proxy.logs())
    assert signed_in.headers["X-Request-Id"] in proxy.logs()
    assert key not in proxy.logs()
    assert link not in proxy.logs()
