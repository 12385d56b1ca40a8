"""Runs the circuit on the inputs in a trace."""

import lusv
from lusv.intrepyd.lacking import Offering
from lusv.intrepyd.terms import Terms, from_lusv, to_lusv
from lusv.intrepyd.trace import Trace


class Simulator(Offering):
    """An input for which the trace has no value is false or zero."""

    def __init__(self, ctx: Terms) -> None:
        self.ctx = ctx
        self._watches: dict[int, lusv.Net] = {}

    def add_watch(self, net: int) -> None:
        self._watches[net] = self.ctx[net].net

    def simulate(self, trace: Trace, depth: int) -> None:
        """Writes the watched values at the steps up to `depth` into the trace."""
        simulator = lusv.Simulator(self.ctx.circuit)
        for step in range(depth + 1):
            given = {}
            for number in self.ctx.variables:
                net, value = self.ctx[number].net, trace.get_value(number, step)
                if step == 0 or not isinstance(net, lusv.Latch):
                    given[net] = to_lusv(
                        value if value != "?" else "F" if net.type == lusv.BOOL else 0
                    )
            simulator.step(given)
            for number, net in self._watches.items():
                trace.set_value(number, step, from_lusv(simulator[net]))
