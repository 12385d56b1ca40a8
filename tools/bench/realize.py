"""Decides a corpus of contracts, whose expected.tsv has the columns file, node and verdict."""

import argparse
import shlex
import statistics
import tempfile
from collections import Counter
from pathlib import Path

from bench.audit import audit_certificate
from bench.corpus import Case
from bench.measure import Measurement, measure
from bench.runs import GRACE_SECONDS, check, chosen, command_line, results

VERDICTS: dict[int | None, str] = {0: "realizable", 40: "unrealizable", 3: "error"}


def realize(arguments: argparse.Namespace, case: Case, *flags: str) -> Measurement:
    options = [*shlex.split(arguments.options), "--timeout", str(arguments.timeout), *flags]
    command = [arguments.lusv, "realize", str(case.path), "--node", case.node, "--json"]
    return measure(command + options, arguments.timeout + GRACE_SECONDS)


def audit(arguments: argparse.Namespace, case: Case, totals: Counter[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        body = Path(folder) / "implementation.lus"
        run = realize(arguments, case, "--certificate", folder, "--implement", str(body))
        faults = []
        for result in results(run):
            if "certificate" in result:
                faults += audit_certificate(result["certificate"], totals)
            if "minimal" in result:
                totals[f"conflicts {'' if result['minimal'] else 'not '}shown minimal"] += 1
        if run.exit_code == 0:
            code = check(arguments, body, "--node", case.node).exit_code
            outcome = {0: "proved", 40: "refuted", 2: "not written"}.get(code or 0, "left open")
            totals[f"implementations {outcome if code is not None else 'left open'}"] += 1
            faults += ["the implementation is refuted, or does not parse"] * (code in (3, 40))
        return faults + ["no implementation could be written"] * (run.exit_code == 1)


def main() -> None:
    parser = command_line(" realize", __doc__)
    parser.add_argument("--peer", help="a command with {} and {node}, that exits as lusv does")
    parser.add_argument("--audit", action="store_true", help="confirm evidence and implementations")
    arguments = parser.parse_args()
    totals: Counter[str] = Counter()
    both: list[tuple[float, float]] = []
    runs: dict[str, list[Measurement]] = {"lusv": []}
    for case in chosen(arguments):
        ours = realize(arguments, case)
        verdict, expected = VERDICTS.get(ours.exit_code, "unknown"), case.verdicts["-"]
        is_wrong = verdict != expected and "unknown" not in (verdict, expected)
        faults = [f"{verdict}, not {expected}"] * is_wrong
        if arguments.audit and verdict.endswith("realizable"):
            faults += audit(arguments, case, totals)
        totals["faults"] += len(faults)
        if faults or verdict == "unknown":
            print(case.name, *faults or ["unknown"], flush=True)
        if verdict == "error":
            continue
        runs["lusv"].append(ours)
        if arguments.peer:
            words = {"{}": str(case.path), "{node}": case.node}
            command = [words.get(word, word) for word in shlex.split(arguments.peer)]
            theirs = measure(command, arguments.timeout)
            runs.setdefault("the peer", []).append(theirs)
            if {ours.exit_code, theirs.exit_code} <= {0, 40}:
                both.append((ours.seconds, theirs.seconds))
    for tool, own in runs.items():
        print(
            f"{tool}: {sum(run.exit_code in (0, 40) for run in own)} of {len(own)} decided; median "
            f"{statistics.median(run.seconds for run in own):.3f} s; "
            f"at most {max(run.megabytes for run in own):.0f} MB"
        )
    if both:
        sums = [sum(column) for column in zip(*both, strict=True)]
        print(f"on the {len(both)} that both decide: {sums[0]:.1f} s, and the peer {sums[1]:.1f} s")
    for what, count in sorted(totals.items()):
        print(f"{what}: {count}")
    raise SystemExit(totals["faults"] > 0)


if __name__ == "__main__":
    main()
