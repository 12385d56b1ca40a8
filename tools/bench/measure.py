"""Runs one command under a time limit, and measures it with all the processes that it starts."""

import contextlib
import os
import signal
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

SAMPLE_SECONDS = 0.02


@dataclass
class Measurement:
    exit_code: int | None
    """None if it was killed at the limit."""
    output: str
    seconds: float
    megabytes: float
    """The most, at any sample, of the sum of the live processes' peaks."""
    workers: int = 0
    """The most processes that it had alive beside itself."""


def note_peaks(pid: int, peaks: dict[int, int]) -> None:
    with contextlib.suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                peaks[pid] = int(line.split()[1])
        for task in Path(f"/proc/{pid}/task").iterdir():
            for child in (task / "children").read_text().split():
                note_peaks(int(child), peaks)


def measure(command: list[str], limit: float) -> Measurement:
    others = workers = 0
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        waiter = threading.Thread(
            target=os.waitid, args=(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        )
        waiter.start()
        ended = False
        try:
            while not ended and time.perf_counter() - start < limit:
                waiter.join(SAMPLE_SECONDS)
                ended = not waiter.is_alive()
                if not ended:
                    peaks: dict[int, int] = {}
                    note_peaks(process.pid, peaks)
                    others = max(others, sum(peaks.values()) - max(peaks.values(), default=0))
                    workers = max(workers, len(peaks) - 1)
            seconds = time.perf_counter() - start
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            waiter.join()
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        # The kernel knows the largest process's peak exactly, which sampling may have missed.
        output.seek(0)
        return Measurement(
            process.returncode if ended else None,
            output.read().decode(errors="replace"),
            seconds,
            (others + usage.ru_maxrss) / 1024,
            workers,
        )
