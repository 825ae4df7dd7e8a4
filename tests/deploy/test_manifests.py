"""The units, the Dockerfile, the Compose file and the manifests, as their own tools judge them."""

import json
import os
import subprocess

import pytest
import yaml
from harness import PROJECT, TANKARD
from harness.server import Server, eventually
from programs import DEPLOY, attempt, free_port, run, running

KEDA_CRD = os.environ.get("KEDA_CRD")


def test_systemd_accepts_the_units(tmp_path):
    (tmp_path / "tankard").symlink_to(TANKARD)
    places = [f"BUILD={tmp_path}", f"PREFIX={tmp_path}/usr", f"SYSCONFDIR={tmp_path}/etc"]
    run("make", "-C", PROJECT, "-o", tmp_path / "tankard", "install", *places)
    units = list(tmp_path.glob("usr/lib/systemd/system/*.service"))
    assert len(units) == 2
    verdict = attempt("systemd-analyze", "verify", "--man=no", *units)
    assert (verdict.returncode, verdict.stderr) == (0, "")
    run("systemd-analyze", "security", "--offline=yes", "--threshold=30", *units)


def test_hadolint_accepts_the_dockerfile():
    assert run("hadolint", DEPLOY / "Dockerfile") == ""


def test_compose_needs_its_secrets_and_gives_workers_only_theirs():
    command = ["docker-compose", "--env-file", os.devnull, "-f", DEPLOY / "compose.yaml", "config"]
    path = {"PATH": os.environ["PATH"]}
    assert "set it in deploy/.env" in attempt(*command, env=path).stderr
    secrets = {"DATABASE_PASSWORD": "s1", "WORKER_PASSWORD": "s2", "TANKARD_ADMIN_TOKEN": "s3"}
    services = json.loads(run(*command, "--format=json", env=path | secrets))["services"]
    assert set(services["worker"]["environment"].values()) & set(secrets.values()) == {"s2"}
    assert {port["host_ip"] for port in services["server"]["ports"]} == {"127.0.0.1"}


def test_composes_worker_role_is_one_that_grant_accepts(tmp_path):
    with Server(tmp_path, "--workers", 0) as server:
        script = ["psql", "-XvON_ERROR_STOP=1", "-f", DEPLOY / "worker-role.sql", server.database()]
        run(*script, env=os.environ | {"WORKER_PASSWORD": "it's"})
        run(TANKARD, "grant", "--database", server.database(), "tankard_worker")
        roles = server.sql("SELECT rolname FROM pg_authid WHERE rolpassword IS NOT NULL")
        assert roles == "tankard_worker"


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    """For a real API server on loopback. It has no nodes, so it judges objects and runs none."""
    folder = tmp_path_factory.mktemp("kubernetes")
    store, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    port = free_port()
    run("openssl", "genrsa", "-out", folder / "key")
    (folder / "tokens").write_text("secret,tester,1,system:masters\n")
    etcd = f"""etcd --listen-client-urls={store} --advertise-client-urls={store}
        --listen-peer-urls={peer} --initial-advertise-peer-urls={peer}
        --initial-cluster=default={peer}"""
    api = f"""kube-apiserver --etcd-servers={store} --bind-address=127.0.0.1 --secure-port={port}
        --advertise-address=127.0.0.1 --endpoint-reconciler-type=none --cert-dir=.
        --token-auth-file=tokens --service-account-issuer=tests --service-account-key-file=key
        --service-account-signing-key-file=key --service-cluster-ip-range=192.0.2.0/24"""
    client = f"""kubectl --kubeconfig={os.devnull} --cache-dir=cache --token=secret
        --server=https://127.0.0.1:{port} --certificate-authority=apiserver.crt""".split()
    quiet = {"cwd": folder, "stderr": subprocess.DEVNULL}
    with running(*etcd.split(), **quiet), running(*api.split(), **quiet):
        eventually(lambda: attempt(*client, "get", "--raw=/readyz", cwd=folder).returncode == 0)
        yield lambda *arguments, **options: run(*client, *arguments, cwd=folder, **options)


@pytest.fixture(scope="module")
def objects():
    built = run("kubectl", f"--kubeconfig={os.devnull}", "kustomize", DEPLOY / "kubernetes")
    return list(yaml.safe_load_all(built))


def apply(kubectl, objects):
    """The namespace has Kubernetes warn of a pod that its `restricted` standard would refuse."""
    kubectl(
        "apply", "--validate=strict", "--warnings-as-errors", "-f-", input=yaml.dump_all(objects)
    )


def test_kubernetes_accepts_the_manifests(kubectl, objects):
    apply(kubectl, [each for each in objects if each["kind"] != "ScaledObject"])
    assert kubectl("get", "deployments", "-n", "tankard", "-o", "name").split() == [
        "deployment.apps/tankard-server",
        "deployment.apps/tankard-worker",
    ]


@pytest.mark.skipif(not KEDA_CRD, reason="KEDA_CRD does not name keda.sh_scaledobjects.yaml")
def test_kubernetes_accepts_the_scaling_by_kedas_schema(kubectl, objects):
    kubectl("create", "-f", os.path.abspath(KEDA_CRD))
    kubectl("wait", "--for=condition=Established", "crd/scaledobjects.keda.sh")
    apply(kubectl, objects)
    assert "tankard-worker" in kubectl("get", "scaledobjects", "-n", "tankard")


def test_a_server_answers_what_the_manifests_ask_of_it(objects, tmp_path):
    named = {(each["kind"], each["metadata"]["name"]): each.get("spec") for each in objects}
    [server_pod] = named["Deployment", "tankard-server"]["template"]["spec"]["containers"]
    [worker_pod] = named["Deployment", "tankard-worker"]["template"]["spec"]["containers"]
    triggers = [each["metadata"] for each in named["ScaledObject", "tankard-worker"]["triggers"]]
    assert all(f"--workers={each['targetValue']}" in worker_pod["args"] for each in triggers)

    with Server(tmp_path, "--samples", "--workers", 0) as server:
        session = server.api.session
        del session.headers["Authorization"]
        for probe in ("startupProbe", "livenessProbe", "readinessProbe"):
            assert session.get(server.url + server_pod[probe]["httpGet"]["path"]).ok
        metrics = session.get(f"{server.url}/metrics").text
    run("promtool", "check", "metrics", input=metrics)
    values = dict(line.rsplit(" ", 1) for line in metrics.splitlines() if line[:1].isalpha())
    assert [float(values[each["valueLocation"]]) for each in triggers] == [1, 0]
