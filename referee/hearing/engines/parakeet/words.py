"""From the likely readings of a stretch to its words, each with the chance that a watched word stands in its place."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain, pairwise

from referee.core.events import Expectation, Rival, Word
from referee.hearing.engines.parakeet.network import SAMPLES_A_ROW
from referee.hearing.engines.parakeet.pieces import Written

_WORTH_REPORTING = 0.003
_WORTH_RESTORING = 0.15
_ONE_LONG_WORD, _TWO_WORDS = 0.03, 0.2  # the shares from which one cut of the same letters is preferred


@dataclass(frozen=True, slots=True)
class Guess:
    chance: float
    words: tuple[Written, ...]

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(word.text for word in self.words)


def scored_words(
    guesses: Sequence[Guess], expectation: Expectation, samples: int, first_row: int = 0
) -> tuple[Word, ...]:
    """The likeliest wording, with any watched word that it tidied away ("non, jamais" is often written "Jamais")."""
    names = {spelling: spellings[0] for spellings in expectation.watched for spelling in spellings}
    guesses = _merged(guesses, names)
    best = guesses[0].words
    same = [0.0] * len(best)
    rivals: list[dict[str, float]] = [defaultdict(float) for _ in best]
    left_out: dict[int, list[tuple[float, Written]]] = defaultdict(list)  # by the word that they come before
    for guess in guesses:
        matcher = SequenceMatcher(None, guesses[0].texts, guess.texts, autojunk=False)
        for kind, first, last, start, end in matcher.get_opcodes():
            counted = set[int]()
            for index, word in enumerate(guess.words[start:end]):
                at = first + index if kind == "equal" else _place(word, guess.words[start:end], best, first, last)
                if kind == "equal":
                    same[first + index] += guess.chance
                if word.text not in names or at in counted:
                    continue
                counted.add(at)
                if kind == "insert":
                    # The model is apt to write a short word twice, and "si si" is no longer "si bon".
                    if word.text not in guesses[0].texts[max(0, first - 1) : first + 1]:
                        left_out[first].append((guess.chance, word))
                elif at >= 0:
                    rivals[at][names[word.text]] += guess.chance
        if best and (whole := " ".join(guess.texts).replace("-", " ")) in expectation.answers:
            rivals[0][whole] += guess.chance
    scored = []
    for at in range(len(best) + 1):
        if sum(chance for chance, _ in left_out[at]) >= _WORTH_RESTORING:
            chances = defaultdict[str, float](float)
            for chance, word in left_out[at]:
                chances[names[word.text]] += chance
            word = max(left_out[at], key=lambda pair: pair[0])[1]
            scored.append((word, chances[names[word.text]], dict(chances)))
        if at < len(best):
            scored.append((best[at], same[at], rivals[at]))
    return _timed(scored, samples, first_row)


def _merged(guesses: Sequence[Guess], watched: Container[str]) -> list[Guess]:
    """One for each run of letters, whatever its capitals, punctuation and spaces, the likeliest first."""
    by_letters = defaultdict(list)
    for guess in sorted(guesses, key=lambda guess: -guess.chance):
        by_letters["".join(guess.texts).replace("-", "")].append(guess)
    merged = [Guess(sum(guess.chance for guess in same), _best_cut(same, watched)) for same in by_letters.values()]
    return sorted(merged, key=lambda guess: -guess.chance)


def _best_cut(same: Sequence[Guess], watched: Container[str]) -> tuple[Written, ...]:
    """The model is quick to write "Oui, stiti", so a longer word that it even considers is one. "Moisi" is "moi si"."""
    shares, words = defaultdict[tuple[str, ...], float](float), dict[tuple[str, ...], tuple[Written, ...]]()
    total = sum(guess.chance for guess in same) or 1.0
    for guess in same:
        shares[guess.texts] += guess.chance / total
        words.setdefault(guess.texts, guess.words)
    cuts = sorted(shares, key=lambda texts: -shares[texts])
    longer = {a + b for cut in cuts for a, b in pairwise(cut) if a in watched and b not in watched}
    joined = (cut for cut in cuts if shares[cut] >= _ONE_LONG_WORD and not longer.isdisjoint(cut))
    apart = (cut for cut in cuts if shares[cut] >= _TWO_WORDS and cut and cut[-1] in watched)
    return words[next(chain(joined, apart, cuts))]


def _place(word: Written, others: Sequence[Written], best: Sequence[Written], first: int, last: int) -> int:
    """Which of `best[first:last]` this word stands for, or -1 if it is but part of one ("oui j'y" for "huissier")."""

    def nearest(to: Written) -> int:
        return min(range(first, last), key=lambda at: abs(best[at].start - to.start), default=-1)

    at = nearest(word)
    return -1 if any(nearest(other) == at for other in others if other.text != word.text) else at


def _timed(scored: Sequence[tuple[Written, float, dict[str, float]]], samples: int, first_row: int) -> tuple[Word, ...]:
    words = []
    for at, (word, confidence, rivals) in enumerate(scored):
        # A piece is written about a row after its sound begins.
        last_row = min(word.end, scored[at + 1][0].start - 1) if at + 1 < len(scored) else word.end + 2
        start, end = max(0, word.start - 1 - first_row) * SAMPLES_A_ROW, (last_row - first_row) * SAMPLES_A_ROW
        listed = tuple(Rival(text, round(chance, 4)) for text, chance in rivals.items() if chance >= _WORTH_REPORTING)
        end = min(max(end, start + SAMPLES_A_ROW), samples)
        words.append(Word(word.text, start, end, round(confidence, 4), listed, ending=word.ending, calibrated=True))
    return tuple(words)
