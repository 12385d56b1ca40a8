"""The reference interpreter. It walks the syntax tree, and evaluates a part only at its ticks.

Whatever a run leaves open is zero, as in lusv's simulator.
"""

import math
import operator
from dataclasses import dataclass, field, replace
from fractions import Fraction

from syntax import CLOCKED, ENUM, FIELDS, INT, INT8, MERGES, QUANTIFIERS, REAL, zero


def wrap(type_, number):
    if type_.kind != "bits":
        return number
    return (number + 128) % 256 - 128 if type_ == INT8 else number % 256


def divide(type_, a, b):
    """The quotient and the remainder."""
    if type_ == REAL:
        return (a / b if b else Fraction(0)), None
    if type_ == INT:
        return ((a - a % abs(b)) // b, a % abs(b)) if b else (0, 0)
    if b == 0:
        return (1 if a < 0 else -1), a
    quotient = math.trunc(Fraction(a, b))
    return quotient, a - quotient * b


def updated(whole, position, part):
    return tuple(part if i == position else old for i, old in enumerate(whole))


PLAIN = {
    "not": operator.not_,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "=>": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "neg": operator.neg,
    "||": operator.or_,
    "&&": operator.and_,
    "!": operator.invert,
    "lsh": operator.lshift,
    "rsh": operator.rshift,
    "rotate": lambda a, b: a % 16 * 16 + b // 16,
    "if": lambda condition, a, b: a if condition else b,
    "floor": math.floor,
    "wide index": lambda element, _: element,
    "join": operator.add,
    "set index": updated,
    "unknown": lambda _: 0,
    "any": lambda _: 0,
    **dict.fromkeys(["record", "tuple", "array", "list"], lambda *parts: parts),
}
WITH_NODE = {
    "literal": lambda e: e.data,
    "/": lambda e, a, b: divide(e.type, a, b)[0],
    "div": lambda e, a, b: divide(e.type, a, b)[0],
    "mod": lambda e, a, b: divide(e.type, a, b)[1],
    "cast": lambda e, a: Fraction(a) if e.type == REAL else math.floor(a),
    "scale": lambda e, a: e.data * a,
    "repeat": lambda e, a: (a,) * e.data,
    "field": lambda e, a: a[FIELDS.index(e.data)],
    "set field": lambda e, a, b: updated(a, FIELDS.index(e.data), b),
    "with field": lambda e, a, b: updated(a, FIELDS.index(e.data), b),
    "slice": lambda e, a: a[e.data[0] : e.data[1] + 1],
}


@dataclass
class Scope:
    path: tuple
    """The calls and indices that lead here. With a part of the tree, it names a cell of memory."""
    values: dict
    delayed: list = field(default_factory=list)
    bound: dict = field(default_factory=dict)
    lasts: dict = field(default_factory=dict)
    previous: dict | None = None
    """Under a quantifier, the node's values at the tick before."""


class Step:
    """One step from a state: the main node's values, the next state, and the labels that fire."""

    def __init__(self, program, state, inputs):
        self.program, self.state = program, dict(state)
        self.fired, self.is_allowed = set(), True
        self.values = self.node(program.nodes[-1], (), inputs)

    def swap(self, key, new, first):
        old = self.state.get(key, first)
        self.state[key] = new
        return old

    def value(self, e, at):
        op, key = e.op, (at.path, e)
        if op == "name":
            return at.bound[e.data] if e.data in at.bound else at.values[e.data]
        if op == "last":
            return at.lasts[e.data]
        if op == "pre":
            at.delayed.append((key, e.args[0], at))
            return self.state.get(key, zero(e.type))
        if op == "when":
            return self.value(e.args[1 if self.value(e.args[0], at) else 2], at)
        if op in ("==>", "and then", "or else"):
            if self.value(e.args[0], at) == (op == "or else"):
                return op != "and then"
            return self.value(e.args[1], at)
        if op in QUANTIFIERS:
            scopes = [
                replace(at, path=(*at.path, n), bound=at.bound | {e.data: n}) for n in range(3)
            ]
            return self.quantified(e, [self.value(e.args[0], each) for each in scopes])
        if op in CLOCKED:
            return self.clocked(e, at)
        if op in MERGES:
            return self.merged(e, at)
        return self.apply(e, at, [self.value(each, at) for each in e.args])

    def quantified(self, e, cases):
        return all(cases) if e.op.endswith("forall") else any(cases)

    def merged(self, e, at):
        """A branch that is a call ticks only if it is taken. Its arguments tick all the time."""
        clock = at.values[e.data]
        taken = e.args[ENUM.parts.index(clock) if e.op == "merge" else clock]
        for branch in e.args:
            if branch is taken:
                result = self.value(branch, at)
            else:
                for each in branch.args if branch.op in ("call", "delay") else [branch]:
                    self.value(each, at)
        return result

    def apply(self, e, at, args):
        op, key = e.op, (at.path, e)
        if op == "->":
            return args[self.swap(key, 1, 0)]
        if op == "delay":
            return self.swap(key, args[1], args[0])
        if op == "call":
            return self.call(e, at, args)
        if op == "index":
            # Only JKind's dialect is drawn with reads out of bounds.
            return args[0][args[1] if 0 <= args[1] < len(args[0]) else -1]
        return wrap(e.type, PLAIN[op](*args) if op in PLAIN else WITH_NODE[op](e, *args))

    def call(self, e, at, args):
        values = self.node(e.data, (*at.path, e), dict(zip(e.data.inputs, args, strict=True)))
        return values[next(iter(e.data.outputs))]

    def clocked(self, e, at):
        call = e.args[3]
        ticks, resets = self.value(e.args[0], at), self.value(e.args[1], at)
        default = None if e.op == "restart" else self.value(e.args[2], at)
        args = [self.value(each, at) for each in call.args]
        return self.tick(e, at, ticks, resets, default, args)

    def tick(self, e, at, ticks, resets, default, args):
        call = e.args[3]
        if ticks and resets:
            inside = (*at.path, call)
            for key in [key for key in self.state if key[0][: len(inside)] == inside]:
                del self.state[key]
        result = self.call(call, at, args) if ticks else self.state.get((at.path, e), default)
        self.state[at.path, e] = result
        return result

    def defined(self, s, at):
        """The value that an equation, a block or a frame gives."""
        if s.kind in ("equation", "ghost"):
            return self.value(s.args[0], at)
        if s.kind == "by index":
            places = range(len(s.data.parts))
            scopes = [replace(at, path=(*at.path, i), bound={"i": i}) for i in places]
            return tuple(self.value(s.args[0], each) for each in scopes)
        if s.kind == "frame":
            last = self.state.get((at.path, s), self.defined(s.branches[0][0], at))
            result = self.defined(s.branches[1][0], replace(at, lasts={s.names[0]: last}))
            self.state[at.path, s] = result
            return result
        return self.block(s, at)

    def block(self, s, at):
        taken = []
        for i, (branch,) in enumerate(s.branches):
            holds = i == len(s.args) or self.value(s.args[i], at)
            result = self.defined(branch, at) if holds or s.kind == "if" else None
            taken += [result] if holds else []
            if taken and s.kind != "if":
                break
        return taken[0] if taken else at.lasts[s.names[0]]

    def statements(self, node, at):
        return node.body + node.contract

    def node(self, node, path, inputs):
        at = Scope(path, dict(inputs))
        if node.is_imported:
            at.values |= {name: zero(type_) for name, type_ in node.outputs.items()}
        kept, duties, modes = True, [], []
        for s in self.statements(node, at):
            if s.names and s.kind != "mode":
                result = self.defined(s, at)
                at.values.update(zip(s.names, result if s.names[1:] else [result], strict=True))
                continue
            truths = [self.value(each, at) for each in s.args]
            if s.kind == "assert":
                self.is_allowed &= truths[0] or (bool(path) and self.program.dialect == "jkind")
            elif s.kind == "assume" and not path:
                self.is_allowed &= truths[0]
            elif s.kind in ("guarantee", "mode"):
                modes += truths[:-1]
                at.values |= {f"::{name}": truths[0] for name in s.names}
                duties += [s.data] if all(truths[:-1]) and not truths[-1] else []
            elif truths[0] == (s.kind == "reachable") and all(truths[1:]):
                self.fired.add(s.data)
                kept &= s.kind != "assume"
        if node.contract and node.keyword == "node":
            kept &= self.state.get((path, node), True)
            self.state[path, node] = kept
        if node.is_imported:
            self.is_allowed &= not (kept and duties)
        else:
            self.fired.update(duties if kept else [])
        if not path and modes and not any(modes):
            self.fired.add("some mode is active")
        self.fired.update(n for n in node.locals if n in node.bounds and not self.fits(node, n, at))
        self.advance(at)
        return at.values

    def fits(self, node, name, at):
        return 0 <= at.values[name] <= 2

    def advance(self, at):
        for key, operand, scope in at.delayed:
            self.state[key] = self.value(operand, scope)
