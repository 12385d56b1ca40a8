"""What the seeded tests share: their command line, their loop over seeds, and calls of lusv."""

import argparse
import json
import multiprocessing
import subprocess
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from syntax import program_text


class Disagreement(Exception):
    """Its arguments are the kind of fault, and the details."""


def require(holds, kind, details=""):
    if not holds:
        raise Disagreement(kind, details)


class Bench:
    """A folder for one seed, and a count of what was compared in it."""

    def __init__(self, folder):
        self.folder, self.counts = Path(folder), Counter()

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def model(self, program):
        return [
            self.write("m.lus", program_text(program)),
            "--node=top",
            f"--dialect={program.dialect}",
        ]

    def run(self, *arguments):
        done = subprocess.run(["lusv", *arguments], cwd=self.folder, capture_output=True, text=True)
        require(done.returncode in (0, 30, 40), f"exit code {done.returncode}", done.stderr)
        faults = [words for words in ("dropped a", "crashed", "stopped:") if words in done.stderr]
        require(not faults, "evidence or an engine failed", done.stderr)
        return done.stdout

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json"))


def try_seed(test, seed):
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(folder)
        try:
            test(bench, seed)
        except Disagreement as fault:
            files = [f"-- {p.name}\n{p.read_text()[:4000]}" for p in bench.folder.glob("*.*")]
            print(f"seed {seed}:", *fault.args, *files, sep="\n", flush=True)
            bench.counts["disagreements"] += 1
        return bench.counts


def main(test, needed):
    """Fails on a disagreement, or if one of the needed comparisons was never made."""
    parser = argparse.ArgumentParser()
    parser.add_argument("count", type=int, help="how many seeds")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    with multiprocessing.Pool(options.jobs) as pool:
        counts = sum(pool.imap_unordered(partial(try_seed, test), seeds), Counter())
    for what in sorted({*counts, *needed, "disagreements"}):
        print(f"{what}: {counts[what]}")
    sys.exit(counts["disagreements"] > 0 or not all(counts[what] for what in needed))
