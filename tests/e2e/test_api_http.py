"""What every route shares: its description, tokens, errors, limits and idempotency."""

import http.client
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import openapi_spec_validator
import pytest
from harness import BUILD
from harness.contract import OPENAPI, OPERATIONS, PROBES, SCHEMAS, fill, resolved
from harness.robots import robot_jar
from harness.server import TOKEN, Client, body_of, detail_of


def test_the_description_is_valid_and_served(api):
    openapi_spec_validator.validate(OPENAPI, base_uri=(SCHEMAS / "openapi.yaml").as_uri())
    for name in ("openapi.yaml", "frame.schema.json", "layers.schema.json"):
        assert api.get(name).content == (SCHEMAS / name).read_bytes()


def test_the_description_has_every_route():
    listed = subprocess.check_output([BUILD / "checked/tests/tools/list_routes"], text=True)
    routes = [tuple(line.split()[:2]) for line in listed.splitlines()]
    described = [(method, fill(template, "*", "#")) for method, template, _ in OPERATIONS]
    assert set(routes) - {("GET", "/assets/*")} == set(described)


def test_tokens_and_parameters_are_as_described(server):
    for method, template, operation in OPERATIONS:
        if not template.startswith("/rumble/"):
            check_description(server, method, template, operation)


def check_description(server, method, template, operation):
    url = server.url + fill(template, "nothing", "999999")

    def send(token, **parameters):
        return Client(server.url, token).session.request(
            method, url, params=parameters, stream=True
        )

    assert (send(None).status_code == 401) == ("security" in operation), url
    ways_in = ("signIn", "signOut", "addAccount", "addToken")
    assert method == "GET" or "security" in operation or operation["operationId"] in ways_in
    if operation["operationId"] in PROBES:
        assert send("wrong").status_code == 200
    else:
        assert "not valid" in detail_of(send("wrong"), 401)

    if template in ("/Rankings", "/BotDetails", "/BotCompare"):
        return  # old links come with whatever parameters LiteRumble took
    parameters = map(resolved, operation.get("parameters", []))
    described = {each["name"] for each in parameters if each["in"] == "query"}
    taken = detail_of(send(TOKEN, mistyped=1), 400).partition("takes ")[2]
    assert set(taken.split(", ")) == (described or {"none"})


def test_the_index_leads_on(api):
    index = api.read("/api/v1")
    for path in index["links"].values():
        assert api.get(path).status_code == 200
    assert api.read("/healthz") == {"status": "ok"}


@pytest.mark.parametrize(
    "path",
    [
        "nothing",
        "bots/0",
        "bots/x",
        "bots/-1",
        "bots/1/x",
        "bots%00",
        "matches/999999",
        "matches/0",
        "matches/999999?wait=5",
        "matches/999999/rounds",
        "matches/" + "9" * 30,
        "bots/999999/file",
    ],
)
def test_what_does_not_exist_is_404(api, path):
    assert api.get(path).status_code == 404


def test_a_wrong_method_is_405_with_the_right_ones(api):
    refusal = api.request("DELETE", "matches")
    assert (refusal.status_code, refusal.headers["Allow"]) == (405, "POST, GET, HEAD")
    assert api.get("matches/1/cancel").headers["Allow"] == "POST"
    assert api.request("HEAD", "bots").status_code == 200


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("limit=0", "limit must be"),
        ("limit=1001", "limit must be"),
        ("limit=ten", "limit must be"),
        ("limit", "needs a value"),
        ("limit=1&limit=2", "twice"),
        ("cursor=5", "cursor must be"),
        ("state=done", "state must be"),
        ("bot=%FF", "UTF-8"),
        ("bot=a%00b", "UTF-8"),
    ],
)
def test_bad_parameters_are_named(api, query, cause):
    assert cause in detail_of(api.get(f"matches?{query}"), 400)


@pytest.mark.parametrize(("token", "status"), [(TOKEN, 413), ("wrong", 401)])
def test_a_large_body_is_refused_before_it_is_sent(server, token, status):
    connection = http.client.HTTPConnection(server.url.removeprefix("http://"))
    headers = {"Authorization": f"Bearer {token}", "Content-Length": 16 * 2**20 + 1}
    connection.request("POST", "/api/v1/bots", headers=headers)
    assert json.load(connection.getresponse())["status"] == status
    connection.close()


def test_limits_hold_however_the_body_comes(api):
    assert "64 KiB" in detail_of(api.post("matches", data=b" " * (64 * 1024 + 1)), 413)
    chunked = (bytes(2**20) for _ in range(17))
    assert "16 MiB" in detail_of(api.post("bots", data=chunked), 413)
    assert "16 MiB" in detail_of(api.post("bots", files={"file": bytes(16 * 2**20 + 1)}), 413)
    assert "not a jar" in detail_of(api.post("bots", files={"file": bytes(16 * 2**20)}), 422)


def test_an_idempotency_key_makes_a_request_happen_once(server, idle_server, database_name):
    api = idle_server.api
    form = {"file": ("talker.jar", robot_jar("service.Talker"))}
    for _ in range(2):
        bot = body_of(api.post("bots", files=form, headers={"Idempotency-Key": "upload"}), 201)

    def queue(rounds):
        body = {"bots": [bot["id"]] * 2, "rounds": rounds}
        return Client(idle_server.url).post("matches", json=body, headers={"Idempotency-Key": "q"})

    assert "rounds" in detail_of(queue(0), 422)
    with ThreadPoolExecutor(12) as threads:
        answers = list(threads.map(queue, [3] * 12))
    assert len({(a.status_code, a.headers["Location"], a.content) for a in answers}) == 1
    assert sum("Idempotent-Replayed" in answer.headers for answer in answers) == 11
    assert "different request" in detail_of(queue(4), 422)
    assert len(api.items("matches")) == 1

    server.sql("UPDATE receipt SET created_at = now() - interval '25 hours'", database_name)
    assert body_of(queue(4), 202)["rounds"] == 4
    too_long = api.post("matches/1/cancel", headers={"Idempotency-Key": "k" * 256})
    assert "Idempotency-Key" in detail_of(too_long, 400)
