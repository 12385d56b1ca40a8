"""Compares lusv's runs and verdicts for one main node with the reference interpreter's."""

import csv
import io
import re
from dataclasses import replace

from cells import columns, read
from differential import clean_steps, label
from expressions import draw_value
from harness import require
from interpret_classic import ClassicStep, is_present
from interpret_theories import TooLarge, is_small
from syntax import array, zero

STEPS, MOST_SIZE = 5, 1000
SMALL_SIZE, LARGE_SIZE = 3, 257
"""By default, lusv writes out an array of the one, and keeps one of the other whole."""


def own_label(name):
    return "termination" if re.search(r"\btermination of ", name) else label(name)


def run(program, rows):
    """The steps, up to one that is too large."""
    steps = []
    try:
        for inputs in rows:
            steps.append(ClassicStep(program, steps[-1].state if steps else {}, inputs))
    except (TooLarge, RecursionError):
        pass
    return steps


def random_run(program, random):
    top, size, rows = program.nodes[-1], program.size or random.randint(1, 5), []
    for _ in range(STEPS):
        rows.append(row := {"N": size})
        for name, type_ in top.inputs.items():
            value = draw_value(random, type_, size)
            while name in top.bounds and not is_small(type_, value):
                value = draw_value(random, type_, size)
            row[name] = value if is_present_input(top, name, row) else None
    return run(program, rows)


def is_present_input(top, name, row):
    return is_present(top.clocks.get(name, ()), row)


def first_firings(steps):
    """The first step at which each label fires, while the assumptions have held."""
    fired = {}
    for number, step in enumerate(steps):
        if not step.is_allowed:
            break
        fired = dict.fromkeys(step.fired, number) | fired
    return fired


def rows_of(trace):
    return [dict(zip(trace, row, strict=True)) for row in zip(*trace.values(), strict=True)]


def same_values(streams, steps, trace, where):
    for number, (step, row) in enumerate(zip(steps, rows_of(trace), strict=True)):
        for name, type_ in streams.items():
            if (value := step.values[name]) is not None or where == "simulation":
                given = read(name, type_, row, step.size)
                details = f"{name} at step {number} is {value}, not {given}"
                require(given == value, f"a value differs in a {where}", details)


def simulate(bench, program, model, steps, has_clocks=True):
    """`model` is the program as lusv is given it. Without clocks, nothing in it is absent."""
    top = program.nodes[-1]
    steps = steps[: next((i for i, each in enumerate(steps) if each.has_guessed), None)]
    if not steps:
        return
    table = io.StringIO()
    for number, step in enumerate(steps):
        row = {} if program.size else {"N": step.size}
        for name, type_ in top.inputs.items():
            value = step.values[name]
            if type_.kind == "long" and program.size == SMALL_SIZE:
                type_ = array(type_.of[1], SMALL_SIZE)
            row |= columns(name, type_, zero(type_) if value is None and not has_clocks else value)
        csv.writer(table, lineterminator="\n").writerows([row, row.values()][number > 0 :])
    watches = [f"--watch={name}" for name in top.locals]
    inputs = bench.write("inputs.csv", table.getvalue())
    result = bench.json("simulate", *model, f"--node={top.name}", "--inputs", inputs, *watches)
    where = "simulation" if has_clocks else "translation's simulation"
    same_values(top.inputs | top.outputs | top.locals, steps, result["trace"], where)
    broken = next((i for i, each in enumerate(steps) if not each.is_allowed), None)
    require(result.get("failed_assumption", {}).get("step") == broken, "an assumption differs")
    seen, fired = {}, first_firings(steps)
    for each in result["properties"]:
        if (at := each.get("violated_at", each.get("reached_at"))) is not None:
            seen[own_label(each["name"])] = min(at, seen.get(own_label(each["name"]), at))
    require(seen == fired, "a property differs", f"{seen} should be {fired}")
    bench.counts["simulations compared"] += 1


def replay(bench, program, result):
    """The steps of a result's trace, which must be a run that ends as the result says."""
    top, rows = program.nodes[-1], rows_of(result["trace"])
    try:
        size = program.size or int(rows[0].get("N", 1))
        if size > MOST_SIZE:
            raise TooLarge
        given = [
            {"N": size} | {n: read(n, t, row, size) for n, t in top.inputs.items()} for row in rows
        ]
        for row in given:  # A translation has values where the program has none.
            for name in top.inputs:
                row[name] = row[name] if is_present_input(top, name, row) else None
        steps = run(program, given)
        if len(steps) < result["length"] or any(each.has_guessed for each in steps):
            raise TooLarge
        same_values(top.outputs, steps, result["trace"], "trace")
    except TooLarge:
        bench.counts["traces too large or too open to replay"] += 1
        return []
    require(all(each.is_allowed for each in steps), "a trace breaks an assumption", result)
    require(own_label(result["name"]) in steps[-1].fired, "a trace does not replay", result)
    bench.counts["traces replayed"] += 1
    return steps


def judge(bench, program, results, runs):
    """No result may deny what one of the runs, or another result's trace, shows."""
    runs = [*runs, *(replay(bench, program, each) for each in results if "trace" in each)]
    for steps in runs:
        for own, at in first_firings(steps).items():
            theirs = [each for each in results if own_label(each["name"]) == own]
            require(theirs, "a property is missing", own)
            details = f"{theirs} fires at step {at} of {[each.values for each in steps]}"
            require(min(map(clean_steps, theirs)) <= at, "a run was missed", details)


def main_nodes(program):
    """The program, and the same with each recursive function as its main node."""
    return [program, *(replace(program, nodes=[n]) for n in program.nodes if n.measure)]
