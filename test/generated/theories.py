"""Draws programs with long arrays, sets, maps, datatypes, quantifiers and recursion."""

from dataclasses import replace

from binders import Binders
from expressions import Place
from generate import SMALL, Generator
from recursion import Recursion, call, number
from subset import ARRAYS
from syntax import (
    BOOL,
    ENUM,
    INT,
    INT8,
    LIST,
    REAL,
    RECORD,
    SHAPE,
    TREE,
    TUPLE,
    UINT8,
    Expr,
    Node,
    Statement,
    literal,
    long,
    map_of,
    maybe,
    named,
    set_of,
    zero,
)

LARGE_SIZE = 257
"""The least at which lusv keeps an array whole by default."""
SIZES = [None] * 6 + [3] * 3 + [LARGE_SIZE]
THEMES = [
    [long(INT), long(INT), long(BOOL), long(RECORD), long(UINT8)],
    [long(INT), *ARRAYS],
    [set_of(each) for each in (INT, INT, ENUM, TUPLE, maybe(INT))],
    [map_of(INT, INT), map_of(ENUM, RECORD), map_of(TUPLE, BOOL), map_of(INT, set_of(INT))],
    [maybe(INT), maybe(ENUM), LIST, LIST, TREE, SHAPE],
]
BOUNDED = (long(INT), set_of(INT), map_of(INT, INT), maybe(INT))


class Theories(Generator):
    Draw = Binders

    def __init__(self, random, subset, names):
        # Few types to a program, so that its streams meet.
        self.own = own = [
            random.choice(random.choice(THEMES)) for _ in range(random.choice([1, 1, 2]))
        ]
        inner = [each.of[1] for each in own if each.kind in ("long", "map")]
        older = random.choice([INT, ENUM, RECORD, TUPLE, INT8, REAL])
        types = (BOOL, INT, INT, older, *inner, *own, *own)
        quantified = random.choice([0, 0, 0.1, 0.3])
        super().__init__(random, replace(subset, types=types, quantified=quantified), names)

    def variables(self, prefix, types, least, most):
        is_own = types is self.subset.types and self.draw.chance(0.4)
        return super().variables(prefix, self.own if is_own else types, least, most)

    def equation(self, name, type_, at, depth, form="by index"):
        draw = self.draw
        if type_.kind not in ("long", "array") or not draw.may(form, 0.3):
            return super().equation(name, type_, at, depth, form)
        element, is_long = (type_.parts or type_.of)[-1], type_.kind == "long"
        inner = replace(at.binding("i"), timeless=("i",), positions=("i",) * is_long, lasts=())
        inner = replace(inner, callees="functions") if is_long else inner
        value = draw.expr(element, inner, depth)
        if inner.before and draw.chance(0.4):
            later = draw.expr(element, replace(inner, guarded=True), depth)
            value = Expr("->", element, [draw.leaf(element, inner), later])
        elif form == "by index" and draw.dialect == "kind2" and draw.may("earlier element", 0.3):
            before = named(f"{name}[i - 1]", element)
            plain = replace(inner.without_memory(), callees="pure")
            test = draw.compared(before, draw.leaf(element, plain))
            later = Expr("if", element, [test, before, draw.expr(element, plain, 1)])
            value = Expr("if", element, [number("=", named("i", INT), 0), value, later])
        return Statement("by index", [name], [value], data=type_)

    def pure_function(self):
        draw, result = self.draw, self.random.choice([INT, BOOL])
        inputs = self.variables("x", draw.types, 1, 1) | {"k": INT}
        node = Node(draw.fresh("n"), "function", inputs, {draw.fresh("y"): result})
        value = draw.expr(result, Place(inputs, {}, calls=False), 2)
        node.body.append(Statement("equation", list(node.outputs), [value]))
        return node

    def collect(self, top, type_):
        """Adds a stream that gathers small numbers, and claims a bound on all of them."""
        draw, at = self.draw, Place(top.inputs, {}, calls=False)
        top.locals[name := draw.fresh("v")] = type_
        own, q = named(name, type_), named(draw.fresh("q"), INT)
        old = Expr("pre", type_, [own])
        new = Expr("mod", INT, [draw.expr(INT, at, 1), literal(INT, 4)])
        if type_.kind == "set":
            later, item = Expr("union", type_, [old, Expr("set", type_, [new])]), q
        elif type_.kind == "map":
            later, item = (
                Expr("put", type_, [old, named("k", INT), new]),
                Expr("get", INT, [own, q]),
            )
        else:
            later = Expr("set index", type_, [old, draw.position(at, True), new])
            item = Expr("element", INT, [own, q])
        domain = Expr("positions", INT) if type_.kind == "long" else Expr("keys", INT, [own])
        value = Expr("->", type_, [literal(type_, zero(type_)), later])
        claim = Expr("every", BOOL, [domain, number("<", item, draw.pick(3, 4))], q.data)
        top.body.append(Statement("equation", [name], [value]))
        top.body.append(Statement("check", args=[claim], data=self.claims.label()))

    def recur(self, top, recursion):
        """Claims something of a recursive function. Gives the lemma that it uses, if any."""
        at = Place(top.inputs, {}, calls=False)
        use = self.draw.call_of(recursion.functions[0], INT, at, 1)
        claim = recursion.doubtful(use)
        top.body.append(Statement("check", args=[claim], data=self.claims.label()))
        lemmas = [recursion.lemma()] if recursion.has_lemma else []
        top.body += [Statement("lemma", args=[call(each, *use.args)]) for each in lemmas]
        return lemmas

    def program(self):
        draw = self.draw
        draw.pure += [self.pure_function()] if draw.chance(0.5) else []
        recursion = draw.may("recursion", 0.1) and Recursion(draw)
        group = recursion.functions if recursion else []
        draw.pure += group[:1]
        program = super().program()
        top = program.nodes[-1]
        for type_ in BOUNDED[:3]:
            if type_ in draw.types and draw.chance(0.3):
                self.collect(top, type_)
        for name, type_ in (top.inputs | top.locals).items():
            if type_ in BOUNDED and draw.dialect == "kind2" and draw.may("bounded elements", 0.2):
                top.bounds[name] = SMALL.join(type_.text.rsplit("int", 1))
        program.nodes[:0] = draw.pure + group[1:] + (self.recur(top, recursion) if group else [])
        return program
