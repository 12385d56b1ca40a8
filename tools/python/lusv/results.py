"""What the calls give and raise. The fields follow the JSON of the command line."""

from __future__ import annotations

import html
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from lusv import _native
from lusv.trace import Trace

Optimum = Literal["not asked", "unfinished", "reached", "unbounded", "unattained", "unconfirmed"]


class Verdict(StrEnum):
    """Each is equal to its text."""

    VALID = "valid"
    FALSIFIABLE = "falsifiable"
    REACHABLE = "reachable"
    UNREACHABLE = "unreachable"
    UNKNOWN = "unknown"
    REALIZABLE = "realizable"
    UNREALIZABLE = "unrealizable"


@dataclass(frozen=True)
class Place:
    """Lines and columns count from 1. Line 0 is the whole file."""

    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Diagnostic:
    """`text` is what a compiler would print, with the source line."""

    severity: Literal["error", "warning", "note"]
    message: str
    place: Place | None
    text: str = field(repr=False)


class Error(Exception):
    """The base of lusv's errors. `place` is that of the first error that has one."""

    def __init__(self, message: str = "", diagnostics: Sequence[Diagnostic] = ()) -> None:
        errors = [each for each in diagnostics if each.severity == "error"]
        super().__init__(message or "".join(each.text for each in errors).rstrip())
        self.diagnostics = list(diagnostics)
        self.place = next((each.place for each in errors if each.place), None)


class InputError(Error):
    """A file is wrong, or uses what is not supported."""


class RequestError(Error, ValueError):
    """The call names a file, node, stream, engine or option that there is not."""


class CircuitError(Error):
    """A net cannot be made, or an engine cannot do what it is asked."""


@dataclass(frozen=True)
class Reason:
    """A stream's value at a step. It rests on those that follow it with a depth one greater."""

    depth: int
    stream: str
    value: str
    step: int
    place: Place | None


@dataclass(frozen=True)
class NextStep:
    """That some next step, or none, gives a formula this truth. Deeper lines speak of that step."""

    depth: int
    exists: bool
    formula: str
    truth: bool
    values: dict[str, str]
    steps: int = 1
    """Above 1, the step is the last of a run of so many."""
    trap: str | None = None
    """If no run of steps does either: a Lustre expression that holds here, and for ever after."""
    relation: int = 1
    """With a trap: N, where only steps of rN count."""


@dataclass(frozen=True)
class Core:
    """The equations and assumptions that a proof needs."""

    sources: list[str]
    places: list[Place | None]
    minimal: bool


@dataclass(frozen=True)
class CutSet:
    """Items marked `weakly`, without which the property fails on this trace."""

    names: list[str]
    places: list[Place | None]
    trace: Trace


@dataclass(frozen=True)
class CutSets:
    """The smallest first."""

    sets: list[CutSet]
    complete: bool


@dataclass(frozen=True)
class Conflict:
    """Guarantees that no component can meet together."""

    names: list[str]
    places: list[Place | None]
    minimal: bool


@dataclass(frozen=True, repr=False)
class PropertyResult:
    """A verdict with its evidence. Explanations are there on request, and only in the report."""

    node: str
    name: str
    verdict: Verdict
    place: Place | None
    engine: str | None
    seconds: float
    reason: str | None
    """Why it is unknown."""
    holds_for: int
    trace: Trace | None
    shortest: bool
    optimum: Optimum
    tree: list[NextStep]
    """For a modal property, from the trace's last step."""
    certificate: str | None
    contracts: list[str]
    """The nodes on whose contracts a proof rests."""
    unproved: list[str]
    vacuous: bool
    objections: list[str]
    reasons: list[Reason]
    invariant: list[str] | None
    core: Core | None
    cut_sets: CutSets | None
    counterexample_to_induction: Trace | None
    conflicts: list[Conflict]
    all_conflicts: bool | None

    def __repr__(self) -> str:
        return f"<{self.node}.{self.name}: {self.verdict}>"


@dataclass(frozen=True, repr=False)
class Report:
    """`report["ok"]` or `report["top.ok"]` is one of the properties."""

    properties: list[PropertyResult]
    diagnostics: list[Diagnostic]
    exit_code: int
    objections: list[str]
    implementation: str | None
    _page: _native.Page

    @property
    def ok(self) -> bool:
        """Whether the command line would exit with 0."""
        return self.exit_code == 0

    def __bool__(self) -> bool:
        raise TypeError("a report is neither true nor false; ask for its `ok`")

    def __getitem__(self, name: str) -> PropertyResult:
        found = [
            each for each in self.properties if name in (each.name, f"{each.node}.{each.name}")
        ]
        if len(found) != 1:
            raise KeyError(f"{len(found)} properties are named {name!r}")
        return found[0]

    def to_html(self) -> str:
        """The page that `--report` writes."""
        return self._page.html()

    def _repr_html_(self) -> str:
        frame = (
            'sandbox="allow-scripts allow-downloads" style="width: 100%; height: 40em; border: 0"'
        )
        return f'<iframe {frame} srcdoc="{html.escape(self.to_html())}"></iframe>'

    def __repr__(self) -> str:
        return f"Report({self.properties})"


@dataclass(frozen=True)
class Observation:
    """The first step at which a run violates a property, or else reaches a goal."""

    name: str
    is_property: bool
    first_at: int | None


@dataclass(frozen=True)
class BrokenAssumption:
    """Properties are not judged from this step on."""

    step: int
    place: str


@dataclass(frozen=True)
class Difference:
    """The first value that is not the expected one."""

    step: int
    stream: str
    expected: str
    actual: str


@dataclass(frozen=True)
class Simulation:
    """`trace` is None only for a run of no steps."""

    node: str
    steps: int
    trace: Trace | None
    properties: list[Observation]
    broken_assumption: BrokenAssumption | None
    difference: Difference | None
    diagnostics: list[Diagnostic]


@dataclass(frozen=True)
class Obligation:
    """That a condition has a value. If it is covered, `test` and `step` say where first."""

    place: Place | None
    text: str
    value: bool
    status: Literal["covered", "infeasible", "unknown", "missed"]
    test: int | None
    step: int | None


@dataclass(frozen=True)
class Coverage:
    """Unless it is `complete`, a limit was reached before all was read."""

    node: str
    obligations: list[Obligation]
    tests: list[Trace]
    complete: bool
    diagnostics: list[Diagnostic]
