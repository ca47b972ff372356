"""Ctrl-C, at any moment."""

import os
import signal
import sys
import threading
import time
from importlib.machinery import ExtensionFileLoader
from types import FrameType

_SAME_PRESS_S = 1.0
_AGAIN_S = 0.02
_LOADING_NATIVE_CODE = (ExtensionFileLoader.create_module.__code__, ExtensionFileLoader.exec_module.__code__)


class Interrupts:
    """Raises KeyboardInterrupt once a press. A launcher such as `uv run` passes on a second copy of the signal,
    which would otherwise break into the tidying up."""

    def __init__(self) -> None:
        self._last_s: float | None = None
        # Even when started with the signal ignored, as in a script's background: an open microphone must be stoppable.
        signal.signal(signal.SIGINT, self._interrupt)

    @property
    def happened(self) -> bool:
        return self._last_s is not None

    def ignore(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)

    def _interrupt(self, _number: int, frame: FrameType | None) -> None:
        if _is_loading_native_code(frame):  # some libraries abort the process on an exception there
            again = threading.Timer(_AGAIN_S, press_ctrl_c)
            again.daemon = True
            again.start()
            return
        now_s = time.monotonic()
        if self._last_s is None or now_s - self._last_s > _SAME_PRESS_S:
            self._last_s = now_s
            raise KeyboardInterrupt


def press_ctrl_c() -> None:
    """From any thread."""
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        os.kill(os.getpid(), signal.SIGINT)  # one raised in this thread would not end the main thread's wait


def _is_loading_native_code(frame: FrameType | None) -> bool:
    while frame and frame.f_code not in _LOADING_NATIVE_CODE:
        frame = frame.f_back
    return frame is not None
