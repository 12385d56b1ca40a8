"""Compares a general program with a special case of it that means the same.

The general one has an array size that only an assertion fixes, a polymorphic function, a `choose`
and an unbounded quantifier.
"""

from random import Random

from harness import main, require

GENERAL = """const n: int;
function imported test<T>(x: T) returns (y: bool);
function of_int(x: int) returns (y: bool); let y = test(x); tel
function of_gear(x: Gear) returns (y: bool); let y = test(x); tel
function of_array(x: bool^n) returns (y: bool); let y = test(x); tel
function near(x: int) returns (y: int); let y = choose { v: subrange [x, x + 1] of int }; tel
type Index = int;
"""
SPECIAL = """const n = SIZE;
function imported of_int(x: int) returns (y: bool);
function imported of_gear(x: Gear) returns (y: bool);
function imported of_array(x: bool^n) returns (y: bool);
function imported near(x: int) returns (y: int); con guarantee x <= y and y <= x + 1; noc
type Index = subrange [0, SIZE - 1] of int;
"""
COMMON = """type Gear = enum { Low, High };
function inside(i: int) returns (y: bool); let y = 0 <= i and i < n; tel
function copy(x: bool^n) returns (y: bool^n); let y[i] = x[i]; tel
node top(a, b, c: bool^n; k: subrange [0, SIZE - 1] of int; p: bool) returns (d: bool^n);
let assert n = SIZE;
"""


class Writer:
    def __init__(self, random, size):
        self.random, self.size, self.arrays, self.indices = random, size, list("abc"), ["k"]

    def pick(self, depth, leaves, forms):
        """Each capital after a `$` stands for an array, a condition or an index."""
        first, *rest = self.random.choice(leaves + (forms if depth > 0 else [])).split("$")
        writers = {"A": self.array, "C": self.condition, "I": self.index}
        return first + "".join(writers[part[0]](depth - 1) + part[1:] for part in rest)

    def index(self, _):
        return self.random.choice([*self.indices, str(self.random.randrange(self.size))])

    def array(self, depth):
        forms = ["$A[$I := $C]", "(if $C then $A else $A)", "copy($A)", "(($C)^n)", "($A -> pre d)"]
        return self.pick(depth, self.arrays, forms)

    def condition(self, depth):
        leaves = ["p", "$A[$I]", "of_int($I)", "of_gear(Low)", "of_array($A)", "($A = $A)"]
        forms = ["(not $C)", "($C and $C)", "($C or $C)", "($C = $C)", "(near($I) > near($I))"]
        return self.pick(depth, leaves, [*forms, "(of_array($A) = of_array($A))"])

    def within(self, index, write):
        self.indices.append(index)
        text = write()
        self.indices.pop()
        return text

    def body(self):
        lines = [f"d[i] = {self.within('i', lambda: self.condition(2))};"]
        self.arrays.append("d")
        # Arrays that agree on their first elements can differ only where a proof does not look.
        agreed = self.random.randrange(self.size + 1)
        lines += [f"assert a[{i}] = b[{i}] and a[{i}] = c[{i}];" for i in range(agreed)]
        for number in range(6):
            claim = self.within("j", lambda: " or ".join(self.condition(2) for _ in range(3)))
            lines.append(f'check "p{number}" forall (j: Index) inside(j) => {claim};')
        return "\n".join(lines) + "\ntel\n"


def test(bench, seed):
    random = Random(seed)
    size = random.randint(1, 7)
    body = Writer(random, size).body()

    def verdicts(name, preamble):
        model = bench.write(name, (preamble + COMMON + body).replace("SIZE", str(size)))
        results = bench.json(model, "--node=top", "--engine=kind", "--depth=2", "--timeout=5")
        return {each["name"]: each["verdict"] for each in results["properties"]}

    general, special = verdicts("general.lus", GENERAL), verdicts("special.lus", SPECIAL)
    for name in general.keys() & special.keys():
        if "unknown" not in (general[name], special[name]):
            require(general[name] == special[name], f"{name} differs", f"{general} {special}")
            bench.counts[f"both {general[name]}"] += 1


if __name__ == "__main__":
    main(test, ["both valid", "both falsifiable"])
