"""Compares verdicts, and the lengths of shortest counterexamples, with Kind 2's or JKind's.

The programs keep to what the peer reads, and avoid the differences that the manual lists.
"""

import json
import re
import shlex
import sys
from collections import defaultdict
from dataclasses import replace
from functools import partial
from xml.etree import ElementTree

from combine import compare_batch, draw_batch
from expressions import OK
from harness import Unusable, command_line, report, require, run_seeds
from nesting import LAZY, form_of
from spelling import program_text
from subset import FINITE, Subset
from syntax import BOOL, CLOCKED, INT, REAL, RECORD, Statement, array, free_names, walk

DEPTH, SECONDS, NEVER = 3, 20, float("inf")
# JKind is slow to start, and Kind 2 is slow on a large file.
KIND2_BATCH, JKIND_BATCH = 4, 10
CLOCKS = (*CLOCKED, *LAZY, "merge", "when", "when block", "cond block")
UNANSWERED = "programs on which the peer failed"
# An assertion never ends a run, so that no verdict depends on slicing.
COMMON = Subset(
    types=(*FINITE, BOOL, INT, REAL, RECORD, array(INT, 2), array(BOOL, 2)),
    depth=2,
    callees=(0, 2),
    streams=(0, 2),
    bold=0.5,
    shared=((OK, BOOL),),
    never_blocks=True,
).less({"nonlinear", "out of bounds", "slice", "join", "repeated label", "clock in function"})
KIND2 = replace(COMMON, jkind=0, nested=0.5).less(
    # It refuses these, or stops with an internal error.
    {"floor", "with field", "lazy memory", "mixed blocks", "clocked generic", "clocked constant"}
    | {"memory in quantifier", "call by index", "by index in block", "merge on ghost"}
    | {"constant reset", "set index", "update of literal", "call in provided", "memory in repeat"}
    # It takes quantifiers only in claims, and lazy operators only without nodes under them.
    | {"all", "forall", "exists", "==>", "and then", "or else"}
    # It replaces such a callee by its contract even without `--compositional`.
    | {"opaque"}
)
JKIND = replace(COMMON, jkind=1, contracts=0, nested=0.3).less(
    {"to int", "set field", "repeat", "by index", "wide", "all", "forall", "exists", "any"}
    | {"block", "if block", "when block", "cond block", "frame", "when", "merge"}
    | {"lazy", "==>", "and then", "or else", "restart", "activate", "provided", "reachable"}
    | {"generic", "imported", "constant parameter", "scale", "function"}
    | {"update of literal", "negative divisor"}
)


def for_jkind(program):
    """A property is a local variable, and arrays and unknown functions are spelt otherwise."""

    def converted(node):
        labels = [each.data for each in node.body if each.kind == "check"]
        body = [
            Statement("property", [each.data], each.args) if each.kind == "check" else each
            for each in node.body
        ]
        return replace(node, body=body, locals=node.locals | dict.fromkeys(labels, BOOL))

    text = program_text(replace(program, nodes=list(map(converted, program.nodes))))
    return re.sub(r"\^(\d)", r"[\1]", text).replace("function imported", "function")


def run_peer(bench, *arguments):
    done = bench.start(*shlex.split(bench.options.kind2 or bench.options.jkind), *arguments)
    errors = re.findall(r'"level" : "(?:error|fatal)",.*?"value" : (.*?)\n', done.stdout, re.DOTALL)
    if errors or done.returncode not in (0, 30, 40) or "Runtime error" in done.stdout:
        raise Unusable(
            errors[0] if errors else " ".join((done.stdout + done.stderr).split())[-200:]
        )
    return done


def kind2(bench):
    """Triples of a name, a verdict and a counterexample's length."""
    flags = f"-json --lus_main top --enable BMC --enable IND --unroll_max {DEPTH}"
    flags += " --slice_nodes off --check_nonvacuity false --print_cex false --ind_compress false"
    done = run_peer(bench, *flags.split(), "--timeout", str(SECONDS), "m.lus")
    for each in json.loads(done.stdout, strict=False):
        if each["objectType"] == "property":
            yield each["name"], each["answer"]["value"], each.get("k", 0) + 1


def jkind(bench):
    flags = f"-xml_to_stdout -main top -solver z3 -n {DEPTH + 1} -pdr_max 0 -no_inv_gen -no_slicing"
    done = run_peer(bench, *flags.split(), "-timeout", str(SECONDS), "m.lus")
    for each in ElementTree.fromstring(done.stdout[done.stdout.index("<?xml") :]).iter("Property"):
        name = each.get("name").replace("~clocked_property", "")
        yield name, each.findtext("Answer"), int(each.findtext("K", "0"))


def by_label(answers):
    """Over a label's instances: the shortest run that fires one, or whether none ever does."""
    groups = defaultdict(list)
    for name, verdict, length in answers:
        if (found := re.search(r"\bp\d+$", name)) and not name.startswith("the guard"):
            groups[found[0]].append((verdict, length))
    outcomes = {}
    for label, group in groups.items():
        lengths = [length for verdict, length in group if verdict in ("falsifiable", "reachable")]
        is_open = any(verdict == "unknown" for verdict, _ in group)
        outcomes[label] = min(lengths) if lengths else None if is_open else NEVER
    return outcomes


def excused(program):
    """Kind 2 checks a callee's guarantees even where the caller breaks its assumptions."""
    assuming = [n for n in program.nodes[:-1] if any(e.kind == "assume" for e in n.contract)]
    return {each.data for node in assuming for each in node.contract if each.kind != "assume"}


def guarded_by_siblings(program):
    """Kind 2 may put a callee's property on the clock of another call, and so miss a failure."""
    inside = walk(each for node in program.nodes for each in node.body + node.contract)
    clocked = walk(each for each in inside if form_of(each) in CLOCKS)
    if not any(form_of(each) in ("call", "delay", "scale", "unknown") for each in clocked):
        return set()
    return {each.data for node in program.nodes[:-1] for each in node.body + node.contract}


def misread_by_kind2(program):
    """Whether it has a form on which the manual says that Kind 2 differs."""

    def calls_an_assertion(items):
        bodies = [each.data.body for each in walk(items) if form_of(each) == "call"]
        return any(
            any(each.kind == "assert" for each in body) or calls_an_assertion(body)
            for body in bodies
        )

    def differs(item):
        match form_of(item):
            case "call" if item.data.is_imported and item.data.keyword == "function":
                return any(each.type.kind == "array" for each in item.args)
            case "index":
                return any(each.op == "->" for each in walk(item.args[1:]))
            case "if":
                return not free_names(item.args[0]) and calls_an_assertion(item.args[1:])
        return False

    return any(differs(each) for node in program.nodes for each in walk(node.body + node.contract))


def compare(bench, program):
    model = bench.model(program, text=for_jkind(program) if bench.options.jkind else None)
    theirs = by_label(jkind(bench) if bench.options.jkind else kind2(bench))
    flags = ["--engine=kind", f"--depth={DEPTH}", "--without=cones", "--jobs=1"]
    results = bench.json(*model, *flags, f"--timeout={SECONDS}")["properties"]
    ours = by_label((each["name"], each["verdict"], each.get("length")) for each in results)
    doubtful = guarded_by_siblings(program) if bench.options.kind2 else set()
    require(theirs.keys() <= ours.keys(), "a property is missing", theirs.keys() - ours.keys())
    for label in sorted(ours.keys() - excused(program)):
        if ours[label] is None or theirs.get(label) is None:
            bench.counts["properties that one left open"] += 1
            continue
        if label in doubtful and ours[label] < theirs[label]:
            bench.counts["callees' failures that Kind 2 missed beside a clocked call"] += 1
            continue
        details = f"{label} fails after {ours[label]} steps, but for the peer {theirs[label]}"
        require(ours[label] == theirs[label], "a verdict differs", details)
        bench.counts["both proved" if ours[label] == NEVER else "both found a run"] += 1


def test(bench, seed):
    size, subset = (JKIND_BATCH, JKIND) if bench.options.jkind else (KIND2_BATCH, KIND2)
    programs = draw_batch(bench, seed, size, subset)
    kept = [each for each in programs if bench.options.jkind or not misread_by_kind2(each)]
    bench.counts["programs"] += len(kept)
    bench.counts["programs skipped for a known difference"] += len(programs) - len(kept)
    batches = [kept] if kept else []
    for batch in batches:
        try:
            compare_batch(bench, batch, partial(compare, bench))
        except Unusable as why:
            if half := len(batch) // 2:
                batches += [batch[:half], batch[half:]]
            else:
                print(f"seed {seed + programs.index(batch[0])}: the peer failed: {why}", flush=True)
                bench.counts[UNANSWERED] += 1


def main():
    parser = command_line()
    peers = parser.add_mutually_exclusive_group(required=True)
    peers.add_argument("--kind2", metavar="COMMAND")
    peers.add_argument("--jkind", metavar="COMMAND")
    options = parser.parse_args()
    counts = run_seeds(test, options, JKIND_BATCH if options.jkind else KIND2_BATCH)
    passed = report(counts, ["both proved", "both found a run"])
    sys.exit(not passed or counts[UNANSWERED] > counts["programs"] / 20)


if __name__ == "__main__":
    main()
