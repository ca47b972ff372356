"""Choosing a model in the terminal: asking before a large download, and offering the model that hears best."""

import sys
from collections.abc import Callable
from concurrent.futures import Future

from referee.cli import output
from referee.cli.progress import terminal_report
from referee.core.errors import RefereeError
from referee.core.text import USUAL_SPEECH, Text
from referee.hearing.engines.spec import EngineSpec
from referee.models.catalogue import Entry, catalogue
from referee.models.progress import Notice, silent
from referee.tuning.choice import choose, upgrade
from referee.tuning.choice.background import BackgroundFetch
from referee.tuning.choice.search import RefusedError, forget_setbacks, remember_refusal, was_refused


def choose_asking(engine: str | None, model: str | None, speech: str = USUAL_SPEECH) -> EngineSpec:
    """With progress on standard error. A large download that no flag names is first put to whoever is there."""
    refused: list[str] = []
    with terminal_report() as report:

        def consent(entry: Entry) -> bool:
            if not _someone_is_there():
                report(Notice(upgrade.fetching_line(entry)))
                return True
            report(Notice((upgrade.NO_VOSK + " " if not refused else Text("", "")) + upgrade.gain_of(entry, None)))
            if not _agrees(entry, by_default=not refused):
                refused.append(entry.name)
            return entry.name not in refused

        spec = choose.choose(engine, model, report, consent, speech)
    for name in refused:  # only now: with no model at all, the question is worth asking again
        remember_refusal(name)
    return spec


def offer_upgrade(spec: EngineSpec, meanwhile: Callable[[Entry], None] | None) -> EngineSpec:
    """The model to go on with. A live command gives `meanwhile`, to fetch the better one without waiting for it."""
    if spec.engine != "vosk":  # Whisper is reached only after the question, or a failed download
        return spec
    entry = upgrade.upgrade_from(spec)
    if entry is None or was_refused(entry.name) or not _someone_is_there():
        output.note(upgrade.on_vosk_line())
        return spec
    output.note(upgrade.gain_of(entry, spec))
    if not _agrees(entry, by_default=False):
        remember_refusal(entry.name)
        output.note(RefusedError.of(entry).text)
        return spec
    if meanwhile:
        meanwhile(entry)
        return spec
    forget_setbacks(entry.name)
    try:
        with terminal_report() as report:
            choose.require(None, entry.name, report, spec.speech)
    except RefereeError as error:
        output.note(error.text)
        return spec
    return choose_asking(None, None, spec.speech)


class FetchMeanwhile:
    """The `meanwhile` of a live command. It says how the fetch ends through `tell`, from another thread."""

    def __init__(self, speech: str = USUAL_SPEECH) -> None:
        self._speech = speech
        self.tell: Callable[[Text], object] = output.note
        self._fetch: BackgroundFetch | None = None
        self._is_unused = False

    def __call__(self, entry: Entry) -> None:
        output.note(Text("Jouez : il se télécharge pendant ce temps.", "Play on: it is fetched meanwhile."))
        self._fetch = BackgroundFetch(entry, silent, speech=self._speech)
        self._fetch.finished.add_done_callback(self._ended)

    def take(self) -> EngineSpec | None:
        """Between games: the model to change to, once, when the fetch has succeeded."""
        if not self._is_unused:
            return None
        self._is_unused = False
        with terminal_report() as report:
            return choose.choose(None, None, report, lambda _: False, self._speech)

    def close(self) -> None:
        fetch, self._fetch = self._fetch, None
        if fetch and not fetch.finished.done():
            fetch.close()
            output.note(
                Text("Le téléchargement est en pause. ", "The download is paused. ")
                + RefusedError.of(catalogue().best).text
            )

    def _ended(self, finished: "Future[None]") -> None:
        if self._fetch is None:  # closed
            return
        error = finished.exception()
        self._is_unused = error is None
        self.tell(error.text if isinstance(error, RefereeError) else upgrade.ready_line(catalogue().best))


def _someone_is_there() -> bool:
    if not sys.stderr.isatty():
        return False
    from referee.cli.terminal.keys import has_keyboard

    return has_keyboard()


def _agrees(entry: Entry, by_default: bool) -> bool:
    cost = upgrade.cost_of(entry)
    keys = Text("[O/n]", "[Y/n]") if by_default else Text("[o/N]", "[y/N]")
    question = Text(f"Installer {entry.title} ({cost.fr}) ? ", f"Install {entry.title} ({cost.en})? ")
    print(output.said(question + keys), end=" ", file=sys.stderr, flush=True)
    answer = sys.stdin.readline()
    return by_default if answer.isspace() else answer.strip().lower().startswith(("o", "y"))
