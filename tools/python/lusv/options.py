"""The options that several calls share. They follow those of the command line."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from lusv.results import RequestError

Path = str | os.PathLike[str]
Names = str | Sequence[str]


class ModelOptions(TypedDict, total=False):
    """How a program is read."""

    node: str | None
    dialect: Literal["kind2", "jkind"]
    int_type: str
    real_type: str
    include_dirs: Sequence[Path]
    expand: int | None
    check_overflow: bool
    check_division: bool


class SolvingOptions(ModelOptions, total=False):
    """`timeout` is in seconds, and `memory` in megabytes, of which this process's count too."""

    timeout: float | None
    memory: int | None
    jobs: int | None


class CheckOptions(SolvingOptions, total=False):
    props: Names
    reach: Names
    watch: Names
    engines: Names
    without: Names
    compositional: bool
    modular: bool
    depth: int | None
    minimize: str
    maximize: str
    smooth: bool
    certificates: bool
    explain: bool
    core: bool
    vacuity: bool
    strict: bool
    cut_sets: bool
    cache: Path | None
    passes: bool
    check_deadlock: bool
    modal: Sequence[Path]
    atoms: Mapping[str, str]
    relations: Mapping[str, str]
    at_initial: bool


def _plain(name: str, value: Any) -> object:
    if name in ("timeout", "memory", "jobs") and value is not None and not value > 0:
        raise RequestError(f"'{name}' must be more than 0")
    if name in ("engines", "without") and isinstance(value, str):
        return value.split(",")
    if name in ("props", "reach", "watch", "engines", "without", "include_dirs", "modal", "tests"):
        return [
            os.fspath(each)
            for each in ([value] if isinstance(value, str | os.PathLike) else value or [])
        ]
    if isinstance(value, Mapping):
        return [f"{key}={each}" for key, each in value.items()]
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def source(path: Path | None, text: str | bytes | None, name: str) -> dict[str, object]:
    """With both, the text is read as if it were that file."""
    if path is None and text is None:
        raise TypeError("give a path, or text=")
    return {"path": name if path is None else os.fspath(path), "text": text}


def checked(options: Mapping[str, object], known: type | None = None) -> dict[str, object]:
    for name in options.keys() - known.__annotations__.keys() if known else ():
        raise TypeError(f"there is no option {name!r}")
    return {name: _plain(name, value) for name, value in options.items()}


def notify(callback: Callable[[Any], object] | None, results: Iterable[object]) -> None:
    if callback:
        for each in results:
            callback(each)
