"""Kokoro in a process of its own, which only gets the time that hearing leaves."""

import contextlib
import os
import pickle
import subprocess
import sys
from pathlib import Path

from referee.core.clock import Floats
from referee.core.errors import RefereeError
from referee.hearing.memory import ONE_HEAP, give_back_freed_memory
from referee.hearing.threads import LOW_PRIORITY, lower_priority

_PROGRAM = f"import sys; sys.path[:] = sys.argv[3:]; from {__name__} import main; main(*sys.argv[1:3])"


class KokoroProcess:
    def __init__(self, folder: Path, voice: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, folder, voice, *sys.path],
            env=ONE_HEAP | dict(os.environ),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=LOW_PRIORITY | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def sound(self, ipa: str) -> Floats:
        """Raises RefereeError once the process has failed or been closed."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        try:
            pickle.dump(ipa, requests)
            requests.flush()
            sound: Floats = pickle.load(answers)
        except (EOFError, pickle.UnpicklingError, OSError, ValueError):
            raise RefereeError(
                "La belle voix ne fonctionne pas : l'arbitre parle avec sa voix de secours. Ses fichiers sont "
                "peut-être abîmés, ou la mémoire manque.",
                "The natural voice does not work, so the referee speaks with its spare one. Its files may be damaged, "
                "or memory may be short.",
            ) from None
        return sound

    def close(self) -> None:
        self._process.kill()
        with contextlib.suppress(OSError), self._process:  # leaving it closes the pipes
            pass


def main(folder: str, voice: str) -> None:
    from referee.speaking.kokoro import Kokoro
    from referee.speaking.model import loadable

    kokoro = Kokoro(loadable(Path(folder)), voice)
    lower_priority()
    while True:
        give_back_freed_memory()
        pickle.dump(kokoro.sound(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.buffer.flush()
