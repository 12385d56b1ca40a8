"""Decides modal properties of depth 3 on a corpus's models. A seed chooses models and streams."""

import argparse
import json
import random
import re
import tempfile
from pathlib import Path

from bench.measure import measure

FORMULAS = ("p1 -> <r1>[r1]<r1>(p1 & p2)", "p1 -> [r1]<r1>[r1](p1 | p2)")
NAME = r'%(?:"[^"]*"|[^\s,]+)'
LIMIT_SECONDS = 10
MOST_DRAWS = 50


def atoms(system: str) -> list[str]:
    """The Boolean streams that read both an integer input and memory within a step."""
    reads: dict[str, set[str]] = {}
    booleans: set[str] = set()
    streams = []
    for name, op, rest in re.findall(rf"^ *({NAME}) = (\w+)([^{{\n]*)", system, re.MULTILINE):
        operands = [] if op == "latch" else re.findall(NAME, rest)
        is_variable = op in ("input", "latch")
        reads[name] = {op + " " + rest.split()[0]} if is_variable else set()
        reads[name].update(*(reads[each] for each in operands))
        copies = op in ("wire", "ite") and booleans.intersection(operands[op == "ite" :])
        if (
            copies
            or " bool" in rest
            or op in ("not", "and", "or", "xor", "implies", "eq", "lt", "le")
        ):
            booleans.add(name)
        if op == "wire" and name in booleans and {"input int", "latch int"} <= reads[name]:
            streams.append(name[1:].strip('"'))
    return streams


def question(folder: Path, formula: str, streams: list[str]) -> list[str]:
    (folder / "f.intohylo").write_text(formula, encoding="utf-8")
    names = [f"--atom=p{number}={stream}" for number, stream in enumerate(streams, 1)]
    return [str(folder / "model.lus"), f"--modal={folder / 'f.intohylo'}", *names]


def needs_engines(optimiser: str, words: list[str]) -> bool:
    lowered = measure([optimiser, *words], LIMIT_SECONDS).output
    return not re.search(r'target "f" (true|false)', lowered)


def run_model(lusv: str, file: Path, folder: Path, draws: random.Random) -> bool:
    """Asks each formula of the first pair of streams on which the passes do not decide it."""
    optimiser = str(Path(lusv).with_name("lusv-opt"))
    streams = atoms(measure([optimiser, str(file), "-O0"], LIMIT_SECONDS).output)
    if len(streams) < 2:
        return False
    # Only the formula is checked.
    (folder / "model.lus").write_bytes(re.sub(rb"--[%!]PROPERTY", b"-- ", file.read_bytes()))
    pairs = [draws.sample(streams, 2) for _ in range(MOST_DRAWS)]
    chosen = {}
    for formula in FORMULAS:
        fit = (p for p in pairs if needs_engines(optimiser, question(folder, formula, p)))
        if not (pair := next(fit, None)):
            return False
        chosen[formula] = pair
    for formula, pair in chosen.items():
        words = [*question(folder, formula, pair), "--json", f"--timeout={LIMIT_SECONDS}"]
        run = measure([lusv, *words], 2 * LIMIT_SECONDS)
        verdict = json.loads(run.output)["properties"][0]["verdict"]
        print(f"{file.name}: {formula}, on {' and '.join(pair)}: {verdict}, {run.seconds:.2f} s")
    return True


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/dev bench lookahead", description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--lusv", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--models", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    draws = random.Random(arguments.seed)
    files = sorted(arguments.corpus.rglob("*.lus"))
    draws.shuffle(files)

    families: set[str] = set()
    with tempfile.TemporaryDirectory() as folder:
        for file in files:
            family = re.split(r"[_\d]", file.stem)[0].lower()
            is_wanted = family not in families and len(families) < arguments.models
            if is_wanted and run_model(arguments.lusv, file, Path(folder), draws):
                families.add(family)


if __name__ == "__main__":
    main()
