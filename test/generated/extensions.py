"""Checks the theories and classic Lustre against the reference interpreter, and against twins.

A program's twin means the same. It has no array or quantifier written out, or `condact` for its
clocks, or the expansion of its iterators. Each batch of programs is one file with many main nodes.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import takewhile
from random import Random

from clocks import Clocks, with_condact
from features import NEEDED, features
from harness import Disagreement, command_line, report, require, run_seeds, shrinking
from iterators import Iterators, expansion
from reference import judge, label, main_nodes, random_run, same_simulation
from spelling import program_text
from subset import CLOSED
from theories import SIZES, Theories

BATCH, NAMES, DEPTH = 10, 1000, 4
# Each with its generator, and its twin's program and flags.
FAMILIES = {
    "theories": (Theories, lambda program: program, ["--expand=0"]),
    "clocks": (Clocks, with_condact, []),
    "iterators": (Iterators, expansion, []),
}
BOTH = [False, True]
ROTATION = ["theories", "clocks", "theories", "iterators"]


def draw_batch(bench, first, family):
    random, subset = Random(first), CLOSED.less(bench.without)
    subset = replace(subset, jkind=int(random.random() < subset.jkind))
    size = random.choice(SIZES) if family == "theories" else None
    programs = []
    for seed in range(first, min(first + BATCH, bench.options.first + bench.options.count)):
        program = FAMILIES[family][0](Random(seed), subset, NAMES * len(programs)).program()
        program.size, program.nodes[-1].name, program.nodes[-1].is_main = size, f"top{seed}", True
        programs.append(program)
        bench.counts.update(f"drawn: {each}" for each in features(program))
    return programs


def model(bench, name, programs, flags):
    whole = replace(programs[0], nodes=[node for each in programs for node in each.nodes])
    return [bench.write(name, program_text(whole)), f"--dialect={whole.dialect}", *flags]


def verify(bench, arguments):
    """The results of each main node."""
    limits = [f"--depth={DEPTH}", f"--timeout={bench.options.timeout}", "--jobs=1"]
    results = defaultdict(list)
    for each in bench.json(*arguments, *limits)["properties"]:
        if label(each["name"]):
            results[each["node"]].append(each)
            bench.counts["properties"] += 1
            bench.counts[f"properties {each['verdict']}"] += 1
    return results


def answers(results):
    """For each label that is settled, the length of its shortest trace or that it has none."""
    lengths = defaultdict(list)
    for each in results:
        is_open = each["verdict"] == "unknown" or not each.get("shortest", True)
        lengths[label(each["name"])].append(None if is_open else each.get("length", float("inf")))
    return {own: min(each) for own, each in lengths.items() if None not in each}


def compare(bench, family, sides, programs):
    """`sides` says whether to give lusv the programs, their twins, or both."""
    _, twin, twin_flags = FAMILIES[family]
    found = defaultdict(list)
    for is_twin in sides:
        given = list(map(twin, programs)) if is_twin else programs
        flags, has_clocks = twin_flags * is_twin, not (is_twin and family == "clocks")
        results = verify(bench, model(bench, "m.lus", given, flags))
        for program, own in zip(programs, given, strict=True):
            for main in main_nodes(program):
                name = main.nodes[-1].name
                runs = [random_run(main, Random(f"{name} {is_twin} {i}")) for i in range(3)]
                judge(bench, main, results[name], runs)
                found[name].append(answers(results[name]))
                steps = list(takewhile(lambda step: not step.has_guessed, runs[0]))
                if main is program and steps:
                    one = model(bench, "one.lus", [own], [*flags, f"--node={name}"])
                    same_simulation(bench, program, one, steps, has_clocks)
    for name, (own, *others) in found.items():
        for theirs in others:
            for each in own.keys() & theirs.keys():
                require(own[each] == theirs[each], "a twin differs", f"{name} {own} {theirs}")
                bench.counts[f"verdicts compared with a twin's, in {family}"] += 1
    bench.counts["programs"] += len(programs)


def test(bench, first):
    family = bench.options.family or ROTATION[first // BATCH % len(ROTATION)]
    programs = draw_batch(bench, first, family)
    # The solver is slow on the theories, so it often gets only one side of those.
    sides = [BOTH, [False], [True]][first // BATCH % 3] if family == "theories" else BOTH
    check = partial(compare, bench, family, sides)
    try:
        check(programs)
    except Disagreement:
        counts = bench.counts.copy()
        try:
            for program in programs:
                shrinking(bench, program, partial(check, [program]))
            check(programs)
        finally:
            bench.counts = counts
        raise


def main():
    parser = command_line()
    parser.add_argument("--family", choices=FAMILIES, help="draw only these programs")
    parser.add_argument("--timeout", type=float, default=1, help="seconds for a batch")
    parser.add_argument("--complete", action="store_true", help="need all forms, and 90%% decided")
    options = parser.parse_args()
    counts = run_seeds(test, options, BATCH)
    families = [options.family] if options.family else FAMILIES
    needed = [f"drawn: {each}" for family in families for each in NEEDED[family]] * options.complete
    needed += [f"verdicts compared with a twin's, in {family}" for family in families]
    passes = report(counts, [*needed, "programs simulated", "traces replayed"])
    decided = 1 - counts["properties unknown"] / max(counts["properties"], 1)
    print(f"share of properties decided: {decided:.3f}")
    sys.exit(not passes or options.complete and decided < 0.9)


if __name__ == "__main__":
    main()
