"""The reference interpreter's long arrays, sets, maps, datatypes, quantifiers and recursion."""

from dataclasses import replace

from interpret import Scope, Step
from syntax import BINDERS, Node, all_values, constructors, walk, zero
from tables import Table, pointwise

MOST_WORK = 3000


class TooLarge(Exception):
    """A run needs more values, or more recursive calls, than the interpreter will go through."""


OPERATIONS = {
    "empty": Table,
    "set": lambda *members: Table(dict.fromkeys(members, True)),
    "map": lambda *parts: Table(dict(zip(parts[::2], parts[1::2], strict=True))),
    "in": lambda key, table: table.get(key) is not None,
    "union": lambda a, b: pointwise(lambda x, y: x or y, a, b),
    "intersection": lambda a, b: pointwise(lambda x, y: x and y, a, b),
    "difference": lambda a, b: pointwise(lambda x, y: None if y else x, a, b),
    "put": Table.updated,
    "get or": lambda table, key, other: other if table.get(key) is None else table.get(key),
}
OPERATIONS["remove"] = OPERATIONS["difference"]


def matched(pattern, value):
    """The values of its variables, or None."""
    if isinstance(pattern, str):
        return {pattern: value}
    if pattern[0] != value[0]:
        return None
    found = list(map(matched, pattern[1:], value[1:]))
    return None if None in found else {n: v for each in found for n, v in each.items()}


def is_within(part, whole):
    return isinstance(whole, tuple) and any(part == v or is_within(part, v) for v in whole[1:])


def is_small(type_, value):
    """Whether an integer, a set's members, a map's values or the like lie in a subrange."""
    if type_.kind == "set":
        return value.is_finite and all(0 <= each <= 2 for each in value.entries)
    if type_.kind == "map":
        value = [*value.entries.values(), value.default, value.upward]
    numbers = [value] if type_.kind == "int" else value
    return all(0 <= each <= 2 for each in numbers if isinstance(each, int))


def decreases(old, new):
    for a, b in zip(old, new, strict=True):
        if a != b:
            return is_within(b, a) if isinstance(a, tuple) else a >= 0 and b < a
    return False


class TheoryStep(Step):
    """`N` is among the inputs. `has_guessed` says that an unknown value was taken to be zero."""

    def __init__(self, program, state, inputs):
        self.size, self.work, self.has_guessed = inputs["N"], 0, False
        super().__init__(program, state, inputs)
        top = program.nodes[-1]
        self.is_allowed &= all(
            is_small(t, inputs[n]) for n, t in top.inputs.items() if n in top.bounds
        )

    def fits(self, node, name, at):
        return is_small(node.locals[name], at.values[name])

    def spend(self, work):
        self.work += work
        if self.work > MOST_WORK:
            raise TooLarge

    def guess(self, type_):
        self.has_guessed = True
        return zero(type_)

    def value(self, e, at):
        op = e.op
        if op in BINDERS:
            values = self.domain(e, at)
            if at.previous is None:
                at = replace(at, previous=self.swap((at.path, e), at.values, {}))
            scopes = (replace(at, bound=at.bound | {e.data: v}) for v in values)
            return (all if op == "every" else any)([self.value(e.args[1], s) for s in scopes])
        if op == "earlier":
            then = replace(at, values=at.previous)
            return self.value(e.args[0], then) if at.previous else zero(e.type)
        if op == "match":
            subject = self.value(e.args[0], at)
            for pattern, arm in zip(e.data, e.args[1:], strict=True):
                if (found := matched(pattern, subject)) is not None:
                    return self.value(arm, replace(at, bound=at.bound | found))
        if op == "induct":
            return not self.value(e.args[0], at) or self.value(e.args[1], at)
        return super().value(e, at)

    def domain(self, e, at):
        """The values of a quantifier's variable at which its body could decide it."""
        domain, body = e.args
        args = [self.value(each, at) for each in domain.args]
        match domain.op:
            case "guard" | "refinement" | "positions" | "subrange":
                low, high = args or (0, self.size)
                self.spend(max(high - low, 0))
                return range(low, high)
            case "finite":
                return all_values(domain.type)
            case "keys":
                self.spend(len(args[0].entries) if args[0].is_finite else MOST_WORK + 1)
                return args[0].entries
            case "history":
                seen = (*self.state.get((at.path, domain), ()), at.values[domain.data])
                self.state[at.path, domain] = seen
                return seen
            case "unbounded":  # The variable is only ever the left side of a comparison.
                sides = [x.args[1] for x in walk([body]) if x.args and x.args[0].data == e.data]
                return [0, *(self.value(side, at) + d for side in sides for d in (-1, 0, 1))]
        return args

    def apply(self, e, at, args):
        match e.op:
            case op if op in OPERATIONS:
                return OPERATIONS[op](*args)
            case "size":
                return self.size
            case "spread":
                return (args[0],) * self.size
            case "inside":
                return args[0] if 0 <= args[0] < self.size else 0
            case "element":
                whole, i = args
                if not whole:  # It is a `pre` at its first tick, which an arrow hides.
                    return zero(e.type)
                if 0 <= i < len(whole):
                    return whole[i]
                return whole[-1] if self.program.dialect == "jkind" else self.guess(e.type)
            case "get":
                return self.guess(e.type) if (found := args[0].get(args[1])) is None else found
            case "construct":
                return (e.data, *args)
            case "is":
                return args[0][0] == e.data
            case "select" | "select or":
                name, field = e.data
                if args[0][0] != name:
                    return args[1] if args[1:] else self.guess(e.type)
                return args[0][1 + list(constructors(e.args[0].type)[name]).index(field)]
        return super().apply(e, at, args)

    def call(self, e, at, args):
        """What a recursive function states is checked only where it is the main node."""
        callee, caller = e.data, at.path[0] if at.path else self.program.nodes[-1]
        if not callee.measure:
            return super().call(e, at, args)
        inner = Scope((callee,), dict(zip(callee.inputs, args, strict=True)))
        is_recursion = isinstance(caller, Node) and caller.keyword == callee.keyword
        if is_recursion and not decreases(self.measure(caller, at), self.measure(callee, inner)):
            self.has_guessed = True  # The result is not defined.
            self.fired.update([] if at.path else ["termination"])
        self.spend(MOST_WORK // 100)
        return callee.keyword == "lemma" or self.value(callee.body[0].args[0], inner)

    def measure(self, node, at):
        return [self.value(each, at) for each in node.measure]

    def defined(self, s, at):
        if s.kind != "by index":
            return super().defined(s, at)
        elements = []
        for i in range(len(s.data.parts) or self.size):
            before = elements[-1] if i else zero((s.data.parts or s.data.of)[-1])
            bound = {"i": i, f"{s.names[0]}[i - 1]": before}
            elements.append(self.value(s.args[0], replace(at, path=(*at.path, i), bound=bound)))
        return tuple(elements)
