"""Measures the front end, the simulator and the Kripke evaluator on generated inputs."""

import argparse
import json
import random
import re
import shlex
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from bench.measure import Measurement, measure

PATIENCE_SECONDS = 40


def best(command: list[str]) -> Measurement:
    runs = [measure(command, PATIENCE_SECONDS)]
    runs += [measure(command, PATIENCE_SECONDS) for _ in range(2 if runs[0].seconds < 3 else 0)]
    return min(runs, key=lambda run: run.seconds)


def show(what: str, run: Measurement, more: str = "") -> None:
    print(f"{what}: {run.seconds:.3f} s, {run.megabytes:.0f} MB, exit {run.exit_code} {more}")


def write(path: Path, text: str) -> str:
    path.write_text(text, encoding="utf-8")
    return str(path)


def counters(count: int) -> str:
    """Integer streams that all feed the output."""
    names = ", ".join(f"v{i}" for i in range(1, count + 1))
    equations = "".join(
        f"  v{i} = 0 -> if v{i - 1} > pre v{i} then pre v{i} + 1 else v{i - 1} - {i % 7};\n"
        for i in range(1, count + 1)
    )
    head = f"node top(v0: int) returns (y: int);\nvar {names}: int;\n"
    return f"{head}let\n{equations}  y = v{count};\n  check y = y;\ntel\n"


def lowering(lusv: str, folder: Path) -> None:
    for count in (1_000, 10_000, 100_000):
        model = write(folder / "model.lus", counters(count))
        show(f"{count} equations to the IR", best([lusv, model, "--parse-only"]))
        show(f"{count} equations through the passes", best([lusv, model, "--list", "--stats"]))


def simulation(lusv: str, folder: Path) -> None:
    command = [lusv, "simulate", write(folder / "model.lus", counters(100))]
    first = measure([*command, "--steps", "1", "--json"], PATIENCE_SECONDS)
    operations = json.loads(first.output)["operations_per_step"]
    for steps in (100_000, 1_000_000):
        run = best([*command, "--steps", str(steps), "--csv"])
        rate = operations * steps / run.seconds / 1e6
        show(f"{steps} steps", run, f"{rate:.0f} million operations a second")


def ladder(worlds: int) -> str:
    """A model in which world 0 sees all others, and each of those the next."""
    edges = [(0, i) for i in range(1, worlds)] + [(i, i + 1) for i in range(1, worlds - 1)]
    lines = ["s SATISFIABLE", "c #var #worlds #relations #edges", f"v 2 {worlds} 1 {len(edges)}"]
    lines += [f"v 1 {'-2' if i % 2 else '2'} 0" for i in range(worlds)]
    return "\n".join(lines + [f"v r1 w{a} w{b}" for a, b in edges]) + "\n"


def preorder(worlds: int, is_total: bool) -> str:
    """A frame of S4 with all its edges: each world sees all, or else itself and those after it."""
    edges = [f"r1 w{a} w{b}" for a in range(worlds) for b in range(0 if is_total else a, worlds)]
    return "\n".join([f"1 {worlds} 1 {len(edges)}", *["1 0"] * worlds, *edges, ""])


def write_frames(folder: Path) -> dict[str, str]:
    return {
        what: write(folder / f"{what}.model", preorder(2000, is_total))
        for what, is_total in (("an order of 2000 worlds", False), ("a cluster of 2000", True))
    }


def frames(lusv: str, folder: Path) -> None:
    with ProcessPoolExecutor(1) as writer:
        models = writer.submit(write_frames, folder).result()
    formula = write(folder / "frame.intohylo", "[r1]p1")
    for what, model in models.items():
        run = best([lusv, "modal", "check", formula, model, "--logic", "S4"])
        show(f"S4, {what}", run, run.output.strip())


def joined(corpus: Path, size: int) -> str:
    """Formulas that the original can read, as one disjunction of about that many bytes."""
    files = sorted(corpus.rglob("*.intohylo"))
    random.Random(1).shuffle(files)
    parts: list[str] = []
    for file in files:
        text = file.read_text().replace("begin", "").replace("end", "")
        if sum(map(len, parts)) + len(text) <= size and not re.search(r"\b[^\Wpr\d]\d", text):
            parts.append(f"({text})")
    return f"begin (p1 | {' | '.join(parts)}) end\n"


def write_kripke_cases(folder: Path, corpus: Path | None) -> dict[str, list[str]]:
    small = "begin ([r1](p1 & (p2 | ~p2) & [r1]p1)) end\n"
    cases = {f"{n} worlds": (small, ladder(n)) for n in (10_000, 100_000, 1_000_000)}
    for depth in (100_000, 1_000_000):
        cases[f"depth {depth}"] = (f"begin {'[r1]' * depth}p1 end\n", ladder(2))
    for text in [joined(corpus, size) for size in (1_200_000, 12_000_000)] if corpus else []:
        cases[f"{len(text) / 1e6:.1f} MB of formulas"] = (text, ladder(2))
    return {
        what: [write(folder / f"{what}.intohylo", formula), write(folder / f"{what}.model", model)]
        for what, (formula, model) in cases.items()
    }


def kripke(checkers: dict[str, str], folder: Path, corpus: Path | None) -> None:
    # A child's peak memory starts from its parent's, so this process must stay small.
    with ProcessPoolExecutor(1) as writer:
        cases = writer.submit(write_kripke_cases, folder, corpus).result()
    for what, paths in cases.items():
        for name, program in checkers.items():
            run = best(["sh", "-c", f'exec {program} "$0" < "$1"', *paths])
            show(f"{what}, {name}", run, run.output[:40].strip())


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/dev bench scaling", description=__doc__)
    parser.add_argument("--lusv", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--formulas", type=Path, help="a corpus of modal formulas to join")
    parser.add_argument("--peer", help="the original mdk-verifier")
    arguments = parser.parse_args()
    checkers = {"lusv": shlex.quote(str(Path(arguments.lusv).with_name("mdk-verifier")))}
    checkers |= {"peer": arguments.peer} if arguments.peer else {}
    with tempfile.TemporaryDirectory() as folder:
        kripke(checkers, Path(folder), arguments.formulas)
        frames(arguments.lusv, Path(folder))
        lowering(arguments.lusv, Path(folder))
        simulation(arguments.lusv, Path(folder))


if __name__ == "__main__":
    main()
