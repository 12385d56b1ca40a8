"""Reads a tool's answers, and compares them with a corpus's table."""

import json
import re
from dataclasses import dataclass

from bench.corpus import Case
from bench.measure import Measurement
from bench.runs import results

UNKNOWN = "unknown"


@dataclass
class Score:
    name: str
    status: str
    """`solved`, `unknown`, `wrong`, `refused` or `crashed`."""
    decided: int
    """How many of the listed properties."""
    seconds: float
    megabytes: float
    remark: str = ""
    reported: int = 0
    """How many properties lusv reports, listed or not."""
    open: int = 0


def plain(name: str) -> str:
    """A property's name without the marks that JKind adds under a condact."""
    return name.replace("~condact", "").replace("~clocked_property", "")


def modal_verdict(output: str) -> dict[str, str]:
    found = re.search(r"^(?:s )?(un)?satisfiable$", output, re.MULTILINE | re.IGNORECASE)
    return {"-": "unsat" if found[1] else "sat"} if found else {}


def peer_verdicts(output: str) -> dict[str, str]:
    """From what JKind or Kind 2 prints."""
    verdicts: dict[str, str] = {}
    for names in re.findall(r"^VALID PROPERTIES: \[(.*?)\](?: \|\||$)", output, re.MULTILINE):
        verdicts |= dict.fromkeys(names.split(", "), "valid")
    for name in re.findall(r"^INVALID PROPERTY: (\S+)", output, re.MULTILINE):
        verdicts[name] = "falsifiable"
    for name, word in re.findall(r"Property (\S+) is (valid|invalid)", output):
        verdicts[name] = "valid" if word == "valid" else "falsifiable"
    return {plain(name): verdict for name, verdict in verdicts.items()}


def lusv_verdicts(case: Case, output: str, remarks: list[str]) -> dict[str, str]:
    document = json.loads(output)
    verdicts: dict[str, str] = {}
    for result in document["properties"]:
        name = result["name"]
        verdicts.setdefault(name, result["verdict"])
        listed = case.lengths.get(name)
        if listed and "length" in result and (result["length"] != listed or not result["shortest"]):
            remarks.append(f"{name}: length {result['length']}, listed {listed}")
    messages = (diagnostic["message"] for diagnostic in document["diagnostics"])
    remarks += [text for text in messages if text.startswith(("dropped", "the worker", "engine"))]
    return verdicts


def score(case: Case, run: Measurement, limit: float, *, is_lusv: bool) -> Score:
    remarks: list[str] = []
    if case.is_modal:
        given = modal_verdict(run.output)
    elif not is_lusv:
        given = peer_verdicts(run.output)
    else:
        given = lusv_verdicts(case, run.output, remarks) if run.output.endswith("}\n") else {}
    pairs = [(listed, given.get(plain(name), UNKNOWN)) for name, listed in case.verdicts.items()]
    decided = sum(answer != UNKNOWN for _, answer in pairs)

    if case.exit_code is not None and run.exit_code == case.exit_code:
        status = "solved"
    elif {case.exit_code, run.exit_code} == {0, 40} or any(
        UNKNOWN not in pair and pair[0] != pair[1] for pair in pairs
    ):
        status = "wrong"
    elif is_lusv and run.exit_code not in (None, 0, 10, 20, 30, 40):
        status = "refused" if run.exit_code in (2, 3) else "crashed"
    else:
        status = "solved" if pairs and decided == len(pairs) else UNKNOWN
    seconds = min(run.seconds, limit) if status == "solved" else limit
    own = [each["verdict"] for each in results(run)] if is_lusv and not case.is_modal else []
    remark = "; ".join(remarks)
    return Score(
        case.name, status, decided, seconds, run.megabytes, remark, len(own), own.count(UNKNOWN)
    )
