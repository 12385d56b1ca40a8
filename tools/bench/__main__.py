"""Runs lusv, and a peer beside it, file by file on a corpus, and compares them with its table."""

import argparse
import csv
import dataclasses
import random
import re
import shlex
import statistics
import sys
from collections import Counter
from pathlib import Path

from bench import cactus, corpus
from bench.audit import audit
from bench.judge import Score, score
from bench.measure import measure

GRACE_SECONDS = 1


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/dev bench", description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with an expected.tsv")
    parser.add_argument("--lusv", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--options", default="", help="for lusv, as --options='--dialect jkind'")
    parser.add_argument("--peer", help="a peer's command, with {} for the file")
    parser.add_argument("--peer-name", default="peer")
    parser.add_argument("--timeout", type=float, default=10, help="seconds a file (default 10)")
    parser.add_argument("--sample", type=int, help="run this many files, drawn at random")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--match", default="", help="run the files whose path has this pattern")
    parser.add_argument("--scope", help="run the files of this scope")
    parser.add_argument("--audit", action="store_true", help="confirm all evidence, untimed")
    parser.add_argument("--out", type=Path, help="a folder for results.tsv and cactus.svg")
    return parser.parse_args()


def summarise(tool: str, scores: list[Score], listed: int) -> None:
    counts = Counter(each.status for each in scores)
    times = [each.seconds for each in scores]
    memory = [each.megabytes for each in scores]
    others = "".join(f", {counts[kind]} {kind}" for kind in ("refused", "crashed") if counts[kind])
    print(f"{tool}: {counts['solved']} of {len(scores)} solved, {counts['wrong']} wrong{others}")
    print(f"  properties decided: {sum(each.decided for each in scores)} of {listed}")
    print(f"  time: median {statistics.median(times):.3f} s, total {sum(times):.1f} s")
    print(f"  peak memory: median {statistics.median(memory):.0f} MB, most {max(memory):.0f} MB")


def compare(ours: list[Score], theirs: list[Score]) -> None:
    both = [(a, b) for a, b in zip(ours, theirs, strict=True) if a.status == b.status == "solved"]
    own, other = (sum(pair[side].seconds for pair in both) for side in (0, 1))
    print(f"on the {len(both)} files that both solve: {own:.1f} s against {other:.1f} s")


def save(folder: Path, scores: dict[str, list[Score]], limit: float) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "cactus.svg").write_text(cactus.plot(scores, limit), encoding="utf-8")
    with (folder / "results.tsv").open("w", encoding="utf-8", newline="") as table:
        writer = csv.writer(table, delimiter="\t", lineterminator="\n")
        writer.writerow(["tool", *(column.name for column in dataclasses.fields(Score))])
        for tool, results in scores.items():
            writer.writerows([tool, *dataclasses.astuple(each)] for each in results)


def main() -> int:
    arguments = parse_arguments()
    try:
        cases = corpus.load(arguments.corpus)
    except (OSError, KeyError, ValueError) as error:
        sys.exit(f"cannot read the expected.tsv of {arguments.corpus}: {error}")
    cases = [case for case in cases if re.search(arguments.match, case.name)]
    cases = [case for case in cases if arguments.scope in (None, case.scope)]
    if arguments.sample is not None:
        cases = random.Random(arguments.seed).sample(cases, min(arguments.sample, len(cases)))
    if not cases:
        sys.exit("no file is left to run")

    limit = arguments.timeout
    options = [*shlex.split(arguments.options), "--timeout", str(limit)]
    scores: dict[str, list[Score]] = {"lusv": []}
    audited: Counter[str] = Counter()
    faults = 0
    for case in cases:
        verb = ["modal", "solve"] if case.is_modal else ["--json"]
        run = measure([arguments.lusv, *verb, str(case.path), *options], limit + GRACE_SECONDS)
        result = score(case, run, limit, is_lusv=True)
        scores["lusv"].append(result)
        has_evidence = result.status == "solved" or result.decided > 0
        doubts = (
            audit(arguments.lusv, case, options, audited)
            if arguments.audit and has_evidence
            else []
        )
        faults += bool(doubts) or result.status in ("wrong", "crashed")
        if result.status != "solved" or result.remark or doubts:
            print(case.name, result.status, result.remark, *doubts, file=sys.stderr)
        if arguments.peer:
            command = [word.replace("{}", str(case.path)) for word in shlex.split(arguments.peer)]
            theirs = score(case, measure(command, limit), limit, is_lusv=False)
            scores.setdefault(arguments.peer_name, []).append(theirs)

    for tool, results in scores.items():
        summarise(tool, results, sum(len(case.verdicts) for case in cases))
    if arguments.peer:
        compare(scores["lusv"], scores[arguments.peer_name])
    for what, count in sorted(audited.items()):
        print(f"{what}: {count}")
    if arguments.out:
        save(arguments.out, scores, limit)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
