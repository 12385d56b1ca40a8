"""Draws well-typed programs. Within a step, a stream reads only those before it."""

from dataclasses import replace

from claims import Claims
from expressions import Expressions, Place
from nesting import Nesting
from subset import FINITE
from syntax import BOOL, INT, PARAMETER, Expr, Node, Program, Statement, literal

SMALL = "subrange [0, 2] of int"


class Generator:
    """The numbers in its names start after `names`, so that programs can share a file."""

    Draw = Expressions

    def __init__(self, random, subset, names=0):
        self.random, self.subset = random, subset
        self.draw = self.Draw(random, subset, names)
        self.claims = Claims(self.draw)

    def equation(self, name, type_, at, depth, form="by index"):
        draw = self.draw
        if type_.kind == "array" and draw.may("by index") and draw.may(form, 0.3):
            inner = replace(at.binding("i"), calls=draw.may("call by index", 0.5))
            return Statement(
                "by index", [name], [draw.expr(type_.parts[0], inner, depth)], data=type_
            )
        value = draw.expr(type_, at, depth)
        if at.before and draw.chance(0.4):
            later = draw.expr(type_, replace(at, guarded=True), depth)
            value = Expr("->", type_, [draw.leaf(type_, at), later])
        if self.subset.is_finite and type_ == INT:
            value = Expr("mod", INT, [value, literal(INT, 3)])
        return Statement("equation", [name], [value])

    def block(self, name, type_, at, depth, in_frame, outer=None):
        draw = self.draw
        if depth == 0 or draw.chance(0.4):
            return self.equation(name, type_, at, self.subset.depth - 1, "by index in block")
        kind = draw.pick("if", "when", "cond")
        kind = kind if outer is None or draw.may("mixed blocks") else outer
        at = at if kind == "if" else draw.lazily(at)
        guards, places = [], []
        for _ in range(1 if kind == "when" else self.random.randint(1, 2)):
            guard, true, at = draw.guard(at, 1)
            guards.append(guard)
            places.append(true)
        places += [] if in_frame and draw.chance(0.6) else [at]
        branches = [[self.block(name, type_, each, depth - 1, in_frame, kind)] for each in places]
        return Statement(kind, [name], guards, branches)

    def definition(self, name, type_, at):
        draw, depth = self.draw, self.subset.depth
        if not draw.may("block", 0.3):
            return self.equation(name, type_, at, depth)
        if not at.before or not draw.may("frame", 0.5):
            return self.block(name, type_, at, depth - 1, False)
        start = Statement(
            "equation", [name], [draw.leaf(type_, Place(at.now if type_ == PARAMETER else {}, {}))]
        )
        body = self.block(name, type_, replace(at, lasts=((name, type_),)), depth - 1, True)
        return Statement("frame", [name], branches=[[start], [body]])

    def define_streams(self, node):
        draw, streams = self.draw, node.locals | node.outputs
        varying = {n: t for n, t in node.inputs.items() if n not in node.constants}
        before = varying | streams if node.keyword == "node" else {}
        at, names = Place(dict(node.inputs), before, holds=True), list(streams)
        while names:
            defined = [names.pop(0)]
            if names and draw.may("lists", 0.15):
                defined.append(names.pop(0))
                types = [streams[name] for name in defined]
                lists = [draw.of("list", INT, types, at, self.subset.depth - 1) for _ in range(2)]
                both = Expr("if", INT, [draw.expr(BOOL, at, 1), *lists], "lists")
                node.body.append(Statement("equation", defined, [both]))
            else:
                node.body.append(self.definition(defined[0], streams[defined[0]], at))
            at = replace(at, now=at.now | {name: streams[name] for name in defined})
        return at

    def variables(self, prefix, types, least, most):
        count = self.random.randint(least, most)
        return {self.draw.fresh(prefix): self.random.choice(types) for _ in range(count)}

    def callee(self):
        draw, types = self.draw, self.subset.types
        node = Node(
            draw.fresh("n"),
            draw.pick("node", "node", "function"),
            self.variables("x", types, 1, 2) | {"k": INT} | dict(self.subset.shared),
            self.variables("y", FINITE, 1, 1),
        )
        node.is_imported = draw.is_open and draw.may("imported", 0.3)
        if not node.is_imported and draw.may("generic", 0.2):
            node.inputs[draw.fresh("x")] = PARAMETER
            node.outputs = self.variables("y", [PARAMETER, PARAMETER, BOOL], 1, 1)
        if draw.may("constant parameter", 0.2):
            node.constants = (draw.fresh("c"),)
            node.inputs = {node.constants[0]: INT} | node.inputs
        if not node.is_imported:
            node.locals = self.variables("v", types, 0, 1)
            self.finish(node, self.define_streams(node), self.random.randrange(2), ["check"])
        if draw.chance(self.subset.contracts):
            self.claims.contract(node)
            node.opacity = "" if node.is_imported else draw.pick(*[""] * 6, "opaque", "transparent")
        return node

    def finish(self, node, at, count, kinds):
        """Adds what is assumed and what is checked."""
        draw = self.draw
        for name in [name for name, each in node.locals.items() if each == INT]:
            if draw.dialect == "kind2" and draw.may("bounds", 0.2):
                refined = "subtype { s: int | 0 <= s and s <= 2 }"
                node.bounds[name] = self.random.choice([SMALL, refined])
        is_main = node.name == "top"
        if draw.may(
            "assert" if is_main else "assert in callee",
            0.1 if is_main and not self.subset.is_finite else 0.25,
        ):
            node.body.append(Statement("assert", args=[draw.assumption(at)]))
        for _ in range(count):
            kind = draw.pick(*kinds)
            args = [draw.expr(BOOL, at, 3) if kind == "reachable" else self.claims.claim(node, at)]
            if kind == "provided":
                args.append(draw.expr(BOOL, replace(at, calls=draw.may("call in provided")), 1))
            node.body.append(Statement(kind, args=args, data=self.claims.label()))

    def program(self):
        draw, subset = self.draw, self.subset
        for _ in range(self.random.randint(*subset.callees)):
            draw.nodes.append(self.callee())
        inputs = self.variables("x", [BOOL] if subset.is_finite else subset.types, 1, 2)
        top = Node(
            "top",
            "node",
            inputs | dict(subset.shared),
            self.variables("y", subset.types, 1, subset.depth - 1),
            self.variables("v", subset.types, *subset.streams),
        )
        if not subset.is_finite or draw.may("call", 0.3):
            top.inputs["k"] = INT
            top.bounds = {"k": SMALL} if subset.is_finite else {}
        at = self.define_streams(top)
        self.finish(top, at, subset.checks, ["check", "check", "provided", "reachable"])
        for node in [
            each for each in draw.nodes if not subset.is_finite and draw.chance(subset.used)
        ]:
            self.claims.use(top, node, at)
        if draw.chance(min(subset.contracts, 0.3)):
            self.claims.contract(top)
        if draw.chance(subset.nested):
            self.claims.observe(top, Nesting(draw).add_to(top))
        return Program([*draw.nodes, top], draw.dialect, draw.is_open)
