"""Each engine is asked whether some run makes a target true, and checks its answer first."""

from collections.abc import Mapping
from typing import get_args

from lusv import _native
from lusv.circuit import Context, Net
from lusv.options import checked
from lusv.results import Optimum, Verdict
from lusv.trace import Trace
from lusv.values import Value, from_text, to_text

_ANSWERS = (Verdict.UNKNOWN, Verdict.REACHABLE, Verdict.UNREACHABLE)


class Engine:
    """What all engines share. The questions speak of the last `solve`."""

    def __init__(self, engine: _native.Engine) -> None:
        self._engine = engine
        self._targets: list[Net] = []

    def add_target(self, target: Net, name: str = "") -> None:
        """A Boolean net to make true."""
        self._engine.add_target(target._net, name)
        self._targets.append(target)

    def add_watch(self, net: Net, name: str = "") -> None:
        """A net to show in traces."""
        self._engine.add_watch(net._net, name)

    def minimize(self, net: Net) -> None:
        """Among the traces of the length found, prefer the least value at the last step."""
        self._engine.minimize(net._net)

    def maximize(self, net: Net) -> None:
        """The same for the greatest."""
        self._engine.maximize(net._net)

    def smooth(self) -> None:
        """Among them, prefer the one whose inputs change least often."""
        self._engine.smooth()

    def solve(self, *, timeout: float | None = None) -> Verdict:
        """Reachable if some target is, unreachable if all are, and else unknown."""
        checked({"timeout": timeout})
        return _ANSWERS[self._engine.solve(timeout or float("inf"))]

    def _target(self, target: Net | None) -> _native.Net:
        if target is None and len(self._targets) != 1:
            raise TypeError(f"name one of the engine's {len(self._targets)} targets")
        return (self._targets[0] if target is None else target)._net

    def answer(self, target: Net) -> Verdict:
        """For one of several targets."""
        return _ANSWERS[self._engine.answer(target._net)]

    def trace(self, target: Net | None = None) -> Trace:
        """To the target; by default, to the first that was reached."""
        return self._engine.trace(None if target is None else target._net)

    def certificate(self, target: Net | None = None) -> str:
        """An SMT-LIB 2 script in which every check answers `unsat`."""
        return self._engine.certificate(self._target(target))

    def optimum(self, target: Net | None = None) -> Optimum:
        """How good the trace is."""
        words: tuple[Optimum, ...] = get_args(Optimum)
        return words[self._engine.optimum(self._target(target))]

    @property
    def warnings(self) -> list[str]:
        """Such as evidence that failed its check and was dropped."""
        return self._engine.warnings()


class Bmc(Engine):
    """Looks at runs that end at exactly the step `depth`, and keeps its solver as that changes.

    With `up_to_depth` it finds a shortest run of any depth up to that. `induction` does the same,
    and may also prove the targets unreachable.
    """

    def __init__(
        self,
        context: Context,
        depth: int = 0,
        *,
        up_to_depth: bool = False,
        induction: bool = False,
    ) -> None:
        self._bmc = _native.Bmc.of(context._context)
        super().__init__(self._bmc)
        self.depth, self.up_to_depth, self.induction = depth, up_to_depth, induction

    def solve(self, depth: int | None = None, *, timeout: float | None = None) -> Verdict:
        """At this depth, which then stays."""
        self.depth = self.depth if depth is None else depth
        if not 0 <= self.depth < 2**31:
            raise ValueError("a depth is from 0 to 2**31 - 1")
        self._bmc.configure(self.depth, self.up_to_depth, self.induction)
        return super().solve(timeout=timeout)


class BackwardReachability(Engine):
    """Grows the set of states that lead to a target."""

    def __init__(self, context: Context) -> None:
        super().__init__(_native.Engine.backward(context._context))


class Pdr(Engine):
    """Property-directed reachability."""

    def __init__(self, context: Context) -> None:
        super().__init__(_native.Engine.pdr(context._context))


class Portfolio(Engine):
    """All engines, in worker processes: by default, one for each core."""

    def __init__(self, context: Context, jobs: int | None = None) -> None:
        checked({"jobs": jobs})
        super().__init__(_native.Engine.portfolio(context._context, jobs or 0))


class Simulator:
    """Steps through a circuit as it stood when this was made. `simulator[net]` is a value."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._simulator = _native.Simulator.of(context._context)

    def step(self, inputs: Mapping[Net, Value] | Mapping[str, Value] | None = None) -> bool:
        """Computes the next step, and says whether the assumptions hold at it.

        An input keeps its value, from false or zero, until it is given another. The first step may
        also give one to a latch that has no initial value.
        """
        for key, value in (inputs or {}).items():
            net = self._context[key] if isinstance(key, str) else key
            self._simulator.set(net._net, to_text(value, net.type.name))
        return self._simulator.step()

    def __getitem__(self, key: Net | str) -> Value:
        net = self._context[key] if isinstance(key, str) else key
        return from_text(self._simulator.value(net._net), net.type.name)
