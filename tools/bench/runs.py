"""What the benchmarks that run lusv several times on each file of a corpus share."""

import argparse
import json
import random
import re
import shlex
from pathlib import Path
from typing import Any

from bench import corpus
from bench.measure import Measurement, measure

GRACE_SECONDS = 1


def command_line(name: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"tools/dev bench{name}", description=description)
    parser.add_argument("corpus", type=Path, help="a folder with an expected.tsv")
    parser.add_argument("--lusv", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--options", default="", help="for lusv, as --options='--dialect jkind'")
    parser.add_argument("--timeout", type=float, default=10, help="seconds a file (default 10)")
    parser.add_argument("--sample", type=int, help="run this many files, drawn at random")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--match", default="", help="run the files whose path has this pattern")
    parser.add_argument("--scope", help="run the files of this scope")
    return parser


def chosen(arguments: argparse.Namespace) -> list[corpus.Case]:
    try:
        cases = corpus.load(arguments.corpus)
    except (OSError, KeyError, ValueError) as error:
        raise SystemExit(f"cannot read the expected.tsv of {arguments.corpus}: {error}") from None
    cases = [case for case in cases if re.search(arguments.match, case.name)]
    cases = [case for case in cases if arguments.scope in (None, case.scope)]
    if arguments.sample is not None:
        cases = random.Random(arguments.seed).sample(cases, min(arguments.sample, len(cases)))
    if not cases:
        raise SystemExit("no file is left to run")
    return cases


def check(arguments: argparse.Namespace, model: Path, *flags: str, limit: float = 0) -> Measurement:
    limit = limit or arguments.timeout
    options = [*shlex.split(arguments.options), "--timeout", str(limit), *flags]
    return measure([arguments.lusv, "--json", str(model), *options], limit + GRACE_SECONDS)


def results(run: Measurement) -> list[dict[str, Any]]:
    return json.loads(run.output)["properties"] if run.output.endswith("}\n") else []


def is_decided(run: Measurement) -> bool:
    verdicts = [result["verdict"] for result in results(run)]
    return bool(verdicts) and "unknown" not in verdicts
