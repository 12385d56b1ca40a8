import html
import json
import pickle
import subprocess
import threading
from fractions import Fraction

import lusv
import pandas
import pytest

VALUES = """
type Gear = enum { Low, High, nan };
node top(on: bool; x: int; r: real; g: Gear; s: int when on) returns (u: uint8; big: int);
var seen: bool;
let
  u = uint8 200;
  big = x * 100000000000000000000;
  seen = x = 3 and r = 1.0 / 3.0 and g = nan and not on;
  check "<b>&" true -> not (seen and pre on);
tel
"""


@pytest.mark.parametrize("name", ["lift.lus", "modes.lus", "sampled.lus", "tank.lus"])
def test_check_agrees_with_the_command_line(docs, name):
    printed = json.loads(subprocess.run(["lusv", name, "--json"], capture_output=True).stdout)
    heard = []
    report = lusv.check(
        name, on_result=lambda each: heard.append((each.name, threading.current_thread()))
    )
    assert {each.name: each.verdict for each in report.properties} == {
        each["name"]: each["verdict"] for each in printed["properties"]
    }
    assert report.exit_code == printed["exit_code"]
    assert set(heard) == {(each.name, threading.main_thread()) for each in report.properties}


def test_values_are_exact_and_survive_pandas():
    trace = lusv.check(text=VALUES)["<b>&"].trace
    last = {name: values[-1] for name, values in trace.to_dict().items()}
    assert last == {
        "on": False,
        "x": 3,
        "r": Fraction(1, 3),
        "g": "nan",
        "s": None,
        "u": 200,
        "big": 3 * 10**20,
        "<b>&": False,
    }
    assert [type(last[name]) for name in ("on", "x", "r")] == [bool, int, Fraction]
    assert trace["seen"][-1] is True and "seen" not in list(trace)
    frame = trace.to_pandas()
    assert lusv.Trace.from_pandas(frame).to_dict() == trace.to_dict()
    for inputs in (trace, frame, trace.to_dict()):
        run = lusv.simulate(text=VALUES, inputs=inputs, compare=True)
        assert run.trace.to_dict() == trace.to_dict() and not run.difference
        assert run.properties[0].first_at == len(trace) - 1


def test_floats_and_very_long_numbers():
    copy = "node top(x: int; r: real) returns (y: int; s: real); let y = x; s = r; tel"
    frame = pandas.DataFrame({"x": pandas.Series([-(7**9000)], dtype=object), "r": [0.1]})
    assert lusv.simulate(text=copy, inputs=frame).trace.to_dict() == {
        "x": [-(7**9000)],
        "r": [Fraction(1, 10)],
        "y": [-(7**9000)],
        "s": [Fraction(1, 10)],
    }
    run = lusv.simulate(
        text=copy,
        inputs={"x": [0] * 3, "r": [0.1, float("-inf"), 7.038531e-26]},
        real_type="float32",
    )
    assert run.trace["s"] == [13421773 / 2**27, float("-inf"), float.fromhex("0x1.5c87fap-84")]


def test_a_very_long_trace_keeps_its_steps():
    timer = """node top(go: bool) returns (n: int);
        let n = 0 -> if go then pre n + 1 else 0; check n < 1000000; tel"""
    trace = lusv.check(text=timer, jobs=1).properties[0].trace
    assert len(trace) > 1000000 > len(trace.steps)
    assert (
        lusv.simulate(text=timer, inputs=trace.to_pandas()).properties[0].first_at == len(trace) - 1
    )


def test_a_report_shows_itself_with_its_text_as_text():
    report = lusv.check(text=VALUES)
    assert "<b>&" not in report.to_html() and "<b>" not in report.properties[0].trace._repr_html_()
    assert (
        html.unescape(report._repr_html_().split('srcdoc="')[1].split('"')[0]) == report.to_html()
    )


def test_explanations(docs):
    report = lusv.check("lift.lus", explain=True, core=True, certificates=True)
    assert report["door shut"].reasons and report["in shaft"].invariant is not None
    assert report["in shaft"].core.minimal and "check-sat" in report["lift.in shaft"].certificate


def test_errors_have_places(tmp_path):
    with pytest.raises(lusv.InputError, match="nowhere") as raised:
        lusv.check("given.lus", text="node top() returns (y: int);\nlet y = nowhere; tel")
    assert raised.value.place == lusv.Place("given.lus", 2, 9)
    assert pickle.loads(pickle.dumps(raised.value)).place == raised.value.place
    with pytest.raises(lusv.InputError) as raised:
        lusv.Context.load(text="node (")
    assert raised.value.place.line == 1
    with pytest.raises(lusv.InputError, match="no column for input"):
        lusv.simulate(text=VALUES, inputs={"x": [1]})
    for options in [
        {"node": "absent"},
        {"engines": "bogus"},
        {"timeout": 0},
        {"depth": -1},
        {"modular": "no"},
    ]:
        with pytest.raises(lusv.RequestError):
            lusv.check(text=VALUES, **options)
    with pytest.raises(lusv.RequestError, match="missing.lus"):
        lusv.check(tmp_path / "missing.lus")
    with pytest.raises(TypeError, match="time_out"):
        lusv.check(text=VALUES, time_out=1)


def test_a_file_as_users_save_it(tmp_path):
    path = tmp_path / "é\udcff.lus"
    path.write_bytes(
        b"\xef\xbb\xbf-- caf\xe9\r\nnode top(x: int) returns ();\r\nlet check x = x; tel\r\n"
    )
    assert lusv.check(path).properties[0].place == lusv.Place(str(path), 3, 11)
    assert lusv.check(text=path.read_bytes()).ok


def test_realize():
    contract = (
        'node imported top(i: bool) returns (o: int); (*@contract guarantee "a" i => o > 1; {} *)'
    )
    result = lusv.realize(text=contract.format('guarantee "b" o < 1;'))["contract"]
    assert (result.verdict, result.conflicts[0].names, result.trace["i"]) == (
        "unrealizable",
        ["a", "b"],
        [True],
    )
    assert lusv.check(text=lusv.realize(text=contract.format(""), implement=True).implementation).ok


def test_generated_tests_cover(tmp_path):
    text = "node top(a, b: bool) returns (c: bool); let c = a and b; tel"
    heard = []
    suite = lusv.testgen(text=text, on_result=heard.append)
    assert heard == suite.obligations and {each.status for each in heard} == {"covered"}
    paths = [tmp_path / f"{number}.csv" for number in range(len(suite.tests))]
    for path, test in zip(paths, suite.tests, strict=True):
        path.write_text(test.to_csv())
    assert {each.status for each in lusv.measure_coverage(text=text, tests=paths).obligations} == {
        "covered"
    }


def test_modal_logic():
    found = lusv.modal.solve(text="<r1>p1")
    assert found.status == "satisfiable"
    assert lusv.modal.check(text="<r1>p1", solution=found).status == "accepted"
    assert lusv.modal.check(text="[r1]false", solution=found).status == "wrong"
    refuted = lusv.modal.solve(text="<r1>p1 & [r1]~p1", proof=True)
    assert (
        lusv.modal.check(text="<r1>p1 & [r1]~p1", solution_text=refuted.text).text == "OK UNSAT\n"
    )
    with pytest.raises(lusv.InputError) as raised:
        lusv.modal.solve(text="p1 &\n&")
    assert raised.value.place.line == 2


def test_modal_logics():
    text = "[r1]p1 & ~p1"
    refuted = lusv.modal.solve(text=text, logic="S4", proof=True, jobs=1)
    assert (refuted.status, lusv.modal.solve(text=text).status) == ("unsatisfiable", "satisfiable")
    assert lusv.modal.check(text=text, solution=refuted, logic="KT").status == "accepted"
    assert lusv.modal.check(text=text, solution=refuted).status == "wrong"
    with pytest.raises(lusv.RequestError, match="no logic is named"):
        lusv.modal.solve(text=text, logic="GL")


def test_a_frame_rounds_nothing():
    for column in ([10**400], [2**53 + 1, 0.5], [2**63, -1], [True, 2]):
        assert list(map(repr, lusv.Trace({"x": column}).to_pandas()["x"])) == list(
            map(repr, column)
        )


def test_frames_that_are_cut_and_joined_simulate():
    text = "node top(x: int) returns (y: int); let y = 0 -> pre y + x; tel"
    frame = lusv.simulate(text=text, inputs={"x": [1, 2, 3]}).trace.to_pandas()
    assert lusv.simulate(text=text, inputs=pandas.concat([frame, frame])).steps == 6
    assert len(lusv.Trace.from_pandas(frame.iloc[1:])) == 2


def test_a_result_has_its_optimum_and_its_tree():
    text = """node top(x: int) returns (ok, no: bool); let ok = x > 5; no = ok and x < 3; check ok;
    --%MODAL "can" <r1>no;
    tel"""
    assert lusv.check(text=text, props="ok", minimize="x")["ok"].optimum == "unbounded"
    [line, *_] = lusv.check(text=text, props="can", engines="bmc,kind")["can"].tree
    assert (line.exists, line.formula, line.truth) == (False, "no", True)
    assert (line.trap, line.steps) == (None, 1)


def test_a_result_has_its_trap():
    text = """node top(x: bool) returns (seen: bool); let seen = x or (false -> pre seen);
    --%MODAL "back" <r1*>{not seen};
    tel"""
    [line] = lusv.check(text=text)["back"].tree
    assert (line.exists, line.formula, line.trap) == (False, "{not seen}", "seen")
