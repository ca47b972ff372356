"""Single keys from standard input, with no Enter: on POSIX, on Windows, or from a pipe."""

import codecs
import contextlib
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator

_KEY = re.compile(r"\x1b[\[O][0-9;]*[@-~]|\r\n|.", re.DOTALL)
_NAMES = {"\r\n": "enter", "\r": "enter", "\n": "enter", "\x7f": "backspace", "\b": "backspace", "\x1b": "escape"}
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_WINDOWS_ARROWS = {"H": "up", "P": "down", "M": "right", "K": "left"}


def split_keys(typed: str) -> list[str]:
    """Each character, or `enter`, `backspace`, `escape` or an arrow's name. Other special keys are dropped."""
    keys = (_ARROWS.get(key[-1]) if len(key) > 2 else _NAMES.get(key, key) for key in _KEY.findall(typed))
    return [key for key in keys if key]


def has_keyboard() -> bool:
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    if sys.platform != "win32":
        with contextlib.suppress(OSError):  # a background job that read its terminal would be stopped
            return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return True


@contextlib.contextmanager
def reading_keys(on_key: Callable[[str], object]) -> Iterator[None]:
    """`on_key` is called from another thread."""
    with contextlib.ExitStack() as stack:
        if has_keyboard():
            stack.enter_context(_unbuffered())
            read = _read_console if sys.platform == "win32" else _read_stream
            threading.Thread(target=read, args=(on_key,), name="keys", daemon=True).start()
        elif sys.stdin is not None and not sys.stdin.isatty():
            threading.Thread(target=_read_stream, args=(on_key,), name="keys", daemon=True).start()
        yield


@contextlib.contextmanager
def _unbuffered() -> Iterator[None]:
    if sys.platform == "win32":
        yield
    else:
        import termios
        import tty

        saved = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin)
            yield
        finally:
            with contextlib.suppress(termios.error):  # the window may have been closed
                termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, saved)


def _read_stream(on_key: Callable[[str], object]) -> None:
    """From the descriptor, since a thread left waiting on `sys.stdin` would hold its lock as Python exits."""
    decoder = codecs.getincrementaldecoder(sys.stdin.encoding or "utf-8")(errors="ignore")
    with contextlib.suppress(OSError):
        while typed := os.read(sys.stdin.fileno(), 256):
            for key in split_keys(decoder.decode(typed)):
                on_key(key)


def _read_console(on_key: Callable[[str], object]) -> None:
    if sys.platform == "win32":
        import msvcrt

        while True:
            key = msvcrt.getwch()
            # An arrow is a prefix and a letter. The prefix is also "à", which then comes alone.
            if key == "\x00" or (key == "\xe0" and msvcrt.kbhit()):
                if arrow := _WINDOWS_ARROWS.get(msvcrt.getwch()):
                    on_key(arrow)
            else:
                on_key(_NAMES.get(key, key))
