"""Keys typed in a real terminal."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX terminal")

ECHO_KEYS = """
import os, threading
from referee.cli.terminal.keys import reading_keys
try:
    with reading_keys(lambda key: print(ascii(key), flush=True)):
        print("ready", flush=True)
        threading.Event().wait(60)
        os._exit(1)
except KeyboardInterrupt:
    print("interrupted")
"""


def test_special_keys_have_names_and_ctrl_c_interrupts_and_leaves_the_terminal_as_it_was():
    import pty
    import termios

    ours, theirs = pty.openpty()
    modes = termios.tcgetattr(theirs)
    command, environment = [sys.executable, "-c", ECHO_KEYS], os.environ | {"PYTHONIOENCODING": "utf-8"}
    with subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            assert process.stdout.readline() == "ready\n"
            typed = {"\x1b[A": "up", "\x1bOB": "down", "\x1b": "escape", "\x1b[15~à": "à", "\r": "enter", " ": " "}
            typed["\x1b[200~7\x1b[201~"] = "7"  # pasted
            for characters, key in typed.items():
                os.write(ours, characters.encode())
                assert process.stdout.readline() == f"{key!a}\n"
            os.write(ours, b"\x03")
            assert (process.stdout.read(), process.wait()) == ("interrupted\n", 0)
        finally:
            process.kill()
    assert termios.tcgetattr(theirs) == modes
