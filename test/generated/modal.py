"""Compares the verdicts on modal properties with the Kripke evaluator's on the exported graph."""

from random import Random

from expressions import Place
from generate import Generator
from harness import main, require
from subset import FLAT, SMALL_STATES
from syntax import BOOL, Expr, Statement, literal

FORMULAS = 5


def formula(random, atoms, depth):
    if depth == 0:
        return random.choice([*atoms, *atoms, "true"])
    form = random.choice(
        ["~{}", "({} & {})", "({} | {})", "({} -> {})", "({} <-> {})"] + [None] * 6
    )
    form = form or random.choice(["[r#]{}", "<r#>{}"]).replace("#", random.choice("1123"))
    return form.format(*(formula(random, atoms, depth - 1) for _ in range(form.count("{}"))))


def drawn_program(bench, random, seed):
    """The arguments that name a finite program, and its Boolean streams."""
    generator = Generator(random, (FLAT if seed % 3 else SMALL_STATES).less(bench.without))
    program = generator.program()
    top = program.nodes[-1]
    streams = top.inputs | top.outputs | top.locals
    for name in ["a1", "a2", "a3"]:
        top.locals[name] = BOOL
        top.body.append(generator.equation(name, BOOL, Place(streams, streams), 2))
    if generator.draw.chance(0.4):
        ends = Expr("and", BOOL, [Expr("name", BOOL, data="a1"), Expr("name", BOOL, data="a2")])
        goes_on = Expr("not", BOOL, [Expr("pre", BOOL, [ends])])
        top.body.append(
            Statement("assert", args=[Expr("->", BOOL, [literal(BOOL, True), goes_on])])
        )
    names = [name for name, type_ in (top.inputs | top.locals).items() if type_ == BOOL]
    return bench.model(program), names


def exported_graph(bench, meaning):
    """None if it is too large."""
    graph = bench.start("lusv", "export", "--to=kripke", *meaning)
    if "over the limit" in graph.stderr or graph.stdout.count("\n") > 200_000:
        bench.counts["graphs too large"] += 1
        return None
    require(graph.returncode == 0, "the export failed", graph.stderr)
    return graph.stdout


def test(bench, seed):
    random = Random(seed)
    meaning, names = drawn_program(bench, random, seed)
    meaning += ["--at=initial"] if random.random() < 0.3 else []
    meaning += [f"--atom=p{n}={random.choice(names)}" for n in (1, 2, 3)]
    meaning += [f"--relation=r{n}={random.choice(names)}" for n in (2, 3)]
    formulas = [formula(random, ["p1", "p2", "p3"], random.randint(1, 4)) for _ in range(FORMULAS)]
    files = [f"--modal={bench.write(f'f{i}.intohylo', each)}" for i, each in enumerate(formulas)]
    if not (graph := exported_graph(bench, meaning)):
        return
    bench.write("graph", graph)
    flags = [random.choice(["-O0", "-O1"]), "--prop=a1", "--jobs=1", "--timeout=60"]
    flags += random.choice([[], ["--without=saturation"]])
    verdicts = {
        each["name"]: each["verdict"] for each in bench.json(*meaning, *files, *flags)["properties"]
    }
    for i, each in enumerate(formulas):
        answer = bench.run(
            "modal", "check", bench.write("rooted.intohylo", f"[r0]({each})"), "graph"
        )
        expected = "valid" if answer.startswith("OK") else "falsifiable"
        require(verdicts[f"f{i}"] == expected, f"f{i} should be {expected}", [*meaning, *flags])
        bench.counts[f"pairs that are {expected}"] += 1
    answer = bench.run("modal", "check", bench.write("rooted.intohylo", "[r0]<r1>true"), "graph")
    bench.counts["programs with runs that end"] += not answer.startswith("OK")


if __name__ == "__main__":
    main(
        test, ["pairs that are valid", "pairs that are falsifiable", "programs with runs that end"]
    )
