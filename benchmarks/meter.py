"""How long work holds the event loop, and how much memory it adds. Linux only."""

import asyncio
import ctypes
from pathlib import Path
from time import thread_time
from typing import Any, cast

from benchmarks.figures import Figure, mb, ms

MOST_HOLD, MOST_MEMORY = 0.1, 100e6


def _status(key: str) -> int:
    return int(Path("/proc/self/status").read_text().split(f"{key}:")[1].split()[0]) * 1024


class Meter:
    """A hold is one turn of the loop, in its thread's CPU time, so that other programs don't lengthen it."""

    hold = 0.0
    memory = 0
    """The peak of resident memory, above where it began."""

    def __enter__(self) -> "Meter":
        ctypes.CDLL(None).malloc_trim(0)  # Or what earlier work freed would be used again, uncounted.
        Path("/proc/self/clear_refs").write_text("5")  # Forgets the peak.
        self._before = _status("VmRSS")
        self._loop = cast(Any, asyncio.get_running_loop())
        self._turn, self._since = self._loop._run_once, thread_time()
        self._loop._run_once = self._timed_turn
        return self

    def __exit__(self, *error: object) -> None:
        self._lap()
        del self._loop._run_once
        self.memory = _status("VmHWM") - self._before

    def _timed_turn(self) -> None:
        self._lap()
        self._turn()

    def _lap(self) -> None:
        now = thread_time()
        self.hold, self._since = max(self.hold, now - self._since), now


def held(measure: str, *meters: Meter) -> Figure:
    hold = max(meter.hold for meter in meters)
    return Figure(f"Longest hold: {measure}", ms(hold), ms(MOST_HOLD), hold <= MOST_HOLD)


def refused(measure: str, *meters: Meter) -> Figure:
    hold, memory = max(meter.hold for meter in meters), max(meter.memory for meter in meters)
    target, met = f"{ms(MOST_HOLD)}, {mb(MOST_MEMORY)}", hold <= MOST_HOLD and memory <= MOST_MEMORY
    return Figure(f"Longest hold and added memory: {measure}", f"{ms(hold)}, {mb(memory)}", target, met)
