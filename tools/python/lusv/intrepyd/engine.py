"""Each engine looks for one run that reaches some of its targets."""

import operator
from collections.abc import Iterator
from enum import Enum
from functools import reduce

import lusv
from lusv.intrepyd.lacking import Offering
from lusv.intrepyd.terms import Terms
from lusv.intrepyd.trace import Trace


class EngineResult(Enum):
    """Unreachable is said of all the targets."""

    UNKNOWN = 0
    REACHABLE = 1
    UNREACHABLE = 2


class Engine(Offering):
    """What all engines share."""

    def __init__(self, ctx: Terms) -> None:
        self.ctx = ctx
        self.last_result = EngineResult.UNKNOWN
        self._targets: dict[int, lusv.Net] = {}
        self._watches: dict[int, lusv.Net] = {}
        self._reached: list[int] = []
        self._engine: lusv.Engine | None = None
        self._run: lusv.Trace | None = None
        self._certificate = ""
        self._keeps_certificates = False

    def _make(self) -> lusv.Engine:
        raise NotImplementedError("ask the context for an engine")

    def _solve(self, engine: lusv.Engine) -> tuple[lusv.Verdict, lusv.Engine]:
        """Gives the answer, and the engine that has its evidence."""
        return engine.solve(), engine

    def _any_target(self) -> lusv.Net:
        return reduce(operator.or_, self._targets.values())

    def add_target(self, net: int) -> None:
        if self.ctx[net].net.type != lusv.BOOL:
            raise lusv.CircuitError("a target must be Boolean")
        self._targets[net] = self.ctx[net].net
        self._engine = None

    def add_watch(self, net: int) -> None:
        self._watches[net] = self.ctx[net].net

    def reach_targets(self) -> EngineResult:
        self.last_result, self._run, self._reached = EngineResult.UNKNOWN, None, []
        if not self._targets:
            return self.last_result
        if not self._engine:
            self._engine = self._make()
            self._engine.add_target(self._any_target())
        verdict, engine = self._solve(self._engine)
        self.last_result = EngineResult[verdict.name]
        if self.last_result == EngineResult.REACHABLE:
            run = self._run = engine.trace()
            self._reached = [number for number, net in self._targets.items() if run[net][-1]]
        if self.last_result == EngineResult.UNREACHABLE:
            self._certificate = engine.certificate()
        return self.last_result

    def get_last_reached_targets(self) -> Iterator[int]:
        """Those that hold at the last step of the trace."""
        return iter(self._reached)

    def remove_last_reached_targets(self) -> None:
        for net in self._reached:
            self._targets.pop(net, None)
            self._engine = None

    def get_last_trace(self) -> Trace:
        if not self._run:
            raise lusv.CircuitError("there is no trace, since the last result was not REACHABLE")
        return Trace(self.ctx, self._run, self._watches)

    def set_produce_certificates(self, enabled: bool = True) -> None:
        self._keeps_certificates = enabled

    def get_last_certificate(self) -> str:
        """An SMT-LIB 2 script in which every check answers `unsat`."""
        if not self._keeps_certificates:
            raise lusv.CircuitError("call set_produce_certificates() first")
        if self.last_result != EngineResult.UNREACHABLE:
            raise lusv.CircuitError(
                "there is no certificate, since the last result was not UNREACHABLE"
            )
        return self._certificate

    def can_reach(self) -> bool:
        return True

    def can_prove(self) -> bool:
        return True

    def can_optimize(self) -> bool:
        return False


class Bmc(Engine):
    """It looks at exactly the current depth, unless it is told otherwise."""

    _depth = 0
    _is_up_to = _uses_induction = False
    _prover: tuple[lusv.Engine, lusv.Bmc] | None = None

    def _make(self) -> lusv.Engine:
        return lusv.Bmc(self.ctx.circuit)

    def _solve(self, engine: lusv.Engine) -> tuple[lusv.Verdict, lusv.Engine]:
        assert isinstance(engine, lusv.Bmc)
        # Intrepid's induction at a depth assumes as many steps as lusv's does at the one before.
        if self._uses_induction and self._depth > 0:
            if self._prover is None or self._prover[0] is not engine:
                self._prover = engine, lusv.Bmc(self.ctx.circuit, induction=True)
                self._prover[1].add_target(self._any_target())
            if self._prover[1].solve(self._depth - 1) == lusv.Verdict.UNREACHABLE:
                return lusv.Verdict.UNREACHABLE, self._prover[1]
        engine.up_to_depth = self._is_up_to or self._uses_induction
        return engine.solve(self._depth), engine

    def set_current_depth(self, depth: int) -> None:
        self._depth = depth

    def set_use_induction(self) -> None:
        self._uses_induction = True

    def set_allow_targets_at_any_depth(self) -> None:
        self._is_up_to = True

    def can_prove(self) -> bool:
        return self._uses_induction


class OptimizingBmc(Bmc):
    """Its run reaches as many targets at once as any of that length does."""

    def _make(self) -> lusv.Engine:
        engine = super()._make()
        engine.maximize(reduce(operator.add, (net.to(lusv.INT) for net in self._targets.values())))
        return engine

    def can_optimize(self) -> bool:
        return True


class BackwardReach(Engine):
    """Grows the set of states that lead to a target."""

    def _make(self) -> lusv.Engine:
        return lusv.BackwardReachability(self.ctx.circuit)


class Pdr(Engine):
    """Property-directed reachability."""

    def _make(self) -> lusv.Engine:
        return lusv.Pdr(self.ctx.circuit)


class Portfolio(Engine):
    """All engines, in worker processes."""

    def _make(self) -> lusv.Engine:
        return lusv.Portfolio(self.ctx.circuit)
