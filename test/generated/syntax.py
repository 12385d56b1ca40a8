"""The syntax tree of generated programs, and its text."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple


class Type(NamedTuple):
    text: str
    kind: str
    parts: tuple = ()
    """An enum's values, or the types of a record's, a tuple's or an array's parts."""


def array(element, size):
    return Type(f"{element.text}^{size}", "array", (element,) * size)


BOOL, INT, REAL = Type("bool", "bool"), Type("int", "int"), Type("real", "real")
INT8, UINT8 = Type("int8", "bits"), Type("uint8", "bits")
ENUM = Type("Gear", "enum", ("Low", "Mid", "High"))
RECORD, FIELDS = Type("Pair", "record", (BOOL, INT)), ("on", "n")
TUPLE = Type("[int, bool]", "tuple", (INT, BOOL))
DECLARATIONS = """type Gear = enum { Low, Mid, High };
type Pair = struct { on: bool; n: int };
const LIMIT = 1 + 2;
"""


@dataclass(eq=False)
class Expr:
    op: str
    type: Type
    args: list = field(default_factory=list)
    data: object = None


@dataclass(eq=False)
class Statement:
    """An equation, by index too; a block; a frame; or something to assume or to check."""

    kind: str
    names: list = field(default_factory=list)
    args: list = field(default_factory=list)
    branches: list = field(default_factory=list)
    """Lists of statements. In a block, `args` are the guards, and the last may have none."""
    data: object = None


@dataclass(eq=False)
class Node:
    name: str
    keyword: str
    inputs: dict
    outputs: dict
    locals: dict = field(default_factory=dict)
    body: list = field(default_factory=list)
    contract: list = field(default_factory=list)
    bounds: dict = field(default_factory=dict)
    """The subrange of a variable, with its label as lusv reports it."""
    imports: bool = False


@dataclass
class Program:
    nodes: list
    dialect: str
    is_open: bool
    """Whether it may make choices besides its inputs, such as an unguarded `pre`."""


def zero(type_):
    if type_.kind == "enum":
        return type_.parts[0]
    if type_.parts:
        return tuple(zero(part) for part in type_.parts)
    return {"bool": False, "real": Fraction(0)}.get(type_.kind, 0)


def scalars(name, type_, value):
    """Triples of a stream's name, type and value."""
    if type_.kind == "enum" or not type_.parts:
        return [(name, type_, value)]
    selectors = [f".{each}" for each in FIELDS] if type_ == RECORD else None
    return [
        each
        for i, part in enumerate(type_.parts)
        for each in scalars(name + (selectors[i] if selectors else f"[{i}]"), part, value[i])
    ]


def literal(type_, value):
    if type_.kind == "enum" or not type_.parts:
        return Expr("literal", type_, data=value)
    return Expr(type_.kind, type_, list(map(literal, type_.parts, value)))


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
    "cast": "({type} ({0}))",
    "rotate": "((({0})[3:0]) ++ (({1})[7:4]))",
    "record": "Pair {{ n = {1}; on = {0} }}",
    "tuple": "'({all})",
    "array": "[{all}]",
    "repeat": "(({0})^{data})",
    "field": "({0}).{data}",
    "index": "({0})[{1}]",
    "set field": "({0})[{data} := {1}]",
    "set index": "({0})[{1} := {2}]",
    "slice": "({0})[{data[0]}..{data[1]}]",
    "join": "(({0}) | ({1}))",
    "forall": "(forall ({data}: subrange [0, 2] of int) ({0}))",
    "exists": "(exists ({data}: int) ({data} >= 0 and {data} < LIMIT and ({0})))",
    "any": "(any {{ chosen: int | chosen <= ({0}) or chosen = 0 }})",
    "unknown": "unknown({0})",
    "delay": "delay({all})",
    "scale": "scale({data}, {0})",
    "call": "{data.name}({all})",
    "list": "({all})",
}
LIBRARY = {
    "unknown(": "function imported unknown(x: int) returns (y: int);\n",
    "delay(": "node delay<T>(a, b: T) returns (c: T); let c = a -> pre b; tel\n",
    "scale(": "function scale(const k: int; x: int) returns (y: int); let y = k * x; tel\n",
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


def text(expr, least=0):
    op = expr.op
    if op == "literal":
        return str(literal_text(expr.type, expr.data))
    if op in ("restart", "condact", "activate"):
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
    form = {
        "equation": "{names} = {0};",
        "by index": "{names}[i] = {0};",
        "ghost": "var {names}: int = {0};",
        "assert": "assert {0};",
        "check": 'check "{data}" {0};',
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
        return "; ".join(f"{name}: {bounds.get(name, t.text)}" for name, t in variables.items())

    def signature(bounds):
        return f"({declared(node.inputs, bounds)}) returns ({declared(node.outputs, bounds)});\n"

    items = "".join(f"  {statement_text(each)}\n" for each in node.contract)
    before = ""
    if items and node.imports:
        before = f"contract {node.name}_spec{signature({})}let\n{items}tel\n"
        inputs, outputs = ", ".join(node.inputs), ", ".join(node.outputs)
        items = f"  import {node.name}_spec({inputs}) returns ({outputs});\n"
    return (
        f"{before}{node.keyword} {node.name}{signature(node.bounds)}"
        + (f"(*@contract\n{items}*)\n" if items else "")
        + (f"var {declared(node.locals, node.bounds)};\n" if node.locals else "")
        + "let\n"
        + "".join(f"  {statement_text(each)}\n" for each in node.body)
        + "tel\n"
    )


def program_text(program):
    nodes = "".join(map(node_text, program.nodes))
    return DECLARATIONS + "".join(v for call, v in LIBRARY.items() if call in nodes) + nodes
