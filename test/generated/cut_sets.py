"""Compares cut sets with a search of all subsets, by exploring the states in the interpreter."""

import itertools
from dataclasses import replace
from random import Random

from generate import Generator
from harness import main, require
from interpret import Step
from spelling import program_text
from subset import FLAT
from syntax import BOOL, Expr, Statement, literal, named

INPUTS = ("a", "b", "c")


def formula(random, names, depth):
    if depth == 0:
        atom = named(random.choice(names), BOOL)
        if random.random() < 0.15:
            return Expr("->", BOOL, [literal(BOOL, True), Expr("pre", BOOL, [atom])])
        return atom
    parts = [formula(random, names, random.randrange(depth)) for _ in range(2)]
    return Expr(random.choice(["and", "or", "or", "=>"]), BOOL, parts)


def without(program, lost):
    top = program.nodes[-1]
    kept = [each for each in top.contract if each.data not in lost]
    return replace(program, nodes=[replace(top, contract=kept)])


def fails(program):
    names = program.nodes[-1].inputs
    choices = [range(3) if name == "k" else (False, True) for name in names]
    states, seen = [{}], set()
    for state in states:
        for values in itertools.product(*choices):
            step = Step(program, state, dict(zip(names, values, strict=True)))
            if step.is_allowed and "P" in step.fired:
                return True
            if step.is_allowed and (key := frozenset(step.state.items())) not in seen:
                seen.add(key)
                states.append(step.state)
    return False


def test(bench, seed):
    random = Random(seed)
    program = Generator(random, replace(FLAT, depth=2, streams=(1, 2), checks=0)).program()
    top = program.nodes[-1]
    top.inputs |= dict.fromkeys(INPUTS, BOOL)
    labels = [f"A{i}" for i in range(random.randint(2, 4))]
    top.contract = [
        Statement("assume", args=[formula(random, INPUTS, random.randrange(2))], data=each)
        for each in labels
    ]
    streams = [name for name, type_ in (top.locals | top.outputs).items() if type_ == BOOL]
    top.body.append(
        Statement("check", args=[formula(random, [*INPUTS * 3, *streams], 2)], data="P")
    )
    text = program_text(program).replace('assume "A', 'weakly assume "A')
    model = bench.model(program, text=text)
    (result,) = bench.json(*model, "--cut-sets", "--prop=P", "--timeout=20", "--jobs=1")[
        "properties"
    ]
    minimal = []
    for size in range(len(labels) + 1):
        for lost in map(set, itertools.combinations(labels, size)):
            if not any(each < lost for each in minimal) and fails(without(program, lost)):
                minimal.append(lost)
    if minimal == [set()]:
        return require(result["verdict"] == "falsifiable", "a wrong verdict", result)
    found = sorted(map(sorted, result["cut_sets"]))
    require(result["all_cut_sets"] and found == sorted(map(sorted, minimal)), "other sets", minimal)
    for lost, run in zip(result["cut_sets"], result["cut_set_traces"], strict=True):
        state = {}
        for row in zip(*(run["trace"][name] for name in top.inputs), strict=True):
            values = [int(each) if each.isdigit() else each == "true" for each in row]
            step = Step(without(program, lost), state, dict(zip(top.inputs, values, strict=True)))
            require(step.is_allowed, "a trace breaks an item that it keeps", run)
            state = step.state
        require("P" in step.fired, "a trace does not fail", run)
        bench.counts["sets of one" if len(lost) == 1 else "larger sets"] += 1


if __name__ == "__main__":
    main(test, ["sets of one", "larger sets"])
