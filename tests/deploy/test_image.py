"""deploy/Dockerfile, built and run by Podman, with a clean root in place of Debian's image."""

import contextlib
import json
import os

import pytest
from harness import PROJECT
from harness.server import PATIENCE_S, TOKEN, eventually
from programs import DEPLOY, ROOT_SH, ROOTS, attempt, check_played, clean_root, run

STORE = ROOTS / "podman"
PODMAN = f"""podman --root={STORE}/root --runroot={STORE}/run --tmpdir={STORE}/tmp --runtime=runc
    --storage-driver=vfs --cgroup-manager=cgroupfs --events-backend=none""".split()
# As compose.yaml and the manifests confine it. The limits are for machines with low ceilings.
CONFINED = [
    *["--read-only", "--read-only-tmpfs=false", "--tmpfs=/tmp:noexec", "--network=none"],
    *["--cap-drop=all", "--security-opt=no-new-privileges", "--pull=never"],
    *["--ulimit=nofile=8192", "--ulimit=nproc=4096"],
]
DUEL = ["sample.Walls", "sample.SpinBot"]


@pytest.fixture(scope="module")
def image():
    base = clean_root("base")
    run(ROOT_SH, "enter", base, "dpkg", "--purge", "git", "make", "ca-certificates")
    run("tar", "--create", "--file", ROOTS / "base.tar", "--directory", base, ".")
    settings = [f"--change=ENV {line}" for line in (base / "etc/environment").read_text().split()]
    run(*PODMAN, "import", *settings, ROOTS / "base.tar", "localhost/base")
    options = ["--pull-never", "--layers=false", "--isolation=chroot", "--network=host"]
    recipe = ["--build-arg=BASE=localhost/base", "--file", DEPLOY / "Dockerfile", PROJECT]
    run(*PODMAN, "build", *options, "--tag=tankard", *recipe)
    return "tankard"


@contextlib.contextmanager
def serving(image, volume):
    options = [f"--env=TANKARD_ADMIN_TOKEN={TOKEN}", f"--volume={volume}:/var/lib/tankard"]
    name = run(*PODMAN, "run", "--detach", *CONFINED, *options, image, "serve", "--samples").strip()
    curl = [*PODMAN, "exec", name, "curl", "--fail", "--silent", "--oauth2-bearer", TOKEN]

    def is_ready():
        state = run(*PODMAN, "inspect", "--format={{.State.Status}}", name)
        assert state.strip() == "running", attempt(*PODMAN, "logs", name)
        return attempt(*curl, "http://127.0.0.1:7650/readyz").returncode == 0

    def api(path, *options):
        return json.loads(run(*curl, *options, f"http://127.0.0.1:7650/api/v1/{path}"))

    try:
        eventually(is_ready)
        yield name, api
    finally:
        run(*PODMAN, "rm", "--force", f"--time={PATIENCE_S}", name)


def test_it_holds_no_token_and_runs_as_no_root(image):
    script = "id -u; find /etc/tankard /var/lib/tankard -type f 2>/dev/null || true"
    assert (
        run(*PODMAN, "run", "--rm", *CONFINED, "--entrypoint=sh", image, "-c", script) == "7650\n"
    )


def test_it_plays_drains_and_keeps_its_results_in_a_volume(image):
    volume = f"data-{os.getpid()}"
    with serving(image, volume) as (name, api):
        check_played(api("matches/1?wait=200"))
        queued = api("matches", "--data", json.dumps({"bots": DUEL, "rounds": 100}))
        path = f"matches/{queued['id']}"
        eventually(lambda: api(f"{path}/rounds")["items"])
        assert api(path)["state"] == "running"
        # The manifests' preStop hook, which ends with the container.
        attempt(*PODMAN, "exec", name, "/usr/libexec/tankard/drain", "120", "1")
        assert run(*PODMAN, "wait", name).strip() == "0"
    with serving(image, volume) as (_, api):
        check_played(api(path))
        assert api(path)["attempt"] == 1
