"""Draws well-typed expressions."""

from dataclasses import dataclass, replace
from fractions import Fraction

from syntax import (
    BOOL,
    ENUM,
    FIELDS,
    INT,
    INT8,
    PARAMETER,
    REAL,
    RECORD,
    TUPLE,
    UINT8,
    Expr,
    array,
    constructors,
    free_names,
    literal,
    named,
    substitute,
)
from tables import Table

OK = "ok"


@dataclass(frozen=True)
class Place:
    """What an expression may use."""

    now: dict
    before: dict
    """The streams that `pre` may read; none where there can be no memory."""
    guarded: bool = False
    lasts: tuple = ()
    calls: bool = True
    holds: bool = False
    """Whether it may put a call on a clock, though it has no `pre`."""
    is_safe: bool = False
    """Whether a condition around it says that `ok` holds, or held at the step of that condition."""
    callees: str = "any"
    """Or "functions"; or "pure", which are those that state nothing."""
    timeless: tuple = ()
    """The bound variables that mean the same under `pre`."""
    positions: tuple = ()
    """Those of them that lie in a long array."""
    past: tuple = ()
    """The streams that a quantifier's body may read at the tick before."""
    clock: tuple = ()

    def binding(self, name):
        return replace(self, now=self.now | {name: INT})

    def without_memory(self):
        return replace(self, before={}, guarded=False, lasts=(), holds=False)


def draw_value(random, type_, size=1):
    if type_.kind == "data":
        variants = list(constructors(type_).items())
        name, fields = variants[0] if random.random() < 0.2 else random.choice(variants)
        return (name, *(draw_value(random, each) for each in fields.values()))
    if type_.kind == "long":
        few = [draw_value(random, type_.of[1]) for _ in range(3)]
        return tuple(random.choices(few, k=size))
    if type_.of:
        keys = [draw_value(random, type_.of[0]) for _ in range(random.randrange(4))]
        return Table({k: type_.kind == "set" or draw_value(random, type_.of[1]) for k in keys})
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


class Expressions:
    """It calls the nodes that were added to `nodes`."""

    def __init__(self, random, subset, names=0):
        self.random, self.subset, self.types = random, subset, subset.types
        self.dialect = "jkind" if self.chance(subset.jkind) else "kind2"
        self.is_open = self.may("open", 0.4)
        self.nodes, self.names = [], names

    def chance(self, share):
        return self.random.random() < share

    def may(self, feature, share=1):
        return feature not in self.subset.without and self.chance(share)

    def pick(self, *forms):
        return self.random.choice([each for each in forms if each not in self.subset.without])

    def fresh(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def literal(self, type_):
        return literal(type_, draw_value(self.random, type_))

    def leaf(self, type_, at):
        is_free = self.is_open and self.dialect == "kind2" and type_ != PARAMETER
        may_delay = at.guarded or (is_free and self.may("unguarded pre", 0.1))
        for op, names, share in [
            ("last", dict(at.lasts), 0.5),
            ("pre", at.before if may_delay else {}, 0.6),
            ("name", at.now, 1 if type_ == PARAMETER else 0.8),
        ]:
            if (fitting := [n for n, t in names.items() if t == type_]) and self.chance(share):
                name = Expr(
                    "last" if op == "last" else "name", type_, data=self.random.choice(fitting)
                )
                return Expr("pre", type_, [name]) if op == "pre" else name
        return self.literal(type_)

    def expr(self, type_, at, depth):
        if at.is_safe and type_ in (BOOL, INT) and self.chance(0.3):
            return self.hazard(type_)
        if depth <= 0 or self.chance(0.15):
            return self.leaf(type_, at)
        ways = [self.control, self.memory, self.call, self.select, *[self.operation] * 4]
        return self.random.choice(ways)(type_, at, depth - 1) or self.operation(
            type_, at, depth - 1
        )

    def of(self, op, type_, types, at, depth, data=None):
        return Expr(op, type_, [self.expr(each, at, depth) for each in types], data)

    def hazard(self, type_):
        """It is faulty only where `d` is zero or `u` is large."""
        if type_ == INT:
            return Expr(self.pick("div", "mod"), INT, [self.literal(INT), named("d", INT)])
        u, two = named("u", UINT8), literal(UINT8, 2)
        wrapping = self.random.choice([("+", u, u), ("*", u, two), ("-", literal(UINT8, 127), u)])
        return Expr("<", BOOL, [Expr(wrapping[0], UINT8, list(wrapping[1:])), self.literal(UINT8)])

    def guard(self, at, depth):
        """A condition, and the places where it is true and false."""
        if not self.subset.has_hazards or OK not in at.now or self.chance(0.4):
            return self.expr(BOOL, at, depth), at, at
        if self.chance(0.6):
            return named(OK, BOOL), replace(at, is_safe=True), at
        return Expr("not", BOOL, [named(OK, BOOL)]), at, replace(at, is_safe=True)

    def control(self, type_, at, depth):
        if self.may("merge", 0.3) and (merged := self.merge(type_, at, depth)):
            return merged
        op = self.pick("if", "if", "when")
        condition, *places = self.guard(self.lazily(at) if op == "when" else at, depth)
        return Expr(op, type_, [condition, *(self.expr(type_, each, depth) for each in places)])

    def lazily(self, at):
        """A place that has a clock of its own."""
        return replace(at, guarded=False) if self.may("lazy memory") else at.without_memory()

    def merge(self, type_, at, depth):
        clocks = [name for name, each in at.now.items() if each in (BOOL, ENUM)]
        clocks = [name for name in clocks if name.isidentifier() and not name.startswith("q")]
        if not self.may("merge on ghost"):
            clocks = [name for name in clocks if not name.startswith("g")]
        if not clocks:
            return None
        clock = self.random.choice(clocks)
        places = [at] * 3
        if at.now[clock] == BOOL:
            places = [
                at,
                replace(at, is_safe=True) if clock == OK and self.subset.has_hazards else at,
            ]
        branches = [self.branch(type_, each, depth) for each in places]
        return Expr("merge" if branches[2:] else "merge bool", type_, branches, clock)

    def branch(self, type_, at, depth):
        if not self.may("call in merge") or not at.before and not self.may("lazy memory"):
            return self.expr(type_, replace(at, calls=False), depth)
        value = self.chance(0.5) and self.call(type_, at, depth) or self.expr(type_, at, depth)
        has_constant = value.op == "scale" or value.op == "call" and value.data.constants
        is_left_out = has_constant and "clocked constant" in self.subset.without
        return self.leaf(type_, at) if is_left_out else value

    def memory(self, type_, at, depth):
        if not at.before:
            return None
        if at.guarded:
            earlier = replace(at, now=at.before, guarded=False, lasts=())
            return self.of("pre", type_, [type_], earlier, depth)
        later = self.expr(type_, replace(at, guarded=True), depth)
        return Expr("->", type_, [self.expr(type_, at, depth - 1), later])

    def call(self, type_, at, depth):
        if not at.calls or not self.may("call"):
            return None
        at = replace(at, guarded=False)
        fitting = [each for each in self.callable(at) if each.result in (type_, PARAMETER)]
        if fitting:
            return self.call_of(self.random.choice(fitting), type_, at, depth)
        if at.before and at.callees == "any" and self.may("generic"):
            return self.of("delay", type_, [type_] * 2, at, depth - 1)
        return None

    def callable(self, at):
        return [each for each in self.nodes if at.before or each.keyword == "function"]

    def plain_call(self, node, type_, argument):
        """`argument` gives an expression of a type."""
        instance = type_ if node.result == PARAMETER else self.random.choice(self.types)
        args = []
        for name, each in node.inputs.items():
            if (name, each) in self.subset.shared:
                args.append(named(name, each))
            elif name in node.constants:
                args.append(self.literal(each))
            else:
                args.append(argument(instance if each == PARAMETER else each))
        return Expr("call", type_, args, node)

    def call_of(self, node, type_, at, depth):
        call = self.plain_call(node, type_, lambda each: self.expr(each, at, depth - 1))
        may_clock = at.before or self.may("clock in function", 0.5) and at.holds
        if not may_clock or at.callees != "any" or not self.may_clock(node):
            return call
        op = (
            self.pick("call", "call", "restart", "condact", "activate") if at.before else "activate"
        )
        return call if op == "call" else self.clocked(op, call, at)

    def may_clock(self, node):
        features = {"clocked generic": node.is_generic, "clocked constant": node.constants}
        return not any(has for name, has in features.items() if name in self.subset.without)

    def clocked(self, op, call, at, clock=None):
        clock = literal(BOOL, True) if op == "restart" else clock or self.expr(BOOL, at, 1)
        reset = literal(BOOL, False) if op == "condact" else self.expr(BOOL, at, 1)
        if op != "condact" and not free_names(reset) and not self.may("constant reset"):
            reset = named(OK, BOOL)
        return Expr(op, call.type, [clock, reset, self.leaf(call.type, at), call])

    def index(self, size, at, depth):
        """It is never a constant that is out of bounds, which one dialect refuses."""
        if self.chance(0.4):
            return literal(INT, self.random.randrange(size))
        moving = Expr("+", INT, [Expr("name", INT, data="k"), self.expr(INT, at, depth - 1)])
        may_leave = self.dialect == "jkind" or self.may("outside of an array")
        if self.is_open and may_leave and self.may("out of bounds"):
            return moving
        return Expr("mod", INT, [moving, literal(INT, size)])

    def select(self, type_, at, depth):
        wholes = [each for each in self.types if each.kind != "enum" and type_ in each.parts]
        if self.may("wide", 0.1):
            element = self.expr(type_, self.repeated(at), depth)
            return Expr("wide index", type_, [element, self.index(3, at, 1)])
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
        if type_ in (ENUM, PARAMETER):
            return self.control(type_, at, depth)
        return (self.aggregate if type_.parts else self.arithmetic)(type_, at, depth)

    def condition(self, at, depth):
        choice = self.random.choice
        op = self.pick("not", "and", "or", "xor", "=>", "lazy", "equal", "order", "order", "all")
        if op in ("lazy", "and", "or", "=>"):
            at = self.lazily(at) if op == "lazy" else at
            op = choice(["==>", "and then", "or else"]) if op == "lazy" else op
            first, true, false = self.guard(at, depth)
            return Expr(op, BOOL, [first, self.expr(BOOL, false if "or" in op else true, depth)])
        if op == "equal":
            types = [*self.types, *(each for each in at.now.values() if each == PARAMETER)]
            return self.of(choice(["=", "<>"]), BOOL, [choice(types)] * 2, at, depth)
        if op == "order":
            number = choice([each for each in self.types if each in (INT, REAL, INT8, UINT8)])
            return self.of(choice(["<", "<=", ">", ">="]), BOOL, [number] * 2, at, depth)
        if op == "all":
            op = self.pick("forall", "exists")
            return self.quantified(op, at, lambda inner: self.expr(BOOL, inner, depth))
        return self.of(op, BOOL, [BOOL] * (1 if op == "not" else 2), at, depth)

    def quantified(self, op, at, body):
        """`body` gives a condition for a place."""
        bound = self.fresh("q")
        if not self.may("memory in quantifier", 0.5):
            at = replace(at.without_memory(), calls=False)
        condition = body(at.binding(bound))
        if op.startswith("wide"):
            narrow = Expr("mod", INT, [named(bound, INT), literal(INT, 3)])
            condition = substitute(condition, {bound: narrow})
        return Expr(op, BOOL, [condition], bound)

    def arithmetic(self, type_, at, depth):
        ops = ["+", "-", "*", "neg", *(["/"] if type_ == REAL else ["div", "mod"])]
        ops += ["cast"] if REAL in self.types else []
        ops += ["||", "&&", "!", "lsh", "rsh"] if type_.kind == "bits" else []
        ops += ["rotate"] if type_ == UINT8 else []
        if type_ == INT and at.calls and self.may("call"):
            ops += ["scale", *(["unknown", "any"] if self.is_open and at.before else [])]
        op = self.pick(*ops)
        if op == "cast":
            sources = {INT: [REAL, INT8, UINT8], REAL: [INT]}.get(type_, [INT, INT8, UINT8])
            source = self.random.choice([each for each in sources if each in self.types])
            op = self.pick("floor", "to int") if source == REAL else op
            return self.of("cast" if op == "to int" else op, type_, [source], at, depth)
        if op in ("scale", "unknown", "any"):
            inner = replace(at.without_memory(), calls=False)
            return self.of(op, INT, [INT], inner, depth, self.random.randint(-2, 3))
        if op in ("neg", "!"):
            return self.of(op, type_, [type_], at, depth)
        result = self.of(op, type_, [type_, UINT8 if op in ("lsh", "rsh") else type_], at, depth)
        may_vary = self.dialect == "kind2" and (
            type_.kind == "bits" or self.is_open and self.may("nonlinear", 0.1)
        )
        while op in ("*", "/", "div", "mod") and not may_vary:
            result.args[1] = self.literal(type_)
            divisor = result.args[1].data
            may_vary = divisor > 0 or divisor < 0 and self.may("negative divisor")
        return result

    def aggregate(self, type_, at, depth):
        size, element = len(type_.parts), type_.parts[0]
        op = self.pick("make", "set", "repeat", "slice", "join")
        if op == "set":
            old = self.expr(type_, at, depth if self.may("update of literal") else 0)
            op = op if old.op in ("name", "pre") or self.may("update of literal") else "make"
        if op == "set" and type_ == RECORD:
            i = self.random.randrange(size)
            new = self.expr(type_.parts[i], at, depth)
            return Expr(self.pick("set field", "with field"), type_, [old, new], FIELDS[i])
        if op == "make" or type_.kind != "array":
            return self.of(type_.kind, type_, type_.parts, at, depth - 1)
        if op == "set":
            new = self.expr(element, at, depth - 1)
            return Expr("set index", type_, [old, self.index(size, at, depth), new])
        if op == "slice" and size < 3:
            first = self.random.randrange(2)
            return self.of(
                op, type_, [array(element, size + 1)], at, depth, (first, first + size - 1)
            )
        if op == "join" and size > 1:
            return self.of(op, type_, [array(element, 1), array(element, size - 1)], at, depth - 1)
        return self.of("repeat", type_, [element], self.repeated(at), depth, size)

    def repeated(self, at):
        return at.without_memory() if "memory in repeat" in self.subset.without else at

    def likely(self, at):
        """A condition that holds more often than not."""
        first = self.expr(BOOL, at, self.subset.depth - 1)
        return Expr("or", BOOL, [first, self.of("or", BOOL, [BOOL] * 2, at, 1)])

    def assumption(self, at):
        if self.subset.never_blocks:
            # lusv's search for vacuity is quick if it can keep assumptions with false inputs.
            return self.if_ok(self.expr(BOOL, at, 2))
        return self.likely(at)

    def if_ok(self, condition):
        return Expr("or", BOOL, [Expr("not", BOOL, [named(OK, BOOL)]), condition])
