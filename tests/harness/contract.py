"""Holds the server's responses against schema/openapi.yaml."""

import functools
import json
import re
from urllib.parse import urlsplit

import yaml
from jsonschema import Draft202012Validator
from referencing import Registry
from referencing.jsonschema import DRAFT202012

from harness import PROJECT

SCHEMAS = PROJECT / "schema"
OPENAPI = yaml.safe_load((SCHEMAS / "openapi.yaml").read_text())
NOT_A_ROUTE = {"content": OPENAPI["components"]["responses"]["NotFound"]["content"]}
MOST_FRAMES_CHECKED = 40  # of one response, evenly spaced: each takes milliseconds
MOST_LAYERED_CHECKED = 5


def closed(node):
    """Clients must tolerate unknown fields; our own server must not send undocumented ones."""
    if isinstance(node, list):
        return [closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    copy = {key: closed(value) for key, value in node.items()}
    if str(copy.get("$ref")).startswith("#/components"):
        copy["$ref"] = "openapi.yaml" + copy["$ref"]
    if "properties" in node and "required" in node:
        copy.setdefault("additionalProperties", False)
    return copy


REGISTRY = Registry().with_resources(
    (name, DRAFT202012.create_resource(document))
    for name, document in {
        "openapi.yaml": closed(OPENAPI),
        "layers.schema.json": json.loads((SCHEMAS / "layers.schema.json").read_text()),
        "frame.schema.json": json.loads((SCHEMAS / "frame.schema.json").read_text()),
    }.items()
)


def resolved(node):
    if "$ref" not in node:
        return node
    return functools.reduce(dict.__getitem__, node["$ref"].split("/")[1:], OPENAPI)


PROBES = ("getHealth", "getReadiness")  # which look at no credentials
OPERATIONS = [
    (method.upper(), template, operation)
    for template, operations in OPENAPI["paths"].items()
    for method, operation in operations.items()
    if method != "parameters"
]


def fill(template, word, number):
    return re.sub(
        r"\{(\w+)\}", lambda name: word if name[1] in ("slug", "name", "key") else number, template
    )


def find_operation(method, path):
    for template, operations in OPENAPI["paths"].items():
        if re.fullmatch(fill(template, "[^/]+", r"\d{1,18}") + "/?", path):
            return operations.get("get" if method == "HEAD" else method.lower())
    return None


def described_response(response):
    method, path = response.request.method, urlsplit(response.url).path
    operation = find_operation(method, path)
    if operation is None:
        assert response.status_code in (404, 405), f"{method} {path} is not documented"
        return NOT_A_ROUTE
    described = operation["responses"].get(str(response.status_code))
    if described is None and 400 <= response.status_code < 500:
        described = operation["responses"].get("4XX")
    assert described, (
        f"{method} {path} gave an undocumented {response.status_code}: {response.text}"
    )
    return resolved(described)


def check_response(response):
    described = described_response(response)
    for name, header in described.get("headers", {}).items():
        assert name in response.headers or not resolved(header).get("required")
    if "content" not in described:
        assert not response.content
        return
    schema = described["content"][response.headers["Content-Type"].split(";")[0]].get("schema")
    if schema is None or response.request.method == "HEAD":
        return
    body = response.json()
    if response.ok and urlsplit(response.url).path.endswith("/frames"):
        body["items"] = body["items"][:: 1 + len(body["items"]) // MOST_FRAMES_CHECKED]
    if response.ok and urlsplit(response.url).path.endswith("/layers"):
        body["frames"] = body["frames"][:: 1 + len(body["frames"]) // MOST_LAYERED_CHECKED]
    Draft202012Validator(closed(schema), registry=REGISTRY).validate(body)
    assert response.ok or body["status"] == response.status_code
