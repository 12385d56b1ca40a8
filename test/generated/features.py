"""Names what a generated program uses, so that a run can show that it drew each form."""

from syntax import BINDERS, DOMAINS, Expr, Node, Static, parts
from theories import LARGE_SIZE

NEEDED = {
    "theories": [
        *("jkind", "unknown size", "large size", "spread", "element", "set index", "by index"),
        *(
            "call in by index",
            "pre in by index",
            "earlier element",
            "= of long",
            "bounded elements",
        ),
        *BINDERS,
        *DOMAINS,
        *("call in quantifier", "earlier", "quantifier in quantifier", "quantifier in not"),
        *("quantifier in equation", "quantifier in pre", "quantifier in guarantee"),
        *("empty", "set", "in", "union", "intersection", "difference", "= of set"),
        *("map", "put", "remove", "get", "get or", "= of map"),
        *("construct", "is", "select", "select or", "match", "pre in match", "= of data"),
        *("counting", "mutual", "lexicographic", "structural", "wrong measure", "lemma"),
    ],
    "clocks": ["sample", "current", "hold", "cases", "pick", "fby", "slow call", "slow pre"]
    + ["slow input", "slow check", "slow clock"],
    "iterators": ["map<<>>", "red<<>>", "fill<<>>", "fillred<<>>", "boolred<<>>", "late<<>>"]
    + ["chain<<>>", "weigh<<>>", "instance<<>>", "parts", "reverse", "#", "nor"],
}
KNOWN = {name for names in NEEDED.values() for name in names}


def statics(item):
    if isinstance(item, Static):
        yield f"{'instance' if isinstance(item.name, Node) else item.name}<<>>"
        yield from statics(item.args[0])


def forms(item, outer):
    """`outer` has the forms around it."""
    form = item.op if isinstance(item, Expr) else item.kind
    yield form
    form = "quantifier" if form in BINDERS else form
    yield from (f"{form} in {each}" for each in outer)
    yield from statics(item.data)
    if form in ("=", "<>"):
        yield f"= of {item.args[0].type.kind}"
    if form == "name" and item.data.endswith("[i - 1]"):
        yield "earlier element"
    if form == "equation" and item.data:
        yield item.data
    for each in parts(item):
        yield from forms(each, {*outer, form})


def features(program):
    top, found = program.nodes[-1], {program.dialect}
    for statement in (each for node in program.nodes for each in node.body + node.contract):
        own = set(forms(statement, set()))
        found |= own | {f"slow {each}" for each in own if statement.clock}
    if any(each.kind == "long" for each in (top.inputs | top.outputs | top.locals).values()):
        found.add({None: "unknown size", LARGE_SIZE: "large size"}.get(program.size))
    found |= {"bounded elements" for n in top.bounds if (top.inputs | top.locals)[n].of}
    found |= {"slow input" for name in top.inputs if top.clocks.get(name)}
    found |= {"slow clock" for clock in top.clocks.values() if clock[1:]}
    return found & KNOWN
