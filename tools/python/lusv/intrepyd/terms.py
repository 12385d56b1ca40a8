"""Intrepid's nets are plain numbers. Each stands for one of lusv's, and says how it was made."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

import lusv
from lusv.values import Value, to_text

UNDEFINED = 0
T = TypeVar("T")


def to_lusv(value: object) -> str:
    text = to_text(value)
    return {"T": "true", "F": "false", "True": "true", "False": "false"}.get(text, text)


def from_lusv(value: Value) -> str:
    """`T` or `F`, or a number. One that need not be whole has a point, or is a fraction."""
    if isinstance(value, bool):
        return "T" if value else "F"
    if isinstance(value, Fraction):
        places = value.denominator.bit_length()
        if (scaled := value * 10**places).denominator == 1:
            digits = to_text(abs(scaled)).rjust(places + 1, "0")
            return f"{'-' * (value < 0)}{digits[:-places]}.{digits[-places:].rstrip('0') or 0}"
    return to_text(value)


@dataclass(eq=False)
class Term:
    net: lusv.Net
    word: str
    """An operation, a variable's name, or a constant's value."""
    operands: tuple[int, ...] = ()
    build: Callable[..., lusv.Net] | None = None
    is_variable: bool = False


class Terms:
    def __init__(self) -> None:
        self.circuit = lusv.Context()
        self.variables: set[int] = set()
        """The inputs, and the latches that start anywhere."""
        self._terms: dict[int, Term] = {}
        self._numbers: dict[tuple[object, ...], int] = {}

    def __getitem__(self, number: int) -> Term:
        if number not in self._terms:
            raise lusv.CircuitError(f"{number!r} is not a net of this context")
        return self._terms[number]

    def add(self, term: Term) -> int:
        """Two ways to make one net are two terms, since each has its own subterms."""
        key = (term.net._net.id(), term.net.type, term.operands, term.build and term.word)
        number = self._numbers.setdefault(key, len(self._terms) + 1)
        self._terms.setdefault(number, term)
        return number

    def make(self, word: str, build: Callable[..., lusv.Net], *operands: int) -> int:
        return self.add(Term(build(*(self[each].net for each in operands)), word, operands, build))

    def fold(self, root: int, visit: Callable[[int, list[T]], T]) -> T:
        """Visits each term below the root once, with what its operands gave."""
        below, open_ = {root}, [root]
        while open_:
            open_ += (fresh := set(self[open_.pop()].operands) - below)
            below |= fresh
        done: dict[int, T] = {}
        for number in sorted(below):
            done[number] = visit(number, [done[each] for each in self[number].operands])
        return done[root]

    def value(self, root: int) -> Value:
        """Of a term with no variable; else None."""
        scratch = lusv.Context()

        def copy(number: int, operands: list[lusv.Net | None]) -> lusv.Net | None:
            term = self[number]
            if term.is_variable or any(each is None for each in operands):
                return None
            return (
                term.build(*operands) if term.build else scratch.constant(term.word, term.net.type)
            )

        if (net := self.fold(root, copy)) is None:
            return None
        simulator = lusv.Simulator(scratch)
        simulator.step()
        return simulator[net]
