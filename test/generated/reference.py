"""Compares lusv's runs and verdicts for one main node with the reference interpreter's."""

import csv
import io
import itertools
import re
from contextlib import suppress
from dataclasses import replace

from cells import columns, read
from expressions import draw_value
from harness import require
from interpret_classic import ClassicStep, is_present
from interpret_theories import TooLarge, is_small
from syntax import array, zero

STEPS, MOST_SIZE = 5, 1000


def label(name):
    """The same for all instances of a property. Those that only guard others have none."""
    found = re.search(r"(p\d+)(?: #\d+)?$|(v\d+): |(some mode is active|termination)", name)
    return None if not found or name.startswith("the guard") else found[found.lastindex]


def clean_steps(result):
    """For how many steps the result claims that nothing fires."""
    if "length" in result:
        return result["length"] - 1 if result["shortest"] else 0
    return result.get("holds_for", float("inf"))


def run(program, rows):
    """The steps, up to one that is too large. It drops each input that its clock makes absent."""
    steps, clocks = [], program.nodes[-1].clocks
    with suppress(TooLarge, RecursionError):
        for row in rows:
            inputs = {n: v if is_present(clocks.get(n, ()), row) else None for n, v in row.items()}
            steps.append(ClassicStep(program, steps[-1].state if steps else {}, inputs))
    return steps


def random_run(program, random):
    top, size = program.nodes[-1], program.size or random.randint(1, 5)

    def draw(name, type_):
        values = (draw_value(random, type_, size) for _ in itertools.count())
        return next(each for each in values if name not in top.bounds or is_small(type_, each))

    rows = ({name: draw(name, type_) for name, type_ in top.inputs.items()} for _ in range(STEPS))
    return run(program, ({"N": size} | each for each in rows))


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


def same_values(streams, steps, trace, has_clocks):
    """Without clocks, the trace has some value where a stream is absent."""
    for number, (step, row) in enumerate(zip(steps, rows_of(trace), strict=True)):
        for name, type_ in streams.items():
            if (value := step.values[name]) is not None or has_clocks:
                given = read(name, type_, row, step.values.get("N"))
                details = f"{name} at step {number} is {value}, not {given}"
                require(given == value, "a value differs", details)


def input_table(program, steps, has_clocks):
    table = io.StringIO()
    for number, step in enumerate(steps):
        row = {"N": step.values["N"]} if "N" in step.values else {}
        for name, type_ in program.nodes[-1].inputs.items():
            value = step.values[name]
            if type_.kind == "long" and program.size:
                type_ = array(type_.of[1], program.size)
            row |= columns(name, type_, zero(type_) if value is None and not has_clocks else value)
        csv.writer(table, lineterminator="\n").writerows([row, row.values()][number > 0 :])
    return table.getvalue()


def same_simulation(bench, program, model, steps, has_clocks=True):
    """`model` gives lusv the program or a twin of it."""
    top = program.nodes[-1]
    watches = [f"--watch={name}" for name in top.locals]
    inputs = bench.write("inputs.csv", input_table(program, steps, has_clocks))
    result = bench.json("simulate", *model, "--inputs", inputs, *watches)
    same_values(top.inputs | top.outputs | top.locals, steps, result["trace"], has_clocks)
    broken = next((i for i, each in enumerate(steps) if not each.is_allowed), None)
    require(result.get("failed_assumption", {}).get("step") == broken, "an assumption differs")
    seen, fired = {}, first_firings(steps)
    for each in result["properties"]:
        if (at := each.get("violated_at", each.get("reached_at"))) is not None:
            seen[label(each["name"])] = min(at, seen.get(label(each["name"]), at))
    require(seen == fired, "a property differs", f"{seen} should be {fired}")
    bench.counts["programs simulated"] += 1


def replay(bench, program, result):
    """The steps of a result's trace, which must be a run that ends as the result says."""
    top, rows = program.nodes[-1], rows_of(result["trace"])
    try:
        size = program.size or int(rows[0].get("N", 1))
        if size > MOST_SIZE:
            raise TooLarge
        given = ({n: read(n, t, row, size) for n, t in top.inputs.items()} for row in rows)
        steps = run(program, ({"N": size} | each for each in given))
        is_open = any(each.has_guessed for each in steps)
        if len(steps) < result["length"] or is_open and label(result["name"]) != "termination":
            raise TooLarge
        same_values({} if is_open else top.outputs, steps, result["trace"], False)
    except TooLarge:
        bench.counts["traces too large or too open to replay"] += 1
        return []
    require(all(each.is_allowed for each in steps), "a trace breaks an assumption", result)
    require(label(result["name"]) in steps[-1].fired, "a trace does not replay", result)
    bench.counts["traces replayed"] += 1
    return steps


def judge(bench, program, results, runs):
    """No result may deny what one of the runs, or another result's trace, shows."""
    runs = [*runs, *(replay(bench, program, each) for each in results if "trace" in each)]
    for steps in runs:
        for own, at in first_firings(steps).items():
            theirs = [each for each in results if label(each["name"]) == own]
            require(theirs, "a property is missing", own)
            details = f"{theirs} fires at step {at} of {[each.values for each in steps]}"
            require(min(map(clean_steps, theirs)) <= at, "a run was missed", details)


def main_nodes(program):
    """The program, and the same with each recursive function as its main node."""
    return [program, *(replace(program, nodes=[n]) for n in program.nodes if n.measure)]
