"""Writes a generated program as Lustre."""

import re

from syntax import BINDERS, BOOL, CLOCKED, REAL, Node, Static, Type

# Operators from the loosest to the tightest. Only the brackets that this order needs are written.
LEVELS = [
    ["->"],
    ["=>", "==>"],
    ["or", "xor", "or else"],
    ["and", "and then"],
    ["=", "<>", "<", "<=", ">", ">="],
    ["+", "-"],
    ["*", "/", "div", "mod"],
    ["||"],
    ["&&"],
    ["lsh", "rsh"],
    ["not", "pre", "!"],
]
LEVEL = {op: level for level, ops in enumerate(LEVELS) for op in ops}
FORMS = {
    "name": "{data}",
    "last": "(last {data})",
    "neg": "(- ({0}))",
    "if": "(if {0} then {1} else {2})",
    "when": "(when {0} then {1} else {2})",
    "merge": "(merge {data} (Mid -> {1}) (High -> {2}) (Low -> {0}))",
    "merge bool": "merge({data}; {1}; {0})",
    "cast": "({type} ({0}))",
    "floor": "floor({0})",
    "rotate": "((({0})[3:0]) ++ (({1})[7:4]))",
    "record": "Pair {{ n = {1}; on = {0} }}",
    "tuple": "'({all})",
    "array": "[{all}]",
    "repeat": "(({0})^{data})",
    "field": "({0}).{data}",
    "index": "({0})[{1}]",
    "set field": "({0})[{data} := {1}]",
    "with field": "({0}){{{data} := {1}}}",
    "wide index": "(({0})^WIDE)[{1}]",
    "set index": "({0})[{1} := {2}]",
    "slice": "({0})[{data[0]}..{data[1]}]",
    "join": "(({0}) | ({1}))",
    "forall": "(forall ({data}: subrange [0, 2] of int) ({0}))",
    "exists": "(exists ({data}: int) ({data} >= 0 and {data} < LIMIT and ({0})))",
    "wide forall": "(forall ({data}: subrange [0, WIDE - 1] of int) ({0}))",
    "wide exists": "(exists ({data}: subrange [0, WIDE - 1] of int) ({0}))",
    "any": "(any {{ chosen: int | chosen <= ({0}) or chosen = 0 }})",
    "unknown": "unknown({0})",
    "delay": "delay({all})",
    "scale": "scale({data}, {0})",
    "call": "{data.name}({all})",
    "list": "({all})",
    # Long arrays, sets, maps, datatypes and recursion.
    "size": "N",
    "spread": "(({0})^N)",
    "inside": "(if 0 <= ({0}) and ({0}) < N then {0} else 0)",
    "element": "({0})[{1}]",
    "set": "({{{all}}})",
    "in": "(({0}) in ({1}))",
    "union": "(({0}) + ({1}))",
    "intersection": "(({0}) * ({1}))",
    "difference": "(({0}) - ({1}))",
    "remove": "(({0}) - ({1}))",
    "put": "({0})[({1}) := {2}]",
    "get": "({0})[{1}]",
    "get or": "(if ({1}) in ({0}) then ({0})[{1}] else {2})",
    "is": "{data}?({0})",
    "select": "({0}).{data[1]}",
    "select or": "(if {data[0]}?({0}) then ({0}).{data[1]} else {1})",
    "earlier": "(pre ({0}))",
    "induct": "when {0} then {1}; else auto; end",
    # Classic Lustre.
    "fby": "(({0}) fby ({1}))",
    "current": "(current ({0}))",
    "pick": "pick({data[0][0]}, {1}, {0})",
    "#": "#({all})",
    "nor": "nor({all})",
    "reverse": "({0})[{data}..0 step -1]",
    "free": "(any@<{type}>)",
}
# What a quantifier declares, and its guard.
DOMAINS = {
    "guard": ("int", "({0}) <= {q} and {q} < ({1})"),
    "refinement": ("subtype {{ s{q}: int | ({0}) <= s{q} and s{q} < ({1}) }}", ""),
    "positions": ("int", "0 <= {q} and {q} < N"),
    "subrange": ("subrange [0, N - 1] of int", ""),
    "finite": ("{type}", ""),
    "keys": ("{type}", "{q} in ({0})"),
    "one of": ("{type}", "({q} = ({0}) or {q} = ({1}))"),
    "history": ("history({data})", ""),
    "unbounded": ("int", ""),
}
LIBRARY = {
    r"unknown\(": "function imported unknown(x: int) returns (y: int);\n",
    r"delay\(": "node delay<T>(a, b: T) returns (c: T); let c = a -> pre b; tel\n",
    r"scale\(": "function scale(const k: int; x: int) returns (y: int); let y = k * x; tel\n",
    "Maybe<|Nothing|Just|Shape|Dot|Box|Bag": "datatype Maybe<T> = Nothing | Just (item: T);\n",
    "Shape|Dot|Box|Bag": "datatype Shape = Dot | Box (corner: Pair, gear: Gear)"
    " | Bag (held: Maybe<int>);\n",
    "List|Nil|Cons": "datatype List = Nil | Cons (head: int, tail: List);\n",
    "Tree<|Leaf|Fork": "datatype Tree<T> = Leaf | Fork (left: Tree<T>, load: T, right: Tree<T>);\n",
    r"\(\{": "type Members = set<int>;\n",
    r"ever\(": "node ever(c: bool) returns (y: bool); let y = c or (false -> pre y); tel\n",
    r"same\(": "node same<T>(x: T) returns (y: T); let y = x; tel\n",
    r"pick\(": "node pick(c: bool; a: int when c; b: int when not c) returns (y: int);\n"
    "let y = merge c (true -> a) (false -> b); tel\n",
    "chain<<": "node chain<<node f(a, b: int) returns (c: int); const n: int>>(a, b: int)\n"
    "returns (c: int); let c = with n = 0 then a else f(chain<<f, n - 1>>(a, b), b); tel\n",
    "late<<": "node late<<const n: int; type t>>(a, b: t) returns (c: t);\n"
    "let c = with n = 0 then b else a fby late<<n - 1, t>>(a, b); tel\n",
    "weigh<<": "function weigh<<const n: int>>(a: int^n) returns (c: int);\n"
    "let c = with n = 1 then a[0] else a[0] + 2 * weigh<<n - 1>>(a[1..n - 1]); tel\n",
}


def literal_text(type_, value):
    if type_ == REAL:
        return f"({float(value)})"
    if type_.kind == "bits":
        return f"({type_.text} {value})"
    return str(value).lower() if type_ == BOOL else f"({value})" if str(value)[0] == "-" else value


def clocked_text(expr):
    """The arguments are the clock, the reset signal, the defaults and the call."""
    clock, reset, default, call = map(text, expr.args)
    name, arguments = expr.args[3].data.name, ", ".join(map(text, expr.args[3].args))
    restarted = f"(restart {name} every {reset})"
    if expr.op == "restart":
        return f"{restarted}({arguments})"
    if expr.op == "condact":
        return f"condact({clock}, {call}, {default})"
    return f"(activate {restarted} every {clock} initial default {default})({arguments})"


def type_arguments(type_):
    return "@" + type_.text[type_.text.index("<") :] if "<" in type_.text else ""


def map_text(expr):
    parts = [text(each) for each in expr.args]
    entries = (f"({key}) := {value}" for key, value in zip(parts[::2], parts[1::2], strict=True))
    return f"map[{'; '.join(entries)}]"


def constructor_text(expr):
    fields = ", ".join(map(text, expr.args))
    return f"{expr.data}({fields})" if fields else f"({expr.data}{type_arguments(expr.type)})"


def pattern_text(pattern):
    if isinstance(pattern, str):
        return pattern
    return pattern[0] + (f"({', '.join(map(pattern_text, pattern[1:]))})" if pattern[1:] else "")


def match_text(expr):
    arms = zip(map(pattern_text, expr.data), map(text, expr.args[1:]), strict=True)
    return f"(match {text(expr.args[0])} with{''.join(f' | {p} : {e}' for p, e in arms)} end)"


def binder_text(expr):
    domain, body = expr.args
    declared, guard = (
        each.format(*map(text, domain.args), q=expr.data, type=domain.type.text, data=domain.data)
        for each in DOMAINS[domain.op]
    )
    word, link = ("forall", " => ") if expr.op == "every" else ("exists", " and ")
    return f"({word} ({expr.data}: {declared}) {guard and guard + link}({text(body)}))"


def sampling(clock):
    if not clock:
        return ""
    name, value = clock[-1]
    return " when " + {True: name, False: f"not {name}"}.get(value, f"{value}({name})")


def case_text(value):
    return value if isinstance(value, str) else literal_text(BOOL, value)


def hold_text(expr):
    """A `current` with a first value."""
    (name, value), (sampled, first) = expr.data[-1], map(text, expr.args)
    return f"(if ever({name} = {case_text(value)}) then current ({sampled}) else {first})"


def cases_text(expr):
    """Its `data` has each branch's stream and value."""
    cases = zip(expr.data, map(text, expr.args), strict=True)
    branches = (f" ({case_text(v)} -> {e})" for (_, v), e in cases)
    return f"(merge {expr.data[0][0]}{''.join(branches)})"


def static_text(item):
    if isinstance(item, Static):
        return f"{static_text(item.name)}<<{', '.join(map(static_text, item.args))}>>"
    return item.name if isinstance(item, Node) else item.text if type(item) is Type else str(item)


WRITERS = {
    "empty": lambda e: f"({'{}' if e.type.kind == 'set' else 'map[]'}{type_arguments(e.type)})",
    "map": map_text,
    "construct": constructor_text,
    "match": match_text,
    **dict.fromkeys(BINDERS, binder_text),
    "sample": lambda e: f"(({text(e.args[0])}){sampling(e.data)})",
    "hold": hold_text,
    "cases": cases_text,
    "static": lambda e: f"{static_text(e.data)}({', '.join(map(text, e.args))})",
}


def text(expr, least=0):
    op = expr.op
    if op in WRITERS:
        return WRITERS[op](expr)
    if op == "literal":
        return str(literal_text(expr.type, expr.data))
    if op in CLOCKED:
        return clocked_text(expr)
    if op in FORMS:
        parts = [text(each) for each in expr.args]
        return FORMS[op].format(*parts, all=", ".join(parts), data=expr.data, type=expr.type.text)
    level = LEVEL[op]
    if len(expr.args) == 1:
        written = f"{op} {text(expr.args[0], level)}"
    else:
        left, right = (level + 1, level) if level < 2 else (level, level + 1)
        written = f"{text(expr.args[0], left)} {op} {text(expr.args[1], right)}"
    return written if level >= least else f"({written})"


def block_text(statement):
    guards = [f"({text(guard)})" for guard in statement.args]
    bodies = [" ".join(map(statement_text, branch)) for branch in statement.branches]
    rest = bodies[len(guards) :]
    if statement.kind == "frame":
        return f"frame ({', '.join(statement.names)}) {bodies[0]} let {bodies[1]} tel"
    if statement.kind == "cond":
        cases = "".join(f" | {guard}: {body}" for guard, body in zip(guards, bodies, strict=False))
        return f"cond{cases}{''.join(f' otherwise: {body}' for body in rest)} end"
    cases = " elsif ".join(f"{g} then {body}" for g, body in zip(guards, bodies, strict=False))
    end = "fi" if statement.kind == "if" else "end"
    return f"{statement.kind} {cases}{''.join(f' else {body}' for body in rest)} {end}"


def statement_text(statement):
    if statement.branches:
        return block_text(statement)
    if statement.kind == "parts":
        parts = zip(statement.data, statement.args, strict=True)
        return " ".join(f"{statement.names[0]}{part} = {text(value)};" for part, value in parts)
    form = {
        "equation": "{names} = {0};",
        "by index": "{names}[i] = {0};",
        "ghost": "var {names}: {data.text} = {0};",
        "assert": "assert {0};",
        "lemma": "{0};",
        "induction": "{0}",
        "check": 'check "{data}" {0};',
        "property": "{names} = {0}; --%PROPERTY {names};\n",
        "provided": 'check "{data}" {0} provided {1};',
        "reachable": 'check reachable "{data}" ({0});',
        "assume": 'assume "{data}" {0};',
        "guarantee": 'guarantee "{data}" {0};',
        "mode": 'mode {names} (require {0}; ensure "{data}" {1};);',
    }[statement.kind]
    names = ", ".join(statement.names)
    return form.format(*map(text, statement.args), names=names, data=statement.data)


def node_text(node):
    def declared(variables, bounds):
        return "; ".join(
            f"{'const ' * (name in node.constants)}{name}: {bounds.get(name, type_.text)}"
            + sampling(node.clocks.get(name))
            for name, type_ in variables.items()
            if not (node.is_static and name in node.constants)
        )

    def signature(bounds):
        inputs, outputs = declared(node.inputs, bounds), declared(node.outputs, bounds)
        statics = f"<<const {node.constants[0]}: int>>" if node.is_static else ""
        results = f" returns ({outputs});" * (node.keyword != "lemma")
        return f"{'<T>' * node.is_generic}{statics}({inputs}){results}\n"

    items = "".join(f"  {statement_text(each)}\n" for each in node.contract)
    items += f"  decreases {', '.join(map(text, node.measure))};\n" if node.measure else ""
    before = ""
    if items and node.imports:
        before = f"contract {node.name}_spec{signature({})}let\n{items}tel\n"
        inputs, outputs = ", ".join(node.inputs), ", ".join(node.outputs)
        spec = f"{node.name}_spec{'@<T>' * node.is_generic}"
        items = f"  import {spec}({inputs}) returns ({outputs});\n"
    words = filter(None, [node.opacity, node.keyword, "imported" * node.is_imported, node.name])
    head = before + " ".join(words) + signature(node.bounds)
    head += f"(*@contract\n{items}*)\n" if items else ""
    if node.is_imported:
        return head
    return (
        head
        + (f"var {declared(node.locals, node.bounds)};\n" if node.locals else "")
        + ("let --%MAIN;\n" if node.is_main else "let\n")
        + "".join(f"  {statement_text(each)}\n" for each in node.body)
        + "tel\n"
    )


def declarations(program):
    nodes = list(map(node_text, program.nodes))
    used = "".join(nodes)
    size = f" = {program.size}" if program.size else ": subrange [1, *] of int"
    return [
        "type Gear = enum { Low, Mid, High };\n",
        "type Pair = struct { on: bool; n: int };\n",
        "const LIMIT: int = 1 + 2;\n",
        f"const WIDE: int = {program.wide};\n",
        *([f"const N{size};\n"] if re.search(r"\bN\b", used) else []),
        *(text for sign, text in LIBRARY.items() if re.search(sign, used)),
        *nodes,
    ]


def program_text(program):
    return "".join(declarations(program))
