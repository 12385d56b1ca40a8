"""Measures checks at a real project's size: many properties, many nodes, and a large machine."""

import argparse
import shlex
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench.scaling import best, show, write


def properties(claim: str) -> Callable[[int], str]:
    """Of one counter and one input. In the claim, `{k}` is each property's number."""

    def model(count: int) -> str:
        names = [f"p{k}" for k in range(1, count + 1)]
        body = "".join(
            f"  {name} = {claim.format(k=k)};\n  --%PROPERTY {name};\n"
            for k, name in enumerate(names, 1)
        )
        head = f"node top(i: int) returns (x: int);\nvar {', '.join(names)}: bool;\n"
        return f"{head}let\n  x = 0 -> pre x + 1;\n{body}tel\n"

    return model


def chain(count: int) -> str:
    """Nodes with contracts, each of which calls the one before."""
    contract = "(*@contract assume x >= 0; guarantee y >= x; *)"
    return "".join(
        f"node n{k}(x: int) returns (y: int);\n{contract}\n"
        f"let y = {f'n{k - 1}(x)' if k else 'x'} + (0 -> 1); tel\n"
        for k in range(count)
    )


def machine(count: int) -> str:
    """An enum whose states form a ring, with one property that holds and one that does not."""
    states = [f"S{k}" for k in range(count)]
    moves = "".join(
        f"    if pre s = {state} then {states[(k + 1) % count]} else\n"
        for k, state in enumerate(states)
    )
    return (
        f"type State = enum {{ {', '.join(states)}, Lost }};\n"
        "node top(go: bool) returns (s: State);\n"
        f"let\n  s = S0 -> if not go then pre s else\n{moves}    Lost;\n"
        f'  check "kept" s <> Lost;\n  check "short" s <> {states[-1]};\ntel\n'
    )


MODULAR = ["--modular", "--compositional"]
WORK: dict[str, tuple[Callable[[int], str], tuple[int, ...], list[str]]] = {
    "valid properties": (properties("x >= -{k}"), (500, 1000, 5000), []),
    "properties that one trace breaks": (properties("x <= 0 or x > {k}"), (500, 5000), []),
    "properties that each need a trace": (properties("x = 0 or i <> {k}"), (500, 5000), []),
    "chained nodes": (chain, (100, 1000), MODULAR),
    "states": (machine, (1000,), []),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/dev bench projects", description=__doc__)
    parser.add_argument("--lusv", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--peer", help="a peer's command, with {} for the file")
    parser.add_argument("--match", default="", help="run the work whose name has this")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for what, (make, counts, flags) in WORK.items():
            for count in counts if arguments.match in what else ():
                model = write(Path(folder) / "model.lus", make(count))
                run = best([arguments.lusv, model, "--jobs", "2", *flags])
                totals = run.output.strip().rpartition("\n")[2]
                show(f"{count} {what}", run, f"{run.workers} workers at once; {totals}")
                if arguments.peer and what == "valid properties" and count == 1000:
                    peer = [word.replace("{}", model) for word in shlex.split(arguments.peer)]
                    show(f"{count} {what}, peer", best(peer))


if __name__ == "__main__":
    main()
