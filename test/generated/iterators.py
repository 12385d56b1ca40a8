"""Draws programs with iterators, static parameters and variables in parts, and expands them."""

from dataclasses import replace
from functools import reduce

from expressions import Expressions, Place
from generate import Generator
from syntax import (
    BOOL,
    INT,
    INT8,
    RECORD,
    Expr,
    Node,
    Statement,
    Static,
    Type,
    array,
    literal,
    named,
    substitute,
)

ROWS = (array(INT, 2), array(INT, 3), array(BOOL, 2), array(BOOL, 3), array(array(INT, 2), 2))
TYPES = (BOOL, BOOL, INT, INT, INT, INT8, RECORD, *ROWS)
SEVERAL = Type("", "list")
# Each with the types of its inputs and of its output.
OPERATORS = [("+", [INT, INT], INT), ("-", [INT, INT], INT), ("if", [BOOL, INT, INT], INT)]
OPERATORS += [("xor", [BOOL, BOOL], BOOL), ("<=", [INT, INT], BOOL), ("not", [BOOL], BOOL)]


class Iterated(Expressions):
    """`steps` are like the OPERATORS, but nodes or their instances."""

    steps = ()

    def operator(self, type_, at, depth):
        """Something that gives the type, and the types that it takes. None if there is none."""
        size, choice = self.random.randint(2, 3), self.random.choice
        known = [*OPERATORS, *(self.steps if at.before else ())]
        found = [(f, inputs) for f, inputs, result in known if result == type_]
        found += [each for each in found if not isinstance(each[0], str)] * 2
        if depth == 0 or found and depth == 1 and self.chance(0.8):
            return choice(found) if found else None
        ways = [(Static("late", (size - 1, type_)), [type_] * 2)] if at.before else []
        ways += [(Static("weigh", (size,)), [array(INT, size)])] * (type_ == INT)
        bounds = sorted(self.random.choices(range(size + 1), k=2))
        ways += [(Static("boolred", (*bounds, size)), [array(BOOL, size)])] * (type_ == BOOL)
        if type_.kind == "array" and (inner := self.operator(type_.parts[0], at, depth - 1)):
            n = len(type_.parts)
            ways += [(Static("map", (inner[0], n)), [array(each, n) for each in inner[1]])] * 4
        f, inputs = self.operator(type_, at, depth - 1) or (None, [None])
        if inputs[0] == type_ and inputs[1:]:
            ways += [(Static("red", (f, size)), [type_, *(array(t, size) for t in inputs[1:])])] * 3
        if [*inputs, type_] == [INT] * 3 and at.before:
            ways += [(Static("chain", (f, size - 1)), inputs)] * 2
        return choice(ways) if ways else None

    def expr(self, type_, at, depth):
        may_iterate = depth > 0 and at.calls and type_ in TYPES and self.chance(0.25)
        if found := may_iterate and self.operator(type_, at, 2):
            return self.of(
                "static", type_, found[1], replace(at, guarded=False), self.pick(0, 0, 1), found[0]
            )
        if depth > 0 and type_ == BOOL and self.chance(0.1):
            return self.of(self.pick("#", "nor"), BOOL, [BOOL] * 3, at, depth - 2)
        if depth > 0 and type_.kind == "array" and self.chance(0.1):
            return self.of("reverse", type_, [type_], at, depth - 1, len(type_.parts) - 1)
        return super().expr(type_, at, depth)


class Iterators(Generator):
    Draw = Iterated

    def __init__(self, random, subset, names):
        super().__init__(random, replace(subset, types=TYPES).less({"merge"}), names)

    def step(self, inputs, results):
        """A node whose first input is an integer, as what to call it by."""
        draw = self.draw
        inputs = {"k": INT} | {draw.fresh("x"): each for each in inputs}
        node = Node(draw.fresh("n"), "node", inputs, {draw.fresh("y"): each for each in results})
        if draw.chance(0.4):
            node.constants, node.is_static = (draw.fresh("c"),), True
            node.inputs = {node.constants[0]: INT} | inputs
        self.finish(node, self.define_streams(node), draw.chance(0.3), ["check"])
        self.own.append(node)
        return Static(node, (self.random.randint(-1, 3),)) if node.is_static else node

    def definition(self, name, type_, at):
        draw = self.draw
        if type_.kind not in ("array", "record") or not draw.may("parts", 0.4):
            return super().definition(name, type_, at)
        first, *others = type_.parts
        parts = (".on", ".n") if type_ == RECORD else ("[0]", f"[1..{len(others)}]")
        rest = INT if type_ == RECORD else array(first, len(others))
        later = draw.expr(rest, replace(at, now=at.now | {name + parts[0]: first}, calls=False), 2)
        return Statement("parts", [name], [draw.expr(first, at, 2), later], data=parts)

    def fill(self, top):
        draw, size = self.draw, self.random.randint(2, 3)
        inputs, result = [self.random.choice([INT, BOOL])] * draw.chance(0.6), draw.pick(INT, BOOL)
        f = Static("fillred" if inputs else "fill", (self.step(inputs, [INT, result]), size))
        at = Place(top.inputs | top.outputs, {}, calls=False)
        value = draw.of("static", SEVERAL, [INT, *(array(each, size) for each in inputs)], at, 1, f)
        own = {draw.fresh("v"): INT, draw.fresh("v"): array(result, size)}
        top.locals |= own
        top.body.append(Statement("equation", list(own), [value]))
        claim = draw.likely(replace(at, now=own | {"k": INT}))
        top.body.append(Statement("check", args=[claim], data=self.claims.label()))

    def program(self):
        draw, self.own = self.draw, []
        inputs, result = [draw.pick(INT, INT, BOOL)], draw.pick(INT, INT, BOOL)
        draw.steps = [(self.step(inputs, [result]), [INT, *inputs], result)]
        program = super().program()
        if draw.chance(0.3):
            self.fill(program.nodes[-1])
        program.nodes[-1:-1] = self.own
        return program


def element(whole, i):
    return Expr("index", whole.type.parts[0], [whole, literal(INT, i)])


def row(elements):
    return Expr("array", array(elements[0].type, len(elements)), elements)


def count(conditions):
    ones = [Expr("if", INT, [each, literal(INT, 1), literal(INT, 0)]) for each in conditions]
    return reduce(lambda a, b: Expr("+", INT, [a, b]), ones)


def between(least, most, value):
    tests = [[literal(INT, least), value], [value, literal(INT, most)]]
    return Expr("and", BOOL, [Expr("<=", BOOL, each) for each in tests])


def applied(f, args):
    if isinstance(f, str):
        return Expr(f, next(result for op, _, result in OPERATORS if op == f), args)
    if isinstance(f, Node):
        return Expr("call", f.result, args, f)
    match f.name, *f.args:
        case "map", g, n:
            return row([applied(g, [element(a, i) for a in args]) for i in range(n)])
        case "red", g, n:
            rows = [[element(a, i) for a in args[1:]] for i in range(n)]
            return reduce(lambda carried, own: applied(g, [carried, *own]), rows, args[0])
        case "chain", g, n:
            return reduce(lambda carried, _: applied(g, [carried, args[1]]), range(n), args[0])
        case "boolred", least, most, n:
            return between(least, most, count(element(args[0], i) for i in range(n)))
        case "weigh", n:
            terms = [Expr("scale", INT, [element(args[0], i)], 2**i) for i in range(n)]
            return reduce(lambda a, b: Expr("+", INT, [a, b]), terms)
        case "late", n, type_:
            return reduce(lambda b, _: Expr("delay", type_, [args[0], b]), range(n), args[1])
    return applied(f.name, [literal(INT, *f.args), *args])


def expanded(item):
    """An expression or a statement."""
    args = [expanded(each) for each in item.args]
    if isinstance(item, Statement):
        branches = [[expanded(each) for each in branch] for branch in item.branches]
        return replace(item, args=args, branches=branches)
    if item.op in ("#", "nor"):
        return between(0, int(item.op == "#"), count(args))
    if item.op == "reverse":
        return row([element(args[0], i) for i in range(item.data, -1, -1)])
    return (
        applied(item.data, args)
        if item.op == "static" and item.type != SEVERAL
        else replace(item, args=args)
    )


def unfilled(s, variables):
    """The equations of a `fill` or a `fillred`. It adds their variables."""
    (f, n), (carried, *arrays) = s.args[0].data.args, s.args[0].args
    outputs = []
    for i in range(n):
        own = {f"{s.names[0]}_{i}": INT, f"{s.names[1]}_{i}": variables[s.names[1]].parts[0]}
        variables |= own
        value = applied(f, [carried, *(element(each, i) for each in arrays)])
        yield Statement("equation", list(own), [value])
        carried, output = (named(*each) for each in own.items())
        outputs.append(output)
    yield Statement("equation", s.names, [Expr("list", SEVERAL, [carried, row(outputs)])])


def joined(s, variables):
    """The equations of a variable in parts, whose first part becomes a variable."""
    first = named(f"{s.names[0]}_0", s.args[0].type)
    variables[first.data] = first.type
    yield Statement("equation", [first.data], [s.args[0]])
    rest = substitute(s.args[1], {s.names[0] + s.data[0]: first})
    op, args = ("record", [first, rest]) if rest.type == INT else ("join", [row([first]), rest])
    yield Statement("equation", s.names, [Expr(op, SEVERAL, args)])


def expansion(program):
    nodes = []
    for node in program.nodes:
        body, variables = [], dict(node.locals)
        for s in map(expanded, node.body):
            if s.args and s.args[0].op == "static":
                body += unfilled(s, variables)
            else:
                body += joined(s, variables) if s.kind == "parts" else [s]
        contract = list(map(expanded, node.contract))
        nodes.append(replace(node, body=body, contract=contract, locals=variables, is_static=False))
    return replace(program, nodes=nodes)
