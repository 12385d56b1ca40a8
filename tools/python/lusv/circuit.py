"""Circuits: typed nets, with inputs, latches and assumptions."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from functools import cache
from typing import NoReturn, Unpack

from lusv import _native
from lusv.options import ModelOptions, Path, checked, source
from lusv.results import Diagnostic
from lusv.values import plain, to_text

_BOOL, _INT, _REAL, _SIGNED, _UNSIGNED, _FLOAT = range(6)


@dataclass(frozen=True)
class Type:
    """`BOOL`, `INT`, `REAL`, or one from `signed`, `unsigned` or `floating`."""

    kind: int
    bits: int = 0

    @property
    def name(self) -> str:
        return ("bool", "int", "real", "int", "uint", "float")[self.kind] + str(self.bits or "")

    @property
    def is_machine(self) -> bool:
        return self.kind in (_SIGNED, _UNSIGNED)

    def __repr__(self) -> str:
        return self.name


BOOL, INT, REAL = Type(_BOOL), Type(_INT), Type(_REAL)
_type = cache(Type)


def signed(bits: int) -> Type:
    """A machine integer in two's complement."""
    return Type(_SIGNED, bits)


def unsigned(bits: int) -> Type:
    """A machine integer that is never negative."""
    return Type(_UNSIGNED, bits)


def floating(bits: int) -> Type:
    """An IEEE float of 16, 32 or 64 bits."""
    return Type(_FLOAT, bits)


class Op(IntEnum):
    """The operations of the IR, for `Context.make`."""

    # fmt: off
    (NOT, AND, OR, XOR, IMPLIES, BOX, DIAMOND, ITE, EQ,
     NEG, ADD, SUB, MUL, DIV, MOD, LT, LE, FEQ,
     SDIV, UDIV, SREM, UREM, SLT, SLE, ULT, ULE,
     BITNOT, BITAND, BITOR, BITXOR, SHL, LSHR, ASHR, CONCAT, EXTRACT, ZEXT, SEXT,
     TOREAL, FLOOR, STOINT, UTOINT, TOBV, TOFLOAT) = range(43)
    # fmt: on


Constant = bool | int | Fraction | float | str


class Net:
    """A value at each step. A Python constant beside a net takes that net's type.

    `&`, `|`, `^` and `~` are logical, or bitwise on machine integers. `/` is for reals and floats.
    `//` and `%` are Euclidean on `INT`, and round towards zero on machine integers.
    """

    __slots__ = ("_net", "context", "type")
    __array_ufunc__ = None  # So that a NumPy number leaves the operation to the net.

    def __init__(self, context: Context, net: _native.Net) -> None:
        self._net = net
        self.context = context
        self.type = _type(*net.type())

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a net has a value at each step, so it is not a Python bool: write &, | and ~ for and, "
            "or and not, with brackets round each comparison, and lusv.ite for if"
        )

    def __repr__(self) -> str:
        return f"<Net {self._net.id()}: {self.type}>"

    __hash__ = object.__hash__

    def _with(self, op: Op, other: Operand, swaps: bool = False) -> Net:
        peer = self.context._of(other, self.type)._net
        operands = [peer, self._net] if swaps else [self._net, peer]
        return Net(self.context, self.context._context.make(op, operands, 0, 0, 0))

    def _bits(self, logical: Op, bitwise: Op) -> Op:
        return logical if self.type.kind == _BOOL else bitwise

    def _divide(self, other: Operand, is_whole: bool, swaps: bool = False) -> Net:
        if is_whole == (self.type.kind in (_REAL, _FLOAT)):
            raise TypeError(f"divide nets of type {self.type} with {'/' if is_whole else '//'}")
        return self._with(Op.DIV, other, swaps)

    def __add__(self, other: Operand) -> Net:
        return self._with(Op.ADD, other)

    def __radd__(self, other: Operand) -> Net:
        return self._with(Op.ADD, other, True)

    def __sub__(self, other: Operand) -> Net:
        return self._with(Op.SUB, other)

    def __rsub__(self, other: Operand) -> Net:
        return self._with(Op.SUB, other, True)

    def __mul__(self, other: Operand) -> Net:
        return self._with(Op.MUL, other)

    def __rmul__(self, other: Operand) -> Net:
        return self._with(Op.MUL, other, True)

    def __truediv__(self, other: Operand) -> Net:
        return self._divide(other, False)

    def __rtruediv__(self, other: Operand) -> Net:
        return self._divide(other, False, True)

    def __floordiv__(self, other: Operand) -> Net:
        return self._divide(other, True)

    def __rfloordiv__(self, other: Operand) -> Net:
        return self._divide(other, True, True)

    def __mod__(self, other: Operand) -> Net:
        return self._with(Op.MOD, other)

    def __rmod__(self, other: Operand) -> Net:
        return self._with(Op.MOD, other, True)

    def __and__(self, other: Operand) -> Net:
        return self._with(self._bits(Op.AND, Op.BITAND), other)

    def __rand__(self, other: Operand) -> Net:
        return self._with(self._bits(Op.AND, Op.BITAND), other, True)

    def __or__(self, other: Operand) -> Net:
        return self._with(self._bits(Op.OR, Op.BITOR), other)

    def __ror__(self, other: Operand) -> Net:
        return self._with(self._bits(Op.OR, Op.BITOR), other, True)

    def __xor__(self, other: Operand) -> Net:
        return self._with(self._bits(Op.XOR, Op.BITXOR), other)

    def __rxor__(self, other: Operand) -> Net:
        return self._with(self._bits(Op.XOR, Op.BITXOR), other, True)

    def __lshift__(self, other: Operand) -> Net:
        return self._with(Op.SHL, other)

    def __rlshift__(self, other: Operand) -> Net:
        return self._with(Op.SHL, other, True)

    def __rshift__(self, other: Operand) -> Net:
        return self._with(Op.ASHR if self.type.kind == _SIGNED else Op.LSHR, other)

    def __rrshift__(self, other: Operand) -> Net:
        return self._with(Op.ASHR if self.type.kind == _SIGNED else Op.LSHR, other, True)

    def __invert__(self) -> Net:
        return self.context.make(self._bits(Op.NOT, Op.BITNOT), self)

    def __neg__(self) -> Net:
        return self.context.make(Op.NEG, self)

    def __abs__(self) -> Net:
        return ite(self <= 0, 0 - self, self)

    def __eq__(self, other: Operand) -> Net:  # type: ignore[override]
        return self._with(Op.FEQ if self.type.kind == _FLOAT else Op.EQ, other)

    def __ne__(self, other: Operand) -> Net:  # type: ignore[override]
        return ~(self == other)

    def __lt__(self, other: Operand) -> Net:
        return self._with(Op.LT, other)

    def __le__(self, other: Operand) -> Net:
        return self._with(Op.LE, other)

    def __gt__(self, other: Operand) -> Net:
        return self._with(Op.LT, other, True)

    def __ge__(self, other: Operand) -> Net:
        return self._with(Op.LE, other, True)

    def implies(self, other: Operand) -> Net:
        """True unless this is and the other is not."""
        return self._with(Op.IMPLIES, other)

    def to(self, type: Type) -> Net:
        """Converts: a whole number rounds down, a machine integer wraps, and a float is nearest."""
        own, make = self.type, self.context.make
        if own == type:
            return self
        if type == BOOL:
            return self != 0
        if own == BOOL:
            return ite(self, self.context.constant(1, type), 0)
        if own.is_machine and type.is_machine:
            widens = Op.SEXT if own.kind == _SIGNED else Op.ZEXT
            return make(widens if type.bits > own.bits else Op.EXTRACT, self, type=type)
        if type.kind == _FLOAT:
            return make(Op.TOFLOAT, self.to(REAL) if own == INT else self, type=type)
        if own.is_machine:
            return make(Op.STOINT if own.kind == _SIGNED else Op.UTOINT, self).to(type)
        if own == INT and type.is_machine:
            return make(Op.TOBV, self, type=type)
        return make(Op.FLOOR if own == REAL else Op.TOREAL, self).to(type)


Operand = Net | Constant


def ite(condition: Net, then: Operand, otherwise: Operand) -> Net:
    """`then` where the condition holds. Two constants get the type that holds them both."""
    kinds = (then, otherwise)
    common = next((each.type for each in kinds if isinstance(each, Net)), None) or (
        BOOL
        if isinstance(plain(then), bool)
        else INT
        if all(isinstance(plain(each), int) for each in kinds)
        else REAL
    )
    context = condition.context
    return context.make(Op.ITE, condition, *(context._of(each, common) for each in kinds))


class Latch(Net):
    """A net with memory. It starts anywhere, unless it is given an initial value."""

    __slots__ = ("_initial", "_next")

    @property
    def initial(self) -> Net:
        """A constant: its value at step 0."""
        return self._initial

    @initial.setter
    def initial(self, value: Operand) -> None:
        net = self.context._of(value, self.type)
        self.context._context.set_initial(self._net, net._net)
        self._initial: Net = net

    @property
    def next(self) -> Net:
        """Its value one step later."""
        return self._next

    @next.setter
    def next(self, value: Operand) -> None:
        net = self.context._of(value, self.type)
        self.context._context.set_next(self._net, net._net)
        self._next: Net = net


@dataclass(frozen=True, eq=False)
class Goal:
    """Of a loaded program. `target` is true where a property is violated, or a goal reached."""

    name: str
    target: Net
    is_property: bool


class Context:
    """Owns a circuit. `str` gives it as IR text. Use it on one thread at a time."""

    def __init__(self) -> None:
        self._context = _native.Context.empty()

    @staticmethod
    def load(
        path: Path | None = None,
        *,
        text: str | bytes | None = None,
        **options: Unpack[ModelOptions],
    ) -> Context:
        """The circuit of a Lustre program, or of IR text if the name ends in `.lusir`."""
        context = Context()
        context._context = _native.Context.load(
            **source(path, text, "model.lus"), **checked(options, ModelOptions)
        )
        return context

    def _of(self, value: Operand, type: Type) -> Net:
        return value if isinstance(value, Net) else self.constant(value, type)

    def input(self, name: str, type: Type = BOOL) -> Net:
        """It may have any value at each step."""
        return Net(self, self._context.input(name, type.kind, type.bits))

    def latch(self, name: str, type: Type = BOOL, initial: Operand | None = None) -> Latch:
        """Set its `next` before anything is run."""
        first = None if initial is None else self._of(initial, type)
        latch = Latch(self, self._context.latch(name, type.kind, type.bits))
        if first is not None:
            latch.initial = first
        return latch

    def constant(self, value: Constant, type: Type) -> Net:
        """It must fit the type, but for a float, which is rounded."""
        return Net(self, self._context.number(to_text(value, type.name), type.kind, type.bits))

    def wire(self, name: str, net: Net) -> Net:
        """The same value, under a name for traces."""
        return Net(self, self._context.wire(name, net._net))

    def make(self, op: Op, *operands: Net, type: Type = BOOL, index: int = 0) -> Net:
        """`type` is the result of a conversion or an extraction, and `index` the lowest bit."""
        nets = [each._net for each in operands]
        return Net(self, self._context.make(op, nets, type.kind, type.bits, index))

    def apply(self, function: str, *arguments: Net, type: Type) -> Net:
        """An unknown function, the same at every step. Its first use fixes its types."""
        nets = [each._net for each in arguments]
        return Net(self, self._context.apply(function, nets, type.kind, type.bits))

    def assume(self, condition: Net) -> None:
        """Only runs on which the condition holds at every step count."""
        self._context.assume(self._of(condition, BOOL)._net)

    def __getitem__(self, name: str) -> Net:
        """An input, a latch or a wire; in Lustre, any stream."""
        return Net(self, self._context.find(name))

    @property
    def goals(self) -> list[Goal]:
        """The properties of a loaded program."""
        return [Goal(name, Net(self, net), kind) for name, net, kind in self._context.goals()]

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The warnings and notes from loading."""
        return self._context.diagnostics()

    def __str__(self) -> str:
        return self._context.text()
