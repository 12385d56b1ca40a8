"""The reference interpreter, with a poison in place of each value that a fault spoils.

An operation on poison gives poison, unless a condition that is not poisoned passes it over. A
poisoned condition or clock poisons what it selects, and the memory that it drives.
"""

from interpret import PLAIN, Scope, Step, divide, wrap
from syntax import INT, MERGES, Expr

POISON = "poison"
POISONED = Expr("literal", INT, data=POISON)
# Each operator, with the first operand that decides it and the result then.
DECIDED = {"and": (False, False), "or": (True, True), "=>": (False, True)}
LAZY = {"and then": "and", "or else": "or", "==>": "=>"}


def is_poisoned(value):
    return value is POISON or isinstance(value, tuple) and any(map(is_poisoned, value))


def is_faulty(e, args):
    if e.op in ("/", "div", "mod") and args[1] == 0:
        return True
    if e.type.kind != "bits" or e.op not in ("+", "-", "*", "neg", "div", "cast"):
        return False
    if e.op == "cast":
        exact = args[0]
    else:
        exact = divide(e.type, *args)[0] if e.op == "div" else PLAIN[e.op](*args)
    return exact != wrap(e.type, exact)


class PoisonedStep(Step):
    """It reads equations only. `values` has those of the main node."""

    def blindly(self, at, run):
        """Runs what a poisoned clock drives, and poisons the memory that it changes."""
        old, count = dict(self.state), len(at.delayed)
        run()
        self.state |= {key: POISON for key, new in self.state.items() if old.get(key) != new}
        at.delayed[count:] = [(key, POISONED, scope) for key, _, scope in at.delayed[count:]]
        return POISON

    def value(self, e, at):
        if e.op == "when" or e.op in LAZY:
            first = self.value(e.args[0], at)
            if first is POISON:
                return self.blindly(at, lambda: [self.value(each, at) for each in e.args[1:]])
            if e.op == "when":
                return self.value(e.args[1 if first else 2], at)
            deciding, result = DECIDED[LAZY[e.op]]
            return result if first == deciding else self.value(e.args[1], at)
        if e.op in MERGES and at.values[e.data] is POISON:
            return self.blindly(at, lambda: [self.value(each, at) for each in e.args])
        return super().value(e, at)

    def quantified(self, e, cases):
        return POISON if POISON in cases else super().quantified(e, cases)

    def apply(self, e, at, args):
        if e.op == "->" and self.state.get((at.path, e)) is POISON:
            self.state[at.path, e] = 1
            return POISON
        if e.op in DECIDED and args[0] == DECIDED[e.op][0]:
            return DECIDED[e.op][1]
        if e.op == "if":
            return POISON if args[0] is POISON else args[1 if args[0] else 2]
        passes_on = e.op in ("->", "delay", "call", "list")
        if not passes_on and (any(map(is_poisoned, args)) or is_faulty(e, args)):
            return POISON
        return super().apply(e, at, args)

    def tick(self, e, at, ticks, resets, default, args):
        plain = super().tick
        if ticks is POISON or ticks and resets is POISON:
            return self.blindly(at, lambda: plain(e, at, True, bool(resets), default, args))
        return plain(e, at, ticks, resets, default, args)

    def block(self, s, at):
        taken = []
        for i, (branch,) in enumerate(s.branches):
            holds = i == len(s.args) or self.value(s.args[i], at)
            if holds is POISON and s.kind != "if":
                rest = s.branches[i:]
                return self.blindly(at, lambda r=rest: [self.defined(each, at) for (each,) in r])
            result = self.defined(branch, at) if holds or s.kind == "if" else None
            taken += [POISON if holds is POISON else result] if holds else []
            if taken and s.kind != "if":
                break
        return taken[0] if taken else at.lasts[s.names[0]]

    def node(self, node, path, inputs):
        at = Scope(path, dict(inputs))
        for s in node.body:
            if s.names:
                result = self.defined(s, at)
                is_split = s.names[1:] and result is not POISON
                results = result if is_split else [result] * len(s.names)
                at.values.update(zip(s.names, results, strict=True))
            elif not path and s.kind == "check":
                at.values[f'check "{s.data}"'] = self.value(s.args[0], at)
        self.advance(at)
        return at.values
