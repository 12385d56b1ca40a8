"""Measures how much a property that nobody can decide delays a file's own verdicts."""

import tempfile
from pathlib import Path

from bench.runs import check, chosen, command_line, is_decided, results

NODES = """
const bench_a, bench_b, bench_c: int;
function bench_cube(x: int) returns (y: int); let y = x * x * x; tel
node bench_cubes() returns (ok: bool);
let ok = bench_cube(bench_a) + bench_cube(bench_b) + bench_cube(bench_c) <> 114; tel
node bench_collatz() returns (ok: bool);
var n, start: int;
let
  start = if bench_a > 4 then bench_a else 5;
  n = start -> if pre n mod 2 = 0 then pre n div 2 else 3 * pre n + 1;
  ok = true -> n <> start;
tel
"""


def main() -> None:
    arguments = command_line(" fairness", __doc__).parse_args()
    runs = late = 0
    with tempfile.TemporaryDirectory() as folder:
        for case in chosen(arguments):
            alone = check(arguments, case.path)
            head, mark, tail = case.path.read_text(encoding="latin-1").rpartition("--%PROPERTY")
            if not is_decided(alone) or not mark:
                continue
            before = max(each["seconds"] for each in results(alone))
            allowed = max(3 * before, before + 0.1)
            for node in ("bench_cubes", "bench_collatz"):
                model = Path(folder) / "model.lus"
                model.write_text(
                    f'{NODES}{head}check "added" {node}();\n{mark}{tail}', encoding="latin-1"
                )
                run = check(arguments, model, limit=allowed + 0.2)
                own = [each["seconds"] for each in results(run) if each["name"] != "added"]
                runs += 1
                if (after := max(own, default=run.seconds)) > allowed or not own:
                    late += 1
                    print(f"{case.name} with {node}: {before:.3f} s, then {after:.3f} s")
    print(f"over three times as long, and 0.1 s longer: {late} of {runs}")


if __name__ == "__main__":
    main()
