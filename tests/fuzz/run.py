"""Runs the fuzz targets, one after another, and prints a line for each. See docs/fuzzing.md."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import BUILD

from fuzz.seeds import SEEDS, WORDS, as_bytes

HOME = BUILD / "fuzz"

# For the short run, in proportion to each target's speed.
RUNS = {
    "project": 1000,
    "recording": 300,
    "reply": 500,
    "intent": 1000,
    "tick": 1000,
    "package": 2000,
    "zip": 2000,
}
USUAL_RUNS = 5000


def sow(target, corpus):
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS[target]()):
        (corpus / f"seed-{number}").write_bytes(as_bytes(seed))


def fuzz(target, corpus, *limits):
    sow(target, corpus)
    words = HOME / "words"
    words.write_text(
        "".join('"\\x' + word.encode().hex(" ").replace(" ", "\\x") + '"\n' for word in WORDS)
    )
    options = [f"-dict={words}", f"-artifact_prefix={HOME}/{target}-", "-timeout=60", "-reload=0"]
    command = [HOME / "fuzzer", f"--target={target}", *options, *limits, corpus]
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace")
    summary = re.search(r"#(\d+)\s+DONE\s+cov: (\d+)", done.stderr)
    if done.returncode != 0 or summary is None:
        print(f"{done.stderr[-6000:]}\nfuzz {target}: FAILED", flush=True)
        return False
    print(f"fuzz {target}: {summary[1]} runs reached {summary[2]} edges", flush=True)
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, help="for each; otherwise the short, seeded run")
    parser.add_argument("targets", nargs="*", default=SEEDS, metavar="TARGET")
    options = parser.parse_args()
    if unknown := set(options.targets) - SEEDS.keys():
        parser.error(f"there is no target {min(unknown)}, only {', '.join(SEEDS)}")
    passed = True
    for target in options.targets:
        if options.seconds:
            passed &= fuzz(target, HOME / "corpus" / target, f"-max_total_time={options.seconds}")
            continue
        with tempfile.TemporaryDirectory() as corpus:
            # Compared values include addresses, which would make each run a different one.
            runs = RUNS.get(target, USUAL_RUNS)
            passed &= fuzz(target, Path(corpus), "-seed=1", "-use_cmp=0", f"-runs={runs}")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
