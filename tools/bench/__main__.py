"""Runs lusv, and a peer beside it, file by file on a corpus, and compares them with its table."""

import argparse
import csv
import dataclasses
import shlex
import statistics
import sys
from collections import Counter
from pathlib import Path

from bench import cactus
from bench.audit import audit
from bench.judge import Score, score
from bench.measure import measure
from bench.runs import GRACE_SECONDS, check, chosen, command_line, is_decided, results

PROMPT_SECONDS = 0.05


def parse_arguments() -> argparse.Namespace:
    parser = command_line("", __doc__)
    parser.add_argument("--peer", help="a peer's command, with {} for the file")
    parser.add_argument("--peer-name", default="peer")
    parser.add_argument("--audit", action="store_true", help="confirm all evidence, untimed")
    parser.add_argument("--out", type=Path, help="a folder for results.tsv and cactus.svg")
    return parser.parse_args()


def summarise(tool: str, scores: list[Score], listed: int) -> None:
    counts = Counter(each.status for each in scores)
    given = sum(each.reported for each in scores)
    times = [each.seconds for each in scores]
    memory = [each.megabytes for each in scores]
    others = "".join(f", {counts[kind]} {kind}" for kind in ("refused", "crashed") if counts[kind])
    print(f"{tool}: {counts['solved']} of {len(scores)} solved, {counts['wrong']} wrong{others}")
    print(f"  properties decided: {sum(each.decided for each in scores)} of {listed}")
    if given:
        print(f"  of all that it reports: {given - sum(each.open for each in scores)} of {given}")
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
        for tool, own in scores.items():
            writer.writerows([tool, *dataclasses.astuple(each)] for each in own)


def main() -> int:
    arguments = parse_arguments()
    cases = chosen(arguments)
    limit = arguments.timeout
    options = [*shlex.split(arguments.options), "--timeout", str(limit)]
    scores: dict[str, list[Score]] = {"lusv": []}
    audited: Counter[str] = Counter()
    lags: list[float] = []
    faults = 0
    for case in cases:
        if case.is_modal:
            command = [arguments.lusv, "modal", "solve", str(case.path), *options]
            run = measure(command, limit + GRACE_SECONDS)
        else:
            run = check(arguments, case.path)
            if is_decided(run):
                lags.append(run.seconds - max(each["seconds"] for each in results(run)))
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

    for tool, own in scores.items():
        summarise(tool, own, sum(len(case.verdicts) for case in cases))
    if lags:
        prompt = sum(lag <= PROMPT_SECONDS for lag in lags)
        print(f"exits within {PROMPT_SECONDS} s of the last verdict: {prompt} of {len(lags)}")
    if arguments.peer:
        compare(scores["lusv"], scores[arguments.peer_name])
    for what, count in sorted(audited.items()):
        print(f"{what}: {count}")
    if arguments.out:
        save(arguments.out, scores, limit)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
