"""Shares the cores out between the recogniser and everything else."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

LOW_PRIORITY: int = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)  # a creation flag, which only Windows has

_FEWEST_THREADS, _MOST_THREADS = 2, 4
_SETTINGS = {
    # Our own matrices are small, and idle BLAS threads spin.
    "OPENBLAS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    # A recogniser's thread that spins for long takes the core from the one it is waiting for.
    "GOMP_SPINCOUNT": "10000",
    "KMP_BLOCKTIME": "0",
}


def tame_threads() -> None:
    """Call before numpy and the recogniser are imported. Child processes inherit the settings."""
    for variable, value in _SETTINGS.items():
        os.environ.setdefault(variable, value)


def recogniser_threads() -> int:
    """Half of the cores, as the rest are often their twins, but both of two. OMP_NUM_THREADS overrides it."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    if asked.isdecimal() and int(asked):
        return int(asked)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_THREADS, max(_FEWEST_THREADS, cores // 2))


def lower_priority() -> None:
    """This process and its children get only the time that hearing leaves. On Windows, see `LOW_PRIORITY`."""
    import psutil

    if sys.platform != "win32":
        os.nice(19)
    if sys.platform == "linux":
        with suppress(OSError, psutil.Error):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
            psutil.Process().ionice(psutil.IOPRIO_CLASS_IDLE)
            if os.getsid(0) == os.getpid():  # desktops share the processor between sessions first
                Path("/proc/self/autogroup").write_text("19", encoding="ascii")
