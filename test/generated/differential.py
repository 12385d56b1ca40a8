"""Compares the simulator, the passes and the engines with the interpreter, and with each other."""

import itertools
from random import Random

from expressions import draw_value
from generate import Generator
from harness import main, require, shrinking
from interpret import Step
from reference import clean_steps, first_firings, label, same_simulation
from subset import INTERPRETED, SMALL_STATES
from syntax import BOOL

ENGINES = ["bmc", "kind", "backward", "pdr", "ic3", "kind,mine", "bmc,sim"]
STEPS, DEPTH, MOST_STATES = 8, 5, 60


def simulate(bench, program, random, finite):
    """Gives the step at which each label first fires."""
    top, steps = program.nodes[-1], []
    for _ in range(STEPS):
        inputs = {name: draw_value(random, type_) for name, type_ in top.inputs.items()}
        inputs |= {"k": random.randrange(3)} if finite and "k" in inputs else {}
        steps.append(Step(program, steps[-1].state if steps else {}, inputs))
    same_simulation(bench, program, bench.model(program), steps)
    return first_firings(steps)


def search(program):
    """Each label's shortest run, and the length up to which all runs were tried."""
    inputs = program.nodes[-1].inputs
    domains = [[False, True] if type_ == BOOL else [0, 1, 2] for type_ in inputs.values()]
    choices = [dict(zip(inputs, each, strict=True)) for each in itertools.product(*domains)]
    lengths, seen, layer, length = {}, set(), [{}], 0
    while layer and len(seen) < MOST_STATES:
        steps = [Step(program, state, choice) for state in layer for choice in choices]
        layer, length = [], length + 1
        for step in (step for step in steps if step.is_allowed):
            lengths = dict.fromkeys(step.fired, length) | lengths
            if (state := frozenset(step.state.items())) not in seen:
                seen.add(state)
                layer.append(step.state)
    return lengths, length if layer else float("inf")


def solve(bench, program, random, finite, fired):
    lengths, searched = search(program) if finite else ({}, 0)
    known = {}
    for level, engine in zip(["-O0", "-O1"], random.sample(ENGINES, 2), strict=True):
        flags = [level, f"--engine={engine}", f"--depth={DEPTH}", "--jobs=1", "--timeout=1"]
        results = bench.json(*bench.model(program), *flags)["properties"]
        for result in (each for each in results if label(each["name"])):
            own, length = label(result["name"]), result.get("length")
            details = f"{flags} {result}, but the reference has {lengths} {fired}"
            if length and searched:
                shortest = lengths.get(own, searched + 1)
                require(shortest <= length, "a trace is not a run", details)
            if result["verdict"] != "unknown":
                answer = (result["verdict"], length if result.get("shortest") else None)
                other = known.get(result["name"], answer)
                same = other[0] == answer[0] and (None in (other[1], answer[1]) or other == answer)
                require(same, "two engines differ", f"{details}, and the other {other}")
                bench.counts["verdicts compared between engines"] += result["name"] in known
                known[result["name"]] = answer
        for own in {*lengths, *fired}:
            least = min(clean_steps(each) for each in results if label(each["name"]) == own)
            length = lengths.get(own) or fired[own] + 1
            require(least < length, "a run was missed", f"{flags} {own} has length {length}")
        bench.counts["runs compared with exhaustive search"] += searched == float("inf")
    bench.counts["programs solved"] += 1


def test(bench, seed):
    # The solver takes most of the time, so it gets each finite program and a sample of the rest.
    finite, solves = seed % 4 == 0, seed % 4 == 0 or seed % 16 == 1
    subset = SMALL_STATES if finite else INTERPRETED
    program = Generator(Random(seed), subset.less(bench.without)).program()

    def compare():
        random = Random(seed)
        fired = simulate(bench, program, random, finite)
        if solves:
            solve(bench, program, random, finite, fired)

    shrinking(bench, program, compare)


if __name__ == "__main__":
    main(test, ["verdicts compared between engines", "runs compared with exhaustive search"])
