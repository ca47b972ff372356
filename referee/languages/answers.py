"""What a whole answer amounts to, and whether two answers are the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from rapidfuzz.distance import Levenshtein

from referee.core.events import Word
from referee.languages.lexicon import Lexicon, Phrase

_UNVOICED = str.maketrans("bdg", "ptk")  # the consonants that recognisers swap most


@dataclass(frozen=True, slots=True)
class Gist:
    """An answer without its hesitations, its "ne" and its spelling."""

    sounds: str
    negative: bool
    numbers: frozenset[str]
    words: frozenset[str]
    opposites: frozenset[str]  # of its words: "possible" for "impossible"

    def similarity(self, other: "Gist") -> float:
        """From 0 to 1. One sound can reverse a meaning, so negations, prefixes and numbers must agree."""
        if self.sounds == other.sounds:
            return 1.0
        if self.negative != other.negative or self.numbers != other.numbers:
            return 0.0
        if self.opposites & (other.words - self.words) or other.opposites & (self.words - other.words):
            return 0.0
        return Levenshtein.normalized_similarity(self.sounds, other.sounds)


def gist(words: Sequence[str], lexicon: Lexicon) -> Gist:
    full = _expand(tuple(words), lexicon)
    kept = [word for word in full if word not in lexicon.fillers and word not in lexicon.negation_particles]
    for particle in lexicon.negation_particles:
        if particle.endswith("'"):
            kept = [word.removeprefix(particle) for word in kept]
    sounds = "".join(map(lexicon.spelling.firm_sounds, kept))
    bare = frozenset(word.rpartition("'")[2] for word in kept)
    opposites = frozenset(word.removeprefix(prefix) for word in bare for prefix in lexicon.opposing_prefixes) - bare
    numbers = lexicon.spelling.number_words.intersection(kept)
    return Gist(sounds, not lexicon.negations.isdisjoint(kept), numbers, bare, opposites)


def kind_of(words: Sequence[Word], lexicon: Lexicon) -> Literal["hesitation", "clarification", "refusal", "answer"]:
    texts = _expand(tuple(word.text for word in words), lexicon)
    if lexicon.fillers.issuperset(texts):
        return "hesitation"
    if lexicon.plain_answers.issuperset(set(texts) - lexicon.fillers):
        return "answer"
    if _is_one_of(texts, lexicon.clarifications, lexicon):
        return "clarification"
    return "refusal" if _is_one_of(texts, lexicon.refusals, lexicon) else "answer"


def _is_one_of(words: Sequence[str], phrases: tuple[Phrase, ...], lexicon: Lexicon) -> bool:
    """Whether the whole answer, fillers and courtesies aside, sounds like one of the phrases."""
    bare = tuple(words)
    for courtesy in lexicon.courtesies:
        bare = _substitute(bare, courtesy, ())
    heard = gist(bare, lexicon).sounds.translate(_UNVOICED)
    return any(Levenshtein.distance(heard, sounds) <= len(sounds) // 10 for sounds in _sounds_of(phrases, lexicon))


@cache
def _sounds_of(phrases: tuple[Phrase, ...], lexicon: Lexicon) -> list[str]:
    return [gist(phrase, lexicon).sounds.translate(_UNVOICED) for phrase in phrases]


def is_negative(words: Sequence[str], lexicon: Lexicon) -> bool:
    """Whether a question is put in the negative, and so invites "si"."""
    elided = tuple(particle for particle in lexicon.negation_particles if particle.endswith("'"))
    negations = lexicon.negation_particles | (lexicon.negations - lexicon.also_positive)
    return any(word in negations or word.startswith(elided) for word in words)


def _expand(words: Phrase, lexicon: Lexicon) -> Phrase:
    for short, full in lexicon.short_forms.items():
        words = _substitute(words, short, full)
    return words


def _substitute(words: Phrase, old: Phrase, new: Phrase) -> Phrase:
    return tuple(f" {' '.join(words)} ".replace(f" {' '.join(old)} ", f" {' '.join(new)} ").split())
