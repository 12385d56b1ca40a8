"""Draws programs with classic clocks, and translates them to `condact`."""

from dataclasses import replace
from functools import reduce

from expressions import Expressions, Place
from generate import Generator
from syntax import (
    BOOL,
    CLOCKED,
    ENUM,
    INT,
    INT8,
    PARAMETER,
    REAL,
    RECORD,
    TUPLE,
    Expr,
    Node,
    Program,
    Statement,
    free_names,
    literal,
    named,
    substitute,
    walk,
    zero,
)

TYPES = (BOOL, BOOL, INT, INT, INT, INT, ENUM, RECORD, TUPLE, INT8, REAL)
SAMPLING = ("sample", "cases", "pick", "current", "hold")


def holds(case):
    name, value = case
    type_ = BOOL if isinstance(value, bool) else ENUM
    return Expr("=", BOOL, [named(name, type_), literal(type_, value)])


class Sampled(Expressions):
    """Once there is a `top`, it draws for that node. `ready` are the streams defined so far."""

    top = None

    def place(self, clock, is_delayed=False):
        top = self.top
        streams = top.inputs | top.locals | top.outputs
        before = {name: each for name, each in streams.items() if top.clocks[name] == clock}
        now = before if is_delayed else {n: t for n, t in before.items() if n in self.ready}
        return Place(now, before, clock=clock)

    def on(self, clock, type_, at, depth):
        return self.expr(type_, self.place(clock, at.now is at.before), depth)

    def anchored(self, value, clock):
        """What reads no stream would take the clock of its place."""
        if not clock or any(each.op in SAMPLING for each in walk([value])) or free_names(value):
            return value
        return Expr("sample", value.type, [self.anchored(value, clock[:-1])], clock)

    def cases(self, clock):
        """For each stream on this clock that is a clock itself, the clocks that it gives."""
        return [
            [(*clock, (name, value)) for value in type_.parts or (False, True)]
            for name, type_ in self.clocks.items()
            if self.top.clocks[name] == clock and name in self.ready
        ]

    def expr(self, type_, at, depth):
        if not self.top or not at.before or depth < 0 or self.chance(0.6):
            return super().expr(type_, at, depth)
        slower = self.cases(at.clock)
        op = self.pick("fby", *["sample"] * 2 * bool(at.clock), *["cases", "hold"] * bool(slower))
        if op == "fby":
            first = self.expr(type_, replace(at, guarded=False), depth - 2)
            return Expr(op, type_, [first, self.expr(type_, self.place(at.clock, True), depth - 1)])
        if op == "sample":
            return Expr(op, type_, [self.on(at.clock[:-1], type_, at, depth - 1)], at.clock)
        clocks = self.random.choice(slower)
        if op == "cases":
            op = "pick" if type_ == INT and not clocks[2:] and self.chance(0.3) else op
            branches = [self.on(each, type_, at, depth - 1) for each in clocks]
            return Expr(op, type_, branches, [each[-1] for each in clocks])
        clock = self.random.choice(clocks)
        value = self.anchored(self.on(clock, type_, at, depth - 1), clock)
        if self.may("current", 0.05):
            return Expr("current", type_, [value], clock)
        return Expr(op, type_, [value, self.leaf(type_, at)], clock)

    def lazily(self, at):
        return at.without_memory() if self.top else super().lazily(at)

    def clocked(self, op, call, at, clock=None):
        """A literal default is the same on every clock."""
        result = super().clocked(op, call, at, clock)
        if call.type != PARAMETER:
            result.args[2] = self.literal(call.type)
        return result


class Clocks(Generator):
    Draw = Sampled

    def __init__(self, random, subset, names):
        super().__init__(random, replace(subset, types=TYPES), names)

    def declare(self, variables, prefix, type_, clock):
        variables[name := self.draw.fresh(prefix)] = type_
        self.draw.top.clocks[name] = clock
        return name

    def define(self, name, type_):
        draw, clock = self.draw, self.draw.top.clocks[name]
        (value,) = self.equation(name, type_, draw.place(clock), self.subset.depth).args
        draw.top.body.append(Statement("equation", [name], [value], clock=clock))
        draw.ready.add(name)

    def state(self, kind, condition, clock):
        args = [self.draw.anchored(condition, clock)]
        self.draw.top.body.append(Statement(kind, [], args, data=self.claims.label(), clock=clock))

    def program(self):
        draw, choice = self.draw, self.random.choice
        for _ in range(self.random.randint(1, 2)):
            draw.nodes.append(self.callee())
        # Kind 2's `merge` is no part of such a node, and a sample is made once.
        draw.subset = draw.subset.less({"merge", "memory in quantifier"})
        top = draw.top = Node("top", "node", {}, {})
        draw.clocks, draw.ready, clocks = {}, set(), [()]
        for _ in range(self.random.randint(1, 2)):
            type_, clock = choice([BOOL, BOOL, ENUM]), choice(clocks)
            is_input = not draw.clocks or draw.chance(0.5)
            variables, prefix = (top.inputs, "x") if is_input else (top.outputs, "y")
            name = self.declare(variables, prefix, type_, clock)
            draw.ready.add(name) if is_input else self.define(name, type_)
            draw.clocks[name] = type_
            clocks += self.random.sample(draw.cases(clock)[-1], 2)
        given = [each for each in clocks if all(name in top.inputs for name, _ in each)]
        for type_, clock in [(INT, ()), (choice(TYPES), choice(given))]:
            draw.ready.add(self.declare(top.inputs, "x", type_, clock))
        # With this, the node reads `when` in the classic way whatever else it has.
        name = self.declare(top.locals, "v", INT, clocks[1])
        sample = Expr("sample", INT, [draw.expr(INT, draw.place(()), 1)], clocks[1])
        top.body.append(Statement("equation", [name], [sample], clock=clocks[1]))
        draw.ready.add(name)
        names = [self.declare(top.outputs, "y", choice(TYPES), choice(clocks)) for _ in range(2)]
        for name in names:
            self.define(name, top.outputs[name])
        for name in names:
            own, clock = named(name, top.outputs[name]), top.clocks[name]
            (value,) = next(s.args for s in top.body if s.names == [name])
            other = substitute(value, {}) if draw.chance(0.4) else None
            other = other or draw.expr(own.type, draw.place(clock), 1)
            self.state("check", self.claims.compared(own, other), clock)
        kinds = ["check", "reachable"] if draw.chance(0.8) else ["assert"]
        self.state(choice(kinds), draw.likely(draw.place(clock := choice(clocks))), clock)
        return Program([*draw.nodes, top], draw.dialect, False)


def activity(clock):
    return reduce(lambda a, b: Expr("and", BOOL, [a, b]), map(holds, clock), literal(BOOL, True))


def activated(clock, name, args, default=None):
    type_ = args[0].type
    return held(clock, Expr("call", type_, args, Node(name, "node", {}, {})), default)


def held(clock, call, default=None):
    default = default or literal(call.type, zero(call.type))
    return Expr("condact", call.type, [activity(clock), literal(BOOL, False), default, call])


def translated(e, clock):
    """It is on the base clock, and has the value of `e` wherever that is present."""
    if e.op == "sample":
        return translated(e.args[0], clock[:-1])
    if e.op in ("cases", "pick"):
        cases = zip(e.data, e.args, strict=True)
        *others, (_, result) = [(c, translated(branch, (*clock, c))) for c, branch in cases]
        for case, branch in others:
            result = Expr("if", e.type, [holds(case), branch, result])
        return result
    if e.op in ("current", "hold"):
        value = activated(e.data, "same", [translated(e.args[0], e.data)], Expr("free", e.type))
        if e.op == "current":
            return value
        seen = activated((), "ever", [activity(e.data)])
        return Expr("if", e.type, [seen, value, translated(e.args[1], clock)])
    if e.op in CLOCKED:
        ticks, resets, default = (translated(each, clock) for each in e.args[:3])
        call = replace(e.args[3], args=[translated(each, clock) for each in e.args[3].args])
        ticks = Expr("and", BOOL, [activity(clock), ticks])
        return Expr("activate", e.type, [ticks, resets, default, call])
    args = [translated(each, clock) for each in e.args]
    if e.op in ("fby", "delay", "pre"):
        return activated(clock, "delay", [literal(e.type, zero(e.type)), *args][-2:])
    if e.op == "->":
        is_first = activated(clock, "delay", [literal(BOOL, True), literal(BOOL, False)])
        return Expr("if", e.type, [is_first, *args])
    if e.op in ("when", "==>", "and then", "or else") and clock:
        # Their calls are made only where the whole is present.
        absent = literal(e.type, zero(e.type))
        return Expr("when", e.type, [activity(clock), e, absent])
    if e.op in ("forall", "exists", "when", "==>", "and then", "or else"):
        return e
    return held(clock, replace(e, args=args)) if e.op == "call" else replace(e, args=args)


def with_condact(program):
    top, body = program.nodes[-1], []
    for s in top.body:
        value = translated(s.args[0], s.clock)
        if not s.names:
            value = Expr("and" if s.kind == "reachable" else "=>", BOOL, [activity(s.clock), value])
        body.append(replace(s, args=[value], clock=()))
    return replace(program, nodes=[*program.nodes[:-1], replace(top, body=body, clocks={})])
