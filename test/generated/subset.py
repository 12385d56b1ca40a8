"""Says what the generator may draw."""

from dataclasses import dataclass, replace

from syntax import BOOL, ENUM, INT, INT8, REAL, RECORD, TUPLE, UINT8, array

FINITE = (BOOL, BOOL, INT, ENUM)
ARRAYS = (array(INT, 2), array(INT, 3), array(BOOL, 2), array(RECORD, 2), array(array(INT, 2), 2))
ALL = (*FINITE, BOOL, INT, INT, REAL, INT8, UINT8, RECORD, TUPLE, *ARRAYS)


@dataclass(frozen=True)
class Subset:
    types: tuple = ALL
    without: frozenset = frozenset()
    """Operators, statements and features, by the names that the generator asks with."""
    depth: int = 3
    callees: tuple = (0, 3)
    """The least and the most, besides those that nesting makes."""
    streams: tuple = (1, 4)
    """The same, of the main node's locals."""
    checks: int = 2
    jkind: float = 0.15
    """The share of programs in that dialect."""
    nested: float = 0.4
    """The share of programs with a nest of forms."""
    contracts: float = 0.3
    """The share of nodes with one."""
    used: float = 0.3
    """The share of callees about which the main node makes claims."""
    restated: float = 0.3
    """The share of claims that repeat a definition or an assumption."""
    quantified: float = 0
    """The share of conditions that are a quantifier over any type, where those are drawn."""
    wide: float = 0.1
    """The share of the other claims that are a wide quantifier."""
    bold: float = 0.2
    """The share of the rest that are not even likely."""
    shared: tuple = ()
    """Pairs of a name and a type: inputs of each node, which each call passes on as they are."""
    is_finite: bool = False
    """Whether there are few inputs and states."""
    has_hazards: bool = False
    """Whether it draws operations that are faulty unless the shared input `ok` is true."""
    never_blocks: bool = False
    """Whether each assertion and assumption holds where the shared input `ok` is false."""

    def less(self, names):
        return replace(self, without=self.without | set(names))


# The reference interpreter takes a function to have no memory, and an array to have no outside.
INTERPRETED = Subset().less({"clock in function", "outside of an array"})
SMALL_STATES = replace(INTERPRETED, types=FINITE, jkind=0, nested=0, is_finite=True).less(
    {"open", "lists", "wide"}
)
# Small programs that the inputs determine, so that a counterexample can be replayed.
CLOSED = replace(INTERPRETED, depth=2, callees=(0, 1), streams=(1, 2), nested=0.04).less(
    {"open", "wide", "repeated label"}
)
# One node of plain equations.
FLAT = replace(SMALL_STATES, callees=(0, 0), streams=(3, 4), contracts=0).less(
    {"call", "block", "frame", "bounds", "provided", "reachable", "repeated label"}
)
