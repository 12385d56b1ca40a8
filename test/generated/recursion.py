"""Draws recursive functions and lemmas. All end, but a measure or a guarantee may be wrong."""

from expressions import Place
from syntax import BOOL, INT, LIST, TREE, Expr, Node, Statement, constructors, literal, named

K = named("k", INT)


def number(op, a, b):
    sides = [literal(INT, each) if isinstance(each, int) else each for each in (a, b)]
    return Expr(op, INT if op in "+-" else BOOL, sides)


def call(node, *args):
    return Expr("call", node.result if node.outputs else BOOL, list(args), node)


class Recursion:
    def __init__(self, draw):
        self.draw, self.random = draw, draw.random

    def function(self, first):
        """The recursion is on its first input. `k` is the other."""
        draw = self.draw
        inputs, outputs = {draw.fresh("x"): first, "k": INT}, {draw.fresh("y"): INT}
        node = Node(draw.fresh("n"), "function rec", inputs, outputs)
        node.measure = [named(*next(iter(inputs.items())))]
        return node

    def amount(self, names):
        """It is seldom negative."""
        small = literal(INT, self.random.randrange(3))
        if self.draw.chance(0.5):
            return small
        at = Place(names, {}, calls=False)
        if self.draw.chance(0.8):
            return Expr("if", INT, [self.draw.expr(BOOL, at, 1), small, literal(INT, 1)])
        return self.draw.expr(INT, at, 1)

    def counting(self, node, callee):
        (n,) = node.measure
        stride = self.random.choice([1, 1, 2])
        again = call(callee, number("-", n, stride), self.random.choice([K, number("+", K, 1)]))
        step = number("+", self.amount(node.inputs), again)
        return Expr("when", INT, [number("<=", n, 0), self.amount(node.inputs), step])

    def lexicographic(self, node):
        (n,) = node.measure
        node.measure.append(K)
        outer = number(
            "+", call(node, number("-", n, 1), literal(INT, 1)), self.amount(node.inputs)
        )
        inner = Expr("when", INT, [number("<=", K, 0), outer, call(node, n, number("-", K, 2))])
        return Expr("when", INT, [number("<=", n, 0), self.amount(node.inputs), inner])

    def structural(self, node):
        (whole,) = node.measure
        patterns, arms = [], []
        for name, fields in constructors(whole.type).items():
            own = {self.draw.fresh("q"): each for each in fields.values()}
            patterns.append((name, *own))
            arms.append(self.amount(node.inputs | own))
            for part in [named(*each) for each in own.items() if each[1] == whole.type]:
                arms[-1] = number("+", arms[-1], call(node, part, K))
        return Expr("match", INT, [whole, *arms], patterns)

    def promise(self, node, result):
        first, least = named(*next(iter(node.inputs.items()))), self.random.choice([0, 0, 0, 1])
        claim = number(">=", result, least)
        if first.type == INT and self.draw.chance(0.3):
            claim = number(self.draw.pick("<=", ">="), result, number("+", first, least))
            claim = Expr("=>", BOOL, [number(">=", first, 0), claim])
        return Statement("guarantee", args=[claim], data=self.draw.fresh("p"))

    def group(self):
        draw = self.draw
        form = draw.pick("counting", "mutual", "lexicographic", "structural")
        wholes = [each for each in (LIST, TREE) if each in draw.types] or [LIST]
        nodes = [self.function(self.random.choice(wholes) if form == "structural" else INT)]
        nodes += [self.function(INT)] if form == "mutual" else []
        for node, callee in zip(nodes, reversed(nodes), strict=True):
            if form in ("counting", "mutual"):
                value = self.counting(node, callee)
            else:
                value = self.structural(node) if form == "structural" else self.lexicographic(node)
            node.body = [Statement("equation", list(node.outputs), [value], data=form)]
            if draw.chance(0.8):
                node.contract = [self.promise(node, named(*node.outputs, INT))]
            if form != "structural" and draw.may("wrong measure", 0.05):
                node.measure[0] = self.random.choice([K, number("-", node.measure[0], 2)])
                node.body[0].data = "wrong measure"
        return nodes

    def lemma(self, function):
        draw = self.draw
        node = Node(draw.fresh("n"), "lemma", {draw.fresh("x"): INT, "k": INT}, {})
        n = named(next(iter(node.inputs)), INT)
        node.measure, node.contract = [n], [self.promise(node, call(function, n, K))]
        step = Expr("induct", BOOL, [number(">", n, 0), call(node, number("-", n, 1), K)])
        node.body = [Statement("induction", args=[step])]
        return node
