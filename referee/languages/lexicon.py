"""The word lists, read from a language file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from referee.core.events import Expectation
from referee.core.settings_file import read_toml
from referee.languages.normalise import fold
from referee.languages.spelling import Spelling

Phrase: TypeAlias = tuple[str, ...]

_LAUGH_SYLLABLES = 3


@dataclass(frozen=True, slots=True)
class BannedWord:
    """See the language file for what each list means."""

    fault: str
    words: frozenset[str]
    slang: frozenset[str] = frozenset()
    sound_alikes: frozenset[str] = frozenset()
    slang_sound_alikes: frozenset[str] = frozenset()
    not_after: frozenset[str] = frozenset()
    after: frozenset[str] = frozenset()
    before: tuple[Phrase, ...] = ()
    hums: frozenset[str] = frozenset()
    ambiguous: bool = False

    def spellings(self, slang: bool, whole_answer: bool) -> frozenset[str]:
        anywhere = self.words | self.slang if slang else self.words
        if not whole_answer:
            return anywhere
        return anywhere | self.sound_alikes | (self.slang_sound_alikes if slang else frozenset())


@dataclass(frozen=True, slots=True)
class TalkPhrases:
    """The sounds of each list of the language file's `table_talk`."""

    reports: frozenset[str] = frozenset()
    prompts: frozenset[str] = frozenset()
    openers: frozenset[str] = frozenset()
    links: frozenset[str] = frozenset()
    accusations: frozenset[str] = frozenset()
    denials: frozenset[str] = frozenset()
    protests: frozenset[str] = frozenset()
    asides: frozenset[str] = frozenset()
    put_offs: frozenset[str] = frozenset()
    jabs: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True, eq=False)
class Lexicon:
    spelling: Spelling
    banned: tuple[BannedWord, ...]
    hesitations: frozenset[str]
    fillers: frozenset[str]  # hesitations and interjections
    clarifications: tuple[Phrase, ...]
    plain_answers: frozenset[str]
    refusals: tuple[Phrase, ...]
    courtesies: tuple[Phrase, ...]
    negations: frozenset[str]
    also_positive: frozenset[str]
    negation_particles: frozenset[str]
    opposing_prefixes: tuple[str, ...]
    short_forms: Mapping[Phrase, Phrase]
    leads: tuple[str, ...]
    innocent: frozenset[str]
    split_words: Mapping[Phrase, str]
    asking_words: frozenset[str]
    open_words: frozenset[str]
    replying_words: frozenset[str]
    never_last: frozenset[str]
    closing_remarks: tuple[Phrase, ...]
    cheers: frozenset[str]
    tags: frozenset[str]
    quoting_words: frozenset[str]
    laughter: frozenset[str]
    hints: tuple[str, ...]
    silent_endings: tuple[str, ...]
    joined: tuple[str, ...]
    table_talk: TalkPhrases

    def is_banned(self, word: str) -> bool:
        """In any spelling, and under any house rule."""
        return any(word in banned.spellings(slang=True, whole_answer=True) for banned in self.banned)

    def asks(self, word: str) -> bool:
        return _is_among(word, self.asking_words)

    def holds_laughter(self, words: Sequence[str]) -> bool:
        """A lone "hé" is an interjection, and laughter when it comes again and again."""
        syllables = (fold(word) if words.count(word) >= _LAUGH_SYLLABLES else word for word in words)
        return any(word == each * (len(word) // len(each)) for word in syllables for each in self.laughter)

    def replies(self, word: str) -> bool:
        return _is_among(word, self.replying_words)

    @property
    def expectation(self) -> Expectation:
        kin = [tuple(sorted(word.spellings(slang=True, whole_answer=True))) for word in self.banned]
        watched = tuple((spelling,) for spelling in sorted(set().union(*kin)))
        answers = tuple(answer for word in self.banned for answer in self.short_answers(word))
        return Expectation(watched, self.hints, answers=answers, kin=tuple(kin))

    def short_answers(self, banned: BannedWord) -> list[str]:
        """The word after an interjection, or said twice."""
        return [f"{start} {word}" for word in sorted(banned.words) for start in (*self.leads, word)]


def read_lexicon(path: Path, spelling: Spelling) -> Lexicon:
    """Only `faults` is required."""
    data = read_toml(path)
    if len(data["faults"]) < 2 or not all(lists["words"] for lists in data["faults"].values()):
        raise ValueError("[faults.yes] and [faults.no] expected, each with its words")
    hesitations = frozenset(data.get("hesitations", ()))
    return Lexicon(
        spelling=spelling,
        banned=tuple(_banned_word(fault, lists, spelling) for fault, lists in data["faults"].items()),
        hesitations=hesitations,
        fillers=hesitations | frozenset(data.get("interjections", ())),
        clarifications=_phrases(spelling, data.get("clarifications", ())),
        plain_answers=frozenset(data.get("plain_answers", ())),
        refusals=_phrases(spelling, data.get("refusals", ())),
        courtesies=_phrases(spelling, data.get("courtesies", ())),
        negations=frozenset(data.get("negations", ())),
        also_positive=frozenset(data.get("also_positive", ())),
        negation_particles=frozenset(data.get("negation_particles", ())),
        opposing_prefixes=tuple(data.get("opposing_prefixes", ())),
        short_forms={
            tuple(spelling.words(short)): tuple(spelling.words(full))
            for short, full in data.get("short_forms", {}).items()
        },
        leads=tuple(data.get("leads", ())),
        innocent=frozenset(data.get("innocent", ())),
        split_words={tuple(parts.split()): whole for parts, whole in data.get("split_words", {}).items()},
        asking_words=frozenset(data.get("asking_words", ())),
        open_words=frozenset(data.get("open_words", ())),
        replying_words=frozenset(data.get("replying_words", ())),
        never_last=frozenset(data.get("never_last", ())),
        closing_remarks=_phrases(spelling, data.get("closing_remarks", ())),
        cheers=frozenset(data.get("cheers", ())),
        laughter=frozenset(data.get("laughter", ())),
        tags=frozenset(data.get("tags", ())),
        quoting_words=frozenset(data.get("quoting_words", ())),
        hints=tuple(data.get("hints", ())),
        silent_endings=tuple(data.get("silent_endings", ())),
        joined=tuple(data.get("joined", ())),
        table_talk=TalkPhrases(
            **{name: frozenset(map(spelling.sounds, texts)) for name, texts in data.get("table_talk", {}).items()}
        ),
    )


def _banned_word(fault: str, lists: Mapping[str, Any], spelling: Spelling) -> BannedWord:
    sets = {name: frozenset(words) for name, words in lists.items() if name not in ("before", "ambiguous")}
    before = _phrases(spelling, lists.get("before", ()))
    return BannedWord(fault, before=before, ambiguous=lists.get("ambiguous", False), **sets)


def _phrases(spelling: Spelling, texts: Iterable[str]) -> tuple[Phrase, ...]:
    return tuple(tuple(spelling.words(text)) for text in texts)


def _is_among(word: str, words: frozenset[str]) -> bool:
    """An entry such as "j'" stands for every word that starts with it."""
    return word in words or ("'" in word and word.partition("'")[0] + "'" in words)
