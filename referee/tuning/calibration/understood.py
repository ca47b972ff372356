"""Whether the players said what a calibration asked of them. Nothing may be learnt from other talk, or from noise."""

from collections.abc import Mapping

from rapidfuzz import fuzz

from referee.core.errors import InputError
from referee.core.events import Speech
from referee.languages.packs import pack_named
from referee.tuning.calibration.prompter import Answered, Step
from referee.tuning.settings import LENIENT
from referee.tuning.sweep.percepts import Heard

_FEWEST_UNDERSTOOD = 2  # of a player's question, "oui" and "non"
_SAME_SENTENCE = 65  # percent of its sounds; other French sentences share up to about half
_LONGEST_ANSWER = 3  # words: more is conversation, even with a "oui" in it
_QUOTED = 60


def check_understood(heard: Mapping[Answered, Heard], speech: str) -> None:
    """For each player who made a sound. The traps prove nothing, since any other word passes for one."""
    for name in dict.fromkeys(answer.step.player for answer in heard if answer.step.player):
        theirs = {answer.step: each for answer, each in heard.items() if answer.step.player == name}
        telling = [step for step in theirs if step.kind == "sentence" or step.fault]
        mistaken = [step for step in telling if not _is_understood(step, theirs[step], speech)]
        if len(telling) - len(mistaken) < _FEWEST_UNDERSTOOD:
            raise _failure(name, next(((step, text) for step in mistaken if (text := _text(theirs[step]))), None))


def _is_understood(step: Step, heard: Heard, speech: str) -> bool:
    text = _text(heard)
    if step.fault is None:
        sounds = pack_named(speech).spelling.sounds
        return fuzz.ratio(sounds(step.words), sounds(text)) >= _SAME_SENTENCE
    likely = any(each.fault == step.fault and each.score >= LENIENT.of(each.fault) for each in heard.candidates)
    return len(text.split()) <= _LONGEST_ANSWER and (likely or step.words.lower().rstrip(".") in text.split())


def _text(heard: Heard) -> str:
    return " ".join(word.text for percept in heard.percepts if isinstance(percept, Speech) for word in percept.words)


def _failure(name: str, example: tuple[Step, str] | None) -> InputError:
    if example is None:
        return InputError(
            f"La calibration a échoué : au tour de {name}, l'arbitre a entendu du bruit, mais pas les mots affichés. "
            "Rien n'a changé. Rapprochez l'ordinateur, faites le calme et recommencez.",
            f"The calibration failed: at {name}'s turn the referee heard noise, but not the words shown. "
            "Nothing has changed. Bring the laptop closer, quieten the room and start again.",
        )
    asked, said = example[0].words.rstrip("."), example[1][:_QUOTED]
    return InputError(
        f"La calibration a échoué : {name} devait dire « {asked} », et l'arbitre a entendu « {said} ». "
        "Rien n'a changé. Recommencez plus près de l'ordinateur, en ne disant que les mots affichés.",
        f"The calibration failed: {name} was to say “{asked}”, and the referee heard “{said}”. "
        "Nothing has changed. Start again closer to the laptop, saying only the words shown.",
    )
