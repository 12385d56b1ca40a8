"""What the seeded tests share: their command line, their loop over seeds, and calls of lusv."""

import argparse
import json
import multiprocessing
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from shrink import shrink
from spelling import program_text


class Disagreement(Exception):
    """Its arguments are the kind of fault, and the details."""


class Unusable(Exception):
    """A peer cannot answer for this program."""


def require(holds, kind, details=""):
    if not holds:
        raise Disagreement(kind, details)


class Bench:
    """A folder for one seed, and a count of what was compared in it."""

    def __init__(self, folder, options):
        self.folder, self.counts = Path(folder), Counter()
        self.options, self.without = options, options.without

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def model(self, program, name="m.lus", text=None):
        path = self.write(name, text or program_text(program))
        return [path, "--node=top", f"--dialect={program.dialect}"]

    def start(self, *command):
        with open(self.folder / "commands.txt", "a") as log:
            print(shlex.join(command), file=log)
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def run(self, *arguments):
        done = self.start("lusv", *arguments)
        error = re.sub(r"\d+", "", "".join(re.findall(r" error: .*", done.stderr)[:1]))[:80]
        require(done.returncode in (0, 30, 40), f"exit code {done.returncode}{error}", done.stderr)
        faults = [words for words in ("dropped a", "crashed", "stopped:") if words in done.stderr]
        require(not faults, "evidence or an engine failed", done.stderr)
        return done.stdout

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json"))


def shrinking(bench, program, compare):
    """Runs `compare`. If it finds a disagreement, raises that of a smaller program."""

    def fault():
        (bench.folder / "commands.txt").unlink(missing_ok=True)
        try:
            compare()
        except Disagreement as found:
            return found
        return None

    def still_fails():
        try:
            return (again := fault()) and again.args[0] == first.args[0]
        except (KeyError, Unusable):  # The interpreter has no value for a name, or the peer none.
            return False

    if not (first := fault()):
        return
    if not bench.options.no_shrink:
        counts = bench.counts.copy()
        shrink(program, still_fails)
        first, bench.counts = fault() or first, counts
    raise first


def try_seed(test, options, seed):
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(folder, options)
        try:
            test(bench, seed)
        except Disagreement as fault:
            if options.save:
                bench.write("fault.txt", "\n".join(map(str, fault.args)) + "\n")
                shutil.copytree(folder, options.save / str(seed), dirs_exist_ok=True)
                print(f"seed {seed}: {fault.args[0]}", flush=True)
            else:
                files = [f"-- {p.name}\n{p.read_text()[:4000]}" for p in bench.folder.glob("*.*")]
                print(f"seed {seed}:", *fault.args, *files, sep="\n", flush=True)
            bench.counts["disagreements"] += 1
        return bench.counts


def command_line():
    parser = argparse.ArgumentParser()
    parser.add_argument("count", type=int, help="how many seeds")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--without", action="append", default=[], help="a form not to draw")
    parser.add_argument("--save", type=Path, help="a folder for the files of each failure")
    parser.add_argument("--no-shrink", action="store_true")
    return parser


def run_seeds(test, options, stride=1):
    seeds = range(options.first, options.first + options.count, stride)
    counts = Counter()
    with multiprocessing.Pool(options.jobs) as pool:
        for each in pool.imap_unordered(partial(try_seed, test, options), seeds):
            counts.update(each)
    return counts


def report(counts, needed):
    """False on a disagreement, or if one of the needed comparisons was never made."""
    for what in sorted({*counts, *needed, "disagreements"}):
        print(f"{what}: {counts[what]}")
    return not counts["disagreements"] and all(counts[what] for what in needed)


def main(test, needed):
    sys.exit(not report(run_seeds(test, command_line().parse_args()), needed))
