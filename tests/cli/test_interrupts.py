import subprocess
import sys

PRESSED_WHILE_SOXR_LOADS = """
import enum, signal, sys, time
from referee.cli import main

def press_once(*arguments, make=enum.EnumType.__call__, **options):
    if sys._getframe(1).f_code.co_name == "_call_with_frames_removed":  # called by the library's own start-up
        enum.EnumType.__call__ = make
        print("pressed", flush=True)
        signal.raise_signal(signal.SIGINT)
    return make(*arguments, **options)

def run(arguments):
    import numpy
    enum.EnumType.__call__ = press_once
    import soxr
    for _ in range(300):
        time.sleep(0.1)

main.run = run
main.main()
"""


def test_ctrl_c_waits_for_a_native_library_to_load():
    done = subprocess.run([sys.executable, "-c", PRESSED_WHILE_SOXR_LOADS], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (130, "pressed\n", "")
