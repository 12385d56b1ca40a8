"""Compares the simulator, the passes and the engines with the interpreter, and with each other."""

import itertools
import re
from fractions import Fraction
from random import Random

from expressions import draw_value
from generate import Generator
from harness import main, require, shrinking
from interpret import Step
from subset import INTERPRETED, SMALL_STATES
from syntax import BOOL, REAL, scalars

ENGINES = ["bmc", "kind", "backward", "pdr", "ic3", "kind,mine", "bmc,sim"]
STEPS, DEPTH, MOST_STATES = 8, 5, 60


def shown(type_, value):
    return str(value).lower() if type_ == BOOL else str(value)


def label(name):
    """The same for all instances of a property. Those that only guard others have none."""
    found = re.search(r"(p\d+)( #\d+)?$|(v\d+): |(some mode is active)", name)
    return None if not found or name.startswith("the guard") else found[1] or found[3] or found[4]


def simulate(bench, program, random, finite):
    """Gives the step at which each label first fires."""
    top = program.nodes[-1]
    streams = top.inputs | top.outputs | top.locals
    state, rows, fired, broken = {}, [], {}, None
    for number in range(STEPS):
        inputs = {name: draw_value(random, type_) for name, type_ in top.inputs.items()}
        inputs |= {"k": random.randrange(3)} if finite and "k" in inputs else {}
        step = Step(program, state, inputs)
        state = step.state
        rows.append([each for n, t in streams.items() for each in scalars(n, t, step.values[n])])
        broken = number if broken is None and not step.is_allowed else broken
        fired = (dict.fromkeys(step.fired, number) if broken is None else {}) | fired
    lines = [[name for name, _, _ in rows[0]], *([shown(t, v) for _, t, v in row] for row in rows)]
    table = bench.write("inputs.csv", "".join(",".join(line) + "\n" for line in lines))
    watches = [f"--watch={name}" for name in top.locals]
    run = bench.json("simulate", *bench.model(program), "--inputs", table, *watches)
    for number, row in enumerate(rows):
        for name, type_, value in row:
            given = run["trace"][name][number]
            same = Fraction(given) == value if type_ == REAL else given == shown(type_, value)
            require(same, "a value differs", f"{name} at step {number} is {value}, not {given}")
    require(run.get("failed_assumption", {}).get("step") == broken, "an assumption differs", broken)
    seen = {}
    for each in run["properties"]:
        if (at := each.get("violated_at", each.get("reached_at"))) is not None:
            seen[label(each["name"])] = min(at, seen.get(label(each["name"]), at))
    require(seen == fired, "a property differs", f"{seen} should be {fired}")
    bench.counts["programs simulated"] += 1
    return fired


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


def clean_steps(result):
    """For how many steps the result claims that nothing fires."""
    if "length" in result:
        return result["length"] - 1 if result["shortest"] else 0
    return result.get("holds_for", float("inf"))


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
