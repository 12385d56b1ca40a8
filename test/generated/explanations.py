"""Changes what a trace or a core says does not matter, and sees that the verdict stays."""

from dataclasses import replace
from random import Random

from generate import Generator
from harness import main, require
from interpret import Step
from spelling import program_text, statement_text
from subset import FLAT, SMALL_STATES
from syntax import Expr, Statement


def change_the_rest(bench, program, result, random):
    for _ in range(8):
        state, allowed, changed = {}, True, False
        for number in range(result["length"]):
            inputs = {}
            for name in program.nodes[-1].inputs:
                inputs[name] = old = result["trace"][name][number]
                if number not in result["causes"].get(name, []):
                    inputs[name] = random.choice("012" if name == "k" else ["true", "false"])
                changed |= inputs[name] != old
            values = {
                name: int(text) if name == "k" else text == "true" for name, text in inputs.items()
            }
            step = Step(program, state, values)
            state, allowed = step.state, allowed and step.is_allowed
        if allowed and changed:
            require(result["name"] in step.fired, "an unmarked input matters", result)
            bench.counts["traces changed"] += 1


def verdict_with(bench, program, name, kept):
    """Drops the other assertions, and reads the other equations' streams from new inputs."""
    top = program.nodes[-1]
    cut = replace(top, inputs=dict(top.inputs), body=[])
    for statement in top.body:
        if statement in kept or statement.data == name:
            cut.body.append(statement)
        elif statement.kind == "equation":
            free = f"free_{statement.names[0]}"
            type_ = cut.inputs[free] = (top.locals | top.outputs)[statement.names[0]]
            cut.body.append(
                Statement("equation", statement.names, [Expr("name", type_, data=free)])
            )
    model = bench.write("cut.lus", program_text(replace(program, nodes=[cut])))
    return bench.json(model, "--timeout=20", "--jobs=1")["properties"][0]["verdict"]


def cut_to_the_core(bench, program, result):
    lines = {item["line"] for item in result["core"]["items"]}
    kept = {
        text.strip() for n, text in enumerate(program_text(program).split("\n"), 1) if n in lines
    }
    core = [each for each in program.nodes[-1].body if statement_text(each) in kept]
    require(
        verdict_with(bench, program, result["name"], core) == "valid", "a core is too small", result
    )
    for item in core if result["core"]["minimal"] else []:
        verdict = verdict_with(bench, program, result["name"], [s for s in core if s is not item])
        require(verdict == "falsifiable", "a core is not minimal", result)
        bench.counts["items removed from minimal cores"] += 1


def restate_the_invariant(bench, program, result):
    checks = "".join(f"  check {lemma};\n" for lemma in result["invariant"]["lemmas"])
    model = bench.write(
        "lemmas.lus", program_text(program).removesuffix("tel\n") + checks + "tel\n"
    )
    for lemma in bench.json(model, "--timeout=20", "--jobs=1")["properties"][2:]:
        require(lemma["verdict"] == "valid", "a lemma is not an invariant", lemma)
        bench.counts["lemmas proved again"] += 1


def test(bench, seed):
    random, flat = Random(seed), seed % 2 == 0
    program = Generator(random, (FLAT if flat else SMALL_STATES).less(bench.without)).program()
    flags = ["--core", "--explain"] if flat else []
    for result in bench.json(*bench.model(program), "--timeout=20", "--jobs=1", *flags)[
        "properties"
    ]:
        if "trace" in result and result["name"][1:].isdigit():
            change_the_rest(bench, program, result, random)
        if flat and result["verdict"] == "valid":
            cut_to_the_core(bench, program, result)
            if "@" not in "".join(result["invariant"]["lemmas"]):
                restate_the_invariant(bench, program, result)


if __name__ == "__main__":
    main(test, ["traces changed", "items removed from minimal cores"])
