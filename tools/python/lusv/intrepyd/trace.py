"""Values of nets at steps, as text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

import lusv
from lusv.intrepyd.lacking import Offering
from lusv.intrepyd.terms import Terms, from_lusv, to_lusv

if TYPE_CHECKING:
    import pandas


class Trace(Offering):
    """From an engine, or filled in by hand for the simulator. A value that it lacks is `?`."""

    def __init__(
        self, ctx: Terms, run: lusv.Trace | None = None, watched: Iterable[int] = ()
    ) -> None:
        self.ctx = ctx
        self._run = run
        self._values: dict[int, dict[int, str]] = {}
        self._watched = dict.fromkeys(watched)
        self._depth = len(run) - 1 if run else 0

    def _column(self, net: int) -> dict[int, str]:
        if net not in self._values:
            own = self.ctx[net].net
            self._values[net] = self._replay(self._run, own) if self._run else {}
        return self._values[net]

    def _replay(self, run: lusv.Trace, net: lusv.Net) -> dict[int, str]:
        if len(run.steps) == len(run):
            return dict(enumerate(map(from_lusv, run[net])))
        # A very long run has values only at the steps where its inputs change.
        columns = {(own := self.ctx[each].net): run[own] for each in self.ctx.variables}
        rows = {step: row for row, step in enumerate(run.steps)}
        simulator, values = lusv.Simulator(self.ctx.circuit), {}
        for step in range(len(run)):
            given = [each for each in columns if step == 0 or not isinstance(each, lusv.Latch)]
            simulator.step({each: columns[each][rows[step]] for each in given if step in rows})
            values[step] = from_lusv(simulator[net])
        return values

    @staticmethod
    def get_numeric_value(value: str) -> int | float | str:
        """`T` is 1 and `F` is 0. `?` stays as it is."""
        if value in ("T", "F", "?"):
            return value if value == "?" else int(value == "T")
        if "/" in value:
            return float(Fraction(value))
        return int(value) if value.lstrip("+-").isdigit() else float(value)

    def get_max_depth(self) -> int:
        """The last step."""
        return self._depth

    def get_value(self, net: int, depth: int) -> str:
        return self._column(net).get(depth, "?")

    def set_value(self, net: int, depth: int, value: str) -> None:
        """The net is watched from then on."""
        self._column(net)[depth] = {"true": "T", "false": "F"}.get(text := to_lusv(value), text)
        self._watched[net] = None
        self._depth = max(self._depth, depth)

    def get_as_net_dictionary(
        self, net2name: Mapping[int, str] | None = None
    ) -> dict[int | str, list[str]]:
        """The values of each watched net."""
        return {
            net if net2name is None else net2name[net]: [
                self.get_value(net, depth) for depth in range(self._depth + 1)
            ]
            for net in self._watched
        }

    def get_as_depth_dictionary(self) -> dict[int, list[str]]:
        """The watched values at each step but the last, which Intrepid leaves out."""
        return {
            depth: [self.get_value(net, depth) for net in self._watched]
            for depth in range(self._depth)
        }

    def get_as_dataframe(self, net2name: Mapping[int, str]) -> pandas.DataFrame:
        """A row for each watched net, and a column for each step."""
        import pandas

        rows = list(self.get_as_net_dictionary().values())
        names = [net2name[net] for net in self._watched]
        return pandas.DataFrame(rows, index=names, columns=range(self._depth + 1))

    def set_from_dataframe(
        self, dataframe: pandas.DataFrame, inputname2net: Mapping[str, int]
    ) -> int:
        """Takes the rows of inputs, and gives the last step that they have."""
        last = 0
        for name, values in zip(dataframe.index, dataframe.values, strict=True):
            for depth, value in enumerate(values if name in inputname2net else ()):
                self.set_value(inputname2net[name], depth, value)
                last = max(last, depth)
        return last
