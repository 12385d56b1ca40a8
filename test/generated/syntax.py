"""The syntax tree of generated programs."""

from dataclasses import dataclass, field, replace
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
PARAMETER = Type("T", "parameter")
CLOCKED = ("restart", "condact", "activate")
QUANTIFIERS = ("forall", "exists", "wide forall", "wide exists")
MERGES = ("merge", "merge bool")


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
    """Whether the contract is in a contract node."""
    constants: tuple = ()
    opacity: str = ""
    is_imported: bool = False

    @property
    def is_generic(self):
        return PARAMETER in self.inputs.values()

    @property
    def result(self):
        return next(iter(self.outputs.values()))


@dataclass
class Program:
    nodes: list
    dialect: str
    is_open: bool
    """Whether it may make choices besides its inputs, such as an unguarded `pre`."""
    wide: int = 3
    """The size of wide quantifiers and arrays. From 3 up, all mean the same."""


def named(name, type_):
    return Expr("name", type_, data=name)


def parts(item):
    """The expressions and statements directly inside one."""
    return [*item.args, *(each for branch in getattr(item, "branches", []) for each in branch)]


def walk(items):
    for item in items:
        yield item
        yield from walk(parts(item))


def free_names(expr):
    inside = list(walk([expr]))
    bound = {each.data for each in inside if each.op in QUANTIFIERS}
    return {each.data for each in inside if each.op in ("name", "last", *MERGES)} - bound


def substitute(expr, values):
    """A copy, with memory of its own. A `merge` keeps its clock unless that becomes a name."""
    if expr.op == "name" and expr.data in values:
        return substitute(values[expr.data], {})
    copy = replace(expr, args=[substitute(each, values) for each in expr.args])
    if expr.op in MERGES and expr.data in values and values[expr.data].op == "name":
        copy.data = values[expr.data].data
    return copy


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
