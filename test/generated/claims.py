"""Draws properties and contracts, of which many are true, and many miss by one detail."""

from dataclasses import replace

from expressions import Place
from syntax import (
    BOOL,
    CLOCKED,
    INT,
    PARAMETER,
    Expr,
    Statement,
    free_names,
    literal,
    named,
    substitute,
)


def both(op, a, b):
    return Expr(op, BOOL, [a, b])


def before(expr):
    return Expr("pre", expr.type, [substitute(expr, {})])


class Claims:
    def __init__(self, draw):
        self.draw, self.random, self.labels = draw, draw.random, []

    def label(self):
        is_repeated = self.labels and self.draw.may("repeated label", 0.15)
        self.labels.append(self.labels[-1] if is_repeated else self.draw.fresh("p"))
        return self.labels[-1]

    def copy(self, expr, at):
        """Now and then, one name in it is another."""
        names = sorted(
            free_names(expr) & {*(at.before or at.now)} - {"k", *dict(self.draw.subset.shared)}
        )
        if not names or self.draw.chance(0.85):
            return substitute(expr, {})
        name = self.random.choice(names)
        return substitute(
            expr,
            {name: self.draw.leaf((at.before or at.now)[name], Place(at.before or at.now, {}))},
        )

    def compared(self, a, b):
        ops = {BOOL: ["=", "=>"], INT: ["=", "=", "=", "<=", ">=", "<"]}.get(a.type, ["="])
        return both(self.random.choice(ops), a, b)

    def claim(self, node, at):
        """It often says again what the node defines or assumes."""
        facts = [
            each
            for each in node.body + node.contract
            if each.kind in ("equation", "assert", "assume")
            and not each.names[1:]
            and free_names(each.args[0]) | {*each.names} <= at.now.keys()
        ]
        if not facts or not self.draw.chance(self.draw.subset.restated):
            if self.draw.may("wide", self.draw.subset.wide):
                op = self.draw.pick("wide forall", "wide forall", "wide exists")
                return self.draw.quantified(op, at, self.draw.likely)
            is_bold = self.draw.chance(self.draw.subset.bold)
            return self.draw.expr(BOOL, at, 2) if is_bold else self.draw.likely(at)
        fact = self.random.choice(facts)
        copy = self.copy(fact.args[0], at)
        return self.compared(named(fact.names[0], copy.type), copy) if fact.names else copy

    def contract(self, node):
        draw, items = self.draw, node.contract

        def place(names):
            varying = {name: each for name, each in names.items() if name not in node.constants}
            calls = draw.may("call in contract", 0.5)
            return Place(names, varying if node.keyword == "node" else {}, calls=calls)

        given, at = place(node.inputs), place(node.inputs | node.outputs)
        if draw.chance(0.4):
            ghost, type_ = draw.fresh("g"), self.random.choice([INT, BOOL])
            items.append(Statement("ghost", [ghost], [draw.expr(type_, at, 2)], data=type_))
            at = replace(at, now=at.now | {ghost: type_})
        if draw.chance(0.4):
            items.append(Statement("assume", [], [draw.assumption(given)], data=self.label()))
        if draw.may("mode", 0.3):
            first = draw.expr(BOOL, given, 1)
            other = Expr("not", BOOL, [self.copy(first, given)])
            for require in [first, other][: self.random.choice([1, 2, 2, 2])]:
                args = [require, self.promise(node, at)]
                items.append(Statement("mode", [draw.fresh("m")], args, data=self.label()))
        modes = [named(f"::{each.names[0]}", BOOL) for each in items if each.kind == "mode"]
        for _ in range(self.random.choice([1, 1, 2])):
            promise = self.promise(node, at)
            if modes and draw.chance(0.5):
                promise = both("=>", self.random.choice(modes), promise)
            items.append(Statement("guarantee", [], [promise], data=self.label()))
        node.imports = draw.chance(0.3)

    def promise(self, node, at):
        """Under `--compositional` it is assumed, so it must not block either."""
        claim = self.duty(node, at)
        return self.draw.if_ok(claim) if self.draw.subset.never_blocks else claim

    def duty(self, node, at):
        if not node.is_imported:
            return self.claim(node, at)
        # Some output satisfies this one, so that runs go on.
        ((name, type_),) = node.outputs.items()
        given = replace(at, now=node.inputs)
        return self.compared(named(name, type_), self.draw.expr(type_, given, 1))

    def use(self, top, node, at):
        """Calls the node, and claims what its contract or its being a function suggests."""
        draw = self.draw
        type_ = self.random.choice(draw.types) if node.result == PARAMETER else node.result

        def new_input(of_type):
            top.inputs[name := draw.fresh("x")] = of_type
            return named(name, of_type)

        call = draw.plain_call(node, type_, new_input)
        op = draw.pick(*["call"] * 6, *CLOCKED) if draw.may_clock(node) else "call"
        value = call if op == "call" else draw.clocked(op, call, at)
        top.locals[name := draw.fresh("v")] = type_
        top.body.append(Statement("equation", [name], [value]))
        result = named(name, type_)
        actual = dict(zip([*node.inputs, *node.outputs], [*call.args, result], strict=True))

        def instances(*kinds):
            return [
                substitute(each.args[0], actual)
                for each in node.contract + node.body
                if each.kind in kinds and free_names(each.args[0]) <= actual.keys()
            ]

        if draw.may("assert", 0.8):
            top.body += [Statement("assert", args=[each]) for each in instances("assume")]
        claims = instances("guarantee", "assert")[:2]
        if op == "call" and (not claims or draw.chance(0.4)):
            same = both("=", result, before(result))
            for each in call.args:
                same = both("=>", both("=", each, before(each)), same)
            twice = both("=", result, substitute(call, {}))
            claims.append(self.random.choice([twice, both("->", literal(BOOL, True), same)]))
        for claim in claims:
            top.body.append(Statement("check", args=[claim], data=self.label()))

    def observe(self, top, value):
        """Claims that tell apart the ways in which an integer stream might move."""
        bounded = both(
            self.random.choice(["<=", "<>"]), value, literal(INT, self.random.randint(1, 3))
        )
        step = Expr("-", INT, [value, before(value)])
        moves = both(
            self.random.choice(["<=", "<>"]), step, literal(INT, self.random.randint(0, 2))
        )
        for claim in [bounded, both("->", literal(BOOL, True), moves)]:
            top.body.append(Statement("check", args=[claim], data=self.label()))
