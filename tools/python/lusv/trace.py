"""A run, as a column of values for each stream."""

from __future__ import annotations

import csv
import html
import io
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from lusv import _native
from lusv.values import Value, from_text, to_text

if TYPE_CHECKING:
    import pandas

    from lusv.circuit import Net


def _columns(rows: Iterable[tuple[str, str, list[str]]]) -> dict[str, list[Value]]:
    return {name: [from_text(each, kind) for each in texts] for name, kind, texts in rows}


def _fits_an_array(values: list[Value]) -> bool:
    return len(set(map(type, values))) == 1 and all(
        each is not None and (not isinstance(each, int) or abs(each) < 2**63) for each in values
    )


class Trace:
    """A run that lusv has replayed, or inputs for `simulate`.

    `trace["x"]` lists a stream's values, and `trace[net]` a net's. Iterating gives the names of the
    main streams, and `len` the number of steps.
    """

    def __init__(
        self,
        columns: Mapping[str, Iterable[Value]] | None = None,
        *,
        steps: Iterable[int] | None = None,
        _run: _native.Run | None = None,
    ) -> None:
        self._run = _run
        self._given = {name: list(values) for name, values in (columns or {}).items()}
        count = max(map(len, self._given.values()), default=0)
        self.steps: list[int] = (
            _run.steps() if _run else list(range(count) if steps is None else steps)
        )
        """The steps that have values: all, unless there are thousands. Inputs hold in between."""
        if any(len(values) != len(self.steps) for values in self._given.values()):
            raise ValueError("each column needs a value for each step")

    @cached_property
    def _main(self) -> dict[str, list[Value]]:
        return _columns(self._run.rows()) if self._run else self._given

    @cached_property
    def _all(self) -> dict[str, list[Value]]:
        return self._main | (_columns(self._run.all_rows()) if self._run else {})

    def __len__(self) -> int:
        return self._run.length() if self._run else self.steps[-1] + 1 if self.steps else 0

    def __iter__(self) -> Iterator[str]:
        return iter(self._main)

    def __contains__(self, name: str) -> bool:
        if not isinstance(name, str):
            raise TypeError("`in` asks about a stream's name")
        return name in self._main or name in self._all

    def __getitem__(self, key: str | Net) -> list[Value]:
        if isinstance(key, str):
            return list((self._main if key in self._main else self._all)[key])
        if not self._run:
            raise KeyError("only an engine's trace has the values of nets")
        return [from_text(each, key.type.name) for each in self._run.values(key._net)]

    def to_dict(self, all_streams: bool = False) -> dict[str, list[Value]]:
        """The values at `steps`. With `all_streams`, of the locals and the called nodes too."""
        return {name: self[name] for name in (self._all if all_streams else self._main)}

    def to_pandas(self, all_streams: bool = False) -> pandas.DataFrame:
        """A row for each step and a column for each stream. No value is rounded."""
        import pandas

        index = pandas.Index(self.steps, name="step")
        columns = {
            name: pandas.Series(values, index, dtype=None if _fits_an_array(values) else object)
            for name, values in self.to_dict(all_streams).items()
        }
        return pandas.DataFrame(columns, index)

    @staticmethod
    def from_pandas(frame: pandas.DataFrame) -> Trace:
        """Each row is a step. In the gaps of a rising index named `step`, the inputs hold."""
        index = frame.index
        is_numbered = index.name == "step" and index.is_monotonic_increasing and index.is_unique
        steps = [int(each - index[0]) for each in index] if is_numbered else range(len(frame))
        return Trace({str(name): column.tolist() for name, column in frame.items()}, steps=steps)

    def to_csv(self) -> str:
        """What `lusv simulate --inputs` reads. A run of lusv's has every choice that it made."""
        if self._run:
            return self._run.csv()
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(["#step", "#repeat", *self._given])
        ends = [*self.steps[1:], len(self)]
        for step, end, *values in zip(self.steps, ends, *self._given.values(), strict=False):
            writer.writerow([step, end - step, *map(to_text, values)])
        return text.getvalue()

    def __str__(self) -> str:
        return (self._run.table(100) if self._run else self.to_csv()).rstrip()

    def __repr__(self) -> str:
        return f"<Trace of {len(self)} steps: {', '.join(self)}>"

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"
