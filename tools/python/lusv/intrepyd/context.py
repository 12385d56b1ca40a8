"""Makes nets, engines, traces and simulators."""

import operator
from collections.abc import Callable

import lusv
from lusv.intrepyd.engine import BackwardReach, Bmc, OptimizingBmc, Pdr, Portfolio
from lusv.intrepyd.lacking import NotOffered, Offering
from lusv.intrepyd.simulator import Simulator
from lusv.intrepyd.terms import UNDEFINED, Term, Terms, from_lusv, to_lusv
from lusv.intrepyd.trace import Trace


def _divide(x: lusv.Net, y: lusv.Net) -> lusv.Net:
    return x.context.make(lusv.Op.DIV, x, y)


class Context(Offering):
    """A net is a number, and equal terms get the same one. `name` registers it in `nets`."""

    booleantype = lusv.BOOL
    int8type = lusv.signed(8)
    int16type = lusv.signed(16)
    int32type = lusv.signed(32)
    int64type = lusv.signed(64)
    uint8type = lusv.unsigned(8)
    uint16type = lusv.unsigned(16)
    uint32type = lusv.unsigned(32)
    uint64type = lusv.unsigned(64)
    realtype = lusv.REAL
    float16type = lusv.floating(16)
    float32type = lusv.floating(32)
    float64type = lusv.floating(64)
    inttype = lusv.INT
    undef = UNDEFINED

    def __init__(self) -> None:
        self.ctx = Terms()
        self.inputs: dict[str, int] = {}
        self.outputs: dict[str, int] = {}
        self.latches: dict[str, int] = {}
        self.nets: dict[str, int] = {}
        self.net2name: dict[int, str] = {}
        self.input2type: dict[int, lusv.Type] = {}
        self.namespaces: list[str] = []
        self.true = self._constant("true", lusv.BOOL)
        self.false = self._constant("false", lusv.BOOL)

    def _full(self, name: str) -> str:
        return ".".join([*self.namespaces, name])

    def _name(self, net: int, name: str | None) -> int:
        full = self._full(f"__n{net}" if name is None else name)
        self.nets[full] = net
        self.net2name.setdefault(net, full)
        return net

    def _constant(self, value: object, type_: lusv.Type) -> int:
        text = to_lusv(value)
        return self.ctx.add(Term(self.ctx.circuit.constant(text, type_), text))

    def _make(
        self, word: str, build: Callable[..., lusv.Net], name: str | None, *operands: int
    ) -> int:
        return self._name(self.ctx.make(word, build, *operands), name)

    def _variable(
        self, make: Callable[[str, lusv.Type], lusv.Net], name: str, type_: lusv.Type
    ) -> int:
        full = self._full(name)
        net = self.ctx.add(Term(make(full, type_), full, is_variable=True))
        self.ctx.variables.add(net)
        return self._name(net, name)

    def _cast(self, net: int, type_: lusv.Type, name: str | None) -> int:
        return self._make(type_.name, lambda each: each.to(type_), name, net)

    def push_namespace(self, name: str) -> None:
        """The names that follow start with this one and a dot."""
        self.namespaces.append(name)

    def pop_namespace(self) -> str:
        if not self.namespaces:
            raise lusv.CircuitError("there is no namespace to pop")
        return self.namespaces.pop()

    def mk_boolean_type(self) -> lusv.Type:
        return self.booleantype

    def mk_int8_type(self) -> lusv.Type:
        return self.int8type

    def mk_int16_type(self) -> lusv.Type:
        return self.int16type

    def mk_int32_type(self) -> lusv.Type:
        return self.int32type

    def mk_int64_type(self) -> lusv.Type:
        return self.int64type

    def mk_uint8_type(self) -> lusv.Type:
        return self.uint8type

    def mk_uint16_type(self) -> lusv.Type:
        return self.uint16type

    def mk_uint32_type(self) -> lusv.Type:
        return self.uint32type

    def mk_uint64_type(self) -> lusv.Type:
        return self.uint64type

    def mk_real_type(self) -> lusv.Type:
        return self.realtype

    def mk_float16_type(self) -> lusv.Type:
        return self.float16type

    def mk_float32_type(self) -> lusv.Type:
        return self.float32type

    def mk_float64_type(self) -> lusv.Type:
        return self.float64type

    def mk_int_type(self) -> lusv.Type:
        return self.inttype

    def mk_undef(self) -> int:
        """As a latch's initial value, it lets the latch start anywhere."""
        return self.undef

    def mk_true(self, name: str | None = None) -> int:
        return self._name(self.true, name)

    def mk_false(self, name: str | None = None) -> int:
        return self._name(self.false, name)

    def mk_number(self, value: str, type_: lusv.Type, name: str | None = None) -> int:
        return self._name(self._constant(value, type_), name)

    def mk_not(self, x: int, name: str | None = None) -> int:
        return self._make("not", operator.invert, name, x)

    def mk_minus(self, x: int, name: str | None = None) -> int:
        return self._make("minus", operator.neg, name, x)

    def mk_and(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("and", operator.and_, name, x, y)

    def mk_or(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("or", operator.or_, name, x, y)

    def mk_xor(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("xor", operator.xor, name, x, y)

    def mk_implies(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("implies", lusv.Net.implies, name, x, y)

    def mk_iff(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("iff", operator.eq, name, x, y)

    def mk_eq(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("eq", operator.eq, name, x, y)

    def mk_neq(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("neq", operator.ne, name, x, y)

    def mk_leq(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("leq", operator.le, name, x, y)

    def mk_lt(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("lt", operator.lt, name, x, y)

    def mk_geq(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("geq", operator.ge, name, x, y)

    def mk_gt(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("gt", operator.gt, name, x, y)

    def mk_add(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("add", operator.add, name, x, y)

    def mk_sub(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("sub", operator.sub, name, x, y)

    def mk_mul(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("mul", operator.mul, name, x, y)

    def mk_div(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("div", _divide, name, x, y)

    def mk_mod(self, x: int, y: int, name: str | None = None) -> int:
        return self._make("mod", operator.mod, name, x, y)

    def mk_ite(self, i: int, t: int, e: int, name: str | None = None) -> int:
        return self._make("ite", lusv.ite, name, i, t, e)

    def mk_cast_to_int8(self, net: int, name: str | None = None) -> int:
        return self._cast(net, self.int8type, name)

    def mk_cast_to_int16(self, net: int, name: str | None = None) -> int:
        return self._cast(net, self.int16type, name)

    def mk_cast_to_int32(self, net: int, name: str | None = None) -> int:
        return self._cast(net, self.int32type, name)

    def mk_cast_to_int64(self, net: int, name: str | None = None) -> int:
        return self._cast(net, self.int64type, name)

    def mk_cast_to_uint8(self, net: int, name: str | None = None) -> int:
        return self._cast(net, self.uint8type, name)

    def mk_cast_to_uint16(self, net: int, name: str | None = None) -> int:
        return self._cast(net, self.uint16type, name)

    def mk_cast_to_uint32(self, net: int, name: str | None = None) -> int:
        return self._cast(net, self.uint32type, name)

    def mk_cast_to_uint64(self, net: int, name: str | None = None) -> int:
        return self._cast(net, self.uint64type, name)

    def mk_input(self, name: str, type_: lusv.Type) -> int:
        net = self.nets.get(self._full(name), UNDEFINED)
        if self.input2type.get(net) != type_:
            net = self._variable(self.ctx.circuit.input, name, type_)
        self.inputs[name] = net
        self.input2type[net] = type_
        return net

    def mk_output(self, x: int, name: str | None = None) -> None:
        name = f"__o{x}" if name is None else name
        self.outputs[name] = self._name(x, name)

    def mk_latch(self, name: str, type_: lusv.Type) -> int:
        self.latches[name] = self._variable(self.ctx.circuit.latch, name, type_)
        return self.latches[name]

    def set_latch_init_next(self, latch: int, init: int, nex: int) -> None:
        """`init` is a term with no variable, or `mk_undef()`."""
        own = self.ctx[latch].net
        if not isinstance(own, lusv.Latch):
            raise lusv.CircuitError("only a latch has an initial and a next value")
        if init != UNDEFINED:
            term = self.ctx[init]
            value = self.ctx.value(init) if term.build or term.is_variable else term.word
            if value is None:
                raise NotOffered(
                    "lusv.intrepyd does not offer 'set_latch_init_next' with an initial value "
                    "that reads an input or a latch"
                )
            own.initial = self.ctx.circuit.constant(value, term.net.type)
            self.ctx.variables.discard(latch)
        elif latch not in self.ctx.variables:
            raise NotOffered(
                "lusv.intrepyd does not offer 'set_latch_init_next' with 'mk_undef' for a latch "
                "that has an initial value"
            )
        own.next = self.ctx[nex].net

    def mk_substitute(self, term: int, new_term: int, old_term: int) -> int:
        """`term`, with `new_term` wherever it has `old_term`."""

        def visit(number: int, operands: list[int]) -> int:
            own = self.ctx[number]
            if number == old_term or not own.build:
                return new_term if number == old_term else number
            return self.ctx.make(own.word, own.build, *operands)

        return self.ctx.fold(term, visit)

    def mk_assumption(self, net: int) -> None:
        self.ctx.circuit.assume(self.ctx[net].net)

    def mk_bmc(self) -> Bmc:
        return Bmc(self.ctx)

    def mk_optimizing_bmc(self) -> OptimizingBmc:
        return OptimizingBmc(self.ctx)

    def mk_backward_reach(self) -> BackwardReach:
        return BackwardReach(self.ctx)

    def mk_pdr(self) -> Pdr:
        return Pdr(self.ctx)

    def mk_portfolio(self, certificates: bool = False) -> Portfolio:
        portfolio = Portfolio(self.ctx)
        portfolio.set_produce_certificates(certificates)
        return portfolio

    def mk_simulator(self) -> Simulator:
        return Simulator(self.ctx)

    def mk_trace(self) -> Trace:
        return Trace(self.ctx)

    def to_string(self, net: int) -> str:
        """A constant's value, a variable's name, or a term in brackets."""

        def visit(number: int, operands: list[str]) -> str:
            term = self.ctx[number]
            if term.is_variable or operands:
                return f"({term.word} {' '.join(operands)})" if operands else term.word
            return from_lusv(self.ctx.value(number))

        return self.ctx.fold(net, visit)

    def get_default_value(self, type_: lusv.Type) -> str:
        return "F" if type_ == lusv.BOOL else "0" if "int" in type_.name else "0.0"
