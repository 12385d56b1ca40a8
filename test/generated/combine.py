"""Puts several programs under one main node, since starting a tool costs more than solving one."""

import re
from dataclasses import replace
from functools import partial
from random import Random

from generate import Generator
from harness import Disagreement, shrinking
from syntax import Node, Program

# No program has this many names, so the numbers in a name tell whose it is.
NAMES = 1000


def owner(line):
    """The position of the program that a line of the combined text is from, if it says."""
    found = re.search(r"\b[a-z](\d+)\b", line)
    return found and int(found[1]) // NAMES


def draw_batch(bench, first, size, subset):
    """Programs of one dialect, which share only the inputs that all programs have."""
    seeds = range(first, min(first + size, bench.options.first + bench.options.count))
    subset = subset.less(bench.without)
    subset = replace(subset, jkind=int(Random(seeds[0]).random() < subset.jkind))
    return [Generator(Random(s), subset, NAMES * i).program() for i, s in enumerate(seeds)]


def combined(programs):
    top = Node("top", "node", {}, {})
    for part in (each.nodes[-1] for each in programs):
        top.inputs |= part.inputs
        top.outputs |= part.outputs
        top.locals |= part.locals
        top.bounds |= part.bounds
        top.body += part.body
        top.contract += part.contract
        top.imports |= part.imports
    callees = [node for each in programs for node in each.nodes[:-1]]
    return Program([*callees, top], programs[0].dialect, any(each.is_open for each in programs))


def compare_batch(bench, programs, compare):
    """On a disagreement, it looks for the one program to blame, and shrinks that."""
    try:
        compare(combined(programs))
    except Disagreement:
        counts = bench.counts.copy()
        try:
            for program in [*programs, combined(programs)]:
                shrinking(bench, program, partial(compare, program))
        finally:
            bench.counts = counts
        raise
