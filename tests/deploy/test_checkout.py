"""The README's `make run`, by an ordinary user with sudo in a clean Debian 12."""

import os
import re
import signal
import subprocess
import time

from harness.server import PATIENCE_S, Client
from programs import ROOT_SH, check_played, clean_root, run

# The root shares this machine's network, where the usual ports may be taken.
FREE_PORTS = ["TANKARD_LISTEN=127.0.0.1:0", "TANKARD_WS_LISTEN=127.0.0.1:0"]


def test_make_run_leads_from_a_clone_to_a_finished_match(tmp_path):
    root = clean_root("checkout")
    run(ROOT_SH, "clone", root)
    log = tmp_path / "output"
    command = [ROOT_SH, "try", root, "env", *FREE_PORTS, "make", "run"]
    with log.open("w") as output:
        make = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True)
    try:
        while "/sign-in#" not in (said := log.read_text()):
            assert make.poll() is None, said
            time.sleep(1)
        api = Client(re.search(r"listening on (\S+)", said)[1], re.search(r"token: (\S+)", said)[1])
        check_played(api.wait({"id": 1}))
        check_played(api.play("sample.Walls", "sample.Crazy", rounds=3))
        assets = re.findall(r'(?:src|href)="(/[^"]+)"', api.session.get(api.url).text)
        assert any(".js" in path for path in assets)
        assert all(api.session.get(api.url + path).ok for path in assets)
    finally:
        if make.poll() is None:
            os.killpg(make.pid, signal.SIGINT)  # as Ctrl-C does
        make.wait(PATIENCE_S)
    assert run(ROOT_SH, "try", root, "git", "status", "--porcelain") == ""
