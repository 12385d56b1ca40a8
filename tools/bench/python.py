"""Measures the Python package: a long campaign, a small check, Ctrl-C, and building nets."""

import argparse
import contextlib
import os
import signal
import statistics
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path

import lusv

from bench.editor import megabytes

SMALL = Path(__file__).parents[2] / "docs" / "examples" / "lift.lus"
ENDLESS = """node top() returns (c: int);
let c = 1 -> (pre c * pre c + 7) mod 1000000007 * 3; check c <> 3 * 123456; tel"""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def holdings() -> str:
    tasks = list(Path("/proc/self/task").iterdir())
    children = sum(len((task / "children").read_text().split()) for task in tasks)
    files = len(os.listdir("/proc/self/fd"))
    memory = megabytes(os.getpid())
    return f"{memory:.0f} MB, {len(tasks)} threads, {children} processes, {files} files"


def campaign(checks: int) -> None:
    for count in range(1, checks + 1):
        if count % 10 == 5:
            lusv.check(text=ENDLESS, timeout=0.05)
        else:
            lusv.check(SMALL)
        if count in (10, checks):
            print(f"after {count} checks: {holdings()}")


def interrupted() -> None:
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    with contextlib.suppress(KeyboardInterrupt):
        lusv.check(text=ENDLESS)


def build(count: int) -> None:
    net = x = lusv.Context().input("x", lusv.INT)
    for _ in range(count // 2):
        net = net * x + 1


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/dev bench python", description=__doc__)
    parser.add_argument("--lusv", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--checks", type=int, default=1000)
    arguments = parser.parse_args()
    campaign(arguments.checks)
    ways: list[Callable[[], object]] = [
        lambda: lusv.check(SMALL),
        lambda: subprocess.run([arguments.lusv, SMALL], stdout=subprocess.DEVNULL),
    ]
    times = zip(*([seconds(way) for way in ways] for _ in range(50)), strict=True)
    inside, outside = (1000 * statistics.median(each) for each in times)
    print(f"a small check: {inside:.1f} ms, and {outside:.1f} ms by the command line")
    print(f"Ctrl-C: {seconds(interrupted) - 0.5:.3f} s")
    print(f"100,000 nets: {seconds(lambda: build(100_000)):.2f} s")


if __name__ == "__main__":
    main()
