"""Draws well-typed programs. Within a step, a stream reads only those before it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from syntax import (
    BOOL,
    ENUM,
    FIELDS,
    INT,
    INT8,
    REAL,
    RECORD,
    TUPLE,
    UINT8,
    Expr,
    Node,
    Program,
    Statement,
    array,
    literal,
)

SMALL = "subrange [0, 2] of int"
FINITE = [BOOL, BOOL, INT, ENUM]
ARRAYS = [array(INT, 2), array(INT, 3), array(BOOL, 2), array(RECORD, 2), array(array(INT, 2), 2)]
ALL = [*FINITE, BOOL, INT, INT, REAL, INT8, UINT8, RECORD, TUPLE, *ARRAYS]


@dataclass(frozen=True)
class Place:
    """What an expression may use."""

    now: dict
    before: dict
    """The streams that `pre` may read; none where there can be no memory."""
    guarded: bool = False
    lasts: tuple = ()
    calls: bool = True


def draw_value(random, type_):
    if type_.kind == "enum":
        return random.choice(type_.parts)
    if type_.parts:
        return tuple(draw_value(random, part) for part in type_.parts)
    if type_.kind == "bits":
        return random.choice(
            [0, 1, 2, 7, 8, 127] + ([-128, -1, -7] if type_ == INT8 else [128, 255])
        )
    number = random.randint(-4, 5)
    return {"bool": number % 2 == 0, "real": Fraction(number, 4)}.get(type_.kind, number)


class Generator:
    """A finite program has few inputs and states. A flat one is one node of plain equations."""

    def __init__(self, random, finite=False, flat=False):
        self.random, self.finite, self.flat = random, finite, flat
        self.types = FINITE if finite else ALL
        self.dialect = "jkind" if not finite and self.chance(0.15) else "kind2"
        self.is_open = not finite and self.chance(0.4)
        self.nodes, self.names = [], 0

    def chance(self, share):
        return self.random.random() < share

    def fresh(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def literal(self, type_):
        return literal(type_, draw_value(self.random, type_))

    def leaf(self, type_, at):
        may_delay = at.guarded or (self.is_open and self.dialect == "kind2" and self.chance(0.1))
        for op, names, share in [
            ("last", dict(at.lasts), 0.5),
            ("pre", at.before if may_delay else {}, 0.6),
            ("name", at.now, 0.8),
        ]:
            if (fitting := [n for n, t in names.items() if t == type_]) and self.chance(share):
                name = Expr(
                    "last" if op == "last" else "name", type_, data=self.random.choice(fitting)
                )
                return Expr("pre", type_, [name]) if op == "pre" else name
        return self.literal(type_)

    def expr(self, type_, at, depth=3):
        if depth <= 0 or self.chance(0.15):
            return self.leaf(type_, at)
        ways = [self.control, self.memory, self.call, self.select, *[self.operation] * 4]
        return self.random.choice(ways)(type_, at, depth - 1) or self.operation(
            type_, at, depth - 1
        )

    def of(self, op, type_, types, at, depth, data=None):
        return Expr(op, type_, [self.expr(each, at, depth) for each in types], data)

    def control(self, type_, at, depth):
        gears = [name for name, each in at.now.items() if each == ENUM]
        if gears and self.chance(0.2):
            return self.of("merge", type_, [type_] * 3, at, depth, self.random.choice(gears))
        if self.chance(0.3):
            return self.of("when", type_, [BOOL, type_, type_], replace(at, guarded=False), depth)
        return self.of("if", type_, [BOOL, type_, type_], at, depth)

    def memory(self, type_, at, depth):
        if not at.before:
            return None
        if at.guarded:
            return self.of(
                "pre", type_, [type_], Place(at.before, at.before, calls=at.calls), depth
            )
        later = self.expr(type_, replace(at, guarded=True), depth)
        return Expr("->", type_, [self.expr(type_, at, depth - 1), later])

    def call(self, type_, at, depth):
        if self.flat or not at.calls:
            return None
        at = replace(at, guarded=False)
        callable_ = [each for each in self.nodes if at.before or each.keyword == "function"]
        fitting = [each for each in callable_ if list(each.outputs.values()) == [type_]]
        if not fitting:
            return self.of("delay", type_, [type_] * 2, at, depth - 1) if at.before else None
        return self.call_of(self.random.choice(fitting), type_, at, depth)

    def call_of(self, node, type_, at, depth):
        call = self.of("call", type_, node.inputs.values(), at, depth - 1, node)
        op = self.random.choice(["call", "restart", "condact", "activate"]) if at.before else "call"
        if op == "call":
            return call
        clock = literal(BOOL, True) if op == "restart" else self.expr(BOOL, at, 1)
        reset = literal(BOOL, False) if op == "condact" else self.expr(BOOL, at, 1)
        return Expr(op, type_, [clock, reset, self.leaf(type_, at), call])

    def index(self, size, at, depth):
        """It is never a constant that is out of bounds, which one dialect refuses."""
        if self.chance(0.4):
            return literal(INT, self.random.randrange(size))
        moving = Expr("+", INT, [Expr("name", INT, data="k"), self.expr(INT, at, depth - 1)])
        return moving if self.is_open else Expr("mod", INT, [moving, literal(INT, size)])

    def select(self, type_, at, depth):
        wholes = [each for each in self.types if each.kind != "enum" and type_ in each.parts]
        if not wholes:
            return None
        whole = self.random.choice(wholes)
        position = whole.parts.index(type_)
        if whole == RECORD:
            return self.of("field", type_, [whole], at, depth, FIELDS[position])
        index = (
            literal(INT, position) if whole == TUPLE else self.index(len(whole.parts), at, depth)
        )
        return Expr("index", type_, [self.expr(whole, at, depth), index])

    def operation(self, type_, at, depth):
        if type_ == BOOL:
            return self.condition(at, depth)
        if type_ == ENUM:
            return self.control(type_, at, depth)
        return (self.aggregate if type_.parts else self.arithmetic)(type_, at, depth)

    def condition(self, at, depth):
        choice = self.random.choice
        op = choice(["not", "and", "or", "xor", "=>", "lazy", "equal", "order", "order", "all"])
        if op == "lazy":
            lazy = choice(["==>", "and then", "or else"])
            return self.of(lazy, BOOL, [BOOL] * 2, replace(at, guarded=False), depth)
        if op == "equal":
            return self.of(choice(["=", "<>"]), BOOL, [choice(self.types)] * 2, at, depth)
        if op == "order":
            number = choice([each for each in self.types if each in (INT, REAL, INT8, UINT8)])
            return self.of(choice(["<", "<=", ">", ">="]), BOOL, [number] * 2, at, depth)
        if op == "all":
            bound = self.fresh("q")
            inner = Place(at.now | {bound: INT}, {}, calls=False)
            return self.of(choice(["forall", "exists"]), BOOL, [BOOL], inner, depth, bound)
        return self.of(op, BOOL, [BOOL] * (1 if op == "not" else 2), at, depth)

    def arithmetic(self, type_, at, depth):
        ops = ["+", "-", "*", "neg", *(["/"] if type_ == REAL else ["div", "mod"])]
        ops += [] if self.finite else ["cast"]
        ops += ["||", "&&", "!", "lsh", "rsh"] if type_.kind == "bits" else []
        ops += ["rotate"] if type_ == UINT8 else []
        if type_ == INT and at.calls and not self.flat:
            ops += ["scale", *(["unknown", "any"] if self.is_open and at.before else [])]
        op = self.random.choice(ops)
        if op == "cast":
            sources = {INT: [REAL, INT8, UINT8], REAL: [INT]}.get(type_, [INT, INT8, UINT8])
            return self.of(op, type_, [self.random.choice(sources)], at, depth)
        if op in ("scale", "unknown", "any"):
            inner = Place(at.now, {}, calls=False)
            return self.of(op, INT, [INT], inner, depth, self.random.randint(-2, 3))
        if op in ("neg", "!"):
            return self.of(op, type_, [type_], at, depth)
        result = self.of(op, type_, [type_, UINT8 if op in ("lsh", "rsh") else type_], at, depth)
        may_vary = self.dialect == "kind2" and (
            type_.kind == "bits" or self.is_open and self.chance(0.1)
        )
        while op in ("*", "/", "div", "mod") and not may_vary:
            result.args[1] = self.literal(type_)
            may_vary = result.args[1].data != 0
        return result

    def aggregate(self, type_, at, depth):
        size, element = len(type_.parts), type_.parts[0]
        op = self.random.choice(["make", "set", "repeat", "slice", "join"])
        if op == "set" and type_ == RECORD:
            i = self.random.randrange(size)
            return self.of("set field", type_, [type_, type_.parts[i]], at, depth, FIELDS[i])
        if op == "make" or type_.kind != "array":
            return self.of(type_.kind, type_, type_.parts, at, depth - 1)
        if op == "set":
            old, new = self.expr(type_, at, depth), self.expr(element, at, depth - 1)
            return Expr("set index", type_, [old, self.index(size, at, depth), new])
        if op == "slice" and size < 3:
            first = self.random.randrange(2)
            return self.of(
                op, type_, [array(element, size + 1)], at, depth, (first, first + size - 1)
            )
        if op == "join" and size > 1:
            return self.of(op, type_, [array(element, 1), array(element, size - 1)], at, depth - 1)
        return self.of("repeat", type_, [element], at, depth, size)

    def equation(self, name, type_, at, depth=3):
        if type_.kind == "array" and self.chance(0.3):
            inner = replace(at, now=at.now | {"i": INT}, calls=False)
            return Statement(
                "by index", [name], [self.expr(type_.parts[0], inner, depth)], data=type_
            )
        value = self.expr(type_, at, depth)
        if at.before and self.chance(0.4):
            later = self.expr(type_, replace(at, guarded=True), depth)
            value = Expr("->", type_, [self.leaf(type_, at), later])
        if self.finite and type_ == INT:
            value = Expr("mod", INT, [value, literal(INT, 3)])
        return Statement("equation", [name], [value])

    def block(self, name, type_, at, depth, in_frame):
        if depth == 0 or self.chance(0.4):
            return self.equation(name, type_, at, 2)
        kind = self.random.choice(["if", "when", "cond"])
        guards = [
            self.expr(BOOL, at, 1)
            for _ in range(1 if kind == "when" else self.random.randint(1, 2))
        ]
        count = len(guards) + (0 if in_frame and self.chance(0.6) else 1)
        branches = [[self.block(name, type_, at, depth - 1, in_frame)] for _ in range(count)]
        return Statement(kind, [name], guards, branches)

    def definition(self, name, type_, at):
        if self.flat or self.chance(0.7):
            return self.equation(name, type_, at)
        if not at.before or self.chance(0.5):
            return self.block(name, type_, at, 2, False)
        start = Statement("equation", [name], [self.literal(type_)])
        body = self.block(name, type_, replace(at, lasts=((name, type_),)), 2, True)
        return Statement("frame", [name], branches=[[start], [body]])

    def likely(self, at):
        """A condition that holds more often than not."""
        return Expr("or", BOOL, [self.expr(BOOL, at, 2), self.of("or", BOOL, [BOOL] * 2, at, 1)])

    def contract(self, node, has_memory):
        interface = node.inputs | node.outputs
        ghost = self.fresh("g")
        at = Place(interface, interface if has_memory else {}, calls=False)
        node.contract = [Statement("ghost", [ghost], [self.expr(INT, at, 2)])]
        at = replace(at, now=interface | {ghost: INT})
        given = Place(node.inputs, node.inputs if has_memory else {}, calls=False)
        for kind, names, args in [
            ("assume", [], [self.likely(given)]),
            ("guarantee", [], [self.likely(at)]),
            ("mode", [self.fresh("m")], [self.likely(given), self.likely(at)]),
        ]:
            if self.chance(0.6):
                node.contract.append(Statement(kind, names, args, data=self.fresh("p")))
        node.imports = self.chance(0.3)

    def define_streams(self, node, has_memory):
        streams = node.locals | node.outputs
        now, before = dict(node.inputs), node.inputs | streams if has_memory else {}
        names = list(streams)
        while names:
            at = Place(dict(now), before)
            defined = [names.pop(0)]
            if names and not self.finite and self.chance(0.15):
                defined.append(names.pop(0))
                lists = [
                    self.of("list", INT, [streams[n] for n in defined], at, 2) for _ in range(2)
                ]
                both = Expr("if", INT, [self.expr(BOOL, at, 1), *lists], "lists")
                node.body.append(Statement("equation", defined, [both]))
            else:
                node.body.append(self.definition(defined[0], streams[defined[0]], at))
            now |= {name: streams[name] for name in defined}
        return Place(now, before)

    def node(self, is_main):
        def variables(prefix, types, least, most):
            count = self.random.randint(least, most)
            return {self.fresh(prefix): self.random.choice(types) for _ in range(count)}

        has_memory = is_main or self.chance(0.75)
        node = Node(
            "top" if is_main else self.fresh("n"),
            "node" if has_memory else "function",
            variables("x", [BOOL] if self.finite and is_main else self.types, 1, 2),
            variables("y", self.types if is_main else FINITE, 1, 2 if is_main else 1),
            variables("v", self.types, 3 if self.flat else int(is_main), 4 if is_main else 1),
        )
        if not self.finite or not self.flat and self.chance(0.3):
            node.inputs["k"] = INT
            node.bounds = {"k": SMALL} if self.finite and is_main else {}
        at = self.define_streams(node, has_memory)
        for name in [name for name, each in node.locals.items() if each == INT]:
            if self.dialect == "kind2" and not self.flat and self.chance(0.2):
                node.bounds[name] = self.random.choice(
                    [SMALL, "subtype { s: int | 0 <= s and s <= 2 }"]
                )
        if self.chance(0.3 if self.finite else 0.1):
            node.body.append(Statement("assert", args=[self.likely(at)]))
        kinds = (
            ["check"] if self.flat or not is_main else ["check", "check", "provided", "reachable"]
        )
        for _ in range(2 if is_main else self.random.randrange(2)):
            kind = self.random.choice(kinds)
            args = [self.expr(BOOL, at) if kind == "reachable" else self.likely(at)]
            args += [self.expr(BOOL, at, 1)] if kind == "provided" else []
            node.body.append(Statement(kind, args=args, data=self.fresh("p")))
        if not self.flat and self.chance(0.25):
            self.contract(node, has_memory)
        return node

    def tower(self, top):
        """Clocks within clocks around a counter, which chance alone seldom builds."""
        name = self.fresh("y")
        step = Expr("+", INT, [Expr("pre", INT, [Expr("name", INT, data=name)]), literal(INT, 1)])
        value = Expr("->", INT, [literal(INT, 0), step])
        inputs = {self.fresh("x"): BOOL for _ in range(3)} | {"k": INT}
        at = Place(inputs, inputs, calls=False)
        for _ in range(self.random.randint(2, 3)):
            self.nodes.append(Node(self.fresh("n"), "node", inputs, {name: INT}, {}))
            self.nodes[-1].body.append(Statement("equation", [name], [value]))
            value = self.call_of(self.nodes[-1], INT, at, 1)
        top.inputs |= inputs
        top.outputs[name] = INT
        top.body.append(Statement("equation", [name], [value]))

    def program(self):
        for _ in range(0 if self.flat else self.random.randint(0, 3)):
            self.nodes.append(self.node(False))
        top = self.node(True)
        if not self.flat and not self.finite and self.chance(0.3):
            self.tower(top)
        return Program([*self.nodes, top], self.dialect, self.is_open)
