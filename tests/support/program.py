"""How to start the real program, and read what it prints."""

import re
import sys

REFEREE = [sys.executable, "-m", "referee"]


def advances(output):
    return re.findall(r"(\w+) avance d'une case", output)
