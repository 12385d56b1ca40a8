import itertools
import operator
import re
import subprocess
from fractions import Fraction

import lusv
import pytest


def value(net):
    simulator = lusv.Simulator(net.context)
    simulator.step()
    return simulator[net]


def counter(type=lusv.INT):
    context = lusv.Context()
    count = context.latch("count", type, 0)
    count.next = count + 1
    return context, count


OPERATORS = "add sub mul floordiv mod and_ or_ xor lshift rshift lt le gt ge eq ne"


@pytest.mark.parametrize("name", OPERATORS.split())
def test_operators_match_python_on_both_sides(name):
    apply, context = getattr(operator, name), lusv.Context()
    for x, y in [(200, 3), (3, 200), (5, 5)]:
        expected = apply(x, y) % 256
        assert value(apply(context.constant(x, lusv.unsigned(8)), y)) == expected
        assert value(apply(x, context.constant(y, lusv.unsigned(8)))) == expected


def test_other_operators():
    context = lusv.Context()
    for x, y in itertools.product([False, True], repeat=2):
        a = context.constant(x, lusv.BOOL)
        assert [
            value(each)
            for each in (a & ~context.constant(y, lusv.BOOL), a | y, a ^ y, a.implies(y))
        ] == [x and not y, x or y, x != y, x <= y]
    minus = context.constant(-7, lusv.signed(8))
    assert [
        value(each) for each in (minus >> 1, minus // 2, minus % 2, abs(minus), ~minus, -minus)
    ] == [-4, -3, -1, 7, 6, 7]
    assert value(1 / context.constant(3, lusv.REAL) + 0.1) == Fraction(13, 30)
    assert value(context.constant(float("nan"), lusv.floating(64)) != float("nan"))
    assert value(lusv.ite(minus < 0, 1, Fraction(1, 2))) == 1
    with pytest.raises(TypeError, match="//"):
        minus / 2


@pytest.mark.parametrize(
    ("given", "own", "wanted", "expected"),
    [
        (-1, lusv.signed(8), lusv.unsigned(16), 65535),
        (255, lusv.unsigned(8), lusv.signed(16), 255),
        (255, lusv.unsigned(8), lusv.signed(8), -1),
        (300, lusv.INT, lusv.unsigned(8), 44),
        (-1.5, lusv.REAL, lusv.signed(8), -2),
        (-1.5, lusv.floating(32), lusv.INT, -2),
        (200, lusv.unsigned(8), lusv.floating(16), 200.0),
        (2049, lusv.INT, lusv.floating(16), 2048.0),
        (-3, lusv.signed(8), lusv.REAL, -3),
        (True, lusv.BOOL, lusv.REAL, 1),
        (2, lusv.INT, lusv.BOOL, True),
    ],
)
def test_conversions(given, own, wanted, expected):
    net = lusv.Context().constant(given, own).to(wanted)
    assert (net.type, value(net)) == (wanted, expected)


def test_operations_are_those_of_the_header(docs):
    header = (docs.parent / "tools/liblusv/include/lusv/context.h").read_text()
    listed = re.findall(r"\w+", header.split("enum class Op {")[1].split("}")[0])
    assert [each.upper() for each in listed] == [each.name for each in lusv.Op]


def test_mistakes_are_errors():
    context, count = counter()
    with pytest.raises(TypeError, match="not a Python bool"):
        assert 0 < count < 3
    for mistake in [
        lambda: count + counter()[1],
        lambda: count + 0.5,
        lambda: count & count,
        lambda: context.input("count"),
        lambda: context.assume(count),
        lambda: context.constant(128, lusv.signed(8)),
        lambda: lusv.Pdr(context).solve(),
        lambda: lusv.Pdr(context).trace(),
        lambda: context.input("wide", lusv.signed(0)),
        lambda: context.make(lusv.Op.AND),
    ]:
        with pytest.raises(lusv.CircuitError):
            mistake()
    with pytest.raises(AttributeError):
        (count + 1).next = count


@pytest.mark.parametrize(
    "make",
    [
        lusv.BackwardReachability,
        lusv.Pdr,
        lusv.Portfolio,
        lambda context: lusv.Bmc(context, 9, induction=True),
    ],
)
def test_each_engine_reaches_and_proves(make):
    context, count = counter()
    five, negative = count == 5, count < 0
    engine = make(context)
    engine.add_target(five)
    engine.add_target(negative)
    engine.add_watch(2 * count, "double")
    assert engine.solve() == "reachable" and engine.answer(negative) == "unreachable"
    assert engine.trace(five)[count] == [0, 1, 2, 3, 4, 5] and engine.trace()["double"][-1] == 10
    printed = subprocess.run(
        ["z3", "-in"], input=engine.certificate(negative), capture_output=True, text=True
    )
    assert set(printed.stdout.split()) == {"unsat"}


def test_bmc_steps_and_optimises():
    context, count = counter(lusv.signed(8))
    speed = context.input("speed", lusv.REAL)
    context.assume(speed <= Fraction(7, 2))
    bmc = lusv.Bmc(context)
    bmc.add_target(count == 2)
    bmc.maximize(speed)
    assert [bmc.solve(depth) for depth in (0, 3, 2)] == ["unknown", "unknown", "reachable"]
    assert (bmc.optimum(), bmc.trace()["speed"][-1]) == ("reached", Fraction(7, 2))


def test_a_loaded_program(docs):
    context = lusv.Context.load("lift.lus")
    engine = lusv.Portfolio(context)
    for goal in context.goals:
        engine.add_target(goal.target, goal.name)
    engine.solve()
    assert {goal.name: engine.answer(goal.target) for goal in context.goals} == {
        "door shut": "reachable",
        "in shaft": "unreachable",
    }
    simulator = lusv.Simulator(context)
    assert simulator.step() and simulator.step({"up": True}) and simulator["floor"] == 1


def test_a_float_is_exact_for_any_type_but_real():
    context = lusv.Context()
    assert value(context.constant(float(2**62), lusv.INT)) == 2**62
    assert value(context.constant(1 + 2**-24, lusv.floating(32))) == 1
    simulator = lusv.Simulator((number := context.input("number", lusv.INT)).context)
    simulator.step({number: float(2**62)})
    assert simulator[number] == 2**62


def test_numpy_constants_have_the_types_of_python_s():
    import numpy

    condition = lusv.Context().input("condition")
    assert lusv.ite(condition, numpy.int64(1), numpy.int64(2)).type == lusv.INT
    assert lusv.ite(condition, numpy.True_, numpy.False_).type == lusv.BOOL
