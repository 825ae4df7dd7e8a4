"""`make install`, the man page, and whether deploy/ names only settings that exist."""

import os
import re
import shutil
import subprocess

import pytest
from harness import PROJECT, TANKARD
from harness.server import run_tankard

DEPLOY = PROJECT / "deploy"


@pytest.fixture(scope="module")
def make(tmp_path_factory):
    """Installs the program under test, which spares a release build."""
    build = tmp_path_factory.mktemp("build")
    (build / "tankard").symlink_to(TANKARD)
    environment = {k: v for k, v in os.environ.items() if not k.startswith("MAKE")}

    def run(*arguments, check=True):
        command = ["make", "-C", PROJECT, f"BUILD={build}", "-o", build / "tankard", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=check)

    return run


@pytest.fixture(scope="module")
def helps():
    commands = re.findall(r"^  ([a-z]+) ", run_tankard("--help").stdout, re.MULTILINE)
    return {command: run_tankard(command, "--help").stdout for command in commands}


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def test_an_installation_follows_its_prefix_and_leaves_only_settings_behind(make, tmp_path):
    stage = tmp_path / "a stage"
    places = [f"DESTDIR={stage}", "PREFIX=/opt/t", "SYSCONFDIR=/etc/opt"]
    settings = stage / "etc/opt/tankard/server.env"
    make("install", *places)

    assert subprocess.check_output([stage / "opt/t/bin/tankard", "--version"]).startswith(b"tank")
    assert settings.stat().st_mode & 0o777 == 0o600
    units = "".join(p.read_text() for p in stage.glob("opt/t/lib/systemd/**/*") if p.is_file())
    named = set(re.findall(r"^(?:Exec\w+|EnvironmentFile)=-?/(\S+)", units, re.MULTILINE))
    assert {"opt/t/bin/tankard", "opt/t/libexec/tankard/drain"} <= named
    assert named - files_in(stage) == {"etc/opt/tankard/admin-token.env"}

    settings.write_text("TANKARD_WORKERS=7\n")
    make("install", *places)
    make("uninstall", *places)
    assert settings.read_text() == "TANKARD_WORKERS=7\n"
    assert files_in(stage) == {"etc/opt/tankard/server.env", "etc/opt/tankard/worker.env"}
    assert list((stage / "opt").rglob("*tankard*")) == []


@pytest.mark.parametrize("prefix", ["relative", "/with space", "/a:b"])
def test_a_prefix_that_a_unit_could_not_name_is_refused(make, tmp_path, prefix):
    refusal = make("install", f"DESTDIR={tmp_path}/", f"PREFIX={prefix}", check=False)
    assert f"Cannot install in {prefix}" in refusal.stderr
    assert refusal.returncode != 0
    assert files_in(tmp_path) == set()


def test_the_man_page_has_every_word_of_the_help(make, tmp_path, helps):
    make("install", f"DESTDIR={tmp_path}")
    page = tmp_path / "usr/local/share/man/man1/tankard.1"
    shown = subprocess.check_output(["mandoc", "-Wwarning", "-Tascii", "-Owidth=999", page])
    words = " ".join(re.sub(".\b", "", shown.decode()).split())
    assert {"serve", "worker", "play"} <= helps.keys()
    for text in helps.values():
        assert " ".join(text.replace("Usage:", "").replace("Options:", "").split()) in words


def test_deploy_names_only_settings_that_exist(helps):
    flags = set(re.findall(r"^  --([a-z-]+)", helps["serve"], re.MULTILINE))
    known = flags | {"admin-token", "some-flag"}
    files = [DEPLOY / name for name in ("Dockerfile", "compose.yaml", "nginx.conf")]
    for path in [*files, *DEPLOY.glob("systemd/*"), *DEPLOY.glob("kubernetes/*")]:
        text = path.read_text()
        named = {n.lower().replace("_", "-") for n in re.findall(r"TANKARD_([A-Z_]+)", text)}
        assert named <= known, path
        for command, given in re.findall(r"(?:args|command): \[(\w+)(.*)\]", text):
            for flag in re.findall(r"--[a-z-]+", given):
                assert f"\n  {flag} " in helps[command], path


def autoremoved_in(root):
    """What apt would take from a system that has just gone from PostgreSQL 15 to 17."""
    needs = {"postgresql": "postgresql-17", "postgresql-15": "postgresql-client-15"}
    automatic = ["postgresql-15", "postgresql-client-15", "postgresql-17", "postgresql-doc-15"]
    status = "".join(
        f"Package: {name}\nStatus: install ok installed\nVersion: 1\nArchitecture: all\n"
        + (f"Depends: {needs[name]}\n\n" if name in needs else "\n")
        for name in ["postgresql", *automatic]
    )
    (root / "status").write_text(status)
    (root / "marks").write_text("".join(f"Package: {n}\nAuto-Installed: 1\n\n" for n in automatic))
    (root / "apt.conf").write_text(f"""Dir "{root}"; Dir::Cache "";
        Dir::State {{ status "{root}/status"; extended_states "{root}/marks"; }};""")
    settings = os.environ | {"APT_CONFIG": str(root / "apt.conf")}
    plan = subprocess.check_output(["apt-get", "--simulate", "autoremove"], env=settings, text=True)
    return set(re.findall(r"^Remv (\S+)", plan, re.MULTILINE))


@pytest.mark.skipif(not shutil.which("apt-get"), reason="this system has no apt")
def test_apt_keeps_the_postgresql_that_the_data_needs(make, tmp_path):
    (tmp_path / "etc/apt/apt.conf.d").mkdir(parents=True)
    assert "postgresql-15" in autoremoved_in(tmp_path)
    for action in ("install", "uninstall"):
        make(action, f"DESTDIR={tmp_path}")
        assert autoremoved_in(tmp_path) == {"postgresql-doc-15"}


def test_a_copy_of_built_sources_fetches_the_bundler(make, tmp_path):
    """`make deb` builds from such a copy, which has the generated types but no npm packages."""
    copy = tmp_path / "sources"
    shutil.copytree(PROJECT, copy, ignore=shutil.ignore_patterns("build", "node_modules", ".git"))
    (copy / "web-admin/src/api/types.ts").touch()
    steps = make("-C", copy, "--dry-run", "BUILD=build", "build/web/app.js").stdout
    assert re.findall(r"npm ci|node build\.mjs", steps) == ["npm ci", "node build.mjs"]
