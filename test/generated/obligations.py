"""Runs generated tests in the reference interpreter, and sees what they cover.

Each condition is wrapped in a call of its own, by which an obligation's text names it.
"""

import csv
from itertools import accumulate
from random import Random

from generate import Generator
from harness import main, require
from interpret import PLAIN, Step
from subset import FLAT
from syntax import BOOL, Expr, Node, Statement, named

CONNECTIVES = ("not", "and", "or", "xor", "=>")
# Forms whose parts are not evaluated once at each step.
LAZY = {"when", "lazy", "merge", "merge bool", "all"}


def wrap_conditions(program):
    """Gives each wrapped condition's decision."""
    decisions = {}

    def visit(e, decision):
        if e.op in CONNECTIVES:
            e.args = [visit(each, decision or e) for each in e.args]
            return e
        e.args = [visit(each, None) for each in e.args]
        if not decision:
            return e
        body = [Statement("equation", ["b"], [named("a", BOOL)])]
        node = Node(f"c{len(decisions)}", "function", {"a": BOOL}, {"b": BOOL}, body=body)
        program.nodes.insert(0, node)
        decisions[call := Expr("call", BOOL, [e], node)] = decision
        return call

    for statement in program.nodes[-1].body:
        if statement.kind == "equation":
            statement.args = [visit(each, None) for each in statement.args]
    return decisions


class Watched(Step):
    """Notes the value of each part."""

    def __init__(self, *arguments):
        self.seen = {}
        super().__init__(*arguments)

    def value(self, e, at):
        self.seen[e] = super().value(e, at)
        return self.seen[e]

    def flipped(self, e, condition):
        if e.op in CONNECTIVES:
            return PLAIN[e.op](*(self.flipped(each, condition) for each in e.args))
        return self.seen[e] != (e is condition)

    def met(self, decisions, hidden):
        return {
            (condition.data.name, self.seen[condition])
            for condition, decision in decisions.items()
            if condition not in hidden and self.flipped(decision, condition) != self.seen[decision]
        }


def unborn(items, is_late=False):
    """The parts that are evaluated only from the second step on."""
    for e in items:
        yield from [e] * is_late
        for i, each in enumerate(e.args):
            late = (is_late and e.op != "pre") or (e.op == "->" and i == 1)
            yield from unborn([each], late)


def run(program, decisions, rows):
    """What each step meets, up to a broken assertion."""
    state, met = {}, []
    late = set(unborn(each for s in program.nodes[-1].body for each in s.args))
    for row in rows:
        inputs = {
            n: int(row[n]) if n == "k" else row[n] == "true" for n in program.nodes[-1].inputs
        }
        step = Watched(program, state, inputs)
        if not step.is_allowed:
            break
        for name in row.keys() & program.nodes[-1].outputs:
            require(row[name].lower() == str(step.values[name]).lower(), "a wrong output", row)
        state = step.state
        met.append(step.met(decisions, () if met else late))
    return met


def callee(text):
    """The name, if the whole text is one call."""
    name, bracket, rest = text.lstrip("(").partition("(")
    depths = list(accumulate({"(": 1, ")": -1}.get(each, 0) for each in rest))
    return name if bracket and not rest[depths.index(-1) :].strip(")") else None


def test(bench, seed):
    random = Random(seed)
    program = Generator(random, FLAT.less({*LAZY, *bench.without})).program()
    decisions = wrap_conditions(program)
    model = bench.model(program)
    made = bench.json("testgen", *model, "--out=tests", "--timeout=20", "--jobs=1")
    met = {}
    for path in made["tests"]:
        rows = list(csv.DictReader((bench.folder / path).read_text().splitlines()))
        met[path] = run(program, decisions, rows)
        require(len(met[path]) == len(rows), "a test breaks an assertion", path)
    by_chance = set()
    for _ in range(30):
        values = {n: "012" if n == "k" else ["true", "false"] for n in program.nodes[-1].inputs}
        rows = [{n: random.choice(each) for n, each in values.items()} for _ in range(6)]
        by_chance.update(*run(program, decisions, rows))
    names = {condition.data.name for condition in decisions}
    for each in made["obligations"]:
        name = callee(each["text"])
        key = name, each["value"]
        if name not in names:
            continue
        if each["status"] == "covered":
            require(key in met[each["test"]][each["step"]], "not covered", each)
        else:
            require(each["status"] == "infeasible" and key not in by_chance, "feasible", each)
        bench.counts[each["status"]] += 1
    if made["tests"]:
        again = bench.json("coverage", *model, *made["tests"])
        covered = [[o["status"] == "covered" for o in d["obligations"]] for d in (made, again)]
        require(covered[0] == covered[1], "coverage and testgen differ")


if __name__ == "__main__":
    main(test, ["covered", "infeasible"])
