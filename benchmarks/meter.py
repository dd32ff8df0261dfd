"""How much memory some work adds. Linux only."""

import ctypes
from pathlib import Path


def _status(key: str) -> int:
    return int(Path("/proc/self/status").read_text().split(f"{key}:")[1].split()[0]) * 1024


class Meter:
    memory = 0
    """The peak of resident memory, above where it began."""

    def __enter__(self) -> "Meter":
        ctypes.CDLL(None).malloc_trim(0)  # Or what earlier work freed would be used again, uncounted.
        Path("/proc/self/clear_refs").write_text("5")  # Forgets the peak.
        self._before = _status("VmRSS")
        return self

    def __exit__(self, *error: object) -> None:
        self.memory = _status("VmHWM") - self._before
