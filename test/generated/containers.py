"""Draws expressions over long arrays, sets, maps and datatypes."""

import itertools
from dataclasses import replace

from expressions import Expressions
from syntax import BOOL, INT, Expr, constructors, literal, named, set_of

SIZE = Expr("size", INT)


class Containers(Expressions):
    """Only a program that `strays` reads outside an array, a map or a constructor."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.strays = self.may("stray", 0.15)

    def of_kind(self, *kinds):
        return [each for each in self.types if each.kind in kinds]

    def position(self, at, may_leave):
        if at.positions and self.chance(0.7):
            return named(self.random.choice(at.positions), INT)
        if self.chance(0.25):
            return self.random.choice([literal(INT, 0), Expr("-", INT, [SIZE, literal(INT, 1)])])
        if may_leave and self.chance(0.5):
            return named("k", INT)
        return Expr("inside", INT, [self.leaf(INT, at) if self.chance(0.5) else named("k", INT)])

    def select(self, type_, at, depth):
        if self.chance(0.2) and (wholes := self.of_kind("data")):
            return self.match(self.random.choice(wholes), type_, at, depth)
        ways = [(each, None) for each in self.of_kind("long", "map") if each.of[1] == type_]
        ways += [(each, None) for each in self.of_kind("array") if each.parts[0] == type_]
        for whole in self.of_kind("data"):
            for name, fields in constructors(whole).items():
                ways += [(whole, (name, field)) for field, each in fields.items() if each == type_]
        if not ways or self.chance(0.15):
            return super().select(type_, at, depth)
        return self.read(*self.random.choice(ways), type_, at, depth)

    def read(self, whole, field, type_, at, depth):
        may_leave = self.strays or self.dialect == "jkind"
        if whole.kind in ("long", "array"):
            if whole.kind == "long":
                index = self.position(at, may_leave)
            else:
                index = named("k", INT) if may_leave else self.index(len(whole.parts), at, depth)
            return Expr("element", type_, [self.expr(whole, at, depth), index])
        op, types = ("select", [whole]) if field else ("get", [whole, whole.of[0]])
        if self.strays and self.chance(0.7):
            return self.of(op, type_, types, at, depth, field)
        return self.of(f"{op} or", type_, [*types, type_], at, depth - 1, field)

    def patterns(self, type_, depth):
        """Pairs of a pattern and its variables. Together they cover the type."""
        if type_.kind != "data" or depth == 0 or depth == 1 and self.chance(0.6):
            name = self.fresh("q")
            return [(name, {name: type_}) if self.chance(0.8) else ("_", {})]
        return [
            ((name, *(p for p, _ in row)), {n: t for _, own in row for n, t in own.items()})
            for name, fields in constructors(type_).items()
            for row in itertools.product(*(self.patterns(t, depth - 1) for t in fields.values()))
        ]

    def match(self, whole, type_, at, depth):
        at, cases = self.lazily(at), self.patterns(whole, 2)
        self.random.shuffle(cases)
        if cases[3:] or self.chance(0.3):
            cases[min(2, len(cases) - 1) :] = [("_", {})]
        arms = [self.expr(type_, replace(at, now=at.now | own), depth) for _, own in cases]
        if at.before and self.chance(0.3):
            later = self.leaf(type_, replace(at, guarded=True))
            arms[0] = Expr("->", type_, [arms[0], later])
        subject = self.expr(whole, at, depth - 1)
        return Expr("match", type_, [subject, *arms], [pattern for pattern, _ in cases])

    def condition(self, at, depth):
        if not (wholes := self.of_kind("set", "map", "data")) or self.chance(0.7):
            return super().condition(at, depth)
        whole = self.random.choice(wholes)
        if whole.kind == "data":
            return self.of("is", BOOL, [whole], at, depth, self.random.choice(whole.of)[0])
        return self.of("in", BOOL, [whole.of[0], whole], at, depth)

    def operation(self, type_, at, depth):
        if not type_.of:
            return super().operation(type_, at, depth)
        if type_.kind == "data":
            name, fields = self.random.choice(list(constructors(type_).items()))
            return self.of("construct", type_, fields.values(), at, depth, name)
        key, element = type_.of
        count = self.random.randint(1, 2)
        forms = {
            "long": {"spread": [element], "set index": [type_, element]},
            "set": {"set": [key] * count}
            | dict.fromkeys(["union", "intersection", "difference"], [type_] * 2),
            "map": {
                "map": [key, element] * count,
                "put": [type_, key, element],
                "remove": [type_, set_of(key)],
            },
        }[type_.kind]
        op = self.pick(*forms)
        result = self.of(op, type_, forms[op], at, depth)
        if op == "set index":
            result.args.insert(1, self.position(at, True))
        return result
