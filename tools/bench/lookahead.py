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


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/dev bench lookahead", description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--lusv", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--models", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    optimiser = str(Path(arguments.lusv).with_name("lusv-opt"))
    draws = random.Random(arguments.seed)
    files = sorted(arguments.corpus.rglob("*.lus"))
    draws.shuffle(files)

    families: set[str] = set()
    for file in files:
        family = re.split(r"[_\d]", file.stem)[0].lower()
        if family in families or len(families) == arguments.models:
            continue
        streams = atoms(measure([optimiser, str(file), "-O0"], LIMIT_SECONDS).output)
        if len(streams) < 2:
            continue
        families.add(family)
        first, second = draws.sample(streams, 2)
        for formula in FORMULAS:
            with tempfile.TemporaryDirectory() as folder:
                # Only the formula is checked.
                model, question = Path(folder, "model.lus"), Path(folder, "f.intohylo")
                model.write_bytes(re.sub(rb"--[%!]PROPERTY", b"-- ", file.read_bytes()))
                question.write_text(formula, encoding="utf-8")
                words = [
                    str(model),
                    f"--modal={question}",
                    f"--atom=p1={first}",
                    f"--atom=p2={second}",
                ]
                run = measure([arguments.lusv, *words, "--json", f"--timeout={LIMIT_SECONDS}"], 60)
                lowered = measure([optimiser, *words], LIMIT_SECONDS).output
            verdict = json.loads(run.output)["properties"][0]["verdict"]
            by = ", by the passes" if re.search(r'target "f" (true|false)', lowered) else ""
            print(
                f"{file.name}: {formula}, on {first} and {second}: {verdict}{by}, {run.seconds:.2f} s"
            )


if __name__ == "__main__":
    main()
