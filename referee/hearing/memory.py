"""Keeps the recogniser's process near the size of its models. Only glibc needs this, and it does nothing elsewhere."""

import ctypes
import platform

# Each model works in a thread of its own. With one heap between them, each reuses what the other freed.
ONE_HEAP = {"MALLOC_ARENA_MAX": "1"}


def give_back_freed_memory() -> None:
    """glibc would keep for good what was needed for a moment."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
