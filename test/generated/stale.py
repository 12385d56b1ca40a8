"""Checks a program with the cache of a mutant of it, and the reverse. No verdict may change."""

import re
from random import Random

from generate import Generator
from harness import main, require
from spelling import program_text
from subset import INTERPRETED, SMALL_STATES

CHANGES = {"and": "or", "or": "and", "true": "false", "false": "true", "<=": "<", "<>": "="}
CHANGES |= {"<": ">=", ">": "<=", "+": "-", "-": "+", "0": "1", "1": "2", "2": "0", "not": ""}


def mutant(bench, program, random):
    text = program_text(program)
    places = [each for each in re.finditer(r"\w+|[-<>=+]+", text) if each[0] in CHANGES]
    for place in random.sample(places, min(len(places), 5)):
        changed = text[: place.start()] + CHANGES[place[0]] + text[place.end() :]
        if bench.start("lusv", *bench.model(program, text=changed), "--parse-only").returncode == 0:
            return changed
    return text


def test(bench, seed):
    random = Random(seed)
    subset = SMALL_STATES if seed % 2 == 0 else INTERPRETED
    program = Generator(Random(seed), subset.less(bench.without)).program()
    texts = [program_text(program), mutant(bench, program, random)]

    def solve(text, cache):
        flags = ["--cache", cache, "--jobs=1", "--depth=8", "--timeout=1", f"-O{seed % 3 > 0:d}"]
        document = bench.json(*bench.model(program, text=text), *flags)
        require("skipped the cache" not in str(document["diagnostics"]), "an entry is not read")
        return document["properties"]

    fresh = [solve(text, cache) for text, cache in zip(texts, "ab", strict=True)]
    stale = [solve(text, cache) for text, cache in zip(texts, "ba", strict=True)]
    for truths, answers in zip(fresh, stale, strict=True):
        for truth, answer in zip(truths, answers, strict=True):
            if "unknown" in (truth["verdict"], answer["verdict"]):
                continue
            require(truth["verdict"] == answer["verdict"], "a verdict changed", f"{truth} {answer}")
            both = truth.get("shortest") and answer.get("shortest")
            require(not both or truth["length"] == answer["length"], "a length changed")
            bench.counts["verdicts compared"] += 1
            bench.counts[f"{answer['verdict']} from the cache"] += answer["engine"] == "cache"
    verdicts = [[each["verdict"] for each in results] for results in fresh]
    bench.counts["mutants with another verdict"] += verdicts[0] != verdicts[1]


if __name__ == "__main__":
    main(
        test, ["valid from the cache", "falsifiable from the cache", "mutants with another verdict"]
    )
