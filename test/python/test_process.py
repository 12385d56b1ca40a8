"""The lock, signals, threads and the order in which objects die."""

import gc
import os
import random
import signal
import subprocess
import sys
import threading
import time

import lusv
import psutil
import pytest

ENDLESS = """node top() returns (c: int);
let c = 1 -> (pre c * pre c + 7) mod 1000000007 * 3; check c <> 3 * 123456; check c = 1; tel"""


def factoring(make):
    """The number is a prime, so no solver ends."""
    context = lusv.Context()
    x, y = (context.input(name, lusv.unsigned(64)).to(lusv.unsigned(128)) for name in "xy")
    engine = make(context)
    engine.add_target(x * y == 2**127 - 1)
    return context, engine


def counting_down():
    """Each step backwards finds one more state that leads to the target."""
    context = lusv.Context()
    count = context.latch("count", lusv.INT, 0)
    count.next = count + 2
    engine = lusv.BackwardReachability(context)
    engine.add_target(count == 1)
    engine.solve()


def random_clauses(variables):
    """Too many to satisfy, and too few to refute."""
    draw = random.Random(1)
    return ";".join(
        "|".join(draw.choice(["", "~"]) + f"p{each}" for each in draw.sample(range(variables), 3))
        for _ in range(variables * 9 // 2)
    )


@pytest.mark.parametrize(
    "run",
    [
        counting_down,
        lambda: lusv.check(text=ENDLESS),
        lambda: lusv.modal.solve(text=random_clauses(2000)),
        lambda: lusv.simulate(text=ENDLESS, steps=2**60),
        *(
            lambda make=make: factoring(make)[1].solve()
            for make in (lusv.Bmc, lusv.Pdr, lusv.Portfolio)
        ),
    ],
)
def test_ctrl_c_stops_all_work(run):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # lit's children ignore it.
    # The timer's thread can run only if the call has released the lock.
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        run()
    assert not psutil.Process().children()
    before = -1
    while (now := time.process_time()) - before > 0.02:
        before = now
        time.sleep(0.1)


def test_an_error_in_a_callback_stops_the_run():
    with pytest.raises(ZeroDivisionError):
        lusv.check(text=ENDLESS, on_result=lambda each: 1 / 0)
    assert not psutil.Process().children()


def test_a_context_at_work_refuses_other_threads():
    context, engine = factoring(lusv.Bmc)
    answers = []
    thread = threading.Thread(target=lambda: answers.append(engine.solve(timeout=1)))
    thread.start()
    with pytest.raises(lusv.CircuitError, match="one thread at a time"):
        while thread.is_alive():
            context.constant(1, lusv.INT)
    thread.join()
    assert answers == ["unknown"] and context.constant(1, lusv.INT).type == lusv.INT


@pytest.mark.parametrize("kept", ["net", "engine", "trace", "simulator"])
def test_any_object_outlives_the_others(kept):
    context = lusv.Context()
    net = context.input("x", lusv.INT)
    engine = lusv.Bmc(context)
    engine.add_target(net == 4)
    engine.solve()
    objects = {
        "net": net,
        "engine": engine,
        "trace": engine.trace(),
        "simulator": lusv.Simulator(context),
    }
    last = objects[kept]
    del context, net, engine, objects
    gc.collect()
    uses = {
        "net": lambda: (last + 1).type == lusv.INT,
        "engine": lambda: last.solve(1) == "reachable",
        "trace": lambda: last["x"] == [4],
        "simulator": lambda: last.step(),
    }
    assert uses[kept]()


def test_a_deep_circuit():
    context = lusv.Context()
    net = first = context.input("x", lusv.INT)
    for _ in range(20000):
        net = 1 - net
    engine = lusv.Bmc(context)
    engine.add_target(net == 4)
    assert engine.solve() == "reachable" and engine.trace()[first] == [4]


def test_the_interpreter_ends_during_a_run_and_needs_no_pandas():
    script = f"""
import sys, threading, lusv, lusv.intrepyd
heard = threading.Event()
options = dict(text={ENDLESS!r}, on_result=lambda each: heard.set())
threading.Thread(target=lusv.check, kwargs=options, daemon=True).start()
heard.wait()
assert "pandas" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("call", ["engine.solve(timeout=60)", "lusv.check(text=text, timeout=60)"])
def test_the_interpreter_exits_while_a_daemon_thread_solves(call):
    script = f"""
import threading, time, lusv
text = {ENDLESS!r}
context = lusv.Context()
a, b, c = (context.input(name, lusv.INT) for name in "abc")
engine = lusv.Bmc(context)
engine.add_target((a * a * a + b * b * b == c * c * c) & (a > 0) & (b > 0))
threading.Thread(target=lambda: {call}, daemon=True).start()
time.sleep(0.3)
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)
slow = Slow()
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
