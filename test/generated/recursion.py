"""Draws recursive functions and lemmas. All end, but a measure or a guarantee may be wrong."""

from dataclasses import replace

from expressions import Place
from syntax import BOOL, INT, LIST, TREE, Expr, Node, Statement, constructors, literal, named

K = named("k", INT)


def number(op, a, b):
    sides = [literal(INT, each) if isinstance(each, int) else each for each in (a, b)]
    return Expr(op, INT if op in "+-" else BOOL, sides)


def call(node, *args):
    return Expr("call", node.result if node.outputs else BOOL, list(args), node)


class Recursion:
    """A group of functions. Each starts from `base`, and adds 1 or 2 at each level."""

    def __init__(self, draw):
        self.draw, self.random, self.base = draw, draw.random, draw.random.randint(-1, 2)
        form = draw.pick("counting", "counting", "mutual", "lexicographic", "structural")
        wholes = [each for each in (LIST, TREE) if each in draw.types] or [LIST]
        first = self.random.choice(wholes) if form == "structural" else INT
        self.functions = [self.node("function rec", first) for _ in range(1 + (form == "mutual"))]
        self.has_lemma = form == "counting" and draw.may("lemma", 0.6)
        for node, callee in zip(self.functions, reversed(self.functions), strict=True):
            value = getattr(self, "counting" if form == "mutual" else form)(node, callee)
            node.body = [Statement("equation", list(node.outputs), [value], data=form)]
            if not self.has_lemma:
                node.contract = self.promises(node, named(*node.outputs, INT))
            if first == INT and draw.may("wrong measure", 0.05):
                node.measure[0] = self.random.choice([K, number("-", node.measure[0], 2)])
                node.body[0].data = "wrong measure"

    def node(self, keyword, first):
        """The recursion is on its first input."""
        name, outputs = self.draw.fresh("x"), {self.draw.fresh("y"): INT}
        node = Node(self.draw.fresh("n"), keyword, {name: first, "k": INT}, outputs)
        return replace(node, measure=[named(name, first)])

    def amount(self, names):
        condition = self.draw.expr(BOOL, Place(names, {}, calls=False), 1)
        return Expr("if", INT, [condition, literal(INT, 1), literal(INT, 2)])

    def counting(self, node, callee):
        (n,) = node.measure
        self.stride = self.random.choice([1, 1, 2]), self.random.choice([K, number("+", K, 1)])
        step = number("+", self.amount(node.inputs), self.again(callee, n))
        return Expr("when", INT, [number("<=", n, 0), literal(INT, self.base), step])

    def again(self, callee, n):
        return call(callee, number("-", n, self.stride[0]), self.stride[1])

    def lexicographic(self, node, callee):
        (n,) = node.measure
        node.measure.append(K)
        outer = call(callee, number("-", n, 1), literal(INT, 1))
        branches = [number("+", outer, self.amount(node.inputs)), call(node, n, number("-", K, 2))]
        inner = Expr("when", INT, [number("<=", K, 0), *branches])
        return Expr("when", INT, [number("<=", n, 0), literal(INT, self.base), inner])

    def structural(self, node, callee):
        (whole,) = node.measure
        patterns, arms = [], []
        for name, fields in constructors(whole.type).items():
            own = {self.draw.fresh("q"): each for each in fields.values()}
            patterns.append((name, *own))
            arms.append(literal(INT, self.base))
            for part in [named(*each) for each in own.items() if each[1] == whole.type]:
                more = number("-", call(callee, part, K), self.base)
                arms[-1] = number("+", arms[-1], number("+", more, self.amount(node.inputs | own)))
        return Expr("match", INT, [whole, *arms], patterns)

    def doubtful(self, result):
        """It is false at once, or false some levels down, or follows from the first promise."""
        op, distance = self.random.choice([(">=", 1), ("<=", 1), ("<=", 3), ("<>", -1), (">=", 0)])
        return number(op, result, self.base + distance)

    def promises(self, node, result):
        """The first is true by induction."""
        claims = [number(">=", result, self.base), self.doubtful(result)]
        return [
            Statement("guarantee", args=[each], data=self.draw.fresh("p"))
            for each in claims[: self.random.randint(1, 2)]
        ]

    def lemma(self):
        node = replace(self.node("lemma", INT), outputs={})
        (n,) = node.measure
        node.contract = self.promises(node, call(self.functions[0], n, K))
        step = Expr("induct", BOOL, [number(">", n, 0), self.again(node, n)])
        node.body = [Statement("induction", args=[step])]
        return node
