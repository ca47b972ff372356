"""Single keys from standard input, with no Enter: from a keyboard on any system, or from a pipe."""

import asyncio
import codecs
import contextlib
import os
import signal
import stat
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from referee.cli.interrupts import press_ctrl_c

_NAMES = {Keys.ControlM: "enter", Keys.ControlJ: "enter", Keys.ControlH: "backspace", Keys.ControlC: "\x03"}
_NAMES |= {key: key.value for key in (Keys.Escape, Keys.Up, Keys.Down, Keys.Left, Keys.Right)}
NO_MORE_KEYS = "end of pipe"


def split_keys(typed: str) -> list[str]:
    presses: list[KeyPress] = []
    Vt100Parser(presses.append).feed_and_flush(typed.replace("\r\n", "\r"))
    return _named(presses)


def has_keyboard() -> bool:
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    if sys.platform != "win32":
        with contextlib.suppress(OSError):  # a background job that read its terminal would be stopped
            return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return True


def has_piped_keys() -> bool:
    """From a pipe or a file: not from a terminal, nor from the null device."""
    return sys.stdin is not None and not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)


@contextlib.contextmanager
def reading_keys(on_key: Callable[[str], object]) -> Iterator[None]:
    """`on_key` gets, on a thread, a character, `enter`, `backspace`, `escape`, an arrow's name or NO_MORE_KEYS."""
    with contextlib.ExitStack() as stack:
        if has_keyboard():
            keyboard, done = create_input(), Future[None]()
            stack.enter_context(keyboard.raw_mode())
            thread = threading.Thread(target=asyncio.run, args=[_read_keyboard(keyboard, on_key, done)], name="keys")
            thread.start()
            stack.callback(thread.join)
            stack.callback(done.set_result, None)
        elif sys.stdin is not None and not sys.stdin.isatty():
            threading.Thread(target=_read_pipe, args=(on_key,), name="keys", daemon=True).start()
        yield


async def _read_keyboard(keyboard: Input, on_key: Callable[[str], object], done: Future[None]) -> None:
    def read() -> None:
        for press in keyboard.read_keys() + keyboard.flush_keys():
            # In raw mode the terminal sends no signal of its own.
            if sys.platform != "win32" and press.key == Keys.ControlZ:
                os.killpg(0, signal.SIGTSTP)
            elif press.key == Keys.ControlC:
                press_ctrl_c()
            else:  # on Windows, a line that comes all at once is taken for a paste
                for key in split_keys(press.data) if press.key == Keys.BracketedPaste else _named([press]):
                    on_key(key)

    with keyboard.attach(read):
        await asyncio.wrap_future(done)


def _read_pipe(on_key: Callable[[str], object]) -> None:
    """From the descriptor, since a thread left waiting on `sys.stdin` would hold its lock as Python exits."""
    decoder = codecs.getincrementaldecoder(sys.stdin.encoding or "utf-8")(errors="ignore")
    with contextlib.suppress(OSError):
        while typed := os.read(sys.stdin.fileno(), 256):
            for key in split_keys(decoder.decode(typed)):
                on_key(key)
    on_key(NO_MORE_KEYS)


def _named(presses: Iterable[KeyPress]) -> list[str]:
    keys = (_NAMES.get(press.key) if isinstance(press.key, Keys) else press.key for press in presses)
    return [key for key in keys if key]
