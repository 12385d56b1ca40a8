"""Compares verdicts on `<r1*>` and `[r1*]` with a plain search of the exported graph.

It also reads each trap that is shown back as Lustre, and has it proved to be one.
"""

import sys
from collections import defaultdict
from random import Random

from harness import command_line, report, require, run_seeds

from modal import drawn_program, exported_graph

ATOMS = ("p1", "p2", "p3")
CONNECTIVES = {
    "&": lambda a, b, every: a & b,
    "|": lambda a, b, every: a | b,
    "->": lambda a, b, every: (every - a) | b,
    "<->": lambda a, b, every: every - (a ^ b),
}


class Graph:
    """A formula is an atom, or a tuple of an operator and its operands."""

    def __init__(self, text):
        self.before = defaultdict(lambda: defaultdict(set))
        lines = [line.split()[1:] for line in text.splitlines() if line.startswith("v ")][1:]
        self.labels = [set(words) for words in lines if not words[0].startswith("r")]
        self.worlds = set(range(1, len(self.labels)))
        for relation, source, to in (words for words in lines if words[0].startswith("r")):
            self.before[relation][int(to[1:])].add(int(source[1:]))

    def satisfies(self, formula):
        return set(self.before["r0"]) <= self.where(formula)

    def where(self, formula):
        if isinstance(formula, str):
            return {world for world in self.worlds if formula[1:] in self.labels[world]}
        operator, *operands = formula
        found = [self.where(each) for each in operands]
        if operator in CONNECTIVES:
            return CONNECTIVES[operator](*found, self.worlds)
        if operator == "~":
            return self.worlds - found[0]
        if operator[0] == "<":
            return self.leading_to(found[0], operator[1:3], "*" in operator)
        return self.worlds - self.leading_to(self.worlds - found[0], operator[1:3], "*" in operator)

    def leading_to(self, goal, relation, is_starred):
        found, newest = set(goal) if is_starred else set(), goal
        while newest:
            newest = set().union(*(self.before[relation][world] for world in newest)) - found
            found |= newest
            newest = newest if is_starred else set()
        return found


def spelt(formula, braced):
    """`braced` has an expression for some of the atoms."""
    if isinstance(formula, str):
        return braced.get(formula, formula)
    operator, *operands = formula
    parts = [spelt(each, braced) for each in operands]
    return operator + parts[0] if len(parts) == 1 else f"({parts[0]} {operator} {parts[1]})"


def drawn_formula(random):
    def modality(star):
        return random.choice(["<r{}>", "<r{}>", "[r{}]"]).format(random.choice("1112") + star)

    def any_formula(depth):
        kind = random.randrange(6) if depth else None
        if kind is None:
            return random.choice(ATOMS)
        if kind < 2:
            return (random.choice([*CONNECTIVES]), any_formula(depth - 1), any_formula(depth - 1))
        return ("~" if kind == 2 else modality("*" if kind == 3 else ""), any_formula(depth - 1))

    def starred():
        return (modality("*"), any_formula(random.choice([0, 0, 0, 1, 1, 2])))

    p, can = random.choice(ATOMS), ("<r1*>", random.choice(ATOMS))
    return random.choice(
        [
            can,
            starred(),
            ("~", starred()),
            ("->", p, starred()),
            ("->", p, ("[r1*]", can)),
            (modality("*"), starred()),
            (modality(""), starred()),
            (random.choice([*CONNECTIVES]), starred(), starred()),
        ]
    )


def controller(bench, random):
    """Counters, a mode and a latch, whose runs to a goal are longer than a drawn program's."""
    most = random.choice([3, 7, 20, 40])
    kind = random.choice(["int", "int", "int", "uint8"])

    def number(value):
        return str(value) if kind == "int" else f"(uint8 {value})"

    def condition(pre, inputs=True):
        def fact():
            relation = random.choice(["=", "<>", "<", ">="])
            bound = random.choice([0, most, random.randint(0, most)])
            return random.choice(
                [
                    f"{pre}n {relation} {number(bound)}",
                    f"{pre}m {relation} {random.randint(0, 3)}",
                    f"{pre}mode {random.choice(['=', '<>'])} {random.choice('ABC')}",
                    random.choice(["", "not "]) + f"{pre}stuck",
                ]
            )

        given = random.choice(["x", "y", "not x", "not y", "x and y"])
        forms = [given, f"{given} and {fact()}", f"{given} and {fact()}"] if inputs else []
        return random.choice([*forms, fact(), f"{fact()} {random.choice(['and', 'or'])} {fact()}"])

    def counter(name, spell, top):
        up, down = random.choice([1, 1, 2]), random.choice([1, 1, 2, 3])
        return (
            f"{name} = {spell(0)} ->"
            f" if ({condition('pre ')}) and pre {name} <= {spell(top - up)}"
            f" then pre {name} + {spell(up)}"
            f" else if ({condition('pre ')}) and pre {name} >= {spell(down)}"
            f" then pre {name} - {spell(down)} else pre {name};"
        )

    moves = "".join(f"if {condition('pre ')} then {mode} else " for mode in random.sample("ABC", 3))
    ends = f"assert true -> not (({condition('')}) and ({condition('pre ', False)}));"
    atoms = [condition("", inputs=False), condition("", inputs=False), condition("")]
    text = f"""type Mode = enum {{ A, B, C }};
node top(x, y: bool) returns (n: {kind}; m: int; mode: Mode; stuck, a1, a2, a3: bool);
let
  {counter("n", number, most)}
  {counter("m", str, 3)}
  mode = A -> {moves}pre mode;
  stuck = false -> pre stuck or (({condition("pre ")}) and ({condition("pre ", False)}));
  {ends if random.random() < 0.3 else ""}
  a1 = {atoms[0]}; a2 = {atoms[1]}; a3 = {atoms[2]};
tel
"""
    return bench.write("m.lus", text), atoms


def trap_claims(tree):
    """For each trap: that the next step keeps it, and does not reach the goal."""
    for line in (each for each in tree if "trap" in each):
        trap, goal = "{" + line["trap"] + "}", "~" * line["truth"] + f"({line['formula']})"
        yield f"({trap} -> [r{line['relation']}]({trap} & {goal}))"


def test(bench, seed):
    random = Random(seed)
    braced = {}
    if seed % 2:
        path, atoms = controller(bench, random)
        meaning, streams, guard = [path], ["a1", "a2", "a3"], random.choice(["x", "y", "a3"])
        written = zip(ATOMS, atoms, strict=True)
        braced = {p: "{" + each + "}" for p, each in written if random.random() < 0.5}
    else:
        meaning, names = drawn_program(bench, random, seed)
        streams, guard = [random.choice(names) for _ in ATOMS], random.choice(names)
    meaning += [f"--atom={p}={stream}" for p, stream in zip(ATOMS, streams, strict=True)]
    meaning += [f"--relation=r2={guard}"]
    at = ["--at=initial"] if random.random() < 0.25 else []
    if not (text := exported_graph(bench, meaning + at)):
        return
    formula = drawn_formula(random)
    expected = "valid" if Graph(text).satisfies(formula) else "falsifiable"
    flags = [random.choice(["-O0", "-O1", "-O1"]), "--prop=a1", "--jobs=1", "--timeout=10"]
    flags += random.choice([[], ["--without=saturation"]])

    def result(written, *more):
        file = bench.write("f.intohylo", written)
        results = bench.json(*meaning, f"--modal={file}", *flags, *more)["properties"]
        return next(each for each in results if each["name"] == "f")

    found = result(spelt(formula, braced), *at)
    require(found["verdict"] in (expected, "unknown"), f"it should be {expected}", meaning + flags)
    bench.counts["programs"] += 1
    bench.counts[f"programs that are {found['verdict']}"] += 1
    if seed % 2 and (claims := list(trap_claims(found.get("tree", [])))):
        verdict = result(" & ".join(claims))["verdict"]
        require(verdict != "falsifiable", "a trap that was shown is none", claims)
        bench.counts["traps confirmed"] += verdict == "valid"


if __name__ == "__main__":
    counts = run_seeds(test, command_line().parse_args())
    needed = ["programs that are valid", "programs that are falsifiable", "traps confirmed"]
    is_decided = counts["programs that are unknown"] <= counts["programs"] / 20
    sys.exit(not (report(counts, needed) and is_decided))
