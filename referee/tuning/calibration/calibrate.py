"""What a calibration's minute of audio says of the room, the voices, the bell and the table."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from statistics import median

import numpy as np

from referee.core.clock import RATE
from referee.core.errors import InputError
from referee.core.events import Sound, Speech
from referee.core.game import Json
from referee.core.text import Language, Text
from referee.core.thresholds import OF_SOUND, Thresholds
from referee.games.yesno.follow.speakers.known_voices import Timbres, Voiceprint
from referee.models.progress import Progress, Report
from referee.tuning.calibration.prompter import Answered, levels_db
from referee.tuning.calibration.understood import check_understood
from referee.tuning.labelled.takes import TO_THE_END, Label, Take, between
from referee.tuning.settings import STRICT, WORDS, changed
from referee.tuning.sweep import search
from referee.tuning.sweep.percepts import Heard, Hearer
from referee.tuning.sweep.scores import Scores
from referee.tuning.sweep.study import score_take

FAR_DB = 18.0  # a voice that rises less than this over the room's noise is often misheard
_FAINT_DB = -55.0
_CLIPPED_SHARE = 0.002
_RESTLESS_DB = 12.0
_LEAST_MARGIN_DB = 3.0
_ALIKE_SEMITONES = 1.5
_FEWEST_WORDS = 4
_SOUND_ALLOWANCE = 0.6  # the next ring or knock may be this much less plain
_LEAST_SOUND = 0.2
_CHECKING = Text("Analyse de la calibration", "Studying the calibration")


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    level_db: float
    above_noise_db: float
    clipped: bool
    right: int  # words ruled right, with the new thresholds
    words: int
    timbres: Timbres  # empty if too few words were heard
    voiceprint: Voiceprint = ()

    @property
    def too_far(self) -> bool:
        return self.above_noise_db < FAR_DB or self.level_db < _FAINT_DB


@dataclass(frozen=True, slots=True)
class Calibration:
    present: Thresholds
    thresholds: Thresholds
    noise_db: float
    restless: bool
    players: tuple[Player, ...]
    sounds: dict[str, bool]  # whether the bell and the knock were recognised

    @property
    def voices(self) -> dict[str, Timbres]:
        return {player.name: player.timbres for player in self.players if player.timbres}

    @property
    def voiceprints(self) -> dict[str, Voiceprint]:
        return {player.name: player.voiceprint for player in self.players}

    @property
    def verdict(self) -> Text:
        if any(player.too_far for player in self.players):
            return Text("Rapprochez l'ordinateur", "Bring the laptop closer")
        if any(player.right < player.words for player in self.players):
            return Text("L'arbitre vous entend, mais se trompe parfois", "The referee hears you, with some mistakes")
        return Text("L'arbitre vous entend bien", "The referee hears you well")

    @property
    def advice(self) -> list[Text]:
        return list(_advice(self))

    def as_json(self, language: Language) -> Json:
        return {
            "thresholds": asdict(self.thresholds),
            "present": asdict(self.present),
            "verdict": self.verdict.said_in(language),
            "noise_db": self.noise_db,
            "players": [
                {name: getattr(player, name) for name in ("name", "level_db", "above_noise_db", "right", "words")}
                | {"too_far": player.too_far, "voice_learnt": bool(player.timbres)}
                for player in self.players
            ],
            "sounds": self.sounds,
            "advice": [line.said_in(language) for line in self.advice],
        }


def calibrate(answers: Sequence[Answered], hearer: Hearer, present: Thresholds, report: Report) -> Calibration:
    """The first answer is the quiet in which the room's noise is learnt."""
    quiet = answers[0]
    settled = quiet.samples[RATE:]  # a microphone often starts with zeros, and the first second holds the click
    quietest, noise_db, loudest = map(float, np.percentile(_smoothed(levels_db(settled)), [2, 50, 95]))
    spoken = [answer for answer in answers if answer.step.player]
    levels = {name: _level_db(spoken, name) for name in dict.fromkeys(str(answer.step.player) for answer in spoken)}
    audible = [levels[str(answer.step.player)] for answer in spoken if answer.heard]
    if not audible:
        raise InputError(
            "Aucune voix ne s'est détachée du bruit : l'ordinateur est trop loin, ou ce n'est pas le bon micro. "
            "Posez-le au milieu de la table et recommencez.",
            "No voice stood out from the noise: the laptop is too far away, or this is the wrong microphone. "
            "Put it in the middle of the table and start again.",
        )
    # Over the room's own ups and downs, and well under the softest voice, which in play may be softer still.
    margin = min(max(Thresholds().speech_margin_db, loudest - quietest + 1), min(min(audible) - noise_db, FAR_DB) / 2)
    # Words said with care for a calibration would pass a threshold that the same words in play do not.
    words = {name: min(getattr(present, name), getattr(STRICT, name)) for name in WORDS}
    segmenter = changed(present, words | {"speech_margin_db": round(max(margin, _LEAST_MARGIN_DB), 1)})

    heard: dict[Answered, Heard] = {}
    takes = {answer: _take(answer, quiet) for answer in answers if answer.heard or not answer.step.player}
    for done, (answer, take) in enumerate(takes.items()):
        report(Progress(_CHECKING, done, len(takes)))
        heard[answer] = hearer.hear(take, segmenter)
    check_understood(heard, hearer.spec.speech)
    scores = Scores([score_take(takes[answer], heard[answer]) for answer in spoken if answer.heard], segmenter)
    _, thresholds = search.propose([scores], budget=0)

    sounds = {}
    for kind, name in OF_SOUND.items():
        needed = _sound_threshold(kind, heard)
        sounds[kind], thresholds = needed is not None, changed(thresholds, {} if needed is None else {name: needed})

    wrong = {spot.take for spot in scores.errors(thresholds)}
    players = []
    for name, level in levels.items():
        theirs = [answer for answer in spoken if answer.step.player == name]
        right = sum(answer.heard and takes[answer] not in wrong for answer in theirs)
        clipped = np.mean(np.abs(np.concatenate([answer.samples for answer in theirs]) / 32768) > 0.98) > _CLIPPED_SHARE
        voice = _voice([heard[answer] for answer in theirs if answer.heard])
        over = round(level - noise_db, 1)
        players.append(Player(name, round(level, 1), over, bool(clipped), right, len(theirs), *voice))
    restless = loudest - noise_db > _RESTLESS_DB
    return Calibration(present, thresholds, round(noise_db, 1), restless, tuple(players), sounds)


def _smoothed(levels: np.ndarray) -> np.ndarray:
    return np.convolve(levels, np.ones(3) / 3, "valid")


def _level_db(spoken: Sequence[Answered], name: str) -> float:
    """The loudest tenth of a second of their usual answer."""
    theirs = [answer for answer in spoken if answer.step.player == name]
    counted = [answer for answer in theirs if answer.heard] or theirs
    peaks = [float(np.sort(levels)[-5:].mean()) for each in counted if len(levels := levels_db(each.samples))]
    return median(peaks) if peaks else _FAINT_DB - 30


def _take(answer: Answered, quiet: Answered) -> Take:
    """After a second of the room, from which hearing learns its noise."""
    blocks, step = [quiet.samples[-RATE:], answer.samples], answer.step
    labels = (Label(step.fault, 0, TO_THE_END),) if step.fault else ()
    return Take(step.words, str(step.player), lambda start, end: between(blocks, start, end), labels)


def _voice(heard: Sequence[Heard]) -> tuple[Timbres, Voiceprint]:
    speech = [percept for each in heard for percept in each.percepts if isinstance(percept, Speech)]
    timbres = tuple(word.timbre for each in speech for word in each.words if word.timbre)
    prints = [word.voiceprint for each in speech for word in each.words if word.voiceprint]
    if len(timbres) < _FEWEST_WORDS:
        return (), ()
    return timbres, tuple(np.mean(prints, axis=0).round(3).tolist()) if prints else ()


def _sound_threshold(kind: str, heard: dict[Answered, Heard]) -> float | None:
    """Under the real sound, and over all else that was taken for one. None if nothing up to `strict` parts them."""
    real, false = 0.0, 0.0
    for answer, each in heard.items():
        sounds = (sound for sound in each.percepts if isinstance(sound, Sound) and sound.kind == kind)
        best = max((sound.confidence for sound in sounds), default=0.0)
        real, false = (best, false) if answer.step.kind == kind else (real, max(false, best))
    if real <= max(false, _LEAST_SOUND):
        return None
    wanted = max(min(Thresholds().of(kind), real * _SOUND_ALLOWANCE), _LEAST_SOUND)
    needed = round(wanted if wanted > false else min((real + false) / 2, STRICT.of(kind)), 3)
    return needed if needed > false else None


def _advice(found: Calibration) -> Iterator[Text]:
    if far := ", ".join(player.name for player in found.players if player.too_far):
        yield Text(
            f"L'ordinateur est trop loin de {far}. Rapprochez-le, ou faites moins de bruit, puis recommencez.",
            f"The laptop is too far from {far}. Bring it closer, or make the room quieter, then start again.",
        )
    if loud := ", ".join(player.name for player in found.players if player.clipped):
        yield Text(
            f"Le micro sature avec {loud}. Baissez son niveau dans les réglages du système.",
            f"The microphone is overloaded by {loud}. Turn it down in the system's settings.",
        )
    if found.restless:
        yield Text(
            "La pièce n'était pas calme. Une télévision ou de la musique fera sonner l'arbitre à tort.",
            "The room was not quiet. A television or music will make the referee ring wrongly.",
        )
    moves = [getattr(found.thresholds, name) - getattr(found.present, name) for name in WORDS]
    if max(moves) > 0:
        yield Text(
            "Un mot piège a fait sonner l'arbitre : il sera plus prudent, et manquera un peu plus de fautes.",
            "A look-alike word made the referee ring: it will be more careful, and miss a few more faults.",
        )
    elif min(moves) < 0:
        yield Text(
            "L'arbitre sonnera plus facilement qu'avec le profil actuel, pour ne pas manquer vos fautes.",
            "The referee will ring more readily than with the present profile, so as not to miss your faults.",
        )
    pitches = {name: median(word[1] for word in words) for name, words in found.voices.items()}
    alike = [pair for pair in combinations(pitches, 2) if abs(pitches[pair[0]] - pitches[pair[1]]) < _ALIKE_SEMITONES]
    if pairs := " ; ".join(" / ".join(pair) for pair in alike):
        yield Text(
            f"Des voix se ressemblent ({pairs}) : laissez un petit silence avant de répondre.",
            f"Some voices sound alike ({pairs}): leave a short pause before answering.",
        )
