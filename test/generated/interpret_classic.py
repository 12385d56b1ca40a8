"""The reference interpreter's classic Lustre. An absent stream has None."""

from dataclasses import replace

from interpret import PLAIN
from interpret_theories import TheoryStep
from syntax import Expr, Node

OPERATIONS = {
    "#": lambda *parts: sum(parts) <= 1,
    "nor": lambda *parts: not any(parts),
    "reverse": lambda whole: whole[::-1],
    "sample": lambda value: value,
}


def is_present(clock, values):
    return all(values[name] == value for name, value in clock)


class ClassicStep(TheoryStep):
    def statements(self, node, at):
        for s in super().statements(node, at):
            if is_present(s.clock, at.values):
                yield s
            else:
                at.values |= dict.fromkeys(s.names)
                self.idle(s.args[0], at)

    def idle(self, e, at):
        """Where an expression is absent, the faster ones that it samples still tick."""
        if e.op == "sample" and is_present(e.data[:-1], at.values):
            self.value(e.args[0], at)
            return
        for each in e.args:
            if e.op in ("pre", "fby") and each is e.args[-1]:
                at.delayed.append(((at.path, None), Expr("idle", None, [each]), at))
            else:
                self.idle(each, at)

    def on(self, clock, e, at):
        return self.value(e, at) if is_present(clock, at.values) else self.idle(e, at)

    def value(self, e, at):
        op = e.op
        if op == "idle":
            return self.idle(e.args[0], at)
        if op == "fby":
            at.delayed.append(((at.path, e), e.args[1], at))
            return self.state.get((at.path, e), self.value(e.args[0], at))
        if op in ("current", "hold"):
            sample, *others = self.on(e.data, e.args[0], at), *self.all(e.args[1:], at)
            if sample is not None:
                self.state[at.path, e] = sample
            held = self.state.get((at.path, e), others[0] if others else None)
            return self.guess(e.type) if held is None else held
        if op in ("cases", "pick"):
            branches = [self.on([case], b, at) for case, b in zip(e.data, e.args, strict=True)]
            return next(each for each in branches if each is not None)
        return super().value(e, at)

    def all(self, exprs, at):
        return [self.value(each, at) for each in exprs]

    def apply(self, e, at, args):
        if e.op == "static":
            results = self.invoke(e.data, (*at.path, e), args)
            return results if results[1:] else results[0]
        return OPERATIONS[e.op](*args) if e.op in OPERATIONS else super().apply(e, at, args)

    def invoke(self, f, path, args):
        """The outputs of an operator, a node or a Static."""
        if isinstance(f, str):
            return [PLAIN[f](*args)]
        if isinstance(f, Node):
            values = self.node(f, path, dict(zip(f.inputs, args, strict=True)))
            return [values[name] for name in f.outputs]
        match f.name, *f.args:
            case "map", g, n:
                calls = (self.invoke(g, (*path, i), [a[i] for a in args]) for i in range(n))
                return list(zip(*calls, strict=True))
            case "red" | "fill" | "fillred" | "chain", g, n:
                carried, rows = args[0], []
                for i in range(n):
                    given = args[1:] if f.name == "chain" else [a[i] for a in args[1:]]
                    carried, *row = self.invoke(g, (*path, i), [carried, *given])
                    rows.append(row)
                return [carried, *zip(*rows, strict=True)]
            case "boolred", least, most, _:
                return [least <= sum(args[0]) <= most]
            case "weigh", _:
                return [sum(each << i for i, each in enumerate(args[0]))]
            case "late", n, _:
                line = (*self.state.get((path, None), (args[0],) * n), args[1])
                self.state[path, None] = line[1:]
                return [line[0]]
        return self.invoke(f.name, path, [*f.args, *args])

    def defined(self, s, at):
        if s.kind != "parts":
            return super().defined(s, at)
        first = self.value(s.args[0], at)
        rest = self.value(s.args[1], replace(at, bound={s.names[0] + s.data[0]: first}))
        return (first, *rest) if ".." in s.data[1] else (first, rest)
