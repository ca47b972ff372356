"""Downloads, converts and tries a model in a child process. Beside a game, it only gets the time that is left."""

import os
import signal
import sys
import threading
from concurrent.futures import Future

from referee.core.errors import RefereeError
from referee.core.text import USUAL_SPEECH, Text
from referee.hearing.threads import LOW_PRIORITY, lower_priority
from referee.models.catalogue import Entry, catalogue
from referee.models.progress import Notice, Progress, Report
from referee.models.sources import of_entry
from referee.speaking.model import fetch_voice
from referee.tuning.choice.child import Child, send, send_error
from referee.tuning.choice.search import FailedTrialError, Search, forget_setbacks

FETCH_PROCESS = [sys.executable, "-m", __name__]
_BESIDE_GAME = "beside-game"


class BackgroundFetch:
    """`report` is called from another thread. Closing it early keeps what was downloaded, for the next time."""

    def __init__(self, entry: Entry, report: Report, beside_game: bool = True, speech: str = USUAL_SPEECH) -> None:
        self.finished: Future[None] = Future()
        self.finished.set_running_or_notify_cancel()
        self._child = Child(
            [*FETCH_PROCESS, _BESIDE_GAME if beside_game else "alone", speech, entry.name],
            env=os.environ | {"OMP_NUM_THREADS": "1"} if beside_game else None,
            start_new_session=True,
            creationflags=LOW_PRIORITY if beside_game else 0,
        )
        threading.Thread(target=self._follow, args=(entry.name, report), name="fetch", daemon=True).start()

    def close(self) -> None:
        self._child.close()

    def _follow(self, name: str, report: Report) -> None:
        try:
            for message in self._child.messages():
                text = Text(*message["text"])
                report(Progress(text, message["done"], message["total"]) if "done" in message else Notice(text))
            code, ending = self._child.ending()
            if code:
                raise RefereeError(
                    f"La préparation de {name} s'est arrêtée ({ending}). Réessayez : le téléchargement est gardé.",
                    f"Preparing {name} was stopped ({ending}). Try again: the download is kept.",
                    on_page=Text(
                        "La préparation s'est arrêtée. Réessayez : le téléchargement est gardé.",
                        "Preparation was stopped. Try again: the download is kept.",
                    ),
                )
        except Exception as error:
            self.finished.set_exception(error)
        else:
            self.finished.set_result(None)


def _send_report(news: Notice | Progress) -> None:
    counts = {"done": news.done, "total": news.total} if isinstance(news, Progress) else {}
    send(text=(news.text.fr, news.text.en), **counts)


def main(company: str, speech: str, name: str) -> None:
    if beside_game := company == _BESIDE_GAME:
        lower_priority()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the trial and half a conversion are cleared away
    if name == catalogue().voice.name:
        try:
            fetch_voice(_send_report)
        except RefereeError as failure:
            send_error(failure)
        return
    forget_setbacks(name)
    search = Search(_send_report, beside_game=beside_game, speech=speech)
    if search.first(of_entry(catalogue().entries[name])) is None:
        *_, error = search.setbacks.values()
        if not isinstance(error, FailedTrialError):  # that trial is repeated once no game is on
            send_error(error)


if __name__ == "__main__":
    main(*sys.argv[1:])
