"""Nests clocks, blocks, arrays and quantifiers in each other, which chance alone seldom does."""

from expressions import OK, Place
from syntax import BOOL, CLOCKED, INT, Expr, Node, Statement, array, literal, named, parts

LAZY = ("==>", "and then", "or else")
STATEMENTS = ("if block", "when block", "cond block", "frame", "by index")
FORMS = (*CLOCKED, "merge", "when", *LAZY, *STATEMENTS, "index", "set index", "forall", "exists")
EXCUSING = ("if", "if", "and", "or", "=>", *CLOCKED[1:], "merge", "when", *LAZY, *STATEMENTS[:4])


def form_of(item):
    if isinstance(item, Statement):
        return item.kind if item.kind in STATEMENTS else f"{item.kind} block"
    return item.op.removeprefix("wide ").removesuffix(" bool")


def pairs(program):
    """Each form, with each that is inside it, there or in a node that it calls."""
    found, in_node = set(), {}

    def forms(items):
        result = set()
        for item in items:
            inside = forms(parts(item))
            if isinstance(item.data, Node):
                if item.data not in in_node:
                    in_node[item.data] = forms(item.data.body + item.data.contract)
                inside |= in_node[item.data]
            if (form := form_of(item)) in FORMS:
                found.update((form, each) for each in inside)
                inside.add(form)
            result |= inside
        return result

    forms(program.nodes[-1].body + program.nodes[-1].contract)
    return found


class Nesting:
    """Each value is an integer, and the innermost has memory. All nodes have the same inputs."""

    def __init__(self, draw):
        self.draw, self.random = draw, draw.random
        self.clocks = [draw.fresh("x") for _ in range(3)]
        self.inputs = dict.fromkeys(self.clocks, BOOL) | {"k": INT} | dict(draw.subset.shared)
        self.at = Place(self.inputs, self.inputs, calls=False)

    def add_to(self, top):
        """Gives the new output."""
        self.forms = [self.draw.pick(*FORMS) for _ in range(self.random.choice([2, 2, 3]))]
        # The place of the `ok` that excuses a hazard at the core.
        self.excuse = self.random.choice([0, 0, 1]) if self.draw.subset.has_hazards else None
        self.is_safe = False
        if self.excuse is not None:
            self.forms[self.excuse] = self.draw.pick(*EXCUSING)
        top.inputs |= self.inputs
        top.outputs[name := self.draw.fresh("y")] = INT
        top.body.append(self.statement(0, top, name))
        return named(name, INT)

    def clock(self, level, holds=True):
        """The inner value is used where it equals `holds`."""
        if level == self.excuse:
            self.is_safe, clock = True, named(OK, BOOL)
            return clock if holds else Expr("not", BOOL, [clock])
        if self.is_safe and self.draw.chance(0.5):
            return self.random.choice(
                [self.draw.hazard(BOOL), Expr("not", BOOL, [named(OK, BOOL)])]
            )
        return named(self.clocks[level if self.draw.chance(0.8) else 0], BOOL)

    def other(self):
        return literal(INT, self.random.randrange(2))

    def counter(self, name):
        stride = self.draw.hazard(INT) if self.is_safe else literal(INT, 1)
        if self.is_safe and self.draw.chance(0.7):
            return stride
        moved = Expr("+", INT, [Expr("pre", INT, [named(name, INT)]), stride])
        return Expr("->", INT, [literal(INT, 0), Expr("mod", INT, [moved, literal(INT, 4)])])

    def call(self, level):
        node = Node(self.draw.fresh("n"), "node", dict(self.inputs), {self.draw.fresh("y"): INT})
        node.body.append(self.statement(level, node, *node.outputs))
        self.draw.nodes.append(node)
        return Expr("call", INT, [named(*each) for each in self.inputs.items()], node)

    def statement(self, level, node, name, outer=None):
        def equation(value):
            return Statement("equation", [name], [value])

        if level == len(self.forms):
            return equation(self.counter(name))
        form = self.forms[level]
        if form not in STATEMENTS:
            return equation(self.value(level))
        is_mixed = outer not in (None, "frame", form) and not self.draw.may("mixed blocks")
        if is_mixed or outer and form in ("frame", "by index"):
            return equation(self.call(level))
        if form == "by index":
            node.locals[whole := self.draw.fresh("v")] = type_ = array(INT, 2)
            element = Expr("+", INT, [self.value(level + 1), named("i", INT)])
            node.body.append(Statement(form, [whole], [element], data=type_))
            return equation(self.element(named(whole, type_)))
        guard = self.clock(level)
        if form != "if block" and not self.draw.may("lazy memory"):
            inner = equation(self.call(level + 1))
        else:
            inner = self.statement(level + 1, node, name, form)
        if form == "frame":
            kind = inner.kind if inner.branches else self.draw.pick("if", "when")
            body = Statement(kind, [name], [guard], [[inner]])
            return Statement(form, [name], branches=[[equation(self.other())], [body]])
        branches = [[inner], [equation(self.other())]]
        return Statement(form.removesuffix(" block"), [name], [guard], branches)

    def element(self, whole):
        return Expr("index", INT, [whole, self.draw.index(2, self.at, 1)])

    def value(self, level):
        if level == len(self.forms) or self.forms[level] in STATEMENTS:
            return self.call(level)
        form, pair = self.forms[level], array(INT, 2)
        if form in CLOCKED:
            clock = self.clock(level) if form != "restart" else None
            return self.draw.clocked(form, self.call(level + 1), self.at, clock)
        if form == "merge":
            clock = self.clock(level)
            inner = self.value(level + 1)
            if inner.op == "call" and not self.draw.may("call in merge"):
                inner = Expr("+", INT, [inner, self.other()])
            return Expr("merge bool", INT, [self.other(), inner], clock.data or self.clocks[0])
        if form in ("if", "when"):
            inner = self.value if self.draw.may("lazy memory") else self.call
            return Expr(form, INT, [self.clock(level), inner(level + 1), self.other()])
        if form == "index":
            return self.element(Expr("array", pair, [self.value(level + 1), self.other()]))
        if form == "set index":
            place = self.draw.index(2, self.at, 1)
            return self.element(
                Expr(
                    form,
                    pair,
                    [
                        Expr("array", pair, [self.other(), named("k", INT)]),
                        place,
                        self.value(level + 1),
                    ],
                )
            )
        if form in (*LAZY, "and", "or", "=>"):
            first = self.clock(level, not form.startswith("or"))
            test = Expr(form, BOOL, [first, Expr("<", BOOL, [self.other(), self.value(level + 1)])])
        else:
            bound = self.draw.fresh("q")
            body = Expr(
                "<=" if form == "forall" else ">", BOOL, [self.value(level + 1), named(bound, INT)]
            )
            test = Expr(form, BOOL, [body], bound)
        return Expr("if", INT, [test, literal(INT, 2), self.other()])
