"""Checks relations between runs of lusv that hold whatever the right verdicts are.

Each seed has one program. A few share a file and a relation.
"""

import itertools
import re
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

from combine import compare_batch, draw_batch, owner
from expressions import OK, draw_value
from harness import command_line, report, require, run_seeds
from nesting import FORMS, pairs
from poison import PoisonedStep, is_poisoned
from spelling import declarations, program_text
from subset import FINITE, Subset
from syntax import BOOL, INT, REAL, RECORD, UINT8, array

BATCH, DEPTH, RUNS, STEPS = 4, 3, 3, 6
# The depth ends each run, so verdicts do not depend on load. The timeout is only for a runaway.
LIMITS = ["--engine=kind", f"--depth={DEPTH}", "--without=cones", "--jobs=1", "--timeout=20"]
LABEL = r'"p\d+" '
# These are listed only where they are not reached.
VACUITY = ("the guard of", "a step at which")
# From this many programs on, the shares of verdicts and the pairs of forms must be as required.
FULL_RUN = 10_000

SMALL = Subset(
    types=(*FINITE, BOOL, INT, REAL, RECORD, array(INT, 2), array(BOOL, 2)),
    depth=2,
    callees=(0, 2),
    streams=(0, 2),
    contracts=0.4,
    used=0.4,
    bold=0.7,
    shared=((OK, BOOL),),
).less({"out of bounds", "nonlinear", "cast"})
CONTRACTS = replace(
    SMALL,
    callees=(1, 2),
    streams=(0, 1),
    checks=0,
    jkind=0.3,
    nested=0,
    contracts=0.9,
    used=1,
    restated=0.9,
    bold=0.2,
).less({"bounds"})
# A wide quantifier is refused where a callee's assertion depends on it.
WIDE = replace(SMALL, restated=0, wide=0.6).less({"assert in callee"})
HAZARDS = replace(
    SMALL,
    types=(*FINITE, array(INT, 2)),
    callees=(0, 1),
    streams=(0, 1),
    checks=1,
    jkind=0,
    nested=1,
    contracts=0,
    used=0,
    shared=((OK, BOOL), ("d", INT), ("u", UINT8)),
    has_hazards=True,
).less({"open", "wide", "clock in function", "assert", "assert in callee"})


def solve(bench, program, *flags, text=None):
    """Each result has the text of its line, which stays the same where its name may not."""
    text = text or program_text(program)
    name = "other.lus" if bench.runs else "m.lus"
    results = bench.json(*bench.model(program, name, text), *LIMITS, *flags)["properties"]
    results = [each for each in results if not each["name"].startswith(VACUITY)]
    lines = text.split("\n")
    for each in results:
        line = lines[each["line"] - 1]
        each["owner"] = owner(line)
        each["source"] = each["node"], re.sub(LABEL, "", line), each["name"].count("~")
    if not bench.runs:
        bench.counts.update(f"verdict {each['verdict']}" for each in as_written(results))
    bench.runs += 1
    return results


def as_written(results):
    """Nested quantifiers make thousands of instances of a property. The worst stands for all."""
    rank = ["valid", "unreachable", "unknown", "falsifiable", "reachable"].index
    worst_last = sorted(results, key=lambda each: rank(each["verdict"]))
    return {source(each): each for each in worst_last}.values()


def agree(bench, relation, first, second, key):
    """Properties with one key cannot be told apart, so their verdicts are compared as bags."""
    bags = defaultdict(lambda: (Counter(), Counter()))
    for side, results in enumerate([first, second]):
        for each in results:
            bags[key(each)][side][each["verdict"]] += 1
    for name, (a, b) in bags.items():
        require(a.total() == b.total(), f"{relation}: the properties differ", f"{name} {a} {b}")
        excess = (a - b - Counter(unknown=a.total())).total()
        require(excess <= b["unknown"], f"{relation}: a verdict differs", f"{name} {a} {b}")
        bench.counts[f"{relation}: verdicts compared"] += (a & b).total() - (a & b)["unknown"]


def source(result):
    return result["source"]


def by_owner(results):
    groups = defaultdict(list)
    for each in results:
        groups[each["owner"]].append(each)
    return groups


def compositional(bench, program, random):
    flags = ["--realtype=float16"] if random.random() < 0.1 else []
    parts = solve(bench, program, *flags, "--modular", "--compositional")
    # A proof that names a guarantee left unknown claims nothing about the inlined program.
    parts = [each | {"verdict": "unknown"} if each.get("unproved") else each for each in parts]
    whole = by_owner(solve(bench, program, *flags))
    for number, results in by_owner(parts).items():
        failed = [each for each in results if each["verdict"] not in ("valid", "reachable")]
        broken = [each["name"] for each in whole[number] if each["verdict"] == "falsifiable"]
        require(failed or not broken, "compositional: all valid, but not when inlined", broken)
        bench.counts["compositional: programs all valid"] += not failed
        bench.counts["compositional: programs all valid but for one"] += len(failed) == 1
        own = [[e for e in each if is_own(e)] for each in (results, whole[number])]
        agree(bench, "compositional", *own, source)
        bench.counts["compositional: proofs by contract"] += sum("contracts" in e for e in own[0])


def is_own(result):
    return result["node"] == "top" and "~" not in result["name"]


def mode(random):
    return random.choice([[], [], [], ["--compositional"]])


def selection(bench, program, random):
    flags = mode(random)
    if results := solve(bench, program, *flags):
        chosen = [random.choice(each) for each in by_owner(results).values()]
        alone = solve(bench, program, *flags, *(f"--prop={each['name']}" for each in chosen))
        names = {each["name"] for each in chosen}
        chosen = [
            each for each in results if names & {each["name"], re.sub(r" #\d+$", "", each["name"])}
        ]
        agree(bench, "selection", chosen, alone, lambda each: each["name"])


def labels(bench, program, random):
    flags, label = mode(random), random.choice(["", '"p0" '])
    text = re.sub(LABEL, label, program_text(program))
    first = solve(bench, program, *flags)
    agree(bench, "labels", first, solve(bench, program, *flags, text=text), source)


def order(bench, program, random):
    def shuffled(items):
        return random.sample(items, len(items))

    flags, nodes = mode(random), [replace(n, body=shuffled(n.body)) for n in program.nodes]
    text = "".join(shuffled(declarations(replace(program, nodes=nodes))))
    first = solve(bench, program, *flags)
    agree(bench, "order", first, solve(bench, program, *flags, text=text), source)


def threshold(bench, program, random):
    """A wider quantifier may have more instances of a callee's property, so they count as one."""
    sides = []
    for size in random.choice([(3, 65), (3, 65), (3, 65), (8, 9), (64, 65)]):
        sides.append(as_written(solve(bench, replace(program, wide=size))))
    agree(bench, "threshold", *sides, source)


def library(bench, program, _):
    results = solve(bench, program)
    done = bench.start("library-verdicts", "m.lus", "top", program.dialect, str(DEPTH))
    require(done.returncode == 0, "library: an error", done.stderr)
    lines = [line.split(" ", 1) for line in done.stdout.splitlines()]
    answers = [{"verdict": verdict, "name": name} for verdict, name in lines]
    agree(bench, "library", results, answers, lambda each: each["name"])


def poisoned(program, random):
    """Each stream that some run outputs poison on, with that run's inputs."""
    found = {}
    for _ in range(RUNS):
        state, rows = {}, []
        for _ in range(STEPS):
            inputs = {name: draw_value(random, t) for name, t in program.nodes[-1].inputs.items()}
            d, u = random.choice([(1, 7), (-2, 127), (0, 200), (0, 128)])
            rows = [*rows, inputs | {OK: d != 0, "d": d, "u": u}]
            step = PoisonedStep(program, state, rows[-1])
            state = step.state
            found = {name: rows for name, v in step.values.items() if is_poisoned(v)} | found
    return found


def faults(bench, program, random):
    text = program_text(program).removesuffix("tel\n")
    text += f"  assert {OK} => d <> 0 and u < (uint8 128);\ntel\n"
    results = solve(bench, program, "--check=overflow,division", text=text)
    sites = by_owner(each for each in results if re.search("no (overflow|division)", each["name"]))
    doubted = {n for n, each in sites.items() if any(e["verdict"] != "valid" for e in each)}
    found = poisoned(program, random)
    for name, rows in found.items():
        require(owner(name) in doubted, "faults: none can occur, but a run has one", (name, rows))
    bench.counts["faults: programs proved free of them"] += len(sites) - len(doubted)
    bench.counts["faults: programs that may have one"] += len(doubted)
    bench.counts["faults: programs seen to output poison"] += len({*map(owner, found)})


# The cheaper ones come more often.
RELATIONS = [
    *[(compositional, CONTRACTS), (selection, SMALL), (labels, SMALL), (order, SMALL)] * 2,
    *[(faults, HAZARDS), (library, SMALL), (faults, HAZARDS), (threshold, WIDE)] * 3,
]


def test(bench, seed):
    chosen = [each for each in RELATIONS if bench.options.relation in (None, each[0].__name__)]
    relation, subset = chosen[seed // BATCH % len(chosen)]
    # An assertion that ends all runs does so for the whole file, so few files may have one.
    subset = replace(subset, never_blocks=seed // BATCH % 23 < 22)
    programs = draw_batch(bench, seed, BATCH, subset)
    for program in programs:
        bench.counts.update(["programs", f"{relation.__name__}: programs", *pairs(program)])

    def compare(program):
        bench.runs = 0
        relation(bench, program, Random(seed))

    compare_batch(bench, programs, compare)


def main():
    parser = command_line()
    names = {relation.__name__ for relation, _ in RELATIONS}
    parser.add_argument("--relation", choices=sorted(names), help="only this one")
    options = parser.parse_args()
    counts = run_seeds(test, options, BATCH)
    covered = {pair: counts.pop(pair, 0) for pair in itertools.product(FORMS, repeat=2)}
    needed = [
        "faults: programs proved free of them" if name == "faults" else f"{name}: verdicts compared"
        for name in ([options.relation] if options.relation else names)
    ]
    passed = report(counts, needed)
    total = sum(count for what, count in counts.items() if what.startswith("verdict "))
    decided = total - counts["verdict unknown"]
    shares = {
        "decided": (decided / max(total, 1), 0.95),
        "valid, of those": (counts["verdict valid"] / max(decided, 1), 0.2),
        "falsifiable, of those": (counts["verdict falsifiable"] / max(decided, 1), 0.2),
    }
    for what, (share, _) in shares.items():
        print(f"{what}: {share:.1%}")
    rarest = min(covered, key=covered.get)
    print(f"pairs of forms: {sum(map(bool, covered.values()))} of {len(covered)}")
    print(f"the rarest, {rarest[1]} in {rarest[0]}: {covered[rarest]} programs")
    if options.count >= FULL_RUN and not options.relation:
        passed &= covered[rarest] > 0 and all(share >= least for share, least in shares.values())
    sys.exit(not passed)


if __name__ == "__main__":
    main()
