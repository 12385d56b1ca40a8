"""Writes values as the cells of a trace, and reads them back."""

import re
from fractions import Fraction

from harness import require
from interpret_theories import TooLarge
from syntax import BOOL, FIELDS, REAL, RECORD, all_values, constructors
from tables import Table, pointwise

LONGEST_RUN = 1000


def selectors(type_):
    if type_ == RECORD:
        return [f".{name}" for name in FIELDS]
    return [f"[{i}]" for i in range(len(type_.parts))]


def shown(type_, value):
    if type_.kind == "set":
        return f"{{{', '.join(shown(type_.of[0], key) for key in value.entries)}}}"
    if type_.kind == "data":
        fields = ", ".join(map(shown, constructors(type_)[value[0]].values(), value[1:]))
        return f"{value[0]}({fields})" if fields else value[0]
    if type_.kind in ("record", "tuple"):
        return f"({', '.join(map(shown, type_.parts, value))})"
    return str(value).lower() if type_ == BOOL else str(value)


def columns(name, type_, value):
    """The cell of each of a stream's columns."""
    if type_.kind in ("long", "map"):
        (key, element), cells = type_.of, {}
        if type_.kind == "map":
            cells[f"{name}.keys"] = f"{{{', '.join(shown(key, each) for each in value.entries)}}}"
            name, labelled = (
                f"{name}.values",
                [(f"{shown(key, k)}: ", v) for k, v in value.entries.items()],
            )
        else:
            labelled = [("", each) for each in value]
        for i, part in enumerate(element.parts if element == RECORD else [element]):
            items = (label + shown(part, v[i] if element == RECORD else v) for label, v in labelled)
            cells[name + f"[].{FIELDS[i]}" * (element == RECORD)] = f"[{', '.join(items)}]"
        return cells
    if type_.kind == "enum" or not type_.parts:
        return {name: "." if value is None else shown(type_, value)}
    parts = zip(selectors(type_), type_.parts, value or [None] * len(type_.parts), strict=True)
    return {n: cell for own, t, v in parts for n, cell in columns(name + own, t, v).items()}


def split(text):
    """What stands between the commas of the outermost brackets."""
    items, depth, start = [], 0, 0
    for found in re.finditer(r"[][(){},]", text):
        if depth == 1 and found[0] in ",])}":
            items.append(text[start : found.start()].strip())
        depth += (found[0] in "[({") - (found[0] in "])}")
        start = found.end() if depth == 1 and found[0] in ",[({" else start
    return [each for each in items if each]


def parsed(type_, text):
    require(text != "?", "a value is not known")
    if type_.kind == "set":
        return pointwise(lambda cell: cell == "true" or None, table(type_.of[0], text))
    if type_.kind == "data":
        name = text.partition("(")[0]
        return (name, *map(parsed, constructors(type_)[name].values(), split(text)))
    if type_.kind in ("record", "tuple"):
        return tuple(map(parsed, type_.parts, split(text)))
    if text == ".":
        return None
    readers = {"bool": {"true": True, "false": False}.__getitem__, "enum": str}
    return Fraction(text) if type_ == REAL else readers.get(type_.kind, int)(text)


def runs(text):
    """An array's text as pairs of a key or a range, and an element. The default is last."""
    require(text != "?", "an array is not known")
    if text[0] == "{":
        return [*((each, "true") for each in split(text)), ("_", "false")]
    return [tuple(each.split(": ", 1)) for each in split(text)]


def table(key, text):
    """Of the elements' texts."""
    *items, (_, default) = runs(text)
    entries, upward = {}, default
    for keys, cell in items:
        if ".." not in keys:
            entries[parsed(key, keys)] = cell
            continue
        first, last = keys.split("..")
        if abs(int(last or 0) - int(first)) > LONGEST_RUN:
            raise TooLarge
        if not last:
            entries, upward = dict.fromkeys(range(int(first)), default) | entries, cell
        entries |= dict.fromkeys(range(int(first), int(last or -1) + 1), cell)
    if finite := all_values(key):
        return Table({each: entries.get(each, default) for each in finite})
    return Table(entries, default, upward if key.kind == "int" else None)


def elements(text, size):
    *items, (_, default) = runs(text)
    cells = [default] * size
    for keys, cell in items:
        first, _, last = keys.partition("..") if ".." in keys else (keys, "", keys)
        for i in range(max(int(first), 0), min(int(last or size) + 1, size)):
            cells[i] = cell
    return cells


def read(name, type_, row, size):
    """A stream's value, from a row that maps columns to cells."""

    def lifted(base):
        """The columns of a whole array, each by its name within an element."""
        return {
            n.removeprefix(base).removeprefix("[]"): cell
            for n, cell in row.items()
            if n == base or n.startswith(base + "[]")
        }

    if type_.kind == "map":
        (key, element), own = type_.of, lifted(f"{name}.values")

        def entry(member, *cells):
            return (
                read("", element, dict(zip(own, cells, strict=True)), size)
                if member == "true"
                else None
            )

        return pointwise(
            entry, *(table(key, cell) for cell in [row[f"{name}.keys"], *own.values()])
        )
    if type_.kind in ("long", "array"):
        count, element = len(type_.parts) or size, (type_.parts or type_.of)[-1]
        if not (own := lifted(name)):
            return tuple(read(f"{name}[{i}]", element, row, size) for i in range(count))
        rows = zip(*(elements(cell, count) for cell in own.values()), strict=True)
        return tuple(read("", element, dict(zip(own, each, strict=True)), size) for each in rows)
    if type_.kind in ("record", "tuple"):
        parts = zip(selectors(type_), type_.parts, strict=True)
        value = tuple(read(name + own, part, row, size) for own, part in parts)
        return None if None in value else value
    return parsed(type_, row[name])
