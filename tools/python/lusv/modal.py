"""The solver and the checker for formulas of modal logic, in InToHyLo."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from lusv import _native
from lusv.options import Path, checked, notify, source
from lusv.results import Diagnostic

_NAME = "formula.intohylo"
Status = Literal["unknown", "satisfiable", "unsatisfiable"]
Judgement = Literal["accepted", "wrong", "unknown"]


@dataclass(frozen=True)
class Answer:
    """`text` is what `lusv modal solve` prints. Its model, or its proof, has been checked."""

    status: Status
    text: str = field(repr=False)
    diagnostics: list[Diagnostic] = field(repr=False)


@dataclass(frozen=True)
class Check:
    """`text` is what `lusv modal check` prints."""

    status: Judgement
    text: str
    diagnostics: list[Diagnostic] = field(repr=False)


def solve(
    path: Path | None = None,
    *,
    text: str | bytes | None = None,
    logic: str = "K",
    proof: bool = False,
    passes: bool = True,
    timeout: float | None = None,
    memory: int | None = None,
    jobs: int | None = None,
    on_result: Callable[[Answer], object] | None = None,
) -> Answer:
    """Finds a model, or shows that there is none. `logic` is one of the cube's, such as "S4"."""
    limits = checked({"timeout": timeout, "memory": memory, "jobs": jobs})
    status, printed, said = _native.solve_formula(
        **source(path, text, _NAME), **limits, logic=logic, proof=proof, passes=passes
    )
    words: tuple[Status, ...] = ("unknown", "satisfiable", "unsatisfiable")
    answer = Answer(words[status], printed, said)
    notify(on_result, [answer])
    return answer


def check(
    path: Path | None = None,
    solution: Path | Answer | None = None,
    *,
    text: str | bytes | None = None,
    solution_text: str | bytes | None = None,
    logic: str = "K",
    on_result: Callable[[Check], object] | None = None,
) -> Check:
    """Checks a model or a proof against the formula, in this logic."""
    if isinstance(solution, Answer):
        solution_text, solution = solution.text, None
    if solution is None and solution_text is None:
        raise TypeError("give a solution, or solution_text=")
    given = source(solution, solution_text, "solution")
    status, printed, said = _native.check_solution(
        **source(path, text, _NAME),
        solution=given["path"],
        solution_text=given["text"],
        logic=logic,
    )
    words: tuple[Judgement, ...] = ("accepted", "wrong", "unknown")
    result = Check(words[status], printed, said)
    notify(on_result, [result])
    return result
