"""Writes a generated program as Lustre."""

from syntax import BOOL, CLOCKED, REAL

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
    form = {
        "equation": "{names} = {0};",
        "by index": "{names}[i] = {0};",
        "ghost": "var {names}: {data.text} = {0};",
        "assert": "assert {0};",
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
            for name, type_ in variables.items()
        )

    def signature(bounds):
        inputs, outputs = declared(node.inputs, bounds), declared(node.outputs, bounds)
        return f"{'<T>' * node.is_generic}({inputs}) returns ({outputs});\n"

    items = "".join(f"  {statement_text(each)}\n" for each in node.contract)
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
        + "let\n"
        + "".join(f"  {statement_text(each)}\n" for each in node.body)
        + "tel\n"
    )


def declarations(program):
    nodes = list(map(node_text, program.nodes))
    return [
        "type Gear = enum { Low, Mid, High };\n",
        "type Pair = struct { on: bool; n: int };\n",
        "const LIMIT: int = 1 + 2;\n",
        f"const WIDE: int = {program.wide};\n",
        *(text for call, text in LIBRARY.items() if any(call in node for node in nodes)),
        *nodes,
    ]


def program_text(program):
    return "".join(declarations(program))
