"""Questions about a Lustre program or IR text, given by its path or as `text`."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, Unpack

from lusv import _native
from lusv.options import (
    CheckOptions,
    ModelOptions,
    Names,
    Path,
    SolvingOptions,
    checked,
    notify,
    source,
)
from lusv.results import Coverage, Obligation, Observation, PropertyResult, Report, Simulation
from lusv.trace import Trace
from lusv.values import Value

if TYPE_CHECKING:
    import pandas

Criterion = Literal["mcdc", "decision", "mode"]
_NAME = "model.lus"


def check(
    path: Path | None = None,
    *,
    text: str | bytes | None = None,
    on_result: Callable[[PropertyResult], object] | None = None,
    **options: Unpack[CheckOptions],
) -> Report:
    """Verifies the properties, as `lusv check` does. `on_result` hears of each as it is found."""
    return _native.check(
        **source(path, text, _NAME), **checked(options, CheckOptions), on_result=on_result
    )


def realize(
    path: Path | None = None,
    *,
    text: str | bytes | None = None,
    on_result: Callable[[PropertyResult], object] | None = None,
    certificates: bool = False,
    implement: bool = False,
    all_conflicts: bool = False,
    **options: Unpack[SolvingOptions],
) -> Report:
    """Decides whether contracts can be implemented. Each is a property with the name `contract`."""
    return _native.realize(
        **source(path, text, _NAME),
        **checked(options, SolvingOptions),
        on_result=on_result,
        certificates=certificates,
        implement=implement,
        all_conflicts=all_conflicts,
    )


def simulate(
    path: Path | None = None,
    inputs: Path | Trace | pandas.DataFrame | Mapping[str, Iterable[Value]] | None = None,
    *,
    text: str | bytes | None = None,
    steps: int | None = None,
    seed: int = 0,
    props: Names = (),
    watch: Names = (),
    compare: bool = False,
    on_result: Callable[[Observation], object] | None = None,
    **options: Unpack[ModelOptions],
) -> Simulation:
    """Runs the program on a CSV file, a trace, a frame or columns; or for `steps`, at random.

    With `compare`, the columns for other streams are expected values.
    """
    given: dict[str, object] = {"inputs": inputs, "props": props, "watch": watch}
    if inputs is not None and not isinstance(inputs, str | os.PathLike):
        if not isinstance(inputs, Trace):
            inputs = Trace(inputs) if isinstance(inputs, Mapping) else Trace.from_pandas(inputs)
        given |= {"inputs": "inputs", "inputs_text": inputs.to_csv()}
    run = _native.simulate(
        **source(path, text, _NAME),
        **checked(options, ModelOptions),
        **checked(given),
        steps=steps,
        seed=seed,
        compare=compare,
    )
    notify(on_result, run.properties)
    return run


def testgen(
    path: Path | None = None,
    *,
    text: str | bytes | None = None,
    coverage: Criterion = "mcdc",
    seed: int = 0,
    on_result: Callable[[Obligation], object] | None = None,
    **options: Unpack[SolvingOptions],
) -> Coverage:
    """Makes tests that cover the program, as `lusv testgen` does."""
    found = _native.cover(
        **source(path, text, _NAME),
        **checked(options, SolvingOptions),
        coverage=coverage,
        seed=seed,
    )
    notify(on_result, found.obligations)
    return found


testgen.__test__ = False  # type: ignore[attr-defined]  # For pytest, which goes by its name.


def measure_coverage(
    path: Path | None = None,
    tests: Sequence[Path] = (),
    *,
    text: str | bytes | None = None,
    coverage: Criterion = "mcdc",
    **options: Unpack[SolvingOptions],
) -> Coverage:
    """Finds what CSV files of inputs cover, as `lusv coverage` does."""
    return _native.cover(
        **source(path, text, _NAME),
        **checked(options, SolvingOptions),
        **checked({"tests": tests}),
        coverage=coverage,
    )
