"""The syntax tree of generated programs."""

import itertools
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from tables import Table


class Type(NamedTuple):
    text: str
    kind: str
    parts: tuple = ()
    """An enum's values, or the types of a record's, a tuple's or an array's parts."""
    of: tuple = ()
    """The key and the element of a set, a map or a long array; a datatype's constructors."""


def array(element, size):
    return Type(f"{element.text}^{size}", "array", (element,) * size)


def long(element):
    """An array of the program's size `N`, which may be unknown."""
    return Type(f"{element.text}^N", "long", of=(INT, element))


def set_of(key):
    return Type(f"set<{key.text}>", "set", of=(key, BOOL))


def map_of(key, value):
    return Type(f"map<{key.text}, {value.text}>", "map", of=(key, value))


def datatype(text, **variants):
    """A field of the datatype itself has None."""
    return Type(text, "data", of=tuple((n, tuple(own.items())) for n, own in variants.items()))


def constructors(type_):
    return {name: {field: each or type_ for field, each in own} for name, own in type_.of}


def maybe(item):
    return datatype(f"Maybe<{item.text}>", Nothing={}, Just={"item": item})


BOOL, INT, REAL = Type("bool", "bool"), Type("int", "int"), Type("real", "real")
INT8, UINT8 = Type("int8", "bits"), Type("uint8", "bits")
ENUM = Type("Gear", "enum", ("Low", "Mid", "High"))
RECORD, FIELDS = Type("Pair", "record", (BOOL, INT)), ("on", "n")
TUPLE = Type("[int, bool]", "tuple", (INT, BOOL))
PARAMETER = Type("T", "parameter")
LIST = datatype("List", Nil={}, Cons={"head": INT, "tail": None})
TREE = datatype("Tree<uint8>", Leaf={}, Fork={"left": None, "load": UINT8, "right": None})
SHAPE = datatype("Shape", Dot={}, Box={"corner": RECORD, "gear": ENUM}, Bag={"held": maybe(INT)})
CLOCKED = ("restart", "condact", "activate")
QUANTIFIERS = ("forall", "exists", "wide forall", "wide exists")
MERGES = ("merge", "merge bool")
NAMING = (*MERGES, "history")
"""Their `data` is the name of a stream."""
BINDERS = ("every", "some")
"""Quantifiers whose arguments are one of the DOMAINS, and the body."""
DOMAINS = ("guard", "refinement", "positions", "subrange", "finite", "keys", "one of")
DOMAINS += ("history", "unbounded")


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
    clock: tuple = ()
    """Pairs of a stream and the value that it must have, the fastest first."""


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
    is_main: bool = False
    is_static: bool = False
    """Whether its constant is a static parameter."""
    clocks: dict = field(default_factory=dict)
    measure: list = field(default_factory=list)
    """What decreases, if it is recursive."""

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
    size: int | None = None
    """The value of `N`, unless that is left open."""


class Static(NamedTuple):
    """An iterator, or a node with its static arguments."""

    name: str | Node
    args: tuple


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
    bound = {each.data for each in inside if each.op in (*QUANTIFIERS, *BINDERS)}
    bound |= {name for each in inside if each.op == "match" for name in leaves(each.data)}
    return {each.data for each in inside if each.op in ("name", "last", *NAMING)} - bound


def leaves(pattern):
    """A pattern is `_`, a variable, or a tuple of a constructor and patterns."""
    return [pattern] if isinstance(pattern, str) else [n for each in pattern for n in leaves(each)]


def substitute(expr, values):
    """A copy, with memory of its own. A `merge` keeps its clock unless that becomes a name."""
    if expr.op == "name" and expr.data in values:
        return substitute(values[expr.data], {})
    copy = replace(expr, args=[substitute(each, values) for each in expr.args])
    if expr.op in NAMING and expr.data in values and values[expr.data].op == "name":
        copy.data = values[expr.data].data
    return copy


def zero(type_):
    if type_.of:
        return {"long": (), "data": (type_.of[0][0],)}.get(type_.kind, Table())
    if type_.kind == "enum":
        return type_.parts[0]
    if type_.parts:
        return tuple(zero(part) for part in type_.parts)
    return {"bool": False, "real": Fraction(0)}.get(type_.kind, 0)


def all_values(type_):
    """None if there are many."""
    if type_ in (BOOL, ENUM):
        return list(type_.parts or (False, True))
    if type_ in (maybe(BOOL), maybe(ENUM)):
        item = constructors(type_)["Just"]["item"]
        return [("Nothing",), *(("Just", each) for each in all_values(item))]
    parts = [all_values(part) for part in type_.parts]
    return list(itertools.product(*parts)) if parts and all(parts) else None


def literal(type_, value):
    if type_.kind == "data":
        fields = constructors(type_)[value[0]].values()
        return Expr("construct", type_, list(map(literal, fields, value[1:])), value[0])
    if type_.kind == "long":
        return Expr("spread", type_, [literal(type_.of[1], (*value, zero(type_.of[1]))[0])])
    if type_.of:
        types = type_.of[: 1 if type_.kind == "set" else 2]
        args = [each for entry in value.entries.items() for each in map(literal, types, entry)]
        return Expr(type_.kind if args else "empty", type_, args)
    if type_.kind == "enum" or not type_.parts:
        return Expr("literal", type_, data=value)
    return Expr(type_.kind, type_, list(map(literal, type_.parts, value)))
