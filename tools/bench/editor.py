"""Measures how soon diagnostics follow an edit, and the server's memory after many edits."""

import argparse
import statistics
import time
from functools import partial
from pathlib import Path

from bench.client import Client, Message


def megabytes(pid: int) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmRSS:")) / 1024


def is_of(version: int, params: Message) -> bool:
    return bool(params["version"] == version)


def edit(lusv: str, model: Path, edits: int) -> None:
    """Each edit adds a constant to the first line, or takes it away, so the model stays right."""
    text = model.read_text(errors="replace")
    client = Client([lusv, "lsp"], model.parent)
    client.diagnostics(model, partial(is_of, client.open(model, text)))
    times, memory, added = [], [], ""
    for count in range(edits):
        start = time.perf_counter()
        typed = "" if added else f"const typed_{count} = {count}; "
        version = client.change(model, typed, (0, 0), (0, len(added)))
        added = typed
        client.diagnostics(model, partial(is_of, version))
        times.append(1000 * (time.perf_counter() - start))
        time.sleep(times[-1] / 5000)
        memory.append(megabytes(client.process.pid))
    client.close()
    print(
        f"{model.name}, {len(text.splitlines())} lines: median {statistics.median(times):.0f} ms, "
        f"slowest {max(times):.0f} ms; {memory[9]:.0f} MB after 10 edits, "
        f"{memory[-1]:.0f} MB after {edits}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/dev bench editor", description=__doc__)
    parser.add_argument("--lusv", required=True, help=argparse.SUPPRESS)
    parser.add_argument("models", type=Path, nargs="+", metavar="MODEL")
    parser.add_argument("--edits", type=int, default=1000, help="at least 10")
    arguments = parser.parse_args()
    for model in arguments.models:
        edit(arguments.lusv, model, max(arguments.edits, 10))


if __name__ == "__main__":
    main()
