"""Measures what --cache saves on files that take over a second: unchanged, and edited."""

import random
import re
import statistics
import tempfile
from pathlib import Path

from bench.runs import check, chosen, command_line, is_decided

EQUATION = re.compile(r"^[ \t]*\w+[ \t]*=[^;]*;", re.MULTILINE)
CHANGEABLE = re.compile(r"--.*|\b(?:and|or|true|false)\b|<=|>=|(?<![\w.])\d+(?![\w.])|\+")
OTHERS = {
    "and": "or",
    "or": "and",
    "true": "false",
    "false": "true",
    "<=": "<",
    ">=": ">",
    "+": "-",
}


def edited(text: str, seeded: random.Random) -> str:
    """With one operator or literal of one equation changed."""
    equations = [
        places
        for equation in EQUATION.finditer(text)
        if (
            places := [
                place
                for place in CHANGEABLE.finditer(text, equation.start(), equation.end())
                if not place[0].startswith("--")
            ]
        )
    ]
    place = seeded.choice(seeded.choice(equations))
    return (
        text[: place.start()]
        + (OTHERS.get(place[0]) or str(int(place[0]) + 1))
        + text[place.end() :]
    )


def main() -> None:
    arguments = command_line(" reuse", __doc__).parse_args()
    again, changed, slow = [], [], 0
    for case in chosen(arguments):
        with tempfile.TemporaryDirectory() as folder:
            model, cache = Path(folder) / "model.lus", ("--cache", folder + "/cache")
            text = case.path.read_text(encoding="latin-1")
            model.write_text(text, encoding="latin-1")
            first = check(arguments, model, *cache)
            if first.seconds <= 1 or not is_decided(first):
                continue
            second = check(arguments, model, *cache)
            model.write_text(
                edited(text, random.Random(f"{arguments.seed} {case.name}")), encoding="latin-1"
            )
            third = check(arguments, model, *cache)
        again.append(second.seconds / first.seconds)
        slow += second.seconds > max(first.seconds / 4, 0.5)
        if third.exit_code != 3:
            changed.append(third.seconds / first.seconds)
        times = ", ".join(f"{run.seconds:.2f} s" for run in (first, second, third))
        print(f"{case.name}: {times}", flush=True)
    if not changed:
        raise SystemExit("no file takes over a second")
    print(f"{len(again)} files; a second run takes {statistics.median(again):.3f} of the first")
    print(f"over a quarter of the first, and over 0.5 s: {slow}")
    print(f"after an edit: {statistics.median(changed):.3f} of the first")


if __name__ == "__main__":
    main()
