"""Exact values, and the text in which the library gives and takes them."""

import math
import struct
from decimal import Decimal
from fractions import Fraction

Value = bool | int | Fraction | float | str | None
"""A name stands for an enum's value, and None for one that is absent. An array, a set or a datatype
that is one stream is lusv's text for it."""


def _fraction(text: str) -> Fraction:
    top, _, bottom = text.partition("/")
    # `int` refuses very long numbers, and Decimal does not.
    return Fraction(Decimal(top)) / Fraction(Decimal(bottom or 1))


def _narrow(text: str, code: str) -> float:
    """The float of that format that is nearest to a decimal."""
    wide = float(text)
    if wide == 0 or not math.isfinite(wide):
        return wide
    near = (wide, math.nextafter(wide, -math.inf), math.nextafter(wide, math.inf))
    rounded: list[float] = [struct.unpack(code, struct.pack(code, each))[0] for each in near]
    return min(rounded, key=lambda each: abs(Fraction(each) - _fraction(text)))


def from_text(text: str, type_name: str) -> Value:
    if text in (".", "?"):
        return None
    if type_name == "bool":
        return text == "true"
    if type_name == "real":
        return _fraction(text)
    if type_name in ("float16", "float32"):
        return _narrow(text, "e" if type_name == "float16" else "f")
    if type_name == "float64":
        return float(text)
    is_number = "int" in type_name and text.lstrip("-").isdigit()
    return int(Decimal(text)) if is_number else text


def plain(value: object) -> object:
    """Python's own value for one of NumPy's."""
    return value.item() if hasattr(value, "item") else value


def to_text(value: object, type_name: str = "real") -> str:
    """As a real, a float stands for the decimal that Python prints for it, so 0.1 is a tenth."""
    value = plain(value)
    if isinstance(value, float) and math.isfinite(value) and type_name != "real":
        return f"{Decimal(value):f}"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return f"{Decimal(value):f}"
    if isinstance(value, Fraction):
        top, bottom = to_text(value.numerator), to_text(value.denominator)
        return top if value.denominator == 1 else f"{top}/{bottom}"
    if isinstance(value, float | Decimal | str):
        return str(value)
    if value is None:
        return "."
    raise TypeError(f"a value is a bool, a number or a name, and not {type(value).__name__}")
