"""Which engine and model judge: the first that can be had, passes its trial and keeps up."""

import logging

from referee.core.errors import InputError, RefereeError
from referee.core.text import USUAL_SPEECH, Text
from referee.hearing.engines.spec import EngineSpec
from referee.models import sources
from referee.models.catalogue import Entry, catalogue, title_of
from referee.models.progress import Notice, Report
from referee.tuning.choice.search import Consent, FailedTrialError, Search
from referee.tuning.choice.trial import result_of
from referee.tuning.choice.upgrade import fetching_line

__all__ = ["EngineSpec", "NoModelError", "choose", "require", "second_opinion"]

_NONE_LISTED = Text(
    "Ce moteur n'a pas de modèle pour cette langue : indiquez-en un avec --model.",
    "This engine has no model for this language: name one with --model.",
)


class NoModelError(RefereeError):
    """No recogniser can be had. A game can still be played with keys."""


def go_ahead(entry: Entry) -> bool:
    """With nobody to ask, the size is stated and the download goes on."""
    logging.getLogger("referee").warning(fetching_line(entry).en)
    return True


def choose(
    engine: str | None, model: str | None, report: Report, consent: Consent = go_ahead, speech: str = USUAL_SPEECH
) -> EngineSpec:
    """The model to judge with, fetched and tried if need be. A Notice says why, if it is not the first choice.

    What the user named gives way to another only when it fails its trial. If it is missing or broken, that is an error.
    `consent` is sought before any large download that they did not name.
    """
    search = Search(report, consent, speech=speech)
    spec = search.first(sources.wanted(engine, model, speech), alone=sources.stands_alone(model))
    if spec is None and any(isinstance(error, FailedTrialError) for error in search.setbacks.values()):
        spec = search.first(sources.wanted(None, None, speech), insist=bool(engine or model))
    if spec is None:
        raise _nothing(search, is_named=bool(model))
    lighter = spec if model else _step_down(spec, engine, search, report)
    return _announce(lighter, search, report, too_slow=None if lighter == spec else spec)


def require(engine: str | None, model: str | None, report: Report, speech: str = USUAL_SPEECH) -> EngineSpec:
    """Like `choose`, but never anything other than what is named."""
    return _first_of(sources.wanted(engine, model, speech), sources.stands_alone(model), report, speech)


def second_opinion(report: Report, heard_by: str | None = None, speech: str = USUAL_SPEECH) -> EngineSpec:
    """The model that hears a disputed clip again: of another engine than `heard_by`, if that can be.

    Whisper is alone, so as not to repeat a pair's first ruling.
    """
    on_disk = [source for source in sources.wanted("parakeet", None) if source.path and heard_by == "whisper"]
    return _first_of(on_disk + sources.wanted(None, catalogue().second_opinion), True, report, speech)


def _first_of(candidates: list[sources.Source], alone: bool, report: Report, speech: str) -> EngineSpec:
    search = Search(report, speech=speech)
    spec = search.first(candidates, alone=alone)
    if spec is None:
        raise _nothing(search, is_named=True)
    return _announce(spec, search, report)


def _step_down(spec: EngineSpec, engine: str | None, search: Search, report: Report) -> EngineSpec:
    """`spec`, or a lighter model if this computer cannot keep up with it and one can be had."""
    if result_of(spec, report).keeps_up:
        return spec
    if spec.engine == "parakeet" and not engine:
        candidates = [source for source in sources.wanted(None, None, spec.speech) if source.engine != spec.engine]
    else:
        entry = catalogue().lighter_than(spec.model)
        candidates = sources.of_entry(entry, is_optional=not engine) if entry else []
    lighter = search.first(candidates, insist=False)
    return _step_down(lighter, engine, search, report) if lighter else spec


def _announce(spec: EngineSpec, search: Search, report: Report, too_slow: EngineSpec | None = None) -> EngineSpec:
    search.remember_failed_downloads()
    line = Text("L'arbitre utilise ", "The referee uses ") + f"{title_of(spec.engine, spec.model)}."
    if too_slow:
        line += Text(
            f" Cet ordinateur est trop lent pour {too_slow.model} ; « --model {too_slow.model} » l'impose.",
            f" This computer is too slow for {too_slow.model}; `--model {too_slow.model}` insists on it.",
        )
    if search.setbacks:
        line = line + " " + search.reasons()
    if too_slow or search.setbacks:
        report(Notice(line))
    return spec


def _nothing(search: Search, is_named: bool) -> RefereeError:
    reasons = search.reasons() if search.setbacks else _NONE_LISTED
    if not is_named:
        reasons = Text("Aucun modèle de reconnaissance n'est utilisable. ", "No speech model can be used. ") + reasons
    is_users = is_named and all(isinstance(error, InputError) for error in search.setbacks.values())
    return (InputError if is_users else NoModelError)(reasons.fr, reasons.en, on_page=reasons.on_page)
