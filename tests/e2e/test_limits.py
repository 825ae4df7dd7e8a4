"""What one client may take of the HTTP port. The tests stand in for a proxy, to be many clients."""

import contextlib
import http.client
import itertools
import select
import socket
from urllib.parse import urlsplit

import pytest
from harness.marks import lengthy
from harness.server import PATIENCE_S, TOKEN, Client, Server, detail_of, eventually, run_tankard

PASSWORD = "correct horse battery"


@pytest.fixture
def serve(database):
    with contextlib.ExitStack() as stack:
        flags = ["--database", database, "--workers", 0]
        yield lambda *more: stack.enter_context(Server(None, *flags, *more))


def client_at(server, address, token=None):
    client = Client(server.url, token)
    client.session.headers["X-Forwarded-For"] = address
    return client


def connect(server, text=""):
    place = urlsplit(server.url)
    link = socket.create_connection((place.hostname, place.port), PATIENCE_S)
    link.sendall(text.encode())
    return link


def response_on(link):
    response = http.client.HTTPResponse(link)
    response.begin()
    return response


def first_refusal(ask, usual_status):
    """Returns how many requests had the usual answer, and the first that had not."""
    for count in range(500):
        if (response := ask()).status_code != usual_status:
            assert int(response.headers["Retry-After"]) >= 1
            return count, response
    raise AssertionError("never refused")


def test_an_address_has_a_rate_and_cannot_forge_another(serve):
    server = serve("--trusted-proxy", "127.0.0.1", "--request-rate", 1)
    forged = (f"192.0.2.{n % 250}, 2001:db8::{n + 1:x}" for n in itertools.count())
    count, refusal = first_refusal(lambda: client_at(server, next(forged)).get("bots"), 200)
    assert count >= 10
    assert detail_of(refusal, 429) == "an address may make 1 requests a second"
    assert client_at(server, "2001:db8:0:1::1").items("bots") == []
    eventually(lambda: client_at(server, next(forged)).get("bots").ok)


def test_a_proxy_that_is_not_named_is_not_believed_and_is_pointed_out(serve):
    server = serve("--request-rate", 1, "--log-requests")
    assert all(client_at(server, "192.0.2.1").get("bots").ok for _ in range(30))
    assert server.output.count("--trusted-proxy") == 1
    assert "192.0.2.1" not in server.output
    assert "10.0.0.0/8" in run_tankard("serve", "--trusted-proxy", "proxy.example").stderr


@lengthy
def test_guessing_passwords_is_slowed_but_one_address_locks_nobody_out(serve):
    server = serve("--trusted-proxy", "127.0.0.0/8")
    alice = server.api.author("alice", password=PASSWORD)
    routes = itertools.cycle(["session", "tokens"])

    def guess(address, password="a wrong guess", account="alice"):
        route = next(routes)
        body = {"account": account, "password": password} | (
            {"name": "mine"} if route == "tokens" else {}
        )
        return client_at(server, address).post(route, json=body)

    count, refusal = first_refusal(lambda: guess("192.0.2.1"), 401)
    assert count >= 20
    assert "an address may send 10 passwords a minute" in detail_of(refusal, 429)
    assert guess("192.0.2.2", PASSWORD).ok

    crowd = (f"2001:db8:{n:x}::1" for n in itertools.count(1))
    _, refusal = first_refusal(lambda: guess(next(crowd), account="ALICE"), 401)
    assert "an account's password" in detail_of(refusal, 429)
    assert alice.read("session")["account"]["name"] == "alice"


def test_connections_are_limited_for_each_address_and_for_all(serve):
    server = serve("--trusted-proxy", "127.0.0.1", "--client-connections", 3)
    listen = "GET /api/v1/events HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n"
    with contextlib.ExitStack() as stack:
        for _ in range(3):
            with response_on(stack.enter_context(connect(server, listen))) as response:
                assert response.status == 200
        assert "3 connections" in detail_of(client_at(server, "192.0.2.1").get("bots"), 429)
        assert client_at(server, "192.0.2.2").get("bots").ok
        for _ in range(512):
            stack.enter_context(connect(server))
        assert "512 connections" in detail_of(Client(server.url).get("bots"), 503)
    eventually(lambda: client_at(server, "192.0.2.1").get("bots").ok)


@pytest.mark.parametrize(
    "start",
    [
        "GET /healthz HTTP/1.1\r\nX-Slow: ",
        f"POST /api/v1/bots HTTP/1.1\r\nAuthorization: Bearer {TOKEN}\r\n"
        "Content-Length: 1000000\r\n\r\n",
    ],
    ids=["headers", "body"],
)
def test_a_request_that_trickles_is_cut_off_but_a_long_wait_is_not(serve, start):
    server = serve("--client-timeout", 1)
    match = server.api.queue(
        *(server.api.make("bots", kind="remote", name=name, version="1")["id"] for name in "ab")
    )
    waiting = connect(server, f"GET /api/v1/matches/{match['id']}?wait=4 HTTP/1.0\r\n\r\n")
    with waiting, connect(server, start) as slow:
        while not select.select([slow], [], [], 0.2)[0]:
            slow.sendall(b"x")
        assert response_on(slow).status == 408
        assert response_on(waiting).status == 200


def test_json_has_a_greatest_depth(api):
    deep = '{"bots": ' + "[" * 30000 + "]" * 30000 + "}"
    assert "maximum parsing depth" in detail_of(api.post("matches", data=deep), 400)
