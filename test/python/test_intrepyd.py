import subprocess

import lusv
import lusv.intrepyd as ip
import pytest
from lusv.intrepyd.engine import EngineResult


def counter(context, type_):
    c = context.mk_latch("c", type_)
    context.set_latch_init_next(
        c, context.mk_number("0", type_), context.mk_add(c, context.mk_number("1", type_))
    )
    return c, lambda number: context.mk_eq(c, context.mk_number(str(number), type_))


def z3(script):
    return subprocess.run(
        ["z3", "-in"], input=script, capture_output=True, text=True
    ).stdout.split()


def test_bmc_looks_at_exactly_one_depth():
    context = ip.Context()
    c, equals = counter(context, context.mk_int8_type())
    bmc = context.mk_bmc()
    bmc.add_target(equals(5))
    bmc.add_watch(c)
    for depth in [0, 1, 2, 3, 4, 6, 5]:
        bmc.set_current_depth(depth)
        assert bmc.reach_targets() == (
            EngineResult.REACHABLE if depth == 5 else EngineResult.UNKNOWN
        )
    frame = bmc.get_last_trace().get_as_dataframe(context.net2name)
    assert (list(frame.index), list(frame.columns), list(frame.loc["c"])) == (
        ["c"],
        list(range(6)),
        list("012345"),
    )
    bmc.set_current_depth(9)
    bmc.set_allow_targets_at_any_depth()
    assert (
        bmc.reach_targets() == EngineResult.REACHABLE and bmc.get_last_trace().get_max_depth() == 5
    )


def test_proofs_and_certificates():
    context = ip.Context()
    flag = context.mk_latch("flag", context.mk_boolean_type())
    context.set_latch_init_next(flag, context.mk_false(), flag)
    _, equals = counter(context, context.mk_int_type())
    induction = context.mk_bmc()
    induction.set_use_induction()
    induction.set_current_depth(2)
    for engine, target in [
        (context.mk_backward_reach(), flag),
        (induction, flag),
        (context.mk_pdr(), equals(-1)),
    ]:
        engine.add_target(target)
        assert engine.can_prove() and engine.reach_targets() == EngineResult.UNREACHABLE
        with pytest.raises(lusv.CircuitError, match="set_produce_certificates"):
            engine.get_last_certificate()
        engine.set_produce_certificates()
        assert set(z3(engine.get_last_certificate())) == {"unsat"}
    assert z3(engine.get_last_certificate()) == ["unsat"] * 3
    portfolio = context.mk_portfolio(certificates=True)
    portfolio.add_target(equals(-1))
    assert portfolio.reach_targets() == EngineResult.UNREACHABLE
    assert set(z3(portfolio.get_last_certificate())) == {"unsat"}


def test_optimising_reaches_most_targets_first():
    context = ip.Context()
    real = context.mk_real_type()
    x = context.mk_input("x", real)
    low, *high = [
        make(x, context.mk_number(bound, real))
        for make, bound in [(context.mk_lt, "0"), (context.mk_gt, "1"), (context.mk_eq, "2.5")]
    ]
    bmc = context.mk_optimizing_bmc()
    for target in [low, *high]:
        bmc.add_target(target)
    assert (
        bmc.reach_targets() == EngineResult.REACHABLE
        and list(bmc.get_last_reached_targets()) == high
    )
    assert bmc.get_last_trace().get_value(x, 0) == "2.5"
    bmc.remove_last_reached_targets()
    assert bmc.reach_targets() == EngineResult.REACHABLE and list(
        bmc.get_last_reached_targets()
    ) == [low]


def test_simulating_a_frame_and_a_counterexample():
    context = ip.Context()
    real = context.mk_real_type()
    context.push_namespace("tank")
    flow, level = context.mk_input("flow", real), context.mk_latch("level", real)
    context.pop_namespace()
    context.set_latch_init_next(
        level, context.mk_minus(context.mk_number("1", real)), context.mk_add(level, flow)
    )
    simulator, trace = context.mk_simulator(), context.mk_trace()
    simulator.add_watch(level)
    trace.set_value(flow, 0, "0.75")
    simulator.simulate(trace, 2)
    assert trace.get_as_net_dictionary(context.net2name) == {
        "tank.flow": ["0.75", "?", "?"],
        "tank.level": ["-1.0", "-0.25", "-0.25"],
    }
    copy = context.mk_trace()
    assert (
        copy.set_from_dataframe(trace.get_as_dataframe(context.net2name), {"tank.flow": flow}) == 2
    )
    simulator.simulate(copy, 2)
    assert copy.get_as_depth_dictionary() == trace.get_as_depth_dictionary()
    engine = context.mk_backward_reach()
    engine.add_target(context.mk_eq(level, context.mk_number("8", real)))
    engine.reach_targets()
    found = engine.get_last_trace()
    simulator.simulate(found, found.get_max_depth())
    assert found.get_as_net_dictionary()[level][-1] == "8.0"


def test_terms_and_what_is_not_offered():
    context = ip.Context()
    a, b = (context.mk_input(name, context.mk_int8_type()) for name in "ab")
    term = context.mk_cast_to_int16(
        context.mk_add(a, context.mk_number("-3", context.mk_int8_type()))
    )
    assert context.to_string(context.mk_substitute(term, b, a)) == "(int16 (add b -3))"
    assert context.mk_lt(a, b) == context.mk_lt(a, b) != context.mk_lt(b, a)
    for owner, name in [
        (context, "mk_array_type"),
        (context.mk_bmc(), "set_use_attack_path_axioms"),
        (ip, "api"),
    ]:
        with pytest.raises(ip.NotOffered, match=name):
            getattr(owner, name)


def test_induction_assumes_as_many_steps_as_its_depth():
    context = ip.Context()
    _, equals = counter(context, context.mk_int_type())
    c = context.latches["c"]
    bmc = context.mk_bmc()
    bmc.add_target(context.mk_lt(c, context.mk_number("0", context.mk_int_type())))
    bmc.set_use_induction()
    assert bmc.reach_targets() == EngineResult.UNKNOWN
    bmc.set_current_depth(1)
    assert bmc.reach_targets() == EngineResult.UNREACHABLE
    bmc.add_target(equals(1))
    assert bmc.reach_targets() == EngineResult.REACHABLE


def test_substitution_follows_the_way_that_a_term_was_made():
    context = ip.Context()
    i, j = (context.mk_input(name, context.int8type) for name in "ij")
    differ = context.mk_neq(i, j)
    equal = context.mk_eq(i, j)
    never = context.mk_substitute(context.mk_not(equal), context.mk_true(), equal)
    for targets, result in [
        ([never], EngineResult.UNKNOWN),
        ([differ, context.mk_not(equal)], EngineResult.REACHABLE),
    ]:
        engine = context.mk_bmc()
        for target in targets:
            engine.add_target(target)
        assert engine.reach_targets() == result


def test_an_initial_value_cannot_be_taken_back():
    context = ip.Context()
    c, _ = counter(context, context.int8type)
    with pytest.raises(Exception, match="mk_undef"):
        context.set_latch_init_next(c, context.mk_undef(), c)
