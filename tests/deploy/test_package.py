"""The Debian package in a clean Debian 12 with no sources, which is then booted with systemd.

The tests go through one machine's life, in order.
"""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, PROJECT
from harness.server import children_of, eventually
from PIL import Image
from programs import ROOT_SH, attempt, check_played, clean_root, run, running

DUEL = ["sample.Walls", "sample.SpinBot"]
INSTALL = "apt-get install --yes --quiet=2 --no-install-recommends /srv/tankard.deb postgresql"
PLAIN_ENVIRONMENT = ["env", "-i", "PATH=/usr/sbin:/usr/bin", "DEBIAN_FRONTEND=noninteractive"]


class Machine:
    def __init__(self, root, init):
        self.root = root
        self.entry = ["nsenter", f"--target={init}", "--all", *PLAIN_ENVIRONMENT]

    def sh(self, script):
        return run(*self.entry, "sh", "-ec", script).strip()

    def succeeds(self, script):
        return attempt(*self.entry, "sh", "-ec", script).returncode == 0

    def await_server(self):
        eventually(lambda: self.succeeds("curl -fs http://127.0.0.1:7650/readyz"))

    def api(self, path, body=None):
        data = "" if body is None else f"-d '{json.dumps(body)}'"
        answer = self.sh(f""". /etc/tankard/admin-token.env
            curl -sS --fail-with-body -H "Authorization: Bearer $TANKARD_ADMIN_TOKEN" {data} \
                'http://127.0.0.1:7650/api/v1/{path}'""")
        return json.loads(answer)

    def queue(self, bots=DUEL, **settings):
        return f"matches/{self.api('matches', {'bots': bots, **settings})['id']}"

    def play(self, bots=DUEL, sandbox="namespaces"):
        path = self.queue(bots, rounds=2)
        check_played(self.api(f"{path}?wait=200"))
        assert [each["sandbox"] for each in self.api(f"{path}/attempts")["items"]] == [sandbox]

    def set(self, file, **settings):
        with (self.root / "etc/tankard" / file).open("a") as out:
            out.writelines(f"TANKARD_{name.upper()}={value}\n" for name, value in settings.items())

    def restart(self):
        self.sh("systemctl restart tankard")
        self.await_server()


@pytest.fixture(scope="module")
def package():
    [built] = BUILD.glob("deb/tankard_*.deb")
    return built


@pytest.fixture(scope="module")
def root(package):
    root = clean_root("package")
    shutil.copy(package, root / "srv/tankard.deb")
    # Nothing may start while the root shares this machine's network.
    policy = root / "usr/sbin/policy-rc.d"
    policy.write_text("#!/bin/sh\nexit 101\n")
    policy.chmod(0o755)
    script = f"""apt-get update --quiet=2; {INSTALL} curl python3-venv zip
        /usr/libexec/tankard/bot-runtimes /usr/local/lib/tankard python"""
    run(ROOT_SH, "enter", root, "env", "DEBIAN_FRONTEND=noninteractive", "sh", "-ec", script)
    policy.unlink()
    return root


@pytest.fixture(scope="module")
def machine(root):
    def find_init():
        assert nspawn.poll() is None
        for pid in children_of(nspawn.pid):
            if Path(f"/proc/{pid}/root/run/systemd/private").exists():
                return pid
        return None

    options = ["--quiet", "--register=no", "--keep-unit", "--private-network", "--link-journal=no"]
    # A real machine has these calls; systemd-nspawn leaves them out unless asked.
    calls = "--system-call-filter=landlock_create_ruleset landlock_add_rule landlock_restrict_self"
    boot = ["systemd-nspawn", *options, calls, "--directory", root, "--boot"]
    with running(*boot, stdout=subprocess.DEVNULL) as nspawn:
        yield Machine(root, eventually(find_init))


def test_lintian_finds_no_fault(package):
    # With no DEBEMAIL the maintainer is the local account that built it, which no mail can reach.
    local = "--suppress-tags=bogus-mail-host,bogus-mail-host-in-debian-changelog,root-in-contact"
    run("lintian", "--fail-on=error,warning", *([] if os.getenv("DEBEMAIL") else [local]), package)


def test_it_quotes_the_licences_of_the_libraries_in_its_pages(root):
    text = (root / "usr/share/doc/tankard/copyright").read_text()
    quoted = re.findall(r"The program includes (\S+), under this licence", text)
    assert {"preact", "uplot", "@codemirror/view", "@lezer/java"} <= set(quoted)


@pytest.mark.parametrize("name", ["CHANGELOG.md", "docs/clip.gif"])
def test_the_manual_has_what_it_links_to(root, name):
    assert (root / "usr/share/doc/tankard" / name).read_bytes() == (PROJECT / name).read_bytes()


def test_it_plays_with_no_sources_and_no_compiler(root):
    assert not any((root / path).exists() for path in ("home/tester/tankard", "usr/bin/cc"))
    as_tester = [ROOT_SH, "enter", root, "runuser", "-u", "tester", "--", "tankard"]
    run(*as_tester, "doctor")
    check_played(json.loads(run(*as_tester, "play", *DUEL, "--json")))


def test_the_service_starts_at_boot_and_plays_both_kinds_of_bot(machine):
    machine.await_server()
    assert machine.sh("systemctl show -P ActiveState tankard-worker") == "inactive"
    machine.set("server.env", samples=1)
    machine.restart()
    machine.play()
    shutil.copytree(PROJECT / "tests/bots/Gunner", machine.root / "srv/Gunner")
    description = {"name": "Gunner", "version": "1", "authors": ["Tankard"]}
    (machine.root / "srv/Gunner/Gunner.json").write_text(json.dumps(description))
    machine.sh("""cd /srv; zip -r Gunner.zip Gunner; . /etc/tankard/admin-token.env
        TANKARD_TOKEN=$TANKARD_ADMIN_TOKEN tankard upload Gunner.zip""")
    machine.play(["Gunner", "sample.Walls"])
    token = machine.sh(". /etc/tankard/admin-token.env; echo $TANKARD_ADMIN_TOKEN")
    journal = machine.sh("journalctl --unit tankard")
    assert "Tankard is listening" in journal
    assert token not in journal


def test_the_service_draws_pictures_and_clips(machine):
    path = machine.queue(rounds=1)
    check_played(machine.api(f"{path}?wait=200"))
    machine.sh(f"""cd /srv; round=http://127.0.0.1:7650/api/v1/{path}/rounds/1
        curl --fail --remote-name-all $round/frames/50.png $round/clip.gif""")
    with Image.open(machine.root / "srv/50.png") as picture:
        assert len(picture.getcolors(picture.width * picture.height)) > 100
    with Image.open(machine.root / "srv/clip.gif") as clip:
        assert clip.n_frames > 1


def test_the_manuals_way_to_sign_in_works(machine):
    manual = (PROJECT / "docs/installing.md").read_text()
    machine.sh(re.search(r"^eval .*?(?=```)", manual, re.MULTILINE | re.DOTALL)[0])
    machine.sh("""curl --fail http://127.0.0.1:7650/api/v1/session \
        -d '{"account": "admin", "password": "a long passphrase"}'""")


def test_the_service_can_play_under_landlock(machine):
    machine.set("server.env", sandbox="landlock")
    machine.restart()
    machine.play(sandbox="landlock")
    machine.set("server.env", sandbox="auto")
    machine.restart()


def test_a_restart_finishes_the_match_in_play(machine):
    path = machine.queue(rounds=40)
    eventually(lambda: machine.api(f"{path}/rounds")["items"])
    assert machine.api(path)["state"] == "running"
    machine.restart()
    match = machine.api(path)
    assert (match["state"], match["attempt"]) == ("finished", 1)


def test_a_match_that_outlasts_the_drain_is_handed_back(machine):
    machine.sh("""sed -i 's/drain 120/drain 1/' /lib/systemd/system/tankard.service.d/*
        systemctl daemon-reload""")
    path = machine.queue(rounds=10000)
    eventually(lambda: machine.api(f"{path}/rounds")["items"])
    machine.sh("systemctl stop tankard")
    assert machine.sh("systemctl show -P Result tankard") == "success"
    machine.set("server.env", workers=0)
    machine.restart()
    assert machine.api(path)["state"] == "queued"


def test_a_purge_keeps_the_results_and_a_new_installation_finds_them(machine):
    before = machine.api("matches/1")
    check_played(before)
    assert "kept in /var/lib/tankard" in machine.sh("apt-get purge --yes tankard")
    assert not machine.succeeds("systemctl is-active tankard")
    assert not (machine.root / "etc/tankard").exists()
    machine.sh(INSTALL)
    machine.await_server()
    assert machine.api("matches/1") == before


def test_a_worker_plays_with_a_role_of_its_own(machine):
    owner = "postgresql://tankard:one@127.0.0.1/tankard"
    machine.sh("""runuser -u postgres -- psql -v ON_ERROR_STOP=1 \
        -c "CREATE ROLE tankard LOGIN PASSWORD 'one'" -c "CREATE ROLE worker LOGIN PASSWORD 'two'" \
        -c "CREATE DATABASE tankard OWNER tankard ENCODING 'UTF8' TEMPLATE template0" """)
    machine.set("server.env", database=owner, workers=0, samples=1)
    machine.restart()
    machine.sh(f"tankard grant --database {owner} worker")
    machine.set("worker.env", database="postgresql://worker:two@127.0.0.1/tankard")
    machine.sh("systemctl enable --now tankard-worker")
    machine.play()


def test_an_upgrade_keeps_the_settings_and_restarts_both(machine):
    processes = "systemctl show -P MainPID tankard tankard-worker"
    before = machine.sh(processes).split()
    machine.sh("dpkg --install /srv/tankard.deb")
    machine.await_server()
    assert not set(machine.sh(processes).split()) & {"0", *before}
    assert "TANKARD_WORKERS=0" in machine.sh("cat /etc/tankard/server.env")
    machine.play()


def test_a_removal_stops_both(machine):
    machine.sh("apt-get remove --yes tankard")
    assert not machine.succeeds("systemctl is-active tankard tankard-worker")
