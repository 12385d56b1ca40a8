"""Draws quantifiers over any type, in forms whose truth a finite search can tell."""

from dataclasses import replace

from containers import SIZE, Containers
from syntax import BINDERS, BOOL, ENUM, INT, Expr, Type, literal, maybe, named

FINITE = (BOOL, ENUM, maybe(ENUM), Type("[Gear, bool]", "tuple", (ENUM, BOOL)))
KEY_KINDS = ("int", "bits", "record", "tuple", "data", "set")


class Binders(Containers):
    """It calls the functions in `pure` anywhere."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.pure = []

    def callable(self, at):
        if at.callees == "pure":
            return self.pure
        return self.pure + super().callable(at if at.callees == "any" else at.without_memory())

    def call_of(self, node, type_, at, depth):
        if not node.measure:
            return super().call_of(node, type_, at, depth)
        call = self.plain_call(node, type_, lambda each: self.expr(each, at, depth - 1))
        if call.args[0].type == INT and self.chance(0.8):
            call.args[0] = Expr("mod", INT, [call.args[0], literal(INT, 3)])
        return call

    def lazily(self, at):
        """A clock that reads a bound variable would need a memory for each of its values."""
        return super().lazily(at) if at.callees == "any" else at.without_memory()

    def merge(self, type_, at, depth):
        return super().merge(type_, at, depth) if at.callees == "any" else None

    def memory(self, type_, at, depth):
        if not at.guarded or not at.timeless or not (at.past or at.before):
            return super().memory(type_, at, depth)
        now = (at.before or dict(at.past)) | {name: at.now[name] for name in at.timeless}
        then = replace(at.without_memory(), now=now, past=())
        return self.of("pre" if at.before else "earlier", type_, [type_], then, depth)

    def leaf(self, type_, at):
        bound = [name for name in at.timeless if at.now.get(name) == type_]
        if bound and self.chance(0.5):
            return named(self.random.choice(bound), type_)
        return super().leaf(type_, at)

    def condition(self, at, depth):
        if at.timeless[1:] or not self.chance(self.subset.quantified):
            return super().condition(at, depth)
        if not at.before or at.timeless or self.chance(0.6):
            return self.binder(at, depth)
        if self.chance(0.7):
            later = self.binder(replace(at, guarded=True), depth)
        else:
            then = replace(at, now=at.before, guarded=False, lasts=())
            later = Expr("pre", BOOL, [self.binder(then, depth)])
        return Expr("->", BOOL, [self.literal(BOOL), later])

    def domain(self, at):
        plain = replace(at.without_memory(), calls=False)
        streams = [name for name in at.before if name in at.now]
        if not self.may("history of array"):
            streams = [n for n in streams if at.now[n].kind not in ("array", "long", "set", "map")]
        tables = self.of_kind("set", "map")
        ops = ["guard", "refinement", "finite", "one of", "unbounded"]
        ops += ["positions", "subrange"] * 3 * bool(self.of_kind("long"))
        ops += ["keys"] * 4 * bool(tables) + ["history"] * bool(streams)
        op, choice = self.pick(*ops), self.random.choice
        if op in ("guard", "refinement"):
            low = choice([literal(INT, -1), literal(INT, 0), self.leaf(INT, plain)])
            near = Expr("+", INT, [low, literal(INT, 3)])
            return Expr(op, INT, [low, choice([near, near, SIZE, self.expr(INT, plain, 1)])])
        if op == "keys":
            table = choice(tables)
            return self.of(op, table.of[0], [table], at, 1)
        if op == "one of":
            type_ = choice([each for each in self.types if each.kind in KEY_KINDS])
            return self.of(op, type_, [type_] * 2, at, 1)
        if op == "history":
            name = choice(streams)
            return Expr(op, at.now[name], data=name)
        return Expr(op, choice(FINITE) if op == "finite" else INT)

    def binder(self, at, depth):
        domain, name = self.domain(at), self.fresh("q")
        timeless = (*(each for each in at.timeless if each in at.now), name)
        inner = replace(
            at.without_memory(),
            now=at.now | {name: domain.type},
            guarded=at.guarded,
            callees="pure",
            timeless=timeless,
            positions=at.positions + (name,) * (domain.op in ("positions", "subrange")),
            past=at.past or tuple(at.before.items()),
        )
        variable = named(name, domain.type)
        if domain.op == "unbounded":
            inner = replace(inner, now=at.now, timeless=at.timeless, calls=False)
            tests = [self.compared(variable, self.leaf(INT, inner)) for _ in range(2)]
        else:
            tests = [self.about(variable, inner, depth), self.expr(BOOL, inner, depth - 1)]
            if not at.timeless and self.chance(0.15):
                tests[1] = self.binder(inner, depth - 1)
        body = Expr(self.pick("or", "and", "=>"), BOOL, tests) if self.chance(0.6) else tests[0]
        return Expr(self.pick(*BINDERS), BOOL, [domain, body], name)

    def compared(self, a, b):
        return Expr(self.pick("=", "<>", *["<", ">="] * (a.type == INT)), BOOL, [a, b])

    def about(self, variable, at, depth):
        """A condition that reads the variable."""
        type_, value = variable.type, variable
        if variable.data in at.positions:
            whole = self.random.choice(self.of_kind("long"))
            value = Expr("element", whole.of[1], [self.expr(whole, at, 1), variable])
        elif type_.kind == "tuple":
            value = Expr("index", type_.parts[0], [variable, literal(INT, 0)])
        elif callees := [each for each in self.pure if each.inputs.get("k") == type_]:
            callee = self.random.choice(callees)
            value = self.call_of(callee, callee.result, at, 1)
            value.args[list(callee.inputs).index("k")] = variable
            value = value if at.calls and self.chance(0.5) else variable
        other = self.chance(0.5) and self.memory(value.type, at, 1)
        return self.compared(value, other or self.expr(value.type, at, depth - 1))
