"""Tries models in turn until one can be had and passes its trial, and keeps why the others were passed over."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from referee.core.errors import InputError, RefereeError
from referee.core.text import USUAL_SPEECH, Text
from referee.hearing.engines.spec import EngineSpec
from referee.languages.packs import pack_named
from referee.models import cache, needs
from referee.models.catalogue import Entry, catalogue
from referee.models.download import DownloadError
from referee.models.prepare import prepare
from referee.models.progress import Report, size_text
from referee.models.sources import Source, of_entry
from referee.tuning.choice.trial import result_of

Consent: TypeAlias = Callable[[Entry], bool]  # whether to download a model that the user did not name

_FAILED_DOWNLOADS = "failed-downloads"
_REFUSALS = "refused-downloads"


class FailedTrialError(RefereeError):
    """A model crashed on the language's clips, or scored poorly."""


class RefusedError(RefereeError):
    """The user has not agreed to a download."""

    @classmethod
    def of(cls, entry: Entry) -> "RefusedError":
        size = size_text(needs.left_to_download(entry))
        return cls(
            f"Pour télécharger {entry.title} ({size.fr}) : « referee models fetch {entry.name} ».",
            f"To download {entry.title} ({size.en}): `referee models fetch {entry.name}`.",
            on_page=Text(
                f"{entry.title} ({size.fr}) se télécharge sur l'écran où l'on inscrit les joueurs.",
                f"{entry.title} ({size.en}) can be downloaded on the screen where players are entered.",
            ),
        )


def download_failed(name: str) -> bool:
    return bool(cache.recall(_FAILED_DOWNLOADS, name))


def was_refused(name: str) -> bool:
    return bool(cache.recall(_REFUSALS, name))


def remember_refusal(name: str) -> None:
    cache.remember(_REFUSALS, name, {"refused": True})


def forget_setbacks(name: str) -> None:
    cache.forget(_FAILED_DOWNLOADS, name)
    cache.forget(_REFUSALS, name)


class Search:
    def __init__(
        self, report: Report, consent: Consent = lambda _: True, beside_game: bool = False, speech: str = USUAL_SPEECH
    ) -> None:
        self._speech = speech
        self._report, self._consent, self._beside_game = report, consent, beside_game
        self.setbacks: dict[Source, RefereeError] = {}

    def first(self, candidates: list[Source], *, insist: bool = True, alone: bool = False) -> EngineSpec | None:
        """A download that failed or was refused at an earlier start is tried last, and only if `insist`.

        Unless `alone`, a model comes with the checker that the catalogue gives it.
        """
        postponed = []
        for source in candidates:
            if source in self.setbacks or self._would_not_help(source):
                continue
            if setback := _earlier_setback(source):
                self.setbacks[source] = setback
                postponed.append(source)
            elif spec := self._attempt(source, alone):
                return spec
        retries = (self._attempt(source, alone) for source in postponed if insist)
        return next(filter(None, retries), None)

    def reasons(self) -> Text:
        first, *others = dict.fromkeys(error.text for error in self.setbacks.values()) or [Text("", "")]
        return sum((Text(" ", " ") + text for text in others), first)

    def remember_failed_downloads(self) -> None:
        """Call once there is a model. A computer that was merely offline, and got none, will try them all again."""
        for source, error in self.setbacks.items():
            if source.path is None and isinstance(error, DownloadError | InputError):
                cache.remember(_FAILED_DOWNLOADS, source.name, {"failed": True})

    def _attempt(self, source: Source, alone: bool) -> EngineSpec | None:
        self.setbacks.pop(source, None)
        broken = [each for each, error in self._in_cache(source.name) if isinstance(error, InputError)]
        try:
            if source.is_optional:
                self._require_welcome(source)
            spec = replace(prepare(source, self._report, afresh=bool(broken)), speech=self._speech)
            if source.path is None:
                forget_setbacks(source.name)
            spec = spec if alone else self._paired(spec, source.is_optional)
            self._require_trial(spec)
        except RefereeError as error:
            self.setbacks[source] = error
            return None
        for mended in broken:
            if mended.path == spec.folder:
                del self.setbacks[mended]
        return spec

    def _paired(self, spec: EngineSpec, is_optional: bool) -> EngineSpec:
        """A model whose checker cannot be had still judges, alone."""
        entry = catalogue().checker_of(spec.model)
        checker = self.first(of_entry(entry, is_optional), insist=False, alone=True) if entry else None
        return replace(spec, checker=checker.folder) if checker else spec

    def _in_cache(self, name: str) -> list[tuple[Source, RefereeError]]:
        return [(each, error) for each, error in self.setbacks.items() if each.name == name and each.is_installed]

    def _would_not_help(self, source: Source) -> bool:
        """Whether it is the download of a model whose copy in the cache is sound, and was passed over."""
        errors = (error for _, error in self._in_cache(source.name))
        return source.path is None and any(not isinstance(error, InputError) for error in errors)

    def _require_welcome(self, source: Source) -> None:
        assert source.engine is not None
        needs.check_can_run(catalogue().default(source.engine))
        if source.path is None:
            entry = catalogue().entries[source.name]
            needs.check_disk(entry)
            if not self._consent(entry):
                raise RefusedError.of(entry)

    def _require_trial(self, spec: EngineSpec) -> None:
        result = result_of(spec, self._report, self._beside_game)
        if not result.passed:
            name = pack_named(spec.speech).about.name
            article = "an" if name.en[0] in "AEIOU" else "a"
            raise FailedTrialError(
                f"Le modèle {spec.model} a échoué à l'essai en {name.fr.lower()} : {result.summary.fr}. "
                f"Prenez un modèle {name.fr.lower()}, ou refaites l'essai avec « referee doctor ».",
                f"The model {spec.model} failed its trial in {name.en}: {result.summary.en}. "
                f"Use {article} {name.en} model, or repeat the trial with `referee doctor`.",
            )


def _earlier_setback(source: Source) -> RefereeError | None:
    if source.path is None and download_failed(source.name):
        return DownloadError.of(source.name, Text("déjà essayé", "already tried"))
    if source.path is None and source.is_optional and was_refused(source.name):
        return RefusedError.of(catalogue().entries[source.name])
    return None
