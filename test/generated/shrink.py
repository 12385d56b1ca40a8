"""Makes a failing program smaller for as long as it fails in the same way."""

import re

from spelling import program_text
from syntax import BINDERS, CLOCKED, DOMAINS, PARAMETER, QUANTIFIERS, Expr, literal, zero

# A part of one of these means something else, or nothing, on its own.
BINDING = {"->", "pre", "when", *QUANTIFIERS, *CLOCKED, *BINDERS, "match", "earlier"}
BINDING |= {"sample", "current", "hold", "cases", "pick", "fby"}


def lists_in(items):
    """Every list of statements or expressions, outermost first."""
    yield items
    for item in list(items):
        if not isinstance(item, Expr) and item.kind == "lemma":
            continue
        if isinstance(item, Expr) and item.op in CLOCKED:
            yield from lists_in(item.args[3].args)
            continue
        for inner in [item.args, *getattr(item, "branches", [])]:
            yield from lists_in(inner)


def smaller(item):
    if not isinstance(item, Expr):
        return [branch[0] for branch in item.branches if item.kind != "frame"]
    if (
        item.op in ("literal", "list", "empty", *DOMAINS)
        or item.data == "lists"
        or item.type.kind == "list"
    ):
        return []
    parts = [] if item.op in BINDING else [each for each in item.args if each.type == item.type]
    return parts if item.type == PARAMETER else [literal(item.type, zero(item.type)), *parts]


def edits(program):
    """Makes each edit in place and yields; the edit is undone unless it is sent True."""

    def mentions(name):
        return len(re.findall(rf"\b{name}\b", program_text(program)))

    for node in program.nodes[:-1]:
        if mentions(node.name) == 1:
            position = program.nodes.index(node)
            program.nodes.remove(node)
            if not (yield):
                program.nodes.insert(position, node)
    for node in program.nodes:
        body = [] if node.measure else node.body  # A recursion must still end.
        for items in (node.contract, body):
            for statement in reversed(list(items)):
                old = list(items), dict(node.locals)
                if statement.kind in ("mode", "ghost") or set(statement.names) <= set(node.locals):
                    items.remove(statement)
                    node.locals = {n: t for n, t in node.locals.items() if n not in statement.names}
                    if any(map(mentions, statement.names)) or not (yield):
                        items[:], node.locals = old
        for items in [*lists_in(body), *lists_in(node.contract)]:
            for i, old in enumerate(items):
                for items[i] in smaller(old):
                    if (yield):
                        break
                else:
                    items[i] = old


def shrink(program, still_fails):
    size = None
    while size != (size := len(program_text(program))):
        steps, verdict = edits(program), None
        try:
            while True:
                steps.send(verdict)
                verdict = bool(still_fails())
        except StopIteration:
            pass
