"""Finds the banned words in an answer, and says how sure it is of each."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce

import numpy as np

from referee.core.clock import to_samples
from referee.core.events import Word
from referee.games.yesno.follow.answer import Answer
from referee.games.yesno.judge.findings import OPTIONAL_FAULTS, Bans
from referee.languages.lexicon import BannedWord, Lexicon
from referee.languages.normalise import fold

EXTRA_WORD = "word"
_NOISY_TO_CLEAR_DB = (22.0, 32.0)
_LONE_ODDS, _WRITTEN_ODDS, _OTHER_ODDS = (2.3, 9.0), (0.8, 2.5), (0.4, 1.0)  # in noise, and in the clear
_LAUGHING_ODDS, _UNINVITED_ODDS = (0.35, 0.75), (0.3, 1.0)
# Talk at large seldom holds a "si" that answers, so an engine's score for one is far too low.
_WHOLE_ODDS, _WHOLE_AMBIGUOUS_ODDS, _WHOLE_INVITED_ODDS = (2.3, 9.0), (8.0, 60.0), (30.0, 100.0)
_CALIBRATED = 0.25  # the power to which those odds are raised for a calibrated word
_CALIBRATED_INVITED_ODDS = (1000.0, 4000.0)  # 6 to 8 once raised to it
_SOUND_MATCH = 0.7
_MOST_MISSPELT_WORDS = 3
_PAUSE = to_samples(0.14)
_SHORT_PAUSE = to_samples(0.05)  # enough, if the engine too heard a break
_JOINING_GAP = {"": _PAUSE, ",": to_samples(0.02)}


@dataclass(frozen=True, slots=True)
class Suspect:
    fault: str
    word: Word
    confidence: float
    ambiguous: bool = False  # the word was said, but may not have been an answer


@dataclass(frozen=True, slots=True)
class _Short:
    """An answer brief enough to be weighed as one word, without its hesitations."""

    said: tuple[Word, ...]
    written: str
    whole: Word  # the first word, with its rivals, stretched over them all


def suspects(answer: Answer, bans: Bans, lexicon: Lexicon) -> list[Suspect]:
    """In the order spoken."""
    answer = replace(answer, words=_rejoined(answer.words, lexicon))
    short = _short(answer, lexicon)
    found = [*_extra_words(answer.words, bans, lexicon)]
    for banned in lexicon.banned:
        if banned.ambiguous and banned.fault in OPTIONAL_FAULTS - bans.faults:
            continue
        if bans.hums:
            banned = replace(banned, words=banned.words | banned.hums)
        for index, word in enumerate(answer.words):
            alone = answer.paused and _stands_alone(index, answer.words, banned, lexicon)
            spellings = banned.spellings(bans.slang, whole_answer=alone)
            confidence = _confidence(word, spellings, _odds(index, answer, banned, spellings, alone, lexicon), lexicon)
            before = answer.words[index - 1] if index else None
            if confidence == 0 or (before and before.text in banned.not_after and not _pause_between(before, word)):
                continue
            if not banned.ambiguous:
                found.append(Suspect(banned.fault, word, confidence))
            elif clues := _stands_as_answer(index, answer, banned, lexicon):
                found.append(Suspect(banned.fault, word, confidence, ambiguous=clues < 2))
        if short is None:
            continue
        if answer.over or (answer.paused and not banned.ambiguous):
            found += _misspelt(short, answer, banned, bans, lexicon)
        if answer.over or (answer.paused and (not banned.ambiguous or answer.negative_question)):
            found += _scored_whole(short, answer, banned, lexicon)
    return sorted(found, key=lambda suspect: (suspect.word.start, -suspect.confidence))


def _odds(
    index: int, answer: Answer, banned: BannedWord, spellings: frozenset[str], alone: bool, lexicon: Lexicon
) -> tuple[float, float]:
    """How much likelier the banned word is here than in the talk at large that an engine's scores are for."""
    word = answer.words[index]
    if lexicon.holds_laughter([other.text for other in answer.words]):
        return _LAUGHING_ODDS
    if alone and word.calibrated and banned.ambiguous and answer.negative_question:
        return _CALIBRATED_INVITED_ODDS
    if alone and index and answer.words[index - 1].text in banned.after:
        return _WHOLE_AMBIGUOUS_ODDS
    if banned.ambiguous and not answer.negative_question:
        return _UNINVITED_ODDS
    if alone and index == 0 and not _is_another_fault(word, banned, lexicon):
        return _LONE_ODDS
    return _WRITTEN_ODDS if word.text in spellings else _OTHER_ODDS


def _is_another_fault(word: Word, banned: BannedWord, lexicon: Lexicon) -> bool:
    likeliest = max(word.rivals, key=lambda rival: rival.probability, default=None)
    return likeliest is not None and any(likeliest.text in other.words for other in lexicon.banned if other != banned)


def _rejoined(words: Sequence[Word], lexicon: Lexicon) -> tuple[Word, ...]:
    """Recognisers write "sinon" as "si non", and "un an" as "un nan"."""
    joined: list[Word] = []
    for word in words:
        whole = lexicon.split_words.get((joined[-1].text, word.text)) if joined else None
        # An engine puts a comma after "oui" out of habit, so one counts only with a gap.
        if whole and word.start - joined[-1].end < _JOINING_GAP.get(joined[-1].ending, -math.inf):
            joined[-1] = replace(joined[-1], text=whole, end=word.end, rivals=())
        else:
            joined.append(word)
    return tuple(joined)


def _confidence(word: Word, spellings: frozenset[str], odds: tuple[float, float], lexicon: Lexicon) -> float:
    """The probability that the word is one of the spellings, whichever the engine wrote."""
    scored = {rival.text: rival.probability for rival in word.rivals}
    scored.setdefault(reduce(str.removeprefix, lexicon.joined, word.text), word.confidence)
    chance = min(1.0, sum(probability for text, probability in scored.items() if text in spellings))
    weighed = _weighed(chance, word, odds)
    return weighed if word.rivals else min(chance, weighed)  # a bare confidence is never raised


def _weighed(chance: float, word: Word, noisy_and_clear_odds: tuple[float, float]) -> float:
    """The clearer the sound, the more a low score comes from spelling and not from doubt about what was said."""
    odds = float(np.interp(word.above_noise_db, _NOISY_TO_CLEAR_DB, noisy_and_clear_odds))
    odds = odds**_CALIBRATED if word.calibrated else odds
    return round(chance * odds / (chance * odds + 1 - chance), 4)


def _short(answer: Answer, lexicon: Lexicon) -> _Short | None:
    said = tuple(word for word in answer.words if word.text not in lexicon.hesitations)
    if not 0 < len(said) <= _MOST_MISSPELT_WORDS:
        return None
    return _Short(said, " ".join(word.text for word in said), replace(said[0], end=said[-1].end))


def _misspelt(short: _Short, answer: Answer, banned: BannedWord, bans: Bans, lexicon: Lexicon) -> Iterator[Suspect]:
    """A whole answer that has the sound of an interjection and the word: "aoui", "messie", "as-ci"."""
    wanted = _sounds_of(lexicon, banned.spellings(bans.slang, whole_answer=False))
    listed = banned.spellings(slang=True, whole_answer=True)  # these have scores of their own

    def has_the_sound(text: str) -> bool:
        # In a made-up spelling ("wits") a last consonant is there because it was heard.
        return (
            not text.endswith(lexicon.silent_endings)
            and _loosely(text, lexicon) in wanted
            and text not in lexicon.innocent
            and text not in listed
        )

    said, written, whole = short.said, short.written, short.whole
    confidence = _weighed(_SOUND_MATCH, whole, _OTHER_ODDS)
    scored = any(word.text in listed for word in said) and said[0].text in lexicon.fillers | listed
    if has_the_sound(written) and not scored:
        yield Suspect(banned.fault, whole, confidence)
    elif whole.calibrated:
        return
    elif len(said) == 1 and written not in lexicon.innocent and any(has_the_sound(r.text) for r in whole.rivals):
        # Only a second reading has the sound ("merci", or "messie"): it needs another clue.
        invited = banned.ambiguous and answer.negative_question
        yield Suspect(banned.fault, whole, confidence if invited or written in listed else confidence / 2)


def _scored_whole(short: _Short, answer: Answer, banned: BannedWord, lexicon: Lexicon) -> Iterator[Suspect]:
    """An answer such as "mais si", which the engine scored although it wrote something else."""
    if short.written in lexicon.innocent:
        return
    whole, wanted = short.whole, lexicon.short_answers(banned)
    for rival in whole.rivals:
        if rival.text in wanted:
            odds = _WHOLE_ODDS
            if banned.ambiguous and answer.negative_question:
                odds = _CALIBRATED_INVITED_ODDS if whole.calibrated else _WHOLE_INVITED_ODDS
            elif banned.ambiguous and rival.text.split()[0] in lexicon.leads:  # "six" can pass for "si si"
                odds = _WHOLE_AMBIGUOUS_ODDS
            yield Suspect(banned.fault, whole, _weighed(rival.probability, whole, odds))


@cache
def _sounds_of(lexicon: Lexicon, spellings: frozenset[str]) -> frozenset[str]:
    """Sound-alikes are left out: many are foreign spellings, and in French "oh cc" has the sound of "OK"."""
    led = (f"{lead} {spelling}" for lead in lexicon.leads for spelling in spellings)
    return frozenset(_loosely(text, lexicon) for text in (*spellings, *led))


def _loosely(text: str, lexicon: Lexicon) -> str:
    return lexicon.spelling.sounds(text).replace("z", "s")  # one "s" or two is the recogniser's whim


def _stands_alone(index: int, words: Sequence[Word], banned: BannedWord, lexicon: Lexicon) -> bool:
    """Whether the rest of the answer is only interjections, the same sound again, or a word that leads to it."""
    around = lexicon.fillers | banned.spellings(slang=True, whole_answer=True)
    leading = around | banned.after if words[index].calibrated else around
    return all(word.text in leading for word in words[:index]) and all(
        word.text in around for word in words[index + 1 :]
    )


def _stands_as_answer(index: int, answer: Answer, banned: BannedWord, lexicon: Lexicon) -> int:
    """2 if this "si" is an answer, 1 if it may be, 0 if it is not or if it is too early to tell."""
    words, si = answer.words, answer.words[index]
    same = banned.spellings(slang=False, whole_answer=True)
    before = words[index - 1] if index else None
    if before and before.text not in lexicon.fillers | banned.after | same and not _pause_between(before, si):
        return 0
    rest = [word for word in words[index + 1 :] if word.text not in lexicon.hesitations]
    if not rest:
        # Until the answer is over a clause may follow, but after a negative question the pause would decide anyway.
        return 2 if answer.over or (answer.paused and (answer.negative_question or _doubled(before, same))) else 0
    if rest[0].text in same or _doubled(before, same):
        return 2
    following = tuple(word.text for word in rest if word.text not in lexicon.fillers)
    if answer.paused and (not following or following in banned.before):
        return 2
    pause = words[index + 1].text not in lexicon.hesitations and _pause_between(si, words[index + 1])
    # With no question to go by, the pause decides alone, where the "si" opens the answer.
    opens = all(word.text in lexicon.hesitations or word.text in lexicon.leads for word in words[:index])
    negative = pause and opens if answer.negative_question is None else answer.negative_question
    return pause + negative


def _doubled(before: Word | None, same: frozenset[str]) -> bool:
    return before is not None and before.text in same


def _pause_between(first: Word, second: Word) -> bool:
    return second.start - first.end >= (_SHORT_PAUSE if first.ending else _PAUSE)


def _extra_words(words: Sequence[Word], bans: Bans, lexicon: Lexicon) -> Iterator[Suspect]:
    """The table's own banned words, of one word or several, by their spelling or by their sound."""

    def sounds(text: str) -> str:
        return lexicon.spelling.firm_sounds(text.rpartition("'")[2])

    for extra in bans.extra_words:
        wanted = lexicon.spelling.words(extra)
        by_sound = sum(len(sounds(part)) for part in wanted) >= 3  # shorter, it sounds like a little word: "eau", "au"
        for index in range(len(words) - len(wanted) + 1 if wanted else 0):
            run = words[index : index + len(wanted)]
            if all(
                _plain(word.text) == _plain(part) or (by_sound and sounds(word.text) == sounds(part))
                for word, part in zip(run, wanted, strict=True)
            ):
                whole = replace(run[0], text=extra, end=run[-1].end)
                yield Suspect(EXTRA_WORD, whole, sum(word.confidence for word in run) / len(run))


def _plain(text: str) -> str:
    """Accents, an elided article and a plural are all the recogniser's guess."""
    return fold(text).rpartition("'")[2].removesuffix("s")
