"""Tries models in turn until one can be had and passes its proof, and keeps why the others were passed over."""

from dataclasses import replace

from referee.core.errors import InputError, RefereeError
from referee.core.text import Text
from referee.hearing.engines.spec import EngineSpec
from referee.models import cache
from referee.models.catalogue import catalogue
from referee.models.download import DownloadError
from referee.models.prepare import prepare
from referee.models.progress import Report
from referee.models.sources import Source, of_entry
from referee.tuning.choice.trial import result_of

_FAILED_DOWNLOADS = "failed-downloads"


class FailedTrialError(RefereeError):
    """A model crashed on the French clips, or scored poorly."""


def download_failed(name: str) -> bool:
    return bool(cache.recall(_FAILED_DOWNLOADS, name))


def forget_failed_download(name: str) -> None:
    cache.forget(_FAILED_DOWNLOADS, name)


class Search:
    def __init__(self, report: Report) -> None:
        self._report = report
        self.setbacks: dict[Source, RefereeError] = {}

    def first(self, candidates: list[Source], *, insist: bool = True, alone: bool = False) -> EngineSpec | None:
        """A download that failed at an earlier start is tried last, and only if `insist`.

        Unless `alone`, a model comes with the checker that the catalogue gives it.
        """
        postponed = []
        for source in candidates:
            if source in self.setbacks:
                continue
            if source.path is None and download_failed(source.name):
                self.setbacks[source] = DownloadError.of(source.name, Text("déjà essayé", "already tried"))
                postponed.append(source)
            elif spec := self._attempt(source, alone):
                return spec
        retries = (self._attempt(source, alone) for source in postponed if insist)
        return next(filter(None, retries), None)

    def reasons(self) -> Text:
        texts = dict.fromkeys(error.text for error in self.setbacks.values())
        return Text(" ".join(text.fr for text in texts), " ".join(text.en for text in texts))

    def remember_failed_downloads(self) -> None:
        """Call once there is a model. A computer that was merely offline, and got none, will try them all again."""
        for source, error in self.setbacks.items():
            if source.path is None and isinstance(error, DownloadError | InputError):
                cache.remember(_FAILED_DOWNLOADS, source.name, {"failed": True})

    def _attempt(self, source: Source, alone: bool) -> EngineSpec | None:
        self.setbacks.pop(source, None)
        broken = self._broken_in_cache(source.name)
        try:
            spec = prepare(source, self._report, afresh=bool(broken))
            if source.path is None:
                forget_failed_download(source.name)
            spec = spec if alone else self._paired(spec)
            self._require_trial(spec)
        except RefereeError as error:
            self.setbacks[source] = error
            return None
        for mended in broken:
            if mended.path == spec.folder:
                del self.setbacks[mended]
        return spec

    def _paired(self, spec: EngineSpec) -> EngineSpec:
        """A model whose checker cannot be had still judges, alone."""
        entry = catalogue().checker_of(spec.model)
        checker = self.first(of_entry(entry), insist=False, alone=True) if entry else None
        return replace(spec, checker=checker.folder) if checker else spec

    def _broken_in_cache(self, name: str) -> list[Source]:
        return [
            source
            for source, error in self.setbacks.items()
            if source.name == name and source.is_installed and isinstance(error, InputError)
        ]

    def _require_trial(self, spec: EngineSpec) -> None:
        result = result_of(spec, self._report)
        if not result.passed:
            raise FailedTrialError(
                f"Le modèle {spec.model} a échoué à l'essai en français : {result.summary.fr}. "
                "Prenez un modèle français, ou refaites l'essai avec « referee doctor ».",
                f"The model {spec.model} failed its trial in French: {result.summary.en}. "
                "Use a French model, or repeat the trial with `referee doctor`.",
            )
