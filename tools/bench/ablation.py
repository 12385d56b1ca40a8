"""Measures what each engine or technique earns, by turning it off, with repeats."""

import statistics

from bench.runs import check, chosen, command_line, results


def main() -> None:
    parser = command_line(" ablation", __doc__)
    parser.add_argument("--without", required=True, help="a list, of which each is off in turn")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    cases = chosen(arguments)
    rounds: dict[str, list[tuple[int, float]]] = {
        off: [] for off in ["", *arguments.without.split(",")]
    }
    for _ in range(arguments.repeats):
        for off, totals in rounds.items():
            runs = [
                check(arguments, case.path, *(["--without", off] if off else [])) for case in cases
            ]
            decided = sum(each["verdict"] != "unknown" for run in runs for each in results(run))
            totals.append((decided, sum(run.seconds for run in runs)))
    for off, totals in rounds.items():
        counts, times = zip(*totals, strict=True)
        print(
            f"{off or 'nothing'} off: {min(counts)} to {max(counts)} decided; median "
            f"{statistics.median(times):.1f} s, from {min(times):.1f} to {max(times):.1f}"
        )


if __name__ == "__main__":
    main()
