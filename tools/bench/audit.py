"""Has the evidence of one more run confirmed from outside lusv's verifying process."""

import json
import re
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

from bench.corpus import Case
from bench.judge import modal_verdict
from bench.measure import measure

PATIENCE_SECONDS = 60
MODEL_OPTIONS = ("--node", "--prop", "--dialect", "--inttype", "--realtype", "--check")


def audit_formula(lusv: str, case: Case, options: list[str], totals: Counter[str]) -> list[str]:
    run = measure([lusv, "modal", "solve", str(case.path), "--proof", *options], PATIENCE_SECONDS)
    verdict = modal_verdict(run.output).get("-")
    if not verdict:
        return ["no answer with --proof"]
    logic = re.findall(r"--logic=\w+", " ".join(options).replace("--logic ", "--logic="))
    start = time.perf_counter()
    check = subprocess.run(
        [lusv, "modal", "check", str(case.path), *logic],
        input=run.output.encode(),
        capture_output=True,
        check=False,
    )
    totals["milliseconds to solve with --proof"] += round(1000 * run.seconds)
    totals[f"milliseconds to check {verdict}"] += round(1000 * (time.perf_counter() - start))
    totals[f"{verdict} answers checked"] += 1
    return [] if check.returncode == 0 else [check.stdout.decode(errors="replace")[:200]]


def audit_certificate(path: str, totals: Counter[str]) -> list[str]:
    checks = Path(path).read_text(encoding="utf-8").count("\n(check-sat)\n")
    faults = []
    if measure(["z3", path], PATIENCE_SECONDS).output.split() == ["unsat"] * checks:
        totals["certificates that z3 confirms"] += 1
    else:
        faults.append("z3 does not confirm the certificate")
    if shutil.which("cvc5"):
        answers = measure(["cvc5", "--incremental", path], 10).output.split()
        outcome = "confirms" if answers == ["unsat"] * checks else "leaves open"
        totals[f"certificates that cvc5 {'refutes' if 'sat' in answers else outcome}"] += 1
        faults += ["cvc5 refutes the certificate"] if "sat" in answers else []
    return faults


def audit(lusv: str, case: Case, options: list[str], totals: Counter[str]) -> list[str]:
    """Gives what was not confirmed, and counts what was."""
    if case.is_modal:
        return audit_formula(lusv, case, options, totals)
    meaning = [f"{a}={b}" for a, b in zip(options, options[1:], strict=False) if a in MODEL_OPTIONS]
    faults = []
    with tempfile.TemporaryDirectory() as folder:
        command = [lusv, str(case.path), "--json", "--trace", folder, "--certificate", folder]
        for result in json.loads(measure(command + options, PATIENCE_SECONDS).output)["properties"]:
            if "certificate" in result:
                faults += audit_certificate(result["certificate"], totals)
            if result["verdict"] != "falsifiable":
                continue
            replay = [lusv, "simulate", str(case.path), "--json", "--inputs", result["trace_file"]]
            replay += meaning if "--node" in options else [*meaning, "--node", result["node"]]
            seen = json.loads(measure(replay, PATIENCE_SECONDS).output)["properties"]
            steps = {each["name"]: each.get("violated_at") for each in seen}
            if steps.get(result["name"]) == result["length"] - 1:
                totals["traces that replay"] += 1
            else:
                faults.append(f"the trace of {result['name']} does not replay")
    return faults
