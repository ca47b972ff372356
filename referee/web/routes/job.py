"""A page's one long job, on a thread of its own. A new job stops the one before."""

import atexit
import logging
import threading
from collections.abc import Callable

from referee.core.errors import RefereeError
from referee.core.game import Json
from referee.core.text import Language, Text
from referee.models.progress import Notice, Progress
from referee.tuning.calibration.prompter import Step

_WIND_DOWN_S = 10
_UNFORESEEN = Text("Une erreur imprévue est survenue. Réessayez.", "Something unforeseen went wrong. Try again.")


class _StoppedError(Exception):
    pass


class Job:
    def __init__(self, work: Callable[["Job"], object], after: "Job | None") -> None:
        self.result: object = None
        self._stopped = threading.Event()
        self._news: Progress | None = None
        self._prompt: tuple[Step, float, float] | None = None
        self._notices: list[Text] = []
        self._error: Text | None = None
        # A daemon, so that Ctrl-C does not wait for an hour of audio to be heard.
        self._thread = threading.Thread(target=self._run, args=(work, after), name="tuning", daemon=True)
        atexit.register(self._wind_down)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()

    def report(self, news: Notice | Progress) -> None:
        self._go_on()
        if isinstance(news, Notice):
            self._notices.append(news.text)
        else:
            self._news, self._prompt = news, None

    def prompt(self, step: Step, fraction: float, level_db: float) -> None:
        self._go_on()
        self._prompt = step, fraction, level_db

    def as_json(self, language: Language) -> Json:
        news, prompt = self._news, self._prompt
        shown: Json = {
            "running": self._thread.is_alive(),
            "text": news.text.said_in(language) if news else None,
            "fraction": news.done / news.total if news and news.total else None,
            "notices": [notice.on_page.said_in(language) for notice in self._notices],
            "error": self._error.on_page.said_in(language) if self._error else None,
        }
        if prompt:
            step, fraction, level_db = prompt
            said = {"kind": step.kind, "instruction": step.instruction.said_in(language), "words": step.words}
            shown |= {"prompt": said | {"player": step.player, "level_db": level_db}, "fraction": fraction}
        return shown

    def _wind_down(self) -> None:
        """A recogniser that is still at work when Python ends aborts the process."""
        self.stop()
        self._thread.join(_WIND_DOWN_S)

    def _go_on(self) -> None:
        if self._stopped.is_set():
            raise _StoppedError

    def _run(self, work: Callable[["Job"], object], before: "Job | None") -> None:
        try:
            if before:  # two models would not fit in memory, nor two jobs on one microphone
                before.stop()
                before._thread.join()
            self._go_on()
            self.result = work(self)
        except _StoppedError:
            self._error = Text("Interrompu.", "Stopped.")
        except RefereeError as error:
            self._error = error.text
        except Exception as error:  # on this thread it would be lost, and the page would show nothing
            logging.getLogger(__name__).error("a job failed", exc_info=error)
            self._error = _UNFORESEEN
        atexit.unregister(self._wind_down)
