"""The interface for other programs. Import its names from `referee` itself."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee.audio.convert import convert_stream
from referee.core import events
from referee.core.clock import RATE
from referee.core.errors import InputError, RefereeError
from referee.core.text import USUAL_SPEECH
from referee.games.yesno.judge.scene import Scene
from referee.hearing.threads import tame_threads
from referee.languages.packs import pack_named
from referee.models.progress import silent
from referee.review import judging
from referee.review.verdict import Call, Verdict
from referee.tuning.choice.choose import choose
from referee.tuning.profiles import engine_for, model_and_thresholds

__all__ = ["Call", "InputError", "Referee", "RefereeError", "Verdict"]


class Referee:
    """A loaded recogniser that rules on Ni oui ni non or the Yes/No game, one recording or stream at a time.

    The arguments are those of the --engine, --model, --profile and --speech flags. The first use downloads a model.
    """

    def __init__(
        self,
        *,
        engine: str | None = None,
        model: str | None = None,
        profile: str | None = None,
        speech: str = USUAL_SPEECH,
    ) -> None:
        tame_threads()
        pack_named(speech).check()
        self._speech, engine = speech, engine_for(profile, engine, model, speech)
        spec, self._thresholds = model_and_thresholds(
            profile, lambda: choose(engine, model, silent, speech=speech), speech
        )
        self._engine = spec.load()

    def judge_file(self, path: Path | str, *, card: Sequence[str] | None = None, reader: bool = False) -> Verdict:
        """Every voice is judged, unless someone is reading: give the `card`'s questions, or `reader` if unknown."""
        return judging.judge_file(path, self._engine, self._thresholds, _scene(card, reader), speech=self._speech)

    def judge_stream(
        self,
        blocks: Iterable[NDArray[Any] | bytes],
        *,
        rate: int = RATE,
        card: Sequence[str] | None = None,
        reader: bool = False,
    ) -> Iterator[Call]:
        """Each call as soon as it is decided.

        A block is 16-bit mono bytes, or an array of int16 or of floats from -1 to 1, with one column a channel.
        """
        samples = convert_stream((rate, frames) for frames in _as_frames(blocks) if len(frames))
        for finding in judging.judge_blocks(
            samples, self._engine, self._thresholds, _scene(card, reader), self._speech
        ):
            if isinstance(finding, events.Call) and not finding.doubtful:
                yield Call.of(finding)


def _scene(card: Sequence[str] | None, reader: bool) -> Scene:
    if isinstance(card, str) or (card is not None and not card):
        raise InputError("card doit être une liste de questions.", "card must be a list of questions.")
    return Scene(None if card is None else tuple(card), reader)


def _as_frames(blocks: Iterable[NDArray[Any] | bytes]) -> Iterator[NDArray[np.float32]]:
    odd_byte = b""  # a pipe or a socket may cut a sample in two
    for block in blocks:
        if isinstance(block, bytes | bytearray):
            data = odd_byte + block
            array = np.frombuffer(data, "<i2", len(data) // 2)
            odd_byte = data[array.nbytes :]
        else:
            array = np.asarray(block)
        if array.ndim not in (1, 2) or not (array.dtype == np.int16 or array.dtype.kind == "f"):
            raise InputError(
                "Chaque bloc doit être des octets, ou un tableau d'int16 ou de flottants à une colonne par voie.",
                "Each block must be bytes, or an array of int16 or of floats with one column a channel.",
            )
        frames = array.astype(np.float32) / np.float32(32768 if array.dtype == np.int16 else 1)
        yield frames if frames.ndim == 2 else frames[:, np.newaxis]
