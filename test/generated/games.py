"""Compares `lusv realize` with an explicit solver of the same games, on small finite contracts.

A seed gives ten contracts. Verdicts, conflicts and the lengths of runs into dead ends must agree,
z3 must confirm the certificates, and lusv must prove the implementations.
"""

import itertools
import json
import re
from random import Random

from harness import main, require

CONTRACTS = 10
SIZES = {"bool": 2, "small": 3, "hue": 3, "word": 4}
TYPES = {"bool": "bool", "small": "subrange [0, 2] of int", "hue": "Hue", "word": "uint<2>"}
HUES = ["Red", "Green", "Blue"]
PRELUDE = """type Hue = enum { Red, Green, Blue };
type Pair = struct { p: bool; q: bool };
node once(x: bool) returns (y: bool); let y = x or (false -> pre y); tel
"""


class Contract:
    """Each expression is drawn twice over: as Lustre, and as Python over the dictionary `v`."""

    def __init__(self, random, name, is_annotated):
        self.random, self.name, self.is_annotated = random, name, is_annotated
        self.kinds = ["bool", "bool", "small", "hue"] + ([] if is_annotated else ["word"])
        self.memories, self.ghosts, self.declared, self.starts = {}, [], {}, []
        self.inputs = self.declare("i", random.choice([1, 1, 2]))
        self.outputs = self.declare("o", random.choice([1, 2, 2]))
        self.constants = {} if is_annotated or random.random() < 0.85 else {"k": "bool"}
        self.streams = self.inputs | self.outputs | self.constants
        if random.random() < 0.4:
            self.add_counter()
        early = self.streams if is_annotated else self.inputs | self.constants
        self.assumptions = [self.formula(early, 1) for _ in range(random.choice([0, 0, 1, 2]))]
        self.guarantees, self.items = {}, []
        for number in range(random.choice([1, 2, 2, 3, 4])):
            self.add_guarantee(f"g{number}")

    def declare(self, prefix, count):
        """Gives the scalars. A pair of Booleans may be a record or an array."""
        shape = self.random.random()
        if count == 2 and shape < 0.3:
            kind, parts = ("Pair", [".p", ".q"]) if shape < 0.15 else ("bool^2", ["[0]", "[1]"])
            self.declared[prefix] = [f"{prefix}: {kind}"]
            return {prefix + part: "bool" for part in parts}
        streams = {f"{prefix}{n}": self.random.choice(self.kinds) for n in range(count)}
        self.declared[prefix] = [f"{name}: {TYPES[kind]}" for name, kind in streams.items()]
        return streams

    def add_counter(self):
        text, code = self.formula(self.streams, 0)
        step = f"if {text} then (if pre c < 3 then pre c + 1 else 3) else 0"
        self.memories["pre c"] = "v['c']"
        count = f"0 if v['first'] or not {code} else min(v['pre c'] + 1, 3)"
        self.ghosts.append(("c", "int", f"0 -> {step}", count))
        self.streams = self.streams | {"c": "small"}

    def add_guarantee(self, name):
        random = self.random
        when = self.formula(self.streams, random.choice([0, 1]))
        output = random.choice(list(self.outputs))
        then = self.comparison(output, self.streams)
        if random.random() < 0.3:
            then = self.formula(self.streams, 2)
        if random.random() < 0.2:
            when = ("true", "True")
        if not self.is_annotated and random.random() < 0.2:
            self.items.append(f'mode m{name} (require {when[0]}; ensure "e" {then[0]};);')
            name = f"m{name}: e"
        elif self.is_annotated:
            self.ghosts.append((name, "bool", f"{when[0]} => {then[0]}", "0"))
            self.items.append(f"--%PROPERTY {name};")
        else:
            self.items.append(f'guarantee "{name}" {when[0]} => {then[0]};')
        self.guarantees[name] = f"not {when[1]} or {then[1]}"

    def literal(self, kind):
        n = self.random.randrange(SIZES[kind])
        texts = {"bool": ["false", "true"], "hue": HUES, "small": "012"}
        return texts[kind][n] if kind in texts else f"(uint@<2> {n})", str(n)

    def term(self, kind, now):
        random = self.random
        names = [name for name in now if now[name] == kind]
        past = [name for name, own in self.streams.items() if own == kind and name != "k"]
        draw = random.random()
        if draw < 0.35 and past:
            name = random.choice(past)
            if len(self.memories) < 2 or f"pre {name}" in self.memories:
                self.memories[f"pre {name}"] = f"v[{name!r}]"
                text, code = self.literal(kind)
                text = f"({text} -> pre {name})"
                if kind == "bool" and draw < 0.03 and not self.is_annotated and not self.starts:
                    self.starts.append("start")
                    text, code = f"(pre {name})", "v['start']"
                return text, f"({code} if v['first'] else v['pre {name}'])"
        if draw < 0.85 and names:
            name = random.choice(names)
            return name, f"v[{name!r}]"
        return self.literal(kind)

    def comparison(self, name, now):
        kind = now[name]
        signs = ["=", "=", "<>"] + (["<=", ">"] if kind in ("small", "word") else [])
        sign = self.random.choice(signs)
        text, code = self.term(kind, {each: now[each] for each in now if each != name})
        if kind in ("small", "word") and self.random.random() < 0.3:
            more = self.term(kind, now)
            text, code = f"{text} + {more[0]}", f"({code} + {more[1]})"
            code += " % 4" if kind == "word" else ""
        python = {"=": "==", "<>": "!="}.get(sign, sign)
        return f"({name} {sign} {text})", f"(v[{name!r}] {python} {code})"

    def formula(self, now, depth):
        draw = self.random.random()
        if depth == 0 or draw < 0.2:
            return self.comparison(self.random.choice(list(now)), now)
        a, b, c = (self.formula(now, depth - 1) for _ in range(3))
        if draw < 0.3 and "seen" not in self.memories:
            self.memories["seen"] = f"{a[1]} or v['seen']"
            return f"once({a[0]})", f"({a[1]} or v['seen'])"
        if draw < 0.4:
            return f"(if {a[0]} then {b[0]} else {c[0]})", f"({b[1]} if {a[1]} else {c[1]})"
        word, python = self.random.choice([("and", "and"), ("or", "or"), ("xor", "!=")])
        return f"({a[0]} {word} {b[0]})", f"(bool({a[1]}) {python} bool({b[1]}))"

    def text(self):
        inputs = "; ".join(self.declared["i"] + [f"const {k}: bool" for k in self.constants])
        outputs, items = "; ".join(self.declared["o"]), "\n  ".join(self.items)
        if not self.is_annotated:
            lines = [f"var {name}: {kind} = {text};" for name, kind, text, _ in self.ghosts]
            lines += [f"assume {text};" for text, _ in self.assumptions]
            head = f"node imported {self.name}({inputs}) returns ({outputs});"
            return f"{head}\n(*@contract\n  {' '.join(lines)}\n  {items}\n*)\n"
        lines = [f"{name} = {text};" for name, _, text, _ in self.ghosts]
        lines += [f"assert {text};" for text, _ in self.assumptions]
        listed = ", ".join(each.split(":")[0] for each in self.declared["i"])
        ghosts = " ".join(f"{name}: {kind};" for name, kind, _, _ in self.ghosts)
        return (
            f"node {self.name}({inputs}; {outputs}) returns ();\nvar {ghosts}\nlet\n  "
            f"{' '.join(lines)}\n  {items}\n  --%REALIZABLE {listed};\n  --%MAIN;\ntel\n"
        )


def valuations(streams):
    ranges = [range(SIZES[kind]) for kind in streams.values()]
    return [dict(zip(streams, each, strict=True)) for each in itertools.product(*ranges)]


class Game:
    """For each state and permitted input: what each output breaks, and where it leads."""

    def __init__(self, contract):
        def function(code):
            return eval(f"lambda v: {code}")

        ghosts = [(name, function(code)) for name, _, _, code in contract.ghosts]
        assumed = function(" and ".join(["True"] + [code for _, code in contract.assumptions]))
        guarantees = {name: function(code) for name, code in contract.guarantees.items()}
        kept = contract.memories | {name: f"v[{name!r}]" for name in contract.constants}
        step = function("(0, " + "".join(f"int({code}), " for code in kept.values()) + ")")
        zeros = [0] * len(contract.memories)
        self.initial = [(1, *zeros, *each.values()) for each in valuations(contract.constants)]
        inputs = valuations(contract.inputs | dict.fromkeys(contract.starts, "bool"))
        self.moves, waiting = {}, list(self.initial)
        while waiting:
            state = waiting.pop()
            if state in self.moves:
                continue
            self.moves[state] = []
            for given in inputs:
                answers = []
                for chosen in valuations(contract.outputs):
                    v = dict(zip(["first", *kept], state, strict=True)) | given | chosen
                    for name, value in ghosts:
                        v[name] = value(v)
                    if assumed(v):
                        broken = {name for name, holds in guarantees.items() if not holds(v)}
                        answers.append((broken, step(v)))
                if answers:
                    self.moves[state].append(answers)
                    waiting += [after for _, after in answers]

    def is_realizable(self, guarantees):
        viable = set(self.moves)
        while lost := {
            state
            for state in viable
            for answers in self.moves[state]
            if not any(after in viable and not broken & guarantees for broken, after in answers)
        }:
            viable -= lost
        return viable.issuperset(self.initial)

    def steps_to_dead_end(self):
        states = set(self.initial)
        for length in range(1, len(self.moves) + 1):
            choices = [answers for state in states for answers in self.moves[state]]
            if any(all(broken for broken, _ in answers) for answers in choices):
                return length
            states = {after for answers in choices for broken, after in answers if not broken}
        return None

    def conflicts(self, names):
        found = []
        for size in range(len(names) + 1):
            for some in map(set, itertools.combinations(names, size)):
                if not any(each <= some for each in found) and not self.is_realizable(some):
                    found.append(some)
        return found


def compare(bench, contract, result, wants_all):
    game = Game(contract)
    truth = "realizable" if game.is_realizable(set(contract.guarantees)) else "unrealizable"
    require(result["verdict"] == truth, f"not {truth}", json.dumps(result))
    bench.counts[truth] += 1
    if truth == "realizable":
        return
    require(result.get("length") == game.steps_to_dead_end(), "another dead end", str(result))
    bench.counts["dead ends after the first step"] += result["length"] > 1
    # A subrange is a guarantee of its own, without which the game here is not finite.
    found = [{name for name in each if "subrange" not in name} for each in result["conflicts"]]
    require(result["minimal"], "a conflict is not shown minimal", str(result))
    require(not any(map(game.is_realizable, found)), "a conflict is realizable", str(result))
    if not contract.is_annotated and "small" in contract.outputs.values():
        return
    truths = game.conflicts(list(contract.guarantees))
    require(all(each in truths for each in found), "a conflict is not minimal", str(result))
    require(not wants_all or len(found) == len(truths), "other conflicts", f"{truths} {result}")
    bench.counts["contracts with several conflicts"] += len(found) > 1


def test(bench, seed):
    random = Random(seed)
    is_annotated, wants_all = seed % 4 == 0, seed % 3 == 0
    contracts = [Contract(random, f"n{number}", is_annotated) for number in range(CONTRACTS)]
    model = bench.write("m.lus", PRELUDE + "".join(contract.text() for contract in contracts))
    dialect = f"--dialect={'jkind' if is_annotated else 'kind2'}"
    flags = [dialect, "--certificate=c", "--implement=i.lus", f"--jobs={1 + seed % 2}"]
    document = bench.json("realize", model, *flags, *["--all-conflicts"][: int(wants_all)])
    require("dropped" not in str(document["diagnostics"]), "evidence failed", str(document))
    for contract, result in zip(contracts, document["properties"], strict=True):
        compare(bench, contract, result, wants_all)
    for result in random.sample(document["properties"], 2):
        answers = set(bench.start("z3", result["certificate"]).stdout.split())
        require(answers == {"unsat"}, "z3 does not confirm a certificate", result["certificate"])
    solved = {each["node"] for each in document["properties"] if each["verdict"] == "realizable"}
    lines = (bench.folder / model).read_text().splitlines()
    for said in document["diagnostics"]:
        if "admit no run" in said["message"]:
            solved.discard(re.search(r"n\d+", lines[said["line"] - 1])[0])
        if "is written as it was" in said["message"]:
            require(
                "unguarded" in said["message"] and not is_annotated,
                "a body is missing",
                said["message"],
            )
            solved.discard(said["message"].split("'")[1])
    results = bench.json("i.lus", dialect, "--timeout=60")["properties"] if solved else []
    for node in solved:
        verdicts = {each["verdict"] for each in results if each["node"] == node}
        require(verdicts == {"valid"}, "an implementation is not proved", f"{node} {verdicts}")
        bench.counts["implementations proved"] += 1


if __name__ == "__main__":
    main(
        test,
        [
            "realizable",
            "unrealizable",
            "dead ends after the first step",
            "contracts with several conflicts",
            "implementations proved",
        ],
    )
